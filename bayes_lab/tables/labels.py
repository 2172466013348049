"""Columns of text, in which spellings that differ only in case, spacing or width are one label."""

import unicodedata

import pandas as pd

from bayes_lab.tables.notes import Note, note, shortened
from bayes_lab.tables.numbers import MISSING

# With more different values than this, a column holds names or remarks, which stay as they are.
_MOST_LABELS = 1000


def labels(cells: "pd.Series[str]", name: str) -> tuple["pd.Series[str]", list[Note]]:
    """Each label takes its commonest spelling."""
    given = cells.mask(cells.isin(MISSING))
    counts = given.value_counts()
    if len(counts) > _MOST_LABELS:
        return given, []
    commonest: dict[str, str] = {}
    spellings, notes = {}, []
    for text, count in zip(counts.index, counts, strict=True):
        own = unicodedata.normalize("NFC", text)
        spellings[text] = chosen = commonest.setdefault(_key(text), own)
        if chosen != own:
            fields = {"column": shortened(name), "text": shortened(own), "label": shortened(chosen)}
            notes.append(note("merged", count=count, **fields))
    unchanged = all(text == chosen for text, chosen in spellings.items())
    return given if unchanged else given.map(spellings), notes


def _key(text: str) -> str:
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return "".join(words).rstrip(".。") or text
