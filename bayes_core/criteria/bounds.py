"""Upper bounds on the least error of two classes, and measures of how far apart they are.

The bounds come from min(a, b) ≤ a^β b^(1-β). They use the priors and ignore the losses.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, fractions
from bayes_core.deciding.cases import covariance_case
from bayes_core.deciding.problem import Problem
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.integrals.two_class import check_two_classes
from bayes_core.roots import root_between


class BhattacharyyaDistance(NamedTuple):
    """k(½), as the part that the means give and the part that the covariances give."""

    mean_part: float
    covariance_part: float

    @property
    def total(self) -> float:
        return self.mean_part + self.covariance_part


def bhattacharyya_distance(problem: Problem) -> BhattacharyyaDistance:
    """With Σ = ½(Σ_1 + Σ_2): ⅛ (μ_2 - μ_1)ᵀ Σ⁻¹ (μ_2 - μ_1) and ½ ln(|Σ| / √(|Σ_1| |Σ_2|))."""
    return BhattacharyyaDistance(*map(float, chernoff_distance(problem, 0.5)))


def bhattacharyya_bound(problem: Problem) -> float:
    """√(P(ω_1) P(ω_2)) exp(-k(½))."""
    return float(chernoff_curve(problem, 0.5))


def chernoff_bound(problem: Problem) -> float:
    """The least value of ``chernoff_curve``."""
    ratio = _ratio(problem)
    return float(bound_at(problem, ratio, np.array(best_exponent(problem, ratio))))


def chernoff_curve(problem: Problem, exponent: ArrayLike) -> Floats:
    """P(ω_1)^β P(ω_2)^(1-β) exp(-k(β)) for each ``exponent`` β, where exp(-k) = ∫ p_1^β p_2^(1-β) dx."""
    return bound_at(problem, _ratio(problem), fractions(exponent, "exponent"))


def chernoff_distance(problem: Problem, exponent: ArrayLike) -> tuple[Floats, Floats]:
    """k(β) for each ``exponent``, as the part that the means give and the part that the covariances give."""
    return _distance_parts(_ratio(problem), fractions(exponent, "exponent"))


def chernoff_exponent(problem: Problem) -> float:
    """The β from 0 to 1 that gives the tightest bound; ½ where it makes no difference."""
    return best_exponent(problem, _ratio(problem))


def bound_at(
    problem: Problem, ratio: LogRatio, beta: Floats, weights: tuple[Floats | float, Floats | float] = (1, 1)
) -> Floats:
    """The Chernoff curve, with the two parts of k(β) counted ``weights`` times."""
    mean_part, covariance_part = _distance_parts(ratio, beta)
    first, second = problem.priors
    distance = weights[0] * mean_part + weights[1] * covariance_part
    return np.asarray(first**beta * second ** (1 - beta) * np.exp(-distance))


def best_exponent(problem: Problem, ratio: LogRatio, weights: tuple[float, float] = (1, 1)) -> float:
    """Where ``bound_at`` is least."""
    first, second = problem.priors.tolist()
    if not (first and second):
        return 0.5
    log_odds = math.log(first) - math.log(second)
    # Plain floats: for a few features, NumPy's overhead would be nearly all of the cost.
    terms = np.array([ratio.shift**2, ratio.variance, ratio.log_variance, ratio.excess]).T.tolist()

    def slope(beta: float) -> float:
        """Twice the derivative of the bound's log, which is convex."""
        total = 2 * log_odds
        for shift, variance, log_variance, excess in terms:
            blend = beta + (1 - beta) * variance
            total -= weights[0] * shift * ((1 - beta) ** 2 * variance - beta**2) / blend**2
            total -= weights[1] * (log_variance - excess / blend)
        return total

    start, end = slope(0), slope(1)
    if start < 0 < end:
        return root_between(slope, 0, 1, 1e-15)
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
