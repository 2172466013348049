"""The equation of a quadric as LaTeX."""

import math
from itertools import combinations_with_replacement

from bayes_core.deciding.cases import Quadratic
from bayes_core.digits import tex_sum
from bayes_core.notation import coefficient, matrix

# With more features than this, the terms are too many to write out.
_MOST_FEATURES = 3


def monomials(equation: Quadratic) -> list[tuple[float, str]]:
    """The constant, then the linear terms, then the quadratic ones."""
    size = equation.w.size
    quadratic = [
        (equation.W[a, a], f"x_{a + 1}^2") if a == b else (2 * equation.W[a, b], f"x_{a + 1}x_{b + 1}")
        for a, b in combinations_with_replacement(range(size), 2)
    ]
    return [(equation.w0, ""), *((equation.w[k], f"x_{k + 1}") for k in range(size)), *quadratic]


def equation_lines(equation: Quadratic, doubt: Quadratic) -> list[list[str]]:
    """``equation`` = 0, where each coefficient may be off by its fellow in ``doubt``."""
    size = equation.w.size
    if size > _MOST_FEATURES:
        curved = bool(equation.W.any())
        square = r"\mathbf{x}^\top \mathbf{W} \mathbf{x} + " * curved
        values = [rf"\mathbf{{W}} = {matrix(equation.W, coefficient, doubt.W)}"] * curved + [
            rf"\mathbf{{w}} = {matrix(equation.w, coefficient, doubt.w)}",
            f"w_0 = {coefficient(equation.w0, doubt.w0)}",
        ]
        return [[square + r"\mathbf{w}^\top \mathbf{x} + w_0 = 0"], values]
    terms = []
    for (value, symbol), (error, _) in zip(monomials(equation), monomials(doubt), strict=True):
        written = coefficient(abs(value), error)
        factors = [written] * (written != "1" or not symbol) + [symbol] * bool(symbol)
        terms.append((value and math.copysign(1, value), r"\,".join(factors)))
    polynomial = tex_sum(terms[1 + size :] + terms[1 : 1 + size] + terms[:1])
    return [[f"{polynomial.replace('x_1', 'x') if size == 1 else polynomial} = 0"]]
