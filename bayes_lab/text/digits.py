"""Writing numbers so that every digit shown is right."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from markupsafe import Markup

_SIGNIFICANT = 4
_PLAIN = (1e-4, 1e9)


def _written(value: float, digits: int) -> tuple[str, int]:
    """The digits, and a power of ten that is 0 for numbers of everyday size."""
    if value == 0:
        return "0", 0
    if 10 ** (digits - 1) <= abs(value) < _PLAIN[1]:
        return f"{value:.0f}", 0
    if _PLAIN[0] <= abs(value) < _PLAIN[1]:
        rounded = f"{value:.{digits}g}"
        return (f"{value:.0f}" if "e" in rounded else rounded), 0
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.{digits}g}", int(power)


def _html(mantissa: str, power: int) -> Markup:
    return Markup((f"{mantissa}×10<sup>{power}</sup>" if power else mantissa).replace("-", "−"))


def number(value: float, digits: int = _SIGNIFICANT) -> Markup:
    """For the page and for plots: 0.1875, −12.35, 3.2×10⁻¹⁴."""
    if not math.isfinite(value):
        return Markup("—" if math.isnan(value) else "∞" if value > 0 else "−∞")
    return _html(*_written(value, digits))


def from_log(log_value: float) -> Markup:
    """The exponential of ``log_value``, even where a float would underflow or overflow."""
    if abs(log_value) < 700 or not math.isfinite(log_value):
        return number(math.exp(log_value))
    if abs(log_value) > 1e9:
        return Markup("e<sup>{}</sup>").format(number(log_value))
    power, fraction = divmod(log_value / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{_SIGNIFICANT - 1}e}".split("e")
    return _html(mantissa, int(power) + int(carry))


def fixed(value: float, decimals: int = 3) -> Markup:
    """A steady width, for columns and bars."""
    return _html(f"{round(value, decimals) + 0.0:.{decimals}f}", 0)


def certain(value: float, tolerance: float, *, decimals: int = 4, digits: int = 3) -> Markup:
    """``decimals`` places, or ``digits`` significant ones if that is more, less any in doubt.

    A digit is in doubt when the values ``tolerance`` to either side would round to different ones.
    """
    low, high = value - tolerance, value + tolerance
    if value and abs(value) < _PLAIN[0] and tolerance < abs(value) * 10.0 ** -(digits + 1):
        for kept in range(digits, 0, -1):
            if _written(low, kept) == _written(high, kept):
                return _html(*_written(value, kept))
    wanted = (
        max(decimals, digits - 1 - math.floor(math.log10(abs(value))))
        if abs(value) >= _PLAIN[0]
        else decimals
    )
    places = min(wanted, -math.ceil(math.log10(20 * tolerance))) if tolerance else wanted
    while round(low, places) != round(high, places):
        places -= 1
    if places < 0:
        return _html(f"{round(value, places) / 10**-places:.0f}", -places)
    return fixed(value, places)


def percent(value: float, tolerance: float = 0.0) -> Markup:
    return certain(100 * value, 100 * tolerance, decimals=2) + "\u00a0%"


def editable(value: float) -> str:
    """For a field: 0.25 or 1/3 where that is exact, and six digits otherwise."""
    decimal = f"{value + 0.0:.10g}"
    if len(decimal.strip("-0.").replace(".", "")) < 9:
        return decimal
    fraction = Fraction(value).limit_denominator(99)
    if math.isclose(fraction, value, rel_tol=1e-12):
        return str(fraction)
    return f"{value:.6g}" if abs(value) < 1e3 else f"{value:.3f}"


def tex(value: float, digits: int = _SIGNIFICANT) -> str:
    return as_tex(number(value, digits))


def as_tex(written: Markup) -> str:
    """Any number that this module wrote for the page, as LaTeX."""
    text = str(written).replace("<sup>", "^{").replace("</sup>", "}").replace("×", r"\times ")
    return text.replace("−", "-").replace("∞", r"\infty").replace("\u00a0%", r"\,\%")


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
