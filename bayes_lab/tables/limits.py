"""The largest table that is read."""

from bayes_core import InputError

MAX_BYTES = 30_000_000
MAX_UNPACKED = 120_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 200
MAX_CELLS = 3_000_000
# A title, a header and a few notes do not count against a table that is just within the limits.
_SPARE_ROWS = 50


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        most = f"{MAX_BYTES // 10**6} MB"
        raise InputError("file_too_large", f"the file is over {most}", most=most)


def check_extent(rows: int, columns: int) -> None:
    rows -= _SPARE_ROWS
    if columns > MAX_COLUMNS:
        raise InputError(
            "table_columns", f"the table has over {MAX_COLUMNS} columns; delete some", most=MAX_COLUMNS
        )
    if rows > MAX_ROWS:
        raise InputError(
            "table_rows", f"the table has over {MAX_ROWS} rows; keep fewer", most=f"{MAX_ROWS:,}"
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            "table_cells", f"the table has over {MAX_CELLS} cells; delete some columns", most=f"{MAX_CELLS:,}"
        )
