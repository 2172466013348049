"""Numbers as people type them. Nothing typed is ever executed."""

import math
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from bayes_core import InputError

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?"
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
# A Chinese keyboard gives 。 for the point, 、 for the slash and — for the minus.
_LOOKALIKES = str.maketrans("−–—⁄÷、。×·", "---///.**")
# Folding these would join them to the digit before: 1½ to 11/2, and 2² to 22.
_JOINED = re.compile(r"\d[¼-¾⅐-⅞]|[²³¹⁰-₉]")
_LONGEST = 40
# Fractions for as long as they will do, so that 0.3/0.1 is 3.
_Exact = Fraction | float

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "√": math.sqrt,
}
_CONSTANTS = {"e": math.e, "pi": math.pi, "π": math.pi}
_TOKEN = re.compile("|".join([_DECIMAL, *_FUNCTIONS, *_CONSTANTS, r"\S"]), re.ASCII)
_LITERAL = re.compile(_DECIMAL, re.ASCII)
_NAMED_OR_BRACKET = {"(", *_FUNCTIONS, *_CONSTANTS}


def parse_number(text: str, *, small: bool = False) -> float:
    """0.25, 1/4, 25 %, 0,25 or 2.5e-1, or arithmetic such as (1 - ln 2)/2, in full-width characters too.

    A ``small`` number is known not to run to thousands, so its comma can only mark decimals.
    """
    shown, plain = _folded(text)
    try:
        value = float(_Arithmetic(shown, plain.removeprefix("=").removeprefix("≈")).whole())
    except InputError:
        raise
    except ZeroDivisionError:
        raise InputError("zero_denominator", f"{shown!r} divides by zero", text=shown) from None
    except (ValueError, OverflowError):
        value = math.nan
    if not small and _THOUSANDS.search(plain):
        raise InputError(
            "ambiguous_comma", f"the comma in {shown!r} may mark decimals or thousands", text=shown
        )
    if not math.isfinite(value):
        raise InputError("no_value", f"{shown!r} has no finite real value", text=shown)
    return value


class _Arithmetic:
    """Recursive descent, whose depth the length of the text bounds."""

    def __init__(self, shown: str, plain: str) -> None:
        self._shown = shown
        self._left: list[str] = ["", *reversed(_TOKEN.findall(plain))]
        self._last = ""

    def whole(self) -> _Exact:
        value = self._sum()
        self._expect("")
        return value

    def _sum(self) -> _Exact:
        value = self._product()
        while self._left[-1] in ("+", "-"):
            value += self._product()
        return value

    def _product(self) -> _Exact:
        value, divided = self._signed(), False
        while True:
            if self._take("*"):
                value, divided = value * self._signed(), False
            elif self._take("/"):
                value, divided = value / self._signed(), True
                if self._last == "%":
                    raise self._ambiguous()
            elif self._left[-1] not in _NAMED_OR_BRACKET:
                return value
            elif divided:
                raise self._ambiguous()
            else:
                value *= self._signed()

    def _signed(self) -> _Exact:
        if self._take("-"):
            return -self._signed()
        self._take("+")
        value = self._atom()
        value = math.pow(value, self._signed()) if self._take("^") else value
        return value / 100 if self._take("%") else value

    def _atom(self) -> _Exact:
        token = self._last = self._left.pop()
        if token == "(":
            value = self._sum()
            self._expect(")")
            return value
        if token in _FUNCTIONS:
            bare = self._left[-1] != "("
            argument = self._atom()
            # On paper, ln 2π is the logarithm of 2π, and a calculator takes it for π ln 2.
            if bare and self._left[-1] in _CONSTANTS:
                raise self._ambiguous()
            return _FUNCTIONS[token](float(argument))
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if not _LITERAL.fullmatch(token):
            raise _not_a_number(self._shown)
        return Fraction(token.replace(",", "."))

    def _take(self, token: str) -> bool:
        found = self._left[-1] == token
        if found:
            self._last = self._left.pop()
        return found

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise _not_a_number(self._shown)

    def _ambiguous(self) -> InputError:
        shown = self._shown
        return InputError("needs_brackets", f"{shown!r} can be read in two ways; add brackets", text=shown)


def _folded(text: str) -> tuple[str, str]:
    """The text to quote in a refusal, and the same in plain lower-case characters."""
    shown = text.strip()[:_LONGEST]
    if not shown:
        raise InputError("empty_number", "a field is empty; type a number")
    if len(text.strip()) > _LONGEST or _JOINED.search(shown):
        raise _not_a_number(shown)
    return shown, " ".join(unicodedata.normalize("NFKC", shown).translate(_LOOKALIKES).lower().split())


def _not_a_number(shown: str) -> InputError:
    return InputError("not_a_number", f"{shown!r} is not a number; type 0.25 or 1/4", text=shown)
