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
_JOINED = re.compile(r"\d[.,]?\s*[¼-¾⅐-⅞]|[²³¹⁰-₉]")
# One sign is one number, also after ln, ^ or /.
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
LONGEST_NUMBER = 80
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
_CARRIES_ON = {"*", "/", "^", "%", *_NAMED_OR_BRACKET}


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
    """Recursive descent, whose depth the length of the text bounds.

    Where paper and a calculator would end an argument, an exponent or a divisor at different places, the
    text is refused: ln 1/3, e^-1/2, 1/2π.
    """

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
        natural = self._left[-1] == "e"
        value = self._atom()
        value = math.pow(value, self._exponent(natural)) if self._take("^") else value
        return value / 100 if self._take("%") else value

    def _exponent(self, natural: bool) -> _Exact:
        if self._left[-1] == "(":
            value, doubtful = self._atom(), {"^", "%"}
        elif self._left[-1] == "2" and not natural:
            # Nobody takes (x - 1)^2/8 for a fourth root.
            value, doubtful = self._signed(), set()
        else:
            value, doubtful = self._signed(), _CARRIES_ON if natural else _CARRIES_ON - {"*"}
        if self._left[-1] in doubtful:
            raise self._ambiguous()
        return value

    def _argument(self, function: str) -> _Exact:
        bare = self._left[-1] != "("
        value, following = self._atom(), self._left[-1]
        if not bare:
            doubtful = following == "^" and function in ("ln", "exp")
        elif function == "√":
            # The sign covers one number, as in √3/2, except in the well-known √2π.
            doubtful = following in ("%", *_CONSTANTS)
        else:
            # A second logarithm ends the first: ln 3/ln 2.
            factor = self._left[-2] if following in ("*", "/") else following
            doubtful = following in _CARRIES_ON and not function == factor == "ln"
        if doubtful:
            raise self._ambiguous()
        return value

    def _atom(self) -> _Exact:
        token = self._last = self._left.pop()
        if token == "(":
            value = self._sum()
            self._expect(")")
            return value
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](float(self._argument(token)))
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
    shown = text.strip()
    if not shown:
        raise InputError("empty_number", "a field is empty; type a number")
    if len(shown) > LONGEST_NUMBER:
        raise InputError(
            "number_too_long", f"a number has at most {LONGEST_NUMBER} characters", most=LONGEST_NUMBER
        )
    if _JOINED.search(shown):
        raise _not_a_number(shown)
    plain = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(r"(\g<0>)", shown))
    return shown, " ".join(plain.translate(_LOOKALIKES).lower().split())


def _not_a_number(shown: str) -> InputError:
    return InputError("not_a_number", f"{shown!r} is not a number; type 0.25 or 1/4", text=shown)
