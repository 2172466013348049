"""Two-class rules for when the priors are not known: Neyman-Pearson and minimax."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import ROUNDING, Floats, fractions, single
from bayes_core.gaussian import Gaussian
from bayes_core.problem import Problem
from bayes_core.ratio_law import CURVE_TOLERANCE, RatioLaw
from bayes_core.two_class import (
    check_two_by_two,
    check_two_classes,
    linear_rule,
    odds_to_priors,
    ratio_rule,
    two_class_confusion,
)

_TINY = 1e-300


def neyman_pearson(problem: Problem, max_error: float) -> Problem:
    """The rule with the least P(α_1|ω_2) under P(α_2|ω_1) ≤ ``max_error``. Priors and losses play no part."""
    check_two_classes(problem)
    cap = single(fractions(max_error, "max_error"), "max_error")
    if cap < _TINY or cap == 1:
        return ratio_rule(problem, math.inf if cap == 1 else -math.inf)
    first, second = problem.classes
    law = RatioLaw(first, second, [first])

    def excess(below: Floats, above: Floats) -> float:
        return math.log((below[0] + _TINY) / cap) - math.log((above[0] + _TINY) / (1 - cap))

    threshold = 0.0 if law.constant else _solve(law, excess, min(cap, 1 - cap))
    truth, margin = Problem(problem.classes), ROUNDING
    # The cap is a promise, so the last digits are rounded towards keeping it.
    while True:
        if law.constant:
            rule = _half_space(first, cap / (1 + margin))
        else:
            rule = ratio_rule(problem, threshold - margin * max(1, abs(threshold)))
        if two_class_confusion(truth, rule)[1, 0] <= cap:
            return rule
        margin *= 8


def minimax(problem: Problem) -> Problem:
    """The rule whose greatest risk over all priors is least."""
    return _minimax(problem)[0]


def least_favourable_prior(problem: Problem) -> float:
    """The P(ω_1) at which ``bayes_risk`` is greatest. There it equals the minimax rule's worst risk."""
    return _minimax(problem)[1]


def bayes_risk(problem: Problem, prior: ArrayLike) -> Floats:
    """The least risk of ``problem``'s classes and losses for each ``prior`` P(ω_1)."""
    check_two_by_two(problem)
    first = fractions(prior, "prior")
    priors = np.array([first.ravel(), 1 - first.ravel()])
    least, regret = problem.loss.min(axis=0), np.abs(problem.loss[1] - problem.loss[0])
    risk = least @ priors
    if _both_actions_matter(problem):
        stakes = priors * regret[:, None]
        with np.errstate(divide="ignore"):
            thresholds = np.log(stakes[1]) - np.log(stakes[0])
        below, above = _law(problem).tails(thresholds, CURVE_TOLERANCE)
        risk += stakes[0] * below[0] + stakes[1] * above[1]
    return np.asarray(risk.reshape(first.shape))


def _minimax(problem: Problem) -> tuple[Problem, float]:
    check_two_by_two(problem)
    classes, loss = problem.classes, problem.loss
    least = loss.min(axis=0)
    if not _both_actions_matter(problem):
        return Problem(classes, loss=loss), float(least[0] >= least[1])
    # The risks are least[j] + regret[j] P(the wrong action|ω_j). The rule makes them equal, if it can.
    (regret_1, regret_2), lead = np.abs(loss[1] - loss[0]).tolist(), float(least[0] - least[1])
    if not -regret_1 < lead < regret_2:
        prior = float(lead > 0)
        return Problem(classes, [prior, 1 - prior], loss), prior
    share = (regret_2 - lead) / (regret_1 + regret_2)
    law = _law(problem)
    if law.constant:
        threshold, rule = 0.0, _half_space(classes[0], share)
    else:

        def imbalance(below: Floats, above: Floats) -> float:
            risk_1 = max(lead, 0) + regret_1 * below[0]
            risk_2 = max(-lead, 0) + regret_2 * above[1]
            return math.log(risk_1 + _TINY) - math.log(risk_2 + _TINY)

        threshold = _solve(law, imbalance, max(min(share, 1 - share), ROUNDING))
        rule = ratio_rule(problem, threshold)
    priors = odds_to_priors(threshold + math.log(regret_1) - math.log(regret_2))
    if rule.classes == classes and min(priors) > _TINY:
        return Problem(classes, priors, loss), priors[0]
    return Problem(rule.classes, rule.priors, loss > least), priors[0]


def _both_actions_matter(problem: Problem) -> bool:
    savings = problem.loss[1] - problem.loss[0]
    return bool(savings.min() < 0 < savings.max())


def _law(problem: Problem) -> RatioLaw:
    return RatioLaw(problem.classes[0], problem.classes[1], problem.classes)


def _solve(law: RatioLaw, rising: Callable[[Floats, Floats], float], tail: float) -> float:
    """The log-threshold at which ``rising`` of its two tails is 0, given that no tail is below ``tail``."""
    from scipy.optimize import brentq

    mean, deviation = law.moments()
    # By Chebyshev's inequality. That can span many powers of ten, hence the search in asinh t.
    reach = float((np.abs(mean) + 2 * deviation / math.sqrt(tail)).max())
    unit = min(1.0, float(deviation.min()))

    def value(u: float) -> float:
        below, above = law.tails(np.array([unit * math.sinh(u)]))
        return rising(below[:, 0], above[:, 0])

    start = value(0)
    if start == 0:
        return 0.0
    end = -math.copysign(math.asinh(reach / unit), start)
    return unit * math.sinh(brentq(value, 0, end, xtol=1e-15, rtol=1e-15, maxiter=300))


def _half_space(density: Gaussian, share: float) -> Problem:
    """Action 1 on a ``share`` of the density. Between identical classes, any such region is as good."""
    from scipy.special import ndtri

    cut = density.mean[0] + math.sqrt(density.cov[0, 0]) * ndtri(share)
    return linear_rule(np.eye(density.dimension)[0], -cut)
