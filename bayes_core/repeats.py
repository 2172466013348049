"""How the least error of two classes, and its bounds, fall as more features of one kind are added."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, finite_array, fractions, single
from bayes_core.criteria.bounds import best_exponent, bound_at
from bayes_core.criteria.operating_curve import checked_tolerance
from bayes_core.deciding.problem import Problem
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.errors import InputError
from bayes_core.integrals.chi_square import Squares, tails
from bayes_core.integrals.ratio_law import CURVE_TOLERANCE, RatioLaw
from bayes_core.integrals.two_class import check_two_classes

MOST_REPEATS = 200


@dataclass(frozen=True, eq=False)
class RepeatErrors:
    """One entry for each count. So many ``effective`` independent repeats would part the means as far."""

    error: Floats
    chernoff: Floats
    bhattacharyya: Floats
    effective: Floats


def repeat_errors(
    problem: Problem, counts: ArrayLike, correlation: float = 0.0, *, tolerance: float = CURVE_TOLERANCE
) -> RepeatErrors:
    """For each n in ``counts``, the problem whose features are n repeats of ``problem``'s.

    Within a class, any two repeats have this ``correlation`` ρ. Turned and scaled, they are one repeat
    whose squared distance between the means is n / (1 + (n - 1) ρ) times as great, and n - 1 whose means
    agree, all independent. So no large covariance is ever formed.
    """
    check_two_classes(problem)
    n, rho = finite_array(counts, "counts"), single(fractions(correlation, "correlation"), "correlation")
    if n.ndim != 1 or not n.size or ((n < 1) | (n > MOST_REPEATS) | (n % 1 > 0)).any():
        raise InputError(
            "bad_counts",
            f"counts is not a list of whole numbers from 1 to {MOST_REPEATS}; give such a list",
            most=MOST_REPEATS,
        )
    # Perfect copies add nothing, not even to what the widths say.
    n = np.ones_like(n) if rho == 1 else n
    effective, ratio = n / (1 + (n - 1) * rho), LogRatio(*problem.classes)
    best = [best_exponent(problem, ratio, each) for each in zip(effective.tolist(), n.tolist(), strict=True)]
    chernoff, bhattacharyya = bound_at(problem, ratio, np.array([best, [0.5] * n.size]), (effective, n))
    error = _least_errors(problem, n, effective, checked_tolerance(tolerance))
    return RepeatErrors(error, chernoff, bhattacharyya, effective)


def _least_errors(problem: Problem, n: Floats, effective: Floats, tolerance: float) -> Floats:
    law, (first, second) = RatioLaw(problem.classes[0], problem.classes[1], problem.classes), problem.priors
    if law.constant or not (first and second):
        return np.full(n.size, min(first, second))
    curvature, offset, spread = (field[..., None] for field in law.squares)
    # Axes: repeat, term, class, count. With equal covariances, the repeats whose means agree say nothing.
    repeat = np.arange(1 if law.ratio is None else n.max())[:, None, None, None]
    lead = (repeat == 0) * effective
    fields = curvature * (repeat < n), offset * lead, spread * lead
    widths = 0 if law.ratio is None else -law.ratio.log_variance.sum() / 2
    levels = effective * (law.levels[:, None] - widths) + n * widths
    gaps = (np.log(second) - np.log(first) - levels).ravel()
    below, above = tails(Squares(*(field.reshape(-1, gaps.size) for field in fields)), gaps, tolerance)
    return np.asarray(first * below[: n.size] + second * above[n.size :])
