"""Where the header and the data are, among titles, units, totals and empty rows."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayes_core import InputError
from bayes_lab.tables.notes import Note, note, shortened
from bayes_lab.tables.numbers import NO_NUMBER, looks_numeric

_HEAD = 200
_FOOT = 10
_SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|sum|mean|average|avg|median|sd|std"
    r"|合计|总计|总和|小计|平均值?|均值|标准差)\s*[:：]?"
)
# Terminal colours, and the characters that take no room.
_UNSEEN = "\x1b\\[[0-9;]*m|[\ufeff\u200b]"
_SPACING = "[\x00-\x20\x7f-\xa0\u2000-\u200a\u202f\u3000]+"
_UNTIDY = "[\x00-\x1f\x7f-\xa0\u2000-\u200b\u202f\u3000\ufeff]|  "


@dataclass(frozen=True)
class Outline:
    """``body`` is indexed by the rows' numbers in the file, and its columns by their places there."""

    names: list[str]
    body: pd.DataFrame
    notes: list[Note]


def outline(cells: pd.DataFrame) -> Outline:
    """``cells`` holds text, and NaN where a row ended early. A name is empty where the file gives none."""
    cells = cells.set_axis(cells.index + 1)
    lengths = cells.notna().sum(axis=1)
    cells = cells.fillna("").astype("str").apply(_tidy)
    cells = cells[(cells != "").any(axis=1)]
    if len(cells) < 2:
        raise InputError("table_empty", "the table has no rows")
    header, start = _top(cells.iloc[:_HEAD])
    end = _bottom(cells, start)
    body = cells.iloc[start:end]
    skipped = [
        note("above" if place < start else "below", row=cells.index[place], text=_gist(cells.iloc[place]))
        for place in (*range(start), *range(end, len(cells)))
        if place != header
    ]
    if header is None:
        names, width = [""] * cells.shape[1], int(lengths[body.index].mode().iloc[-1])
        skipped.insert(0, note("no_header"))
    else:
        names, width = cells.iloc[header].tolist(), int(lengths[cells.index[header]])
        if _has_row_names(body, width):
            names, width = ["", *names[:-1]], width + 1
    _check_width(body, width)
    kept = [k for k, name in enumerate(names) if name or (body[k] != "").any()]
    return Outline([names[k] for k in kept], body[kept], skipped)


def _tidy(column: "pd.Series[str]") -> "pd.Series[str]":
    if column.str.contains(_UNTIDY).any():
        column = column.str.replace(_UNSEEN, "", regex=True).str.replace(_SPACING, " ", regex=True)
    return column.str.strip()


def _top(head: pd.DataFrame) -> tuple[int | None, int]:
    """The places of the header, if there is one, and of the first row of data."""
    texts = head.to_numpy()
    number = looks_numeric(texts)
    word = ~np.isin(texts, NO_NUMBER) & ~number
    filled = (texts != "").sum(axis=1)
    wide = 2 * filled > np.median(filled[filled > 1] if (filled > 1).any() else filled)
    wide &= filled >= min(2, filled.max())
    numeric = number[wide][1:].sum(axis=0) > word[wide][1:].sum(axis=0)
    if not numeric.any():
        return int(wide.argmax()), int(wide.argmax()) + 1
    first = int((wide & (2 * number[:, numeric].sum(axis=1) >= numeric.sum())).argmax())
    if _numbered_header(head.iloc[first:], number[first], numeric):
        return first, first + 1
    naming = [k for k in range(first) if wide[k] and word[k, numeric].any()]
    if not naming:
        return None, int(wide.argmax())
    # Group names above the header and units below it both repeat themselves or leave gaps.
    header = max(naming, key=lambda k: (len(set(texts[k]) - {""}), head.index[first] - head.index[k] <= 2))
    under = header + 1
    dashes = head.iloc[under : under + 1].isin(["", "-", "–", "—"]).all(axis=None)
    units = under < first and (word[under, numeric].any() or dashes) and not number[under].any()
    return header, under + int(units and not _shares_a_label(head.iloc[under:], ~numeric))


def _numbered_header(rows: pd.DataFrame, number: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether the first row names its columns 0, 1, 2, or 2019, 2020 beside a word that is no label."""
    top = rows.iloc[0]
    if number.sum() < 2 or not top[number].str.fullmatch("[0-9]{1,9}").all():
        return False
    steps = np.diff(top[number].astype(int))
    worded = ~number & (top != "").to_numpy()
    if not worded.any():
        return len(steps) > 1 and top[number].iloc[0] == "0" and bool((steps == 1).all())
    repeats = any(rows[k].duplicated().any() for k in rows.columns[worded & ~numeric])
    return bool((steps > 0).all()) and repeats and not _shares_a_label(rows, worded)


def _shares_a_label(rows: pd.DataFrame, columns: np.ndarray) -> bool:
    texts = np.char.lower(rows.to_numpy(str)[:, columns])
    return bool(((texts[1:] == texts[0]) & (texts[0] != "")).any())


def _bottom(cells: pd.DataFrame, start: int) -> int:
    """The place after the last row of data, above any totals and footnotes."""
    end = len(cells)
    while end > max(start + 1, len(cells) - _FOOT):
        row = cells.iloc[end - 1]
        given = row[row != ""]
        footnote = len(given) == 1 and not looks_numeric(given.to_numpy())[0]
        alone = (cells[given.index[0]].iloc[start:end] == given.iloc[0]).sum() == 1
        if not (alone and (footnote or _SUMMARY.fullmatch(given.iloc[0]))):
            break
        end -= 1
    return end


def _has_row_names(body: pd.DataFrame, width: int) -> bool:
    """R writes a name before each row, and no heading for them."""
    return body.shape[1] == width + 1 and bool((body[width] != "").all()) and body[0].is_unique


def _check_width(body: pd.DataFrame, width: int) -> None:
    """A separator inside a value moves the rest of its row under the wrong names."""
    if (long := (body.iloc[:, width:] != "").any(axis=1)).any():
        row = int(body.index[long][0])
        raise InputError(
            "table_ragged",
            f"row {row} has more cells than the table's {width} columns; put quotes round any value "
            "that holds the separator",
            row=row,
            columns=width,
        )


def _gist(row: "pd.Series[str]") -> str:
    return shortened(" ".join(row[row != ""]))
