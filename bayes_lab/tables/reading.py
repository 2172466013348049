"""From a file's bytes to columns of numbers and labels."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayes_core import InputError
from bayes_core.arrays import Floats, Indices
from bayes_lab.tables.delimited import delimited_cells
from bayes_lab.tables.labels import labels
from bayes_lab.tables.limits import check_bytes
from bayes_lab.tables.notes import Note, note, shortened
from bayes_lab.tables.numbers import NO_NUMBER, Mark, numerals
from bayes_lab.tables.outline import outline
from bayes_lab.tables.workbook import workbook_cells

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    rows: Indices
    """Each row's number in the file, as a spreadsheet counts them."""
    notes: list[Note]
    unread: dict[str, "pd.Series[str]"]
    """By column, the words that stood where ``frame`` has NaN, indexed by the numbers of their rows."""


def read_table(data: bytes, name: str) -> pd.DataFrame:
    """A CSV, TSV or xlsx file, with numeric columns as numbers and NaN for what is missing or no number.

    ``attrs["notes"]`` lists what was skipped, merged or not understood. An InputError names the cause
    when the file is ambiguous, damaged or past the limits.
    """
    table = parse_table(data, name)
    table.frame.attrs["notes"] = table.notes
    return table.frame


def parse_table(data: bytes, name: str, unnamed: str = "column {}") -> Table:
    """``unnamed`` makes a heading from the number of a column that has none."""
    cells, notes = _cells(data, name)
    found = outline(cells)
    if found.body.empty:
        raise InputError("table_empty", "the table has no rows")
    notes += found.notes
    names = _distinct([given or unnamed.format(k) for k, given in enumerate(found.names, 1)])
    texts = dict(zip(names, (column for _, column in found.body.items()), strict=True))
    written = {heading: numerals(column) for heading, column in texts.items()}
    marks = sum((each.marks for each in written.values() if each), Counter[Mark]())
    columns: dict[str, object] = {}
    unread = {}
    for heading, column in texts.items():
        if (numbers := written[heading]) is None:
            spelled, merged = labels(column, heading)
            columns[heading] = spelled.array
            notes += merged
            continue
        values = numbers.values(heading, marks)
        columns[heading] = _whole_if_possible(values)
        if numbers.unit:
            notes.append(note("unit", column=shortened(heading), unit=numbers.unit))
        if not numbers.marks and len(grouped := column[numbers.doubtful & (np.abs(values) >= 1000)]):
            notes.append(note("thousands", column=shortened(heading), text=shortened(grouped.iloc[0])))
        if len(words := column[np.isnan(values) & ~column.isin(NO_NUMBER)]):
            unread[heading] = words
            first = {"row": int(words.index[0]), "text": shortened(words.iloc[0])}
            notes.append(note("unread", column=shortened(heading), count=len(words), **first))
    if marks[","]:
        notes.append(note("decimal_comma"))
    return Table(pd.DataFrame(columns), found.body.index.to_numpy(), notes, unread)


def _cells(data: bytes, name: str) -> tuple[pd.DataFrame, list[Note]]:
    check_bytes(len(data))
    if not data:
        raise InputError("table_empty", "the table has no rows")
    if data.startswith(_OLD_OFFICE):
        raise InputError("table_old_workbook", "the workbook is xls or has a password; save it as plain xlsx")
    packed = data.startswith(_ZIP) or name.lower().endswith(".xlsx")
    return workbook_cells(data) if packed else delimited_cells(data)


def _distinct(names: list[str]) -> list[str]:
    taken: list[str] = []
    for given in names:
        name = first = unicodedata.normalize("NFC", given)
        copy = 1
        while name in taken:
            copy += 1
            name = f"{first} ({copy})"
        taken.append(name)
    return taken


def _whole_if_possible(values: Floats) -> Floats | Indices:
    whole = (values == values.round()).all() and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values
