"""Numbers as people write them: 1,234.5 and 1.234,5, −3, (3), 12 mm."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from bayes_core import InputError
from bayes_core.arrays import Floats
from bayes_lab.scene.model import MAX_CLASSES
from bayes_lab.tables.notes import shortened

Mark = Literal[".", ","]

# Case matters: Na is sodium. "None" and "-" are missing among numbers only, as both make good labels.
MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>")
NO_NUMBER = (*MISSING, "na", "None", "none", "-", "--", "–", "—", ".", "/")

_WRITTEN = (
    r"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)"
    r"(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:[eE][+-]?[0-9]+)?"
)
_WITH_POINT = _WRITTEN.format(mark=r"\.", group=",")
_WITH_COMMA = _WRITTEN.format(mark=",", group=".")
_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_EITHER_WAY = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_NUMBER = f"{_WITH_POINT}|{_WITH_COMMA}"
_MEASURE = r"^([$€£¥]?) ?([+-]?[0-9.,](?:[0-9.,' ]*[0-9])?) ?([^0-9\s.,+-][^0-9]{0,8}[23]?)?$"
_SAMPLE = 400
_MOST = 0.75


@dataclass(frozen=True)
class Numerals:
    """A column's cells without units and with plain signs. Those that are no numbers are empty."""

    texts: "pd.Series[str]"
    unit: str
    marks: Counter[Mark]
    """How many cells are numbers only with each decimal mark."""
    doubtful: "pd.Series[bool]"
    """The cells, such as 1,234, that are numbers under either mark."""
    plain: bool = False
    """Whether every cell is written as a program would write it."""

    def values(self, name: str, elsewhere: Counter[Mark]) -> Floats:
        """``elsewhere`` holds the marks of the whole table, which settle what this column leaves open."""
        texts, marks = self.texts, self.marks or elsewhere
        mark = _prevailing(marks)
        if mark is None:
            self._check_doubts(name, mixed=bool(marks))
        if self.plain and mark != ",":
            return _floats(texts)
        by_comma = ~texts.str.fullmatch(_WITH_POINT) | (self.doubtful & (mark == ","))
        commas_read = texts.str.replace(".", "").str.replace(",", ".")
        return _floats(texts.mask(by_comma, commas_read).str.replace("[, '’]", "", regex=True))

    def _check_doubts(self, name: str, *, mixed: bool) -> None:
        """1.234 is a decimal unless something speaks against it, as 987 in the same column does."""
        doubts = self.texts[self.doubtful]
        if not mixed and not self.texts.str.fullmatch("[0-9]{3}").any():
            doubts = doubts[doubts.str.contains(",")]
        if len(doubts):
            row, text, column = int(doubts.index[0]), doubts.iloc[0], shortened(name)
            raise InputError(
                "table_ambiguous",
                f"the mark in {text!r} (row {row}, column {column!r}) could be for decimals or thousands; "
                "save the column without thousands separators, or with another number of decimals",
                row=row,
                text=text,
                column=column,
            )


def _prevailing(marks: Counter[Mark]) -> Mark | None:
    """The decimal mark of all but a few slips."""
    return next((mark for mark, count in marks.items() if count >= _MOST * marks.total()), None)


def looks_numeric(cells: np.ndarray) -> np.ndarray:
    """For a grid of text. 400nm is a number in a column of such cells, and else a name."""
    texts = _signed(pd.Series(cells.ravel(), dtype="str"))
    bare, measure = (
        texts.str.fullmatch(form).to_numpy().reshape(cells.shape) for form in (_NUMBER, _MEASURE)
    )
    measure = measure & ~bare
    return np.asarray(bare | (measure & (measure.sum(axis=0) > bare.sum(axis=0))))


def numerals(cells: "pd.Series[str]") -> Numerals | None:
    """None for a column of text: one in which numbers are not most of what is filled in."""
    filled = ~cells.isin(NO_NUMBER)
    given = cells[filled]
    sample = given.iloc[:: len(given) // _SAMPLE + 1]
    if 2 * looks_numeric(sample.to_numpy()).sum() <= len(sample) and not cells.isin(MISSING).all():
        return None
    texts = cells.where(filled, "")
    odd = filled & ~texts.str.fullmatch(_PLAIN)
    if not odd.any():
        doubtful = texts.str.fullmatch(_EITHER_WAY)
        pointed = texts.str.contains(".", regex=False) & ~doubtful
        return Numerals(texts, "", _marks(pointed.sum(), 0), doubtful, plain=True)
    texts[odd] = _signed(texts[odd])
    if unit := _unit(_signed(sample)):
        texts = texts.str.removeprefix(unit).str.removesuffix(unit).str.strip()
    point, comma = texts.str.fullmatch(_WITH_POINT), texts.str.fullmatch(_WITH_COMMA)
    words = cells[filled & ~(point | comma)]
    if len(words) and (2 * len(words) >= len(given) or _are_grades(given, words)):
        return None
    marks = _marks((point & ~comma).sum(), (comma & ~point).sum())
    return Numerals(texts.where(point | comma, ""), unit, marks, texts.str.fullmatch(_EITHER_WAY))


def _marks(points: int, commas: int) -> Counter[Mark]:
    # The plus drops a count of zero.
    return +Counter[Mark]({".": points, ",": commas})


def _are_grades(given: "pd.Series[str]", words: "pd.Series[str]") -> bool:
    """Such as 1, 2 and 3+, where the word is a label like the others and no slip."""
    return bool(words.duplicated().any()) and given.nunique() <= MAX_CLASSES


def _signed(cells: "pd.Series[str]") -> "pd.Series[str]":
    texts = cells.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    return texts.str.replace(r"^\(([0-9.,]+)\)$", r"-\1", regex=True).str.replace(
        r"^([0-9.,]+)-$", r"-\1", regex=True
    )


def _unit(sample: "pd.Series[str]") -> str:
    """The one that most cells carry. A few whole numbers with a word, as in 1类 and 2类, are labels."""
    parts = sample.str.extract(_MEASURE).fillna("")
    units = (parts[0] + parts[2]).value_counts()
    measured = parts[1].nunique() > MAX_CLASSES or parts[1].str.contains("[.,]").any()
    return str(units.index[0]) if measured and 2 * units.iloc[0] > len(sample) else ""


def _floats(texts: "pd.Series[str]") -> Floats:
    # Arrow's parser is exact, and many times faster than a Python float for each cell.
    values = texts.mask(texts == "").astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)
