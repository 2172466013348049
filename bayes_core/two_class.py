"""Exact probabilities of deciding by one likelihood ratio, in any dimension."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg.lapack import dsyev

from bayes_core.arrays import Floats, finite_array, real_array, wrong_shape
from bayes_core.cases import case_of
from bayes_core.chi_square import Squares, tails
from bayes_core.errors import InputError
from bayes_core.gaussian import Gaussian
from bayes_core.log_ratio import LogRatio
from bayes_core.problem import Problem
from bayes_core.quadric import Quadric

_TOLERANCE = 1e-13
# A vertex more standard deviations away than this carries no probability that a float can hold.
_FAR_VERTEX = 50
_NEAR_LEVEL = 1e-6
_BEYOND_REACH = 1e200


def two_class_confusion(problem: Problem, rule: Problem | None = None) -> Floats:
    """P(α_i|ω_j) when ``problem``'s classes are decided by ``rule`` (by default, by ``problem`` itself)."""
    rule = problem if rule is None else rule
    check_two_by_two(problem, "problem")
    check_two_by_two(rule, "rule")
    if rule.dimension != problem.dimension:
        dimensions = [problem.dimension, rule.dimension]
        raise InputError(
            "mixed_dimensions",
            f"problem and rule have dimensions {dimensions}; give them the same features",
            dimensions=str(dimensions),
        )
    contest = rule.rule.contest(0, 1)
    if contest is None:
        always = float(rule.rule.gains(0, 1).min() >= 0)
        return np.array([[always, always], [1 - always, 1 - always]])
    law = RatioLaw(rule.classes[contest.first], rule.classes[contest.second], problem.classes)
    below, above = law.tails(np.array([contest.log_threshold]))
    return np.concatenate([above.T, below.T])


def log_ratio_tails(rule: Problem, thresholds: ArrayLike, truth: Gaussian) -> tuple[Floats, Floats]:
    """P(h < t) and P(h ≥ t) for h = ln[p(x|ω_1) / p(x|ω_2)] of ``rule``, when x is drawn from ``truth``.

    Both have the shape of ``thresholds``, which may be infinite, and both keep their digits when tiny.
    """
    check_two_classes(rule, "rule")
    if truth.dimension != rule.dimension:
        raise wrong_shape("truth", truth.mean, f"({rule.dimension},)")
    t = real_array(thresholds, "thresholds")
    finite_array(np.sign(t), "thresholds")
    below, above = RatioLaw(rule.classes[0], rule.classes[1], [truth]).tails(t.ravel())
    return below.reshape(t.shape), above.reshape(t.shape)


def linear_rule(w: ArrayLike, w0: float) -> Problem:
    """A Problem that takes action 0 where wᵀx + w0 ≥ 0, and action 1 elsewhere."""
    weights, bias = np.atleast_1d(finite_array(w, "w")), finite_array(w0, "w0")
    if weights.ndim != 1 or weights.size == 0:
        raise wrong_shape("w", weights, "(features,)")
    if bias.ndim:
        raise wrong_shape("w0", bias, "()")
    identity, largest = np.eye(weights.size), np.abs(weights).max()
    if largest == 0:
        return Problem([Gaussian(weights, identity)] * 2, [1, 0] if bias >= 0 else [0, 1])
    normal = weights / largest
    # Mirror images in the plane. Its distance from the origin is the only length that the rule has.
    foot = float(-bias / largest / (normal @ normal))
    size = abs(foot) if abs(foot) > 1e-100 else 1.0
    return Problem([Gaussian((foot + side) * normal, size**2 * identity) for side in (size, -size)])


def check_two_classes(problem: Problem, argument: str = "problem") -> None:
    if len(problem.classes) != 2:
        raise InputError(
            "needs_two_classes",
            f"{argument} has {len(problem.classes)} classes, but this holds for two; keep two of them",
            count=len(problem.classes),
        )


def check_two_by_two(problem: Problem, argument: str = "problem") -> None:
    check_two_classes(problem, argument)
    if len(problem.loss) != 2:
        raise InputError(
            "needs_two_by_two",
            f"{argument} has {len(problem.loss)} actions, but this holds for two; give its loss two rows",
        )


class RatioLaw:
    """The distribution of h = ln p_first(x) - ln p_second(x) when x is drawn from each of ``truths``.

    Under each truth, h is its ``levels`` entry plus its column of ``squares``.
    """

    def __init__(self, first: Gaussian, second: Gaussian, truths: Sequence[Gaussian]) -> None:
        gap = first.mean - second.mean
        self.ratio: LogRatio | None = None
        if (first.cov == second.cov).all() or (not gap.any() and case_of(first, second) < 3):
            w = (first.whitener @ gap) @ first.whitener
            self.levels = np.array([w @ (truth.mean - second.mean - gap / 2) for truth in truths])
            self._deviations = np.array([math.hypot(*(w @ truth.factor).tolist()) for truth in truths])
        else:
            self.ratio = LogRatio(first, second)
            levels, *fields = zip(*(_standard_form(self.ratio, truth) for truth in truths), strict=True)
            self.levels = np.array(levels)
            self._squares = Squares(*np.array(fields).transpose(0, 2, 1))

    def tails(self, thresholds: Floats, tolerance: float = _TOLERANCE) -> tuple[Floats, Floats]:
        """P(h < t) and P(h ≥ t), each of shape (truths, thresholds)."""
        gaps = thresholds - self.levels[:, None]
        if self.ratio is None:
            if not self._deviations.all():
                return (gaps > 0).astype(float), (gaps <= 0).astype(float)
            from scipy.special import ndtr

            z = gaps / self._deviations[:, None]
            return ndtr(z), ndtr(-z)
        squares = self._squares.columns(np.arange(self.levels.size).repeat(thresholds.size))
        reachable = np.minimum(np.maximum(gaps.ravel(), -_BEYOND_REACH), _BEYOND_REACH)
        below, above = (tail.reshape(gaps.shape) for tail in tails(squares, reachable, tolerance))
        # Near a double line a tail grows as the root of the gap, which would turn rounding into 1e-8.
        for index in (np.abs(gaps).min(axis=0) < _NEAR_LEVEL).nonzero()[0]:
            if side := Quadric(self.ratio, thresholds[index]).touching_side:
                below[:, index], above[:, index] = side < 0, side > 0
        return below, above


def _standard_form(ratio: LogRatio, truth: Gaussian) -> tuple[float, Floats, Floats, Floats]:
    """The level, and the fields of ``Squares``, of h in coordinates z that make ``truth`` standard normal.

    Squares are completed wherever the vertex is within reach, and the level is then h at that vertex
    itself: as h(0) - b² / 4a it would lose its digits when one class is far narrower than the other.
    """
    excess, shift = ratio.excess, ratio.shift
    if truth is ratio.first:
        a, b, at_mean = excess / 2, shift * np.sqrt(ratio.variance), shift
    elif truth is ratio.second:
        b = shift / ratio.variance
        a, at_mean = excess / (2 * ratio.variance), -b
    else:
        return _foreign_form(ratio, truth)
    near, vertex = _vertex(a, b)
    terms = shift * np.divide(-shift, excess, out=at_mean.copy(), where=near) - ratio.log_variance
    return float(terms.sum()) / 2, a, a * vertex * vertex, ~near * b * b / 2


def _foreign_form(ratio: LogRatio, truth: Gaussian) -> tuple[float, Floats, Floats, Floats]:
    """``_standard_form`` for a truth that is neither of the ratio's classes."""
    variance, excess, shift = ratio.variance, ratio.excess, ratio.shift
    bend = excess / (2 * variance)
    # y = y(mean) + mix z. A triangular mix grades the matrix, so its small eigenvalues keep their digits.
    mix = ratio.frame @ truth.factor
    order = np.argsort(-np.abs(bend) * (mix * mix).sum(axis=1))
    mix[order] = np.linalg.qr(mix[order].T, mode="r").T
    mix = mix @ dsyev((mix.T * bend) @ mix, lower=1)[1]
    a = bend @ (mix * mix)
    y, from_first = (ratio.frame @ (truth.mean - density.mean) for density in (ratio.second, ratio.first))
    # Of two equal expressions, each coordinate takes the one that does not cancel.
    narrow = variance < 0.5
    b = np.where(narrow, y - from_first / variance, (excess * y + shift) / variance) @ mix
    near, vertex = _vertex(a, b)
    y, from_first = y + mix @ vertex, from_first + mix @ vertex
    terms = np.where(
        narrow, y**2 - from_first**2 / variance, (excess * y**2 + shift * (y + from_first)) / variance
    )
    return float((terms - ratio.log_variance).sum()) / 2, a, a * vertex * vertex, ~near * b * b / 2


def _vertex(a: Floats, b: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Which parabolas a z² + b z have their vertex within reach, and where it is (0 for the others)."""
    near = np.abs(b) < 2 * _FAR_VERTEX * np.abs(a)
    return near, np.divide(b, -2 * a, out=np.zeros(a.size), where=near)
