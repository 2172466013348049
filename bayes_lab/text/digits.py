"""Writing numbers so that every digit shown is right."""

import math
from fractions import Fraction

from markupsafe import Markup

from bayes_core.digits import (
    SIGNIFICANT,
    significant,
    sure_places,
    tex,
    tex_column,
    tex_factor,
    tex_matrix,
    tex_point,
    tex_sum,
    to_places,
)

# With the library's LaTeX writers, so that a page takes all its numbers from here.
__all__ = [
    "as_tex",
    "certain",
    "editable",
    "fixed",
    "from_log",
    "number",
    "percent",
    "tex",
    "tex_column",
    "tex_factor",
    "tex_matrix",
    "tex_point",
    "tex_sum",
]


def _html(mantissa: str, power: int) -> Markup:
    return Markup((f"{mantissa}×10<sup>{power}</sup>" if power else mantissa).replace("-", "−"))


def number(value: float, digits: int = SIGNIFICANT) -> Markup:
    """For the page and for plots: 0.1875, −12.35, 3.2×10⁻¹⁴."""
    if not math.isfinite(value):
        return Markup("—" if math.isnan(value) else "∞" if value > 0 else "−∞")
    return _html(*significant(value, digits))


def from_log(log_value: float) -> Markup:
    """The exponential of ``log_value``, even where a float would underflow or overflow."""
    if abs(log_value) < 700 or not math.isfinite(log_value):
        return number(math.exp(log_value))
    if abs(log_value) > 1e9:
        return Markup("e<sup>{}</sup>").format(number(log_value))
    power, fraction = divmod(log_value / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{SIGNIFICANT - 1}e}".split("e")
    return _html(mantissa, int(power) + int(carry))


def fixed(value: float, decimals: int = 3) -> Markup:
    """A steady width, for columns and bars."""
    return _html(*to_places(value, decimals))


def certain(value: float, tolerance: float, *, decimals: int = 4, digits: int = 3) -> Markup:
    """Only the digits that a value ``tolerance`` to either side would share."""
    return _html(*sure_places(value, tolerance, decimals, digits))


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


def as_tex(written: Markup) -> str:
    """Any number that this module wrote for the page, as LaTeX."""
    text = str(written).replace("<sup>", "^{").replace("</sup>", "}").replace("×", r"\times ")
    return text.replace("−", "-").replace("∞", r"\infty").replace("\u00a0%", r"\,\%")
