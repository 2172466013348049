"""Numbers as they are written by hand, in LaTeX: exact where they can be."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from bayes_lab.text.digits import tex, tex_matrix
from bayes_lab.text.symbols import MU, T


def _rational(value: float) -> Fraction | None:
    fraction = Fraction(value).limit_denominator(1000)
    return fraction if math.isclose(fraction, value, abs_tol=1e-12, rel_tol=1e-12) else None


def _is_short_decimal(fraction: Fraction) -> bool:
    return 10_000 % fraction.denominator == 0


def n(value: float) -> str:
    """0.25 or a fraction such as 2/3 if that is exact, and else four digits."""
    fraction = _rational(value)
    if fraction is None:
        return tex(value)
    if _is_short_decimal(fraction):
        return f"{float(fraction):.10g}"
    return rf"{'-' * (fraction < 0)}\tfrac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}}"


def factor(value: float) -> str:
    """In brackets when negative, to follow an operator or take a power."""
    return f"({n(value)})" if value < 0 else n(value)


def equals(*values: float) -> str:
    """The end of a sum, for a number or a point: "= 0.25", "= 9/11 ≈ 0.8182" or "≈ 1.099"."""
    fractions = [_rational(value) for value in values]
    if None in fractions:
        return rf"\approx {{{point(values)}}}"
    if len(values) > 1 or all(_is_short_decimal(each) for each in fractions if each):
        return f"= {point(values)}"
    return rf"= {n(values[0])} \approx {{{tex(values[0])}}}"


def point(values: Iterable[float]) -> str:
    entries = [n(value) for value in values]
    return entries[0] if len(entries) == 1 else "(" + r",\ ".join(entries) + f"){T}"


def each(name: str, values: Iterable[str]) -> str:
    """``name`` = value for each class, side by side. ``name`` has a J where the class's number goes."""
    return chain(*(f"{name.replace('J', str(j))} = {value}" for j, value in enumerate(values, 1)))


def chain(*pieces: str) -> str:
    """Pieces of one line, which may wrap between them."""
    return r" \qquad ".join(pieces)


def given_priors(priors: Iterable[float]) -> str:
    return each(r"P(\omega_J)", map(n, priors))


def given_means(means: Iterable[Iterable[float]]) -> str:
    return each(f"{MU}_J", map(point, means))


matrix = partial(tex_matrix, write=n)
