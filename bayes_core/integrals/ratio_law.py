"""The probability distribution of a log-likelihood ratio."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats
from bayes_core.deciding.cases import case_of
from bayes_core.densities.gaussian import Gaussian
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.densities.standard_normal import normal_cdf
from bayes_core.geometry.quadric import Quadric
from bayes_core.integrals.chi_square import Squares, tails

_TOLERANCE = 1e-13
# For whole curves, where every point costs an integral.
CURVE_TOLERANCE = 1e-9
# A vertex more standard deviations away than this carries no probability that a float can hold.
_FAR_VERTEX = 50
_NEAR_LEVEL = 1e-6
_BEYOND_REACH = 1e200


class RatioLaw:
    """The distribution of h = ln p_first(x) - ln p_second(x) when x is drawn from each of ``truths``.

    Under each truth, h is its ``levels`` entry plus its column of ``squares``. With equal covariances
    h is normal, and there is no ``ratio`` to diagonalise.
    """

    def __init__(self, first: Gaussian, second: Gaussian, truths: Sequence[Gaussian]) -> None:
        gap = first.mean - second.mean
        self.ratio: LogRatio | None = None
        if (first.cov == second.cov).all() or (not gap.any() and case_of(first, second) < 3):
            w = (first.whitener @ gap) @ first.whitener
            # The midpoint and what rounding took from it: a truth may be far narrower than the gap.
            midpoint = (first.mean + second.mean) / 2
            lost = (first.mean / 2 - midpoint) + second.mean / 2
            self.levels = np.array([w @ (truth.mean - midpoint - lost) for truth in truths])
            self._deviations = np.array([math.hypot(*(w @ truth.factor).tolist()) for truth in truths])
        else:
            self.ratio = LogRatio(first, second)
            levels, *fields = zip(*(_standard_form(self.ratio, truth) for truth in truths), strict=True)
            self.levels = np.array(levels)
            self._squares = Squares(*np.array(fields).transpose(0, 2, 1))

    @property
    def constant(self) -> bool:
        """Whether the two classes are the same, so that h is 0 everywhere."""
        return self.ratio is None and not self._deviations.all()

    @property
    def squares(self) -> Squares:
        if self.ratio is None:
            nothing = np.zeros((1, self.levels.size))
            return Squares(nothing, nothing, self._deviations[None] ** 2 / 2)
        return self._squares

    def moments(self) -> tuple[Floats, Floats]:
        """The mean and standard deviation of h under each truth."""
        squares = self.squares
        return self.levels + squares.mean(), squares.deviation()

    def tails(self, thresholds: Floats, tolerance: float = _TOLERANCE) -> tuple[Floats, Floats]:
        """P(h < t) and P(h ≥ t), each of shape (truths, thresholds)."""
        gaps = thresholds - self.levels[:, None]
        if self.ratio is None:
            if self.constant:
                return (gaps > 0).astype(float), (gaps <= 0).astype(float)
            z = gaps / self._deviations[:, None]
            return normal_cdf(z), normal_cdf(-z)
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
    mix[order] = np.linalg.qr(mix[order].T).R.T
    mix = mix @ np.linalg.eigh((mix.T * bend) @ mix)[1]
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
