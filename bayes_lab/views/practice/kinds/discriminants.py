"""Gaussian discriminants at a point. Equations 7, 8 and 10."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core import Gaussian, Problem
from bayes_core.arrays import Floats
from bayes_lab.text.symbols import MU, SIGMA, X
from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import (
    Exercise,
    Part,
    Value,
    Working,
    decision,
    has_clear_winner,
    largest,
)
from bayes_lab.views.practice.kinds.stock import correlated, gaussian_scene, simple_odds, two_means
from bayes_lab.views.practice.notation import (
    chain,
    each,
    equals,
    factor,
    given_means,
    given_priors,
    matrix,
    n,
    point,
)
from bayes_lab.views.practice.rounding import Rounded

_CHOICE = decision(2)
_SCORES = (Part(f"g_1({X})"), Part(f"g_2({X})"), _CHOICE)
_LOG_TWO_PI = math.log(2 * math.pi)


def _observation(dice: Dice, means: Floats) -> Floats:
    """A point with whole coordinates, near the middle of the means."""
    return np.array([math.floor(middle) + dice.pick((-1, 0, 1, 2)) for middle in means.mean(axis=0)], float)


def _scored(scores: Floats) -> list[Value]:
    first, second = scores.tolist()
    return [(first,), (second,), largest(_CHOICE, [first, second])]


def _is_worth_asking(offsets: Floats, scores: Floats) -> bool:
    return bool(offsets.any(axis=1).all()) and has_clear_winner(scores.tolist(), 0.11)


def _offset_line(offsets: Floats) -> Working:
    return Working("offsets", each(f"{X} - {MU}_J", map(point, offsets)))


def _score_line(sums: Sequence[str], priors: Sequence[float], scores: Floats, equation: int) -> Working:
    written = (
        chain(rf"g_{j + 1} = {sums[j]} + \ln {n(priors[j])}", equals(scores[j]))
        if equation == 7
        else rf"g_{j + 1} = {sums[j]} + \ln {n(priors[j])} {equals(scores[j])}"
        for j in (0, 1)
    )
    return Working("scores", chain(*written), equation)


def inverse_line(cov: Sequence[Sequence[float]]) -> Working:
    (a, b), (_, d) = cov
    adjugate = rf"\frac{{1}}{{{n(a * d - b * b)}}}{matrix([[d, -b], [-b, a]])}"
    return Working("inverse", chain(f"{SIGMA}^{{-1}} = {adjugate}", f"= {matrix(np.linalg.inv(cov))}"))


def general(dice: Dice) -> Exercise | None:
    means, priors = two_means(dice), simple_odds(dice)
    variances = np.array(
        dice.several(((1, 4), (4, 1), (4, 4), (1, 1), (2, 2), (2, 4), (4, 2)), 2), dtype=float
    )
    x = _observation(dice, means)
    offsets, determinants = x - means, variances.prod(axis=1)

    def squared(divisors: Floats) -> Floats:
        return np.asarray((offsets**2 / divisors).sum(axis=1))

    distances = squared(variances)
    rest = -_LOG_TWO_PI - np.log(determinants) / 2 + np.log(priors)
    scores = rest - distances / 2
    if not _is_worth_asking(offsets, scores) or distances.max() > 9:
        return None
    fractions = (
        " + ".join(
            rf"\frac{{{factor(d)}^2}}{{{n(v)}}}" for d, v in zip(offsets[j], variances[j], strict=True)
        )
        + f" {equals(distances[j])}"
        for j in (0, 1)
    )
    sums = [
        rf"-\tfrac{{{n(r)}}}{{2}} - \ln 2\pi - \tfrac{{1}}{{2}}\ln {n(d)}"
        for r, d in zip(distances, determinants, strict=True)
    ]
    covs = [np.diag(row) for row in variances]
    return Exercise(
        [
            given_means(means),
            each(f"{SIGMA}_J", map(matrix, covs)),
            given_priors(priors),
            f"{X} = {point(x)}",
        ],
        _SCORES,
        _scored(scores),
        {
            "prior": _scored(scores - np.log(priors)),
            "determinant": _scored(scores + np.log(determinants) / 2),
            "constant": _scored(scores + _LOG_TWO_PI),
            "sigma": _scored(rest - squared(np.sqrt(variances)) / 2),
            "inverse": _scored(rest - squared(1 / variances) / 2),
            "half": _scored(rest - distances),
        },
        [
            _offset_line(offsets),
            Working("diagonal", each("r_J^2", fractions)),
            _score_line(sums, priors, scores, 7),
        ],
        gaussian_scene(Problem(list(map(Gaussian, means, covs)), priors), x.tolist()),
        lambda: {j: [_score_by_hand(distances[j], determinants[j], priors[j])] for j in (0, 1)},
    )


def _score_by_hand(distance: float, determinant: float, prior: float) -> Rounded:
    constant = (Rounded(math.pi) * 2).ln() | Rounded(2).ln() + Rounded(math.pi).ln()
    return Rounded(prior).ln() - Rounded(distance) / 2 - constant - Rounded(determinant).ln() / 2


def spherical(dice: Dice) -> Exercise | None:
    means, priors, sigma = two_means(dice), simple_odds(dice), dice.pick((2, 2, 0.5))
    x = _observation(dice, means)
    offsets = x - means
    squares = (offsets**2).sum(axis=1)
    scores = np.log(priors) - squares / (2 * sigma**2)
    if not _is_worth_asking(offsets, scores) or scores.min() < -12:
        return None
    lengths = (f"{factor(a)}^2 + {factor(b)}^2 {equals(a * a + b * b)}" for a, b in offsets)
    sums = [rf"-\frac{{{n(square)}}}{{2\times {n(sigma)}^2}}" for square in squares]
    return Exercise(
        [given_means(means), given_priors(priors), chain(rf"\sigma = {n(sigma)}", f"{X} = {point(x)}")],
        _SCORES,
        _scored(scores),
        {
            "prior": _scored(scores - np.log(priors)),
            "sigma": _scored(np.log(priors) - squares / (2 * sigma)),
            "half": _scored(np.log(priors) - squares / sigma**2),
            "unsquared": _scored(np.log(priors) - np.sqrt(squares) / (2 * sigma**2)),
        },
        [
            _offset_line(offsets),
            Working("lengths", each(rf"{{\|{X} - {MU}_J\|}}^2", lengths)),
            _score_line(sums, priors, scores, 8),
        ],
        gaussian_scene(
            Problem([Gaussian(mean, sigma**2 * np.eye(2)) for mean in means], priors), x.tolist(), 1
        ),
        lambda: {j: [Rounded(priors[j]).ln() - Rounded(squares[j] / (2 * sigma**2))] for j in (0, 1)},
    )


def shared(dice: Dice) -> Exercise | None:
    means, priors, cov = two_means(dice), simple_odds(dice), correlated(dice)
    x = _observation(dice, means)
    offsets, precision = x - means, Gaussian(x, cov).precision

    def squared(metric: Floats) -> Floats:
        return np.asarray((offsets @ metric * offsets).sum(axis=1).round(9))

    def solve(distances: Floats) -> list[Value]:
        return [*_scored(distances)[:2], _scored(np.log(priors) - distances / 2)[2]]

    distances = squared(precision)
    scores = np.log(priors) - distances / 2
    if not _is_worth_asking(offsets, scores) or distances.max() > 13:
        return None
    products = (
        rf"{factor(a)}\times {factor(c)} + {factor(b)}\times {factor(d)} {equals(r)}"
        for (a, b), (c, d), r in zip(offsets, (offsets @ precision).round(9), distances, strict=True)
    )
    return Exercise(
        [given_means(means), given_priors(priors), chain(f"{SIGMA} = {matrix(cov)}", f"{X} = {point(x)}")],
        [Part("r_1^2"), Part("r_2^2"), _CHOICE],
        solve(distances),
        {
            "nearer": [None, None, _scored(-distances)[2]],
            "euclid": solve(squared(np.eye(2))),
            "inverse": solve(squared(np.array(cov))),
            "correlation": solve(squared(np.diag(1 / np.diag(cov)))),
            "unsquared": solve(np.sqrt(distances)),
        },
        [
            inverse_line(cov),
            _offset_line(offsets),
            Working("multiply", each(f"{SIGMA}^{{-1}}({X} - {MU}_J)", map(point, offsets @ precision))),
            Working("dot", each("r_J^2", products)),
            _score_line([rf"-\tfrac{{{n(r)}}}{{2}}" for r in distances], priors, scores, 10),
        ],
        gaussian_scene(Problem([Gaussian(mean, cov) for mean in means], priors), x.tolist(), 2),
    )
