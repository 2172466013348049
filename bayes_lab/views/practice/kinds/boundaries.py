"""The surface between two Gaussian classes. Equations 9, 11 and 12."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bayes_core import Gaussian, Problem
from bayes_core.arrays import Floats
from bayes_lab.scene.model import Case, Scene
from bayes_lab.text.digits import tex_sum
from bayes_lab.text.symbols import MU, SIGMA, T, X
from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import Exercise, Part, Value, Working
from bayes_lab.views.practice.kinds.discriminants import inverse_line
from bayes_lab.views.practice.kinds.stock import EQUAL, correlated, gaussian_scene, simple_odds, two_means
from bayes_lab.views.practice.notation import chain, each, equals, given_means, given_priors, matrix, n, point
from bayes_lab.views.practice.rounding import Rounded, log_quotient

_W = r"\mathbf{w}"
_GAP = f"{MU}_1 - {MU}_2"
_PLANE = (Part(_W, "direction"), Part(f"{X}_0", "point"))
_CONICS = ("circle", "ellipse", "parabola", "hyperbola", "parallel_lines", "crossing_lines")
_SHAPE = Part("practice.name_it", "choice", tuple(f"kinds.{name}" for name in ("line", *_CONICS)))
# The slip of naming a conic's family when it is a special member.
_FAMILIES = {
    "circle": ("rounder", "ellipse"),
    "parallel_lines": ("degenerate", "parabola"),
    "crossing_lines": ("degenerate", "hyperbola"),
}


def _plane(means: Floats, metric: Floats, priors: Sequence[float]) -> list[tuple[float, ...]]:
    """w and x0, where ``metric`` stands for the inverse covariance."""
    gap = means[0] - means[1]
    x0 = means.mean(axis=0) - math.log(priors[0] / priors[1]) / (gap @ metric @ gap) * gap
    return [tuple((metric @ gap).tolist()), tuple(x0.tolist())]


def _x0_by_hand(means: Floats, priors: Sequence[float], top: float, bottom: float) -> list[Rounded]:
    """x0 lies ln[P(ω_1) / P(ω_2)] top / bottom of the gap from the midpoint."""
    log, share = log_quotient(*map(Rounded, priors)), Rounded(top / bottom)
    steps = log * share | log * top / bottom
    return [
        (first + second) / 2 - (steps * (first - second) | share * (first - second) * log)
        for first, second in means.T.tolist()
    ]


def _linear_line(weight: str, bias: str, equation: int) -> Working:
    form = chain(
        f"g_j = {_W}_j{T}{X} + w_{{j0}}", f"{_W}_j = {weight}", rf"w_{{j0}} = {bias} + \ln P(\omega_j)"
    )
    return Working("linear_form", form, equation)


def _x0_line(means: Floats, priors: Sequence[float], share: str, x0: Sequence[float]) -> Working:
    shift = rf"{share}\ln {n(priors[0] / priors[1])}\cdot {point(means[0] - means[1])}"
    return Working("x0", chain(f"{X}_0 = {point(means.mean(axis=0))} - {shift}", equals(*x0)))


def _plane_scene(means: Floats, cov: Floats, priors: Sequence[float], case: Case) -> Scene:
    scene = gaussian_scene(Problem([Gaussian(mean, cov) for mean in means], priors), case=case)
    return replace(scene, layers=scene.layers | {"normal"})


def spherical(dice: Dice) -> Exercise | None:
    means, priors, variance = two_means(dice), simple_odds(dice), dice.pick((2, 4))
    gap, metric = means[0] - means[1], np.eye(2) / variance
    square = float(gap @ gap)
    x0 = _plane(means, metric, priors)[1]
    return Exercise(
        [given_means(means), given_priors(priors), rf"\sigma^2 = {variance}"],
        _PLANE,
        [tuple(gap.tolist()), x0],
        {
            "prior": _plane(means, metric, EQUAL),
            "sigma": _plane(means, np.eye(2) / math.sqrt(variance), priors),
            "side": _plane(means, metric, priors[::-1]),
            "unsquared": _plane(means, metric / math.sqrt(square), priors),
            "along": [(-gap[1], gap[0]), None],
        },
        [
            _linear_line(rf"{MU}_j/\sigma^2", rf"-{MU}_j{T}{MU}_j/(2\sigma^2)", 9),
            Working(
                "w_spherical",
                chain(f"{_W} = {_GAP} {equals(*gap)}", rf"{{\|{_GAP}\|}}^2 {equals(square)}"),
            ),
            _x0_line(means, priors, rf"\frac{{{variance}}}{{{n(square)}}}", x0),
        ],
        _plane_scene(means, variance * np.eye(2), priors, 1),
        lambda: {1: _x0_by_hand(means, priors, variance, square)},
    )


def shared(dice: Dice) -> Exercise | None:
    means, priors, cov = two_means(dice), simple_odds(dice), correlated(dice)
    gap, precision = means[0] - means[1], Gaussian(means[0], cov).precision
    w, x0 = _plane(means, precision, priors)
    square = round(float(gap @ w), 9)
    if square > 13:
        return None
    return Exercise(
        [given_means(means), given_priors(priors), f"{SIGMA} = {matrix(cov)}"],
        _PLANE,
        [w, x0],
        {
            "prior": _plane(means, precision, EQUAL),
            "euclid": _plane(means, np.eye(2), priors),
            "inverse": _plane(means, np.array(cov), priors),
            "side": _plane(means, precision, priors[::-1]),
        },
        [
            _linear_line(f"{SIGMA}^{{-1}}{MU}_j", rf"-\tfrac{{1}}{{2}}{MU}_j{T}{SIGMA}^{{-1}}{MU}_j", 11),
            inverse_line(cov),
            Working(
                "w_shared", chain(f"{_GAP} {equals(*gap)}", f"{_W} = {SIGMA}^{{-1}}({_GAP}) {equals(*w)}")
            ),
            Working("separation", f"({_GAP}){T}{_W} {equals(square)}"),
            _x0_line(means, priors, rf"\frac{{1}}{{{n(square)}}}", x0),
        ],
        _plane_scene(means, np.array(cov), priors, 2),
        lambda: {1: _x0_by_hand(means, priors, 1, square)},
    )


def conic(dice: Dice) -> Exercise | None:
    wanted = dice.pick(_CONICS)
    while True:
        variances = np.array([[dice.pick((0.5, 1, 2, 4)) for _ in (0, 1)] for _ in (0, 1)])
        means = np.array([[0, 0], [dice.pick((0, 0, -2, 2)), dice.pick((0, 0, -2, 1, 2))]], dtype=float)
        squares, slopes = (1 / variances[1] - 1 / variances[0]) / 2, -means[1] / variances[1]
        ratio = float(variances[1].prod() / variances[0].prod())
        constant = (math.log(ratio) - float(slopes @ means[1])) / 2
        if _conic_name(squares.tolist(), slopes.tolist(), constant) == wanted:
            break

    def coefficients(values: Floats) -> list[Value | None]:
        return [(float(values[0]),), (float(values[1]),), None]

    slips = {
        "half": coefficients(2 * squares),
        "inverse": coefficients((variances[1] - variances[0]) / 2),
        "sigma": coefficients((variances[1] ** -0.5 - variances[0] ** -0.5) / 2),
    }
    if wanted in _FAMILIES:
        slip, family = _FAMILIES[wanted]
        slips[slip] = [None, None, f"kinds.{family}"]
    covs = [np.diag(row) for row in variances]
    terms = tex_sum(zip([*squares, *slopes], ("x_1^2", "x_2^2", "x_1", "x_2"), strict=True))
    halves = rf"{n(-float(slopes @ means[1]) / 2)} + \tfrac{{1}}{{2}}\ln {n(ratio)}"
    working = [
        Working("quadratic_form", rf"g_j = {X}{T}\mathbf{{W}}_j{X} + {_W}_j{T}{X} + w_{{j0}}", 12),
        Working("quadratic", each(r"\mathbf{W}_J", (matrix(np.diag(-0.5 / row)) for row in variances))),
        Working("linear", each(f"{_W}_J", map(point, means / variances))),
        Working("constant", f"c = w_{{10}} - w_{{20}} = {halves} {equals(constant)}"),
        Working("subtract", f"g_1 - g_2 = {terms} + c"),
        Working(wanted, _deciding_fact(squares, slopes, constant)),
    ]
    return Exercise(
        [given_means(means), each(f"{SIGMA}_J", map(matrix, covs))],
        [Part("a"), Part("b"), _SHAPE],
        [(float(squares[0]),), (float(squares[1]),), f"kinds.{wanted}"],
        slips,
        working,
        gaussian_scene(Problem(list(map(Gaussian, means, covs)))),
        lambda: {k: [Rounded(0.5 / variances[1, k]) - Rounded(0.5 / variances[0, k])] for k in (0, 1)},
    )


def _level(squares: Sequence[float], slopes: Sequence[float], constant: float) -> float:
    """The constant that is left once the squares are completed."""
    return constant - math.fsum(s * s / (4 * a) for a, s in zip(squares, slopes, strict=True) if a)


def _conic_name(squares: Sequence[float], slopes: Sequence[float], constant: float) -> str:
    """Equal priors give each class a region, so the curve is never empty or a point."""
    a, b = squares
    if a * b > 0:
        return "circle" if a == b else "ellipse"
    if a * b < 0:
        return "hyperbola" if abs(_level(squares, slopes, constant)) > 1e-9 else "crossing_lines"
    if a == b:
        return "line"
    return "parabola" if slopes[squares.index(0)] else "parallel_lines"


def _deciding_fact(squares: Floats, slopes: Floats, constant: float) -> str:
    a, b = squares.tolist()
    facts = [f"a {equals(a)}", f"b {equals(b)}"]
    if a * b < 0:
        facts.append(f"k {equals(_level([a, b], slopes.tolist(), constant))}")
    return chain(*facts)
