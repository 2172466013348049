"""The receiver operating characteristic of the likelihood-ratio test, with ω_2 as the signal."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, check_tolerance, extended_array, wrong_shape
from bayes_core.deciding.problem import Problem
from bayes_core.integrals.chi_square import Squares, tails
from bayes_core.integrals.ratio_law import CURVE_TOLERANCE, RatioLaw
from bayes_core.integrals.two_class import check_two_classes

# Points are placed, not measured, by a fixed sample of both classes, whose ranks run evenly along the
# curve. They are closer at the ends and in the middle, where it bends most.
_SAMPLES = 1024
_HALF = (_SAMPLES * np.sin(np.linspace(0, np.pi / 2, 34)[:-1]) ** 2).astype(np.intp)
_RANKS = np.r_[_HALF, 2 * _SAMPLES - 1 - _HALF]
_LOOSEST_WORKING_TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False)
class Roc:
    """For each ``log_threshold`` t, the rule that says ω_2 where ln[p(x|ω_1) / p(x|ω_2)] < t."""

    log_threshold: Floats
    false_alarm: Floats
    """P(α_2|ω_1)."""
    hit: Floats
    """P(α_2|ω_2). The slope of the curve is exp(-t)."""
    area: float
    """Under the whole curve, whichever points were asked for."""


def roc(
    problem: Problem, log_thresholds: ArrayLike | None = None, *, tolerance: float = CURVE_TOLERANCE
) -> Roc:
    """The ROC curve at ``log_thresholds``, or at about 70 points that run smoothly from (0, 0) to (1, 1).

    ``tolerance`` is for the points alone. A loose one is quicker, and enough for a picture.
    """
    check_two_classes(problem)
    law = RatioLaw(problem.classes[0], problem.classes[1], problem.classes)
    if log_thresholds is None:
        t = _spread_thresholds(law)
    else:
        t = np.atleast_1d(extended_array(log_thresholds, "log_thresholds"))
        if t.ndim != 1:
            raise wrong_shape("log_thresholds", t, "(points,)")
    below, _ = law.tails(t, checked_tolerance(tolerance))
    return Roc(t, below[0], below[1], _area(law))


def checked_tolerance(tolerance: float) -> float:
    check_tolerance(tolerance)
    return min(tolerance, _LOOSEST_WORKING_TOLERANCE)


@lru_cache(maxsize=4)
def _sample(terms: int) -> Floats:
    return np.random.default_rng(0).standard_normal((terms, _SAMPLES))


def _spread_thresholds(law: RatioLaw) -> Floats:
    squares = law.squares
    quantiles = np.sort(squares.at(_sample(len(squares.curvature))) + law.levels[:, None], axis=None)[_RANKS]
    # Far-apart classes turn the corner between their samples, where the slope passes through 1.
    corner = np.clip(np.arange(-4.0, 5), quantiles.min(), quantiles.max())
    return np.unique(np.concatenate([[-np.inf, np.inf], corner, quantiles]))


def _area(law: RatioLaw) -> float:
    """P(h(x_1) > h(x_2)) for x_j drawn from ω_j: the difference is one more generalised chi-square."""
    if law.ratio is None:
        # h is normal, with means ±d′² / 2, and the area is Φ(d′ / √2).
        return math.erfc(-float(law.moments()[1][0]) / 2) / 2
    curvature, offset, spread = law.squares
    difference = Squares(*(field.reshape(-1, 1) for field in (curvature * [1, -1], offset * [1, -1], spread)))
    return float(tails(difference, np.diff(law.levels), CURVE_TOLERANCE)[1][0])
