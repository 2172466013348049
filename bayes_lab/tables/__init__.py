"""Tables as people save them, read into numbers and labels."""

from bayes_lab.tables.reading import Table, parse_table, read_table

__all__ = ["Table", "parse_table", "read_table"]
