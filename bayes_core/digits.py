"""Rounding numbers so that every digit shown is right, and writing them as LaTeX."""

import math
from collections.abc import Callable, Iterable

# The digits, and a power of ten that is 0 for numbers of everyday size.
Digits = tuple[str, int]

SIGNIFICANT = 4
_PLAIN = (1e-4, 1e9)


def significant(value: float, digits: int) -> Digits:
    """Without trailing zeros. A whole part is written in full, however long."""
    if value == 0:
        return "0", 0
    if 10 ** (digits - 1) <= abs(value) < _PLAIN[1]:
        return f"{value:.0f}", 0
    if _PLAIN[0] <= abs(value) < _PLAIN[1]:
        rounded = f"{value:.{digits}g}"
        return (f"{value:.0f}" if "e" in rounded else rounded), 0
    return _scientific(value, digits)


def _scientific(value: float, digits: int) -> Digits:
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.{digits}g}", int(power)


def to_places(value: float, decimals: int) -> Digits:
    return f"{round(value, decimals) + 0.0:.{decimals}f}", 0


def sure_places(value: float, tolerance: float, decimals: int = 4, digits: int = 3) -> Digits:
    """``decimals`` places, or ``digits`` significant ones if that is more, less any in doubt.

    A digit is in doubt when the values ``tolerance`` to either side would round to different ones.
    """
    low, high = value - tolerance, value + tolerance
    if value and abs(value) < _PLAIN[0] and tolerance < abs(value) * 10.0 ** -(digits + 1):
        for kept in range(digits, 0, -1):
            if significant(low, kept) == significant(high, kept):
                return significant(value, kept)
    wanted = (
        max(decimals, digits - 1 - math.floor(math.log10(abs(value))))
        if abs(value) >= _PLAIN[0]
        else decimals
    )
    places = min(wanted, -math.ceil(math.log10(20 * tolerance))) if tolerance else wanted
    while round(low, places) != round(high, places):
        places -= 1
    if places < 0:
        return f"{round(value, places) / 10**-places:.0f}", -places
    return to_places(value, places)


def sure_significant(value: float, tolerance: float) -> Digits:
    """As ``significant``, less any digits in doubt. The first stays, to give the size."""
    for write in (significant, _scientific):
        for digits in range(SIGNIFICANT, 0, -1):
            if write(value - tolerance, digits) == write(value + tolerance, digits):
                return write(value, digits)
    return _scientific(value, 1)


def tex_digits(mantissa: str, power: int) -> str:
    return rf"{mantissa}\times 10^{{{power}}}" if power else mantissa


def tex(value: float, digits: int = SIGNIFICANT) -> str:
    if not math.isfinite(value):
        return "—" if math.isnan(value) else r"\infty" if value > 0 else r"-\infty"
    return tex_digits(*significant(value, digits))


def tex_factor(value: float) -> str:
    """In brackets when negative, to follow an operator."""
    return f"({tex(value)})" if value < 0 else tex(value)


def tex_sum(terms: Iterable[tuple[float, str]], *, wraps: bool = False) -> str:
    """Coefficients and their symbols as a student would write them: 3.5 - x_1 + 0.2 x_1^2.

    A sum that ``wraps`` may go on to a new line after every third term, and must not be inside braces.
    """
    written, count = "", 0
    for coefficient, symbol in terms:
        if coefficient:
            if wraps and count and count % 3 == 0:
                written += r" \allowbreak {}"
            count += 1
            size = tex(abs(coefficient))
            sign = " - " if coefficient < 0 else " + " if written else ""
            written += sign + (symbol if size == "1" and symbol else rf"{size}\,{symbol}" if symbol else size)
    return written.strip() or "0"


def tex_point(values: Iterable[float]) -> str:
    entries = [tex(value) for value in values]
    return entries[0] if len(entries) == 1 else "(" + r",\ ".join(entries) + ")"


def tex_matrix(rows: Iterable[Iterable[float | str]], write: Callable[[float], str] = tex) -> str:
    """An entry that is a string is LaTeX already."""
    entries = ((value if isinstance(value, str) else f"{{{write(value)}}}" for value in row) for row in rows)
    body = r" \\ ".join(map(" & ".join, entries))
    return rf"{{\begin{{bmatrix}} {body} \end{{bmatrix}}}}" if "\\\\" in body or "&" in body else body


def tex_column(values: Iterable[float]) -> str:
    return tex_matrix([value] for value in values)
