"""The cells of an xlsx workbook's largest sheet."""

import io
import re
import zipfile
import zlib

import numpy as np
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bayes_core import InputError
from bayes_lab.tables.limits import MAX_UNPACKED, check_extent
from bayes_lab.tables.notes import Note, note, shortened

# A cell that is only formatted closes its own tag, and takes no room.
_FILLED_CELL = rb"""c\s(?:[^<>]*?\s)??r=["']%b["'][^<>/]*>"""
_COLUMN = re.compile(_FILLED_CELL % rb"([A-Za-z]+)\d+")
_ROW = re.compile(_FILLED_CELL % rb"[A-Za-z]+(\d{1,12})")


def workbook_cells(data: bytes) -> tuple[pd.DataFrame, list[Note]]:
    try:
        _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
        sheet = max(sheets, key=lambda each: each.height * each.width, default=None)
    except (zipfile.BadZipFile, zlib.error, CalamineError, EOFError, KeyError, RuntimeError) as cause:
        raise InputError("table_workbook", "the file is damaged or is not an xlsx workbook") from cause
    if sheet is None or not sheet.height:
        raise InputError("table_empty", "the table has no rows")
    return _cells(sheet), [note("sheets" if len(names) > 1 else "sheet", name=shortened(sheet.name))]


def _check_archive(data: bytes) -> None:
    """A sheet is loaded as one rectangle, so a single far-off cell could ask for gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            most = MAX_UNPACKED // 10**6
            raise InputError("table_unpacked", f"the workbook unpacks to over {most} MB; use CSV", most=most)
        for part in archive.infolist():
            with archive.open(part) as stream:
                xml = stream.read(part.file_size + 1)
            if b"sheetData" in xml:
                columns = max(map(_column_number, set(_COLUMN.findall(xml))), default=0)
                check_extent(max(map(int, _ROW.findall(xml)), default=0), columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:4].upper())))


def _cells(sheet: CalamineSheet) -> pd.DataFrame:
    check_extent(sheet.total_height, sheet.total_width)
    rows = sheet.to_python(skip_empty_area=False)
    # A label merged down a column belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return pd.DataFrame(dict(enumerate(map(_written, np.array(rows, dtype=object).T))))


def _written(column: np.ndarray) -> "pd.Series[str]":
    numeric = np.array([type(value) is float for value in column])
    figures = pa.array(np.where(numeric, column, 0).astype(float)).cast(pa.string())
    # With a fourth decimal, 1.234 cannot be taken for a thousand and more.
    numbers = pd.Series(figures, dtype="str")
    numbers = numbers.mask(numbers.str.contains(r"\.\d{3}$"), numbers + "0")
    return numbers.where(numeric, pd.Series(np.where(numeric, "", column), dtype="str"))
