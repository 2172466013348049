"""The cells of a CSV or TSV file, or of text pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

import chardet
import pandas as pd

from bayes_core import InputError
from bayes_lab.tables.limits import check_extent
from bayes_lab.tables.notes import Note, note

# What spreadsheets write in the app's languages. Among all code pages, a few labels are too little to go by.
_ENCODINGS = {
    "ascii": "UTF-8",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
}
_FIGURES = re.compile(rb"[-\d.,;|\s]{4,}|\x1b\[")
# Of those that fit equally well, the first wins: the later ones also occur inside numbers and labels.
_SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", "，": "comma", " ": "space"}
_CELL = re.compile(r'(?:"[^"]*")+|[^\t;|,， \n]+')
_PADDING = re.compile(r"(?<!x) +| +(?![x ])")
# The sniffer sees only ASCII, and wants some 95 lines in 100 to agree.
_WIDE_COMMA, _REPEATS = "&", 20
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 20_000
_BATCH = 5000


def delimited_cells(data: bytes) -> tuple[pd.DataFrame, list[Note]]:
    """Text for each cell, and NaN past the end of a short row."""
    text, encoding = _decoded(data)
    lines = io.StringIO(text.replace("\0", ""), newline=None)
    sample = "".join(islice(filter(str.strip, lines), _SAMPLE_LINES))[:_SAMPLE_CHARACTERS]
    if not sample:
        raise InputError("table_empty", "the table has no rows")
    separator = _separator(sample)
    lines.seek(0)
    cells = pd.concat(_batches(lines, separator), ignore_index=True)
    return cells, [note(_SEPARATORS[separator], encoding=encoding)]


def _separator(sample: str) -> str:
    # Quotes and apostrophes in the cells mislead the sniffer, so it is shown an x for each word.
    rows = _PADDING.sub("", _CELL.sub("x", sample.rstrip("\n"))).replace("，", _WIDE_COMMA).split("\n")
    # Titles and footnotes lie at the ends, and copies of the middle row outweigh them.
    rows += [rows[len(rows) // 2]] * _REPEATS * len(rows)
    marks = "".join(_SEPARATORS).replace("，", _WIDE_COMMA)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(marks)
    try:
        return sniffer.sniff("\n".join(rows), marks).delimiter.replace(_WIDE_COMMA, "，")
    except csv.Error as cause:
        raise InputError(
            "table_separator", "no separator divides the lines into columns; save it as CSV"
        ) from cause


def _decoded(data: bytes) -> tuple[str, str]:
    # The detector knows prose, so it is shown the table's words, each once, without the figures.
    words = b"\n".join(dict.fromkeys(_FIGURES.split(data)))
    found = chardet.detect(words, include_encodings=_ENCODINGS, compat_names=False, max_bytes=len(data))
    try:
        return data.decode(found["encoding"] or ""), _ENCODINGS[found["encoding"] or ""]
    except (LookupError, UnicodeError) as cause:
        raise InputError(
            "table_encoding", "the file is not text in a known encoding; save it as CSV UTF-8"
        ) from cause


def _batches(lines: io.StringIO, delimiter: str) -> Iterator[pd.DataFrame]:
    """In batches, so that a table past the limits is refused early and few Python strings live at once."""
    # Unless strict, a quote that never closes would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    count = width = 0
    while True:
        batch: list[list[str]] = []
        try:
            batch.extend(islice(reader, _BATCH))
        except csv.Error as cause:
            row = count + len(batch) + 1
            raise InputError(
                "table_quote", f"row {row} has a quotation mark that does not close its cell", row=row
            ) from cause
        if not batch:
            return
        count, width = count + len(batch), max(width, *map(len, batch))
        check_extent(count, width)
        yield pd.DataFrame(dict(enumerate(zip_longest(*batch))), index=range(len(batch)), dtype="str")
