"""Equations 7 to 12 with a scene's numbers, and the terms that all classes share struck out."""

import math

import numpy as np

from bayes_core import Quadratic, coefficients, covariance_case, distance_discriminant
from bayes_core.geometry.equations import monomials
from bayes_lab.board.context import Context
from bayes_lab.board.names import in_class_colour
from bayes_lab.panels.equation import cleaned
from bayes_lab.text.digits import as_tex, fixed, tex, tex_sum
from bayes_lab.text.maths import Formula
from bayes_lab.text.symbols import MU, SIGMA, T, X

_HALF, _PRIOR = r"\tfrac{1}{2}", r"\ln P(\omega_j)"
# By case: the equation's number, the term in x², w_j and w_j0.
_EXPANDED = {
    1: (9, rf"-\frac{{{X}{T}{X}}}{{2\sigma^2}}", rf"{MU}_j/\sigma^2", rf"-{MU}_j{T}{MU}_j/2\sigma^2"),
    2: (
        11,
        rf"-{_HALF}{X}{T}{SIGMA}^{{-1}}{X}",
        rf"{SIGMA}^{{-1}}{MU}_j",
        rf"-{_HALF}{MU}_j{T}{SIGMA}^{{-1}}{MU}_j",
    ),
    3: (
        12,
        rf"{X}{T}\mathbf{{W}}_j{X}",
        rf"{SIGMA}_j^{{-1}}{MU}_j",
        rf"-{_HALF}{MU}_j{T}{SIGMA}_j^{{-1}}{MU}_j - {_HALF}\ln|{SIGMA}_j|",
    ),
}


def term_formulas(ctx: Context) -> list[Formula]:
    """Equation 7, and its four terms at the probe."""
    problem, x = ctx.scene.problem, ctx.scene.probe
    constant = -problem.dimension / 2 * math.log(2 * math.pi)
    terms = np.array(
        [
            (-0.5 * float(density.mahalanobis(x)) ** 2, constant, -0.5 * density.log_det, log_prior)
            for density, log_prior in zip(problem.classes, problem.rule.log_priors, strict=True)
        ]
    )
    # The first term depends on x, so being equal at the probe does not make it shared.
    shared = [False, *np.isclose(terms[:, 1:], terms[0, 1:], rtol=0, atol=1e-12).all(axis=0).tolist()]
    symbols = (
        _mahalanobis(f"{SIGMA}_j"),
        r"{} - \tfrac{d}{2}\ln 2\pi",
        rf"{{}} - {_HALF}\ln|{SIGMA}_j|",
        f"{{}} + {_PRIOR}",
    )
    lines = []
    for j, row in enumerate(terms):
        written = map(_struck, [decimal(row[0]), *map(_signed, row[1:])], shared)
        total = decimal(row[np.logical_not(shared)].sum())
        lines.append(in_class_colour(ctx, j, f"g_{j + 1} = {' '.join(written)} = {total}"))
    first, *rest = map(_struck, symbols, shared)
    return [
        Formula(rf"g_j = {first} \qquad {' '.join(rest)}", number=7),
        Formula(r" \qquad ".join(lines), ctx.t("gaussian-cases.at_probe")),
    ]


def distance_formulas(ctx: Context) -> list[Formula]:
    """Equation 8 or 10 at the probe. Neither holds unless the covariance is shared."""
    problem, x = ctx.scene.problem, ctx.scene.probe
    case = covariance_case(problem)
    if case == 3:
        return term_formulas(ctx)
    lines = []
    for j, g in enumerate(distance_discriminant(problem, x).tolist()):
        density = problem.classes[j]
        if case == 1:
            term = rf"\frac{{{decimal(math.dist(x, density.mean))}^2}}{{2\times {tex(density.cov[0, 0])}}}"
        else:
            term = rf"{_HALF}\times {decimal(float(density.mahalanobis(x)))}^2"
        working = rf"g_{j + 1} = -{term} + \ln {tex(problem.priors[j])} = {decimal(g)}"
        lines.append(in_class_colour(ctx, j, working))
    return [distance_equation(ctx), Formula(r" \qquad ".join(lines), ctx.t("gaussian-cases.at_probe"))]


def distance_equation(ctx: Context) -> Formula:
    """Equation 8 or 10, or 7 if the covariances allow no shorter form."""
    case = covariance_case(ctx.scene.problem)
    if case == 3:
        return term_formulas(ctx)[0]
    distance = rf"-\frac{{\lVert{X}-{MU}_j\rVert^2}}{{2\sigma^2}}" if case == 1 else _mahalanobis(SIGMA)
    return Formula(f"g_j = {distance} + {_PRIOR}", number=8 if case == 1 else 10)


def expanded_formulas(ctx: Context) -> list[Formula]:
    """Equation 9, 11 or 12, multiplied out."""
    problem = ctx.scene.problem
    case = covariance_case(problem)
    number, square, w, w0 = _EXPANDED[case]
    matrix = rf"\mathbf{{W}}_j = -{_HALF}{SIGMA}_j^{{-1}} \qquad" if case == 3 else ""
    general = (
        rf"g_j = {_struck(square, case < 3)} + \mathbf{{w}}_j{T}{X} + w_{{j0}} \qquad {matrix} "
        rf"\mathbf{{w}}_j = {w} \qquad w_{{j0}} = {w0} + {_PRIOR}"
    )
    lines = []
    for j, (g, density) in enumerate(zip(coefficients(problem), problem.classes, strict=True)):
        precision = density.precision
        whole = Quadratic(
            cleaned(-precision / 2, precision.diagonal().min()), cleaned(g.w, np.abs(g.w).max()), g.w0
        )
        constant, *rest = monomials(whole)
        linear = tex_sum([*rest[: problem.dimension], constant])
        squares = _struck(tex_sum(rest[problem.dimension :]), case < 3)
        joint = "" if linear.startswith("-") else "+"
        lines.append(in_class_colour(ctx, j, f"g_{j + 1} = {squares} {joint} {linear}"))
    return [Formula(general, number=number), Formula(r" \qquad ".join(lines))]


def _mahalanobis(cov: str) -> str:
    return rf"-{_HALF}({X}-{MU}_j){T}{cov}^{{-1}}({X}-{MU}_j)"


def _struck(latex: str, shared: bool) -> str:
    return rf"\cancel{{{latex}}}" if shared else latex


def decimal(value: float) -> str:
    return as_tex(fixed(value, 3)) if abs(value) < 1e4 else tex(value)


def _signed(value: float) -> str:
    return f"{{}} {'-' if value < 0 else '+'} {decimal(abs(value))}"
