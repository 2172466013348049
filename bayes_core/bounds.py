"""Upper bounds on the least error of two classes, and measures of how far apart they are.

The bounds come from min(a, b) ≤ a^β b^(1-β). They use the priors and ignore the losses.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, fractions
from bayes_core.cases import covariance_case
from bayes_core.log_ratio import LogRatio
from bayes_core.problem import Problem
from bayes_core.two_class import check_two_classes


class BhattacharyyaDistance(NamedTuple):
    """k(½), as the part that the means give and the part that the covariances give."""

    mean_part: float
    covariance_part: float

    @property
    def total(self) -> float:
        return self.mean_part + self.covariance_part


def bhattacharyya_distance(problem: Problem) -> BhattacharyyaDistance:
    """With Σ = ½(Σ_1 + Σ_2): ⅛ (μ_2 - μ_1)ᵀ Σ⁻¹ (μ_2 - μ_1) and ½ ln(|Σ| / √(|Σ_1| |Σ_2|))."""
    return BhattacharyyaDistance(*map(float, _distance_parts(_ratio(problem), np.array(0.5))))


def bhattacharyya_bound(problem: Problem) -> float:
    """√(P(ω_1) P(ω_2)) exp(-k(½))."""
    return float(chernoff_curve(problem, 0.5))


def chernoff_bound(problem: Problem) -> float:
    """The least value of ``chernoff_curve``."""
    return float(chernoff_curve(problem, chernoff_exponent(problem)))


def chernoff_curve(problem: Problem, exponent: ArrayLike) -> Floats:
    """P(ω_1)^β P(ω_2)^(1-β) exp(-k(β)) for each ``exponent`` β, where exp(-k) = ∫ p_1^β p_2^(1-β) dx."""
    ratio, beta = _ratio(problem), fractions(exponent, "exponent")
    mean_part, covariance_part = _distance_parts(ratio, beta)
    first, second = problem.priors
    return np.asarray(first**beta * second ** (1 - beta) * np.exp(-mean_part - covariance_part))


def chernoff_exponent(problem: Problem) -> float:
    """The β from 0 to 1 that gives the tightest bound; ½ where it makes no difference."""
    from scipy.optimize import brentq

    ratio = _ratio(problem)
    if not problem.priors.all():
        return 0.5
    log_odds = problem.rule.log_priors[0] - problem.rule.log_priors[1]

    def slope(beta: float) -> float:
        """Twice the derivative of the bound's log, which is convex."""
        blend = beta + (1 - beta) * ratio.variance
        means = ratio.shift**2 * ((1 - beta) ** 2 * ratio.variance - beta**2) / blend**2
        return float(2 * log_odds - (means + ratio.log_variance - ratio.excess / blend).sum())

    start, end = slope(0), slope(1)
    if start < 0 < end:
        return float(brentq(slope, 0, 1, xtol=1e-15, maxiter=200))
    return 0.5 if start == end == 0 else float(start < 0)


def d_prime(problem: Problem) -> float | None:
    """The discriminability d′, the Mahalanobis distance between the means. None if the covariances differ."""
    check_two_classes(problem)
    first, second = problem.classes
    return None if covariance_case(problem) == 3 else math.hypot(*first.whiten(second.mean))


def _ratio(problem: Problem) -> LogRatio:
    check_two_classes(problem)
    return LogRatio(*problem.classes)


def _distance_parts(ratio: LogRatio, exponent: Floats) -> tuple[Floats, Floats]:
    """The two terms of k(β). In the ratio's frame, (1 - β) Σ_1 + β Σ_2 is the diagonal ``blend``."""
    beta = exponent[..., None]
    blend = beta + (1 - beta) * ratio.variance
    mean_part = (beta * (1 - beta) * ratio.shift**2 / blend).sum(axis=-1) / 2
    covariance_part = (np.log(blend) - (1 - beta) * ratio.log_variance).sum(axis=-1) / 2
    return mean_part, np.maximum(covariance_part, 0)
