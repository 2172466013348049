"""The receiver operating characteristic of the likelihood-ratio test, with ω_2 as the signal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, extended_array, wrong_shape
from bayes_core.chi_square import Squares, tails
from bayes_core.problem import Problem
from bayes_core.ratio_law import CURVE_TOLERANCE, RatioLaw
from bayes_core.two_class import check_two_classes

# Points are placed, not measured, by a fixed sample: at its quantiles under each class, closer at the ends.
_SAMPLES = 2048
_RANKS = ((_SAMPLES - 1) * np.sin(np.linspace(0, np.pi / 2, 48)) ** 2).astype(np.intp)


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


def roc(problem: Problem, log_thresholds: ArrayLike | None = None) -> Roc:
    """The ROC curve at ``log_thresholds``, or at about 100 points that run smoothly from (0, 0) to (1, 1)."""
    check_two_classes(problem)
    law = RatioLaw(problem.classes[0], problem.classes[1], problem.classes)
    if log_thresholds is None:
        t = _spread_thresholds(law)
    else:
        t = np.atleast_1d(extended_array(log_thresholds, "log_thresholds"))
        if t.ndim != 1:
            raise wrong_shape("log_thresholds", t, "(points,)")
    below, _ = law.tails(t, CURVE_TOLERANCE)
    return Roc(t, below[0], below[1], _area(law))


def _spread_thresholds(law: RatioLaw) -> Floats:
    squares = law.squares
    z = np.random.default_rng(0).standard_normal((len(squares.curvature), _SAMPLES))
    quantiles = np.sort(squares.at(z))[:, _RANKS] + law.levels[:, None]
    # Far-apart classes turn the corner between their samples, where the slope passes through 1.
    corner = np.clip(np.arange(-4.0, 5), quantiles.min(), quantiles.max())
    return np.unique(np.concatenate([[-np.inf, np.inf], corner, quantiles.ravel()]))


def _area(law: RatioLaw) -> float:
    """P(h(x_1) > h(x_2)) for x_j drawn from ω_j: the difference is one more generalised chi-square."""
    if law.constant:
        return 0.5
    curvature, offset, spread = law.squares
    difference = Squares(*(field.reshape(-1, 1) for field in (curvature * [1, -1], offset * [1, -1], spread)))
    return float(tails(difference, np.diff(law.levels), CURVE_TOLERANCE)[1][0])
