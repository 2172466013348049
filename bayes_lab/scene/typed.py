"""Numbers as people type them. Nothing typed is ever executed."""

import re
import unicodedata
from fractions import Fraction

from bayes_core import InputError

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?"
_TERM = rf"(?:{_DECIMAL}|(?:√|sqrt) ?{_DECIMAL}|(?:√|sqrt) ?\( ?{_DECIMAL} ?\))"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<top>{_TERM})(?: ?/ ?(?P<bottom>{_TERM}))? ?(?P<percent>%?)", re.ASCII
)
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "⁄": "/", "÷": "/", "。": "."})
# Folding these would join them to the digit before: 1½ to 11/2, and 2² to 22.
_JOINED = re.compile(r"\d[¼-¾⅐-⅞]|[²³¹⁰-₉]")
_LONGEST = 40


def parse_number(text: str) -> float:
    """0.25, 1/4, 25 %, 0,25, 2.5e-1, 1/√2 or sqrt(3)/2, in full-width characters too."""
    shown = text.strip()[:_LONGEST]
    if not shown:
        raise InputError("empty_number", "a field is empty; type a number")
    plain = " ".join(unicodedata.normalize("NFKC", shown).translate(_LOOKALIKES).lower().split())
    match = _NUMBER.fullmatch(plain)
    if match is None or len(text.strip()) > _LONGEST or _JOINED.search(shown):
        raise InputError("not_a_number", f"{shown!r} is not a number; type 0.25 or 1/4", text=shown)
    if _THOUSANDS.search(plain):
        raise InputError(
            "ambiguous_comma", f"the comma in {shown!r} may mark decimals or thousands", text=shown
        )
    bottom = _term(match["bottom"] or "1") * (100 if match["percent"] else 1)
    if bottom == 0:
        raise InputError("zero_denominator", f"{shown!r} divides by zero", text=shown)
    return float(_term(match["top"]) / bottom * (-1 if match["sign"] == "-" else 1))


def _term(text: str) -> Fraction:
    value = Fraction(text.strip("√sqrt() ").replace(",", "."))
    return Fraction(float(value) ** 0.5) if text[0] in "√s" else value
