"""Two-class rules for when the priors are not known: Neyman-Pearson and minimax."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import ROUNDING, Floats, fractions, single
from bayes_core.criteria.far_apart import FAR, chernoff_information, even_log_odds
from bayes_core.criteria.operating_curve import checked_tolerance
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.densities.standard_normal import normal_quantile
from bayes_core.errors import InputError
from bayes_core.integrals.ratio_law import CURVE_TOLERANCE, RatioLaw
from bayes_core.integrals.two_class import (
    check_two_classes,
    linear_rule,
    odds_to_priors,
    ratio_rule,
    two_class_confusion,
)
from bayes_core.roots import root_between

_TINY = 1e-300
# A search ends when two probabilities or risks agree to this share of their size.
_AGREEMENT = 1e-10
# Priors cannot place a threshold within so narrow a log-ratio, and no rule gains this much from it.
_LEAST_DEVIATION = 1e-7
_SURVEY = np.array([-3, -1.5, -0.7, 0, 0.7, 1.5, 3])


def neyman_pearson(problem: Problem, max_error: float) -> Problem:
    """The rule with the least P(α_1|ω_2) under P(α_2|ω_1) ≤ ``max_error``.

    Priors and losses play no part, and any action past the first two is never taken.
    """
    check_two_classes(problem)
    if len(problem.loss) < 2:
        raise InputError(
            "needs_two_by_two", "problem has one action, and this needs two; add a row of losses"
        )
    rule = _capped_rule(problem, single(fractions(max_error, "max_error"), "max_error"))
    return rule if len(problem.loss) == 2 else _among(len(problem.loss), rule, [0, 1], rule.loss)


def minimax(problem: Problem) -> Problem:
    """The rule whose greatest risk over all priors is least."""
    frontier = _Frontier(problem)
    log_odds, count = frontier.hardest_log_odds(), len(problem.loss)
    if math.isinf(log_odds):
        # One class is the costlier whatever is done, so its best action is always taken.
        always = frontier.actions[0 if log_odds < 0 else -1]
        return _among(count, Problem(problem.classes, odds_to_priors(log_odds)), [always], np.zeros((1, 2)))
    if _alike(frontier.law):
        step, share = frontier.even_mix()
        rule = _half_space(problem.classes[0], share)
        return _among(count, rule, frontier.actions[step : step + 2], rule.loss)
    if abs(log_odds) < -math.log(_TINY):
        return Problem(problem.classes, odds_to_priors(log_odds), problem.loss)
    # No float holds such a prior. The ratio rule's wider classes shrink the gaps between thresholds too.
    rule = ratio_rule(problem, log_odds + frontier.offsets[0])
    widening = rule.classes[0].cov[0, 0] / problem.classes[0].cov[0, 0]
    gains = np.exp((frontier.offsets - frontier.offsets[0]) / widening)
    rows = np.column_stack([np.arange(gains.size + 1), -np.r_[0, gains.cumsum()]])
    return _among(count, rule, frontier.actions, rows)


def least_favourable_prior(problem: Problem) -> float:
    """The P(ω_1) at which ``bayes_risk`` is greatest. There it equals the minimax rule's worst risk."""
    return odds_to_priors(_Frontier(problem).hardest_log_odds())[0]


def bayes_risk(problem: Problem, prior: ArrayLike, *, tolerance: float = CURVE_TOLERANCE) -> Floats:
    """The least risk of ``problem``'s classes and losses for each ``prior`` P(ω_1)."""
    frontier, first = _Frontier(problem), fractions(prior, "prior")
    priors = np.array([first.ravel(), 1 - first.ravel()])
    with np.errstate(divide="ignore"):
        log_odds = np.log(priors[1]) - np.log(priors[0])
    risks = frontier.least[:, None] + frontier.regrets(log_odds, checked_tolerance(tolerance))
    return np.asarray((priors * risks).sum(axis=0).reshape(first.shape))


class _Frontier:
    """The ``actions`` that are best at some posterior, from the best under ω_1 to the best under ω_2.

    Step k, from one to the next, loses ``costs[k]`` under ω_1 and saves ``gains[k]`` under ω_2. The Bayes
    rule takes it where ln l(x) < ln[P(ω_2) / P(ω_1)] + ``offsets[k]``.
    """

    def __init__(self, problem: Problem) -> None:
        check_two_classes(problem)
        loss = problem.loss
        self.actions = [int(np.lexsort(loss.T[::-1])[0])]
        while (better := np.flatnonzero(loss[:, 1] < loss[self.actions[-1], 1])).size:
            cost, change = (loss[better] - loss[self.actions[-1]]).T
            self.actions.append(int(better[np.lexsort([change, cost / -change])[0]]))
        self.rows: Floats = loss[self.actions]
        self.least: Floats = loss.min(axis=0)
        self.costs, self.gains = np.abs(np.diff(self.rows, axis=0)).T
        self.offsets: Floats = np.log(self.gains) - np.log(self.costs)
        self.classes = problem.classes
        self.law = RatioLaw(problem.classes[0], problem.classes[1], problem.classes)

    def regrets(self, log_odds: Floats, tolerance: float) -> Floats:
        """The Bayes rule's risk under each class, less the least loss under it: (2, odds)."""
        if not self.offsets.size or not log_odds.size:
            return np.zeros((2, log_odds.size))
        thresholds = log_odds[:, None] + self.offsets
        below, above = self.law.tails(thresholds.ravel(), tolerance)
        taken, declined = below[0].reshape(thresholds.shape), above[1].reshape(thresholds.shape)
        return np.array([taken @ self.costs, declined @ self.gains])

    def hardest_log_odds(self) -> float:
        """The ln[P(ω_2) / P(ω_1)] at which both classes have the same risk, or come nearest to it."""
        lead, cost, gain = float(self.least[0] - self.least[1]), self.costs.sum(), self.gains.sum()
        if not -cost < lead < gain:
            return -math.inf if lead >= gain else math.inf
        if _alike(self.law):
            return -float(self.offsets[self.even_mix()[0]])
        # The mean log-ratios bound the Chernoff information, and cost far less.
        if lead == 0 and np.abs(self.law.moments()[0]).min() > FAR:
            ratio = LogRatio(*self.classes)
            if chernoff_information(ratio) > FAR:
                return even_log_odds(ratio, self.gains, self.offsets)
        floors, centre = np.array([[max(lead, 0)], [max(-lead, 0)]]), float(self.offsets.mean())

        def imbalance(thresholds: Floats) -> Floats:
            risks = floors + self.regrets(thresholds - centre, _AGREEMENT)
            first, second = np.log(risks / (cost + gain) + _TINY)
            return np.asarray(first - second)

        tail = max(min(gain - lead, cost + lead) / (cost + gain), ROUNDING)
        return _solve(self.law, imbalance, tail, float(np.ptp(self.offsets))) - centre

    def even_mix(self) -> tuple[int, float]:
        """The step, and how often to take it, that evens the two risks when x says nothing."""
        leads = self.rows[:, 0] - self.rows[:, 1]
        step = int((leads < 0).sum()) - 1
        return step, float(leads[step] / (leads[step] - leads[step + 1]))


def _capped_rule(problem: Problem, cap: float) -> Problem:
    if cap < _TINY or cap == 1:
        return ratio_rule(problem, math.inf if cap == 1 else -math.inf)
    first, second = problem.classes
    law = RatioLaw(first, second, [first])
    # The cap is a promise, so the search aims just under it and the last digits are rounded to keep it.
    aim = math.log(cap) - math.log1p(-cap) - 3 * _AGREEMENT

    def excess(thresholds: Floats) -> Floats:
        below, above = law.tails(thresholds, _AGREEMENT)
        return np.asarray(np.log(below[0] + _TINY / 1e10) - np.log(above[0] + _TINY) - aim)

    alike = _alike(law)
    threshold = 0.0 if alike else _solve(law, excess, min(cap, 1 - cap))
    truth, margin = Problem(problem.classes), ROUNDING
    while True:
        if alike:
            rule = _half_space(first, cap / (1 + margin))
        else:
            rule = ratio_rule(problem, threshold - margin * max(1, abs(threshold)))
        if two_class_confusion(truth, rule)[1, 0] <= cap:
            return rule
        margin *= 8


def _solve(law: RatioLaw, rising: Callable[[Floats], Floats], tail: float, slack: float = 0) -> float:
    """The log-threshold at which ``rising`` is 0, given that no tail within ``slack`` is below ``tail``."""
    mean, deviation = law.moments()
    # By Chebyshev's inequality. That can span many powers of ten, hence the search in asinh t.
    reach = float((np.abs(mean) + 4 * deviation / math.sqrt(tail)).max()) + slack
    unit = min(1.0, float(deviation.min()))
    # Many thresholds at once cost little more than one, so a survey narrows the bracket first.
    likely = mean + deviation * _SURVEY if mean.size == 1 else np.linspace(mean[0], mean[1], _SURVEY.size)
    places = np.arcsinh(np.sort(np.r_[-reach, 0, likely, reach]) / unit)
    values = rising(unit * np.sinh(places))
    known = dict(zip(places.tolist(), values.tolist(), strict=True))

    def value(u: float) -> float:
        found = known[u] if u in known else float(rising(np.array([unit * math.sinh(u)]))[0])
        return found if abs(found) > _AGREEMENT else 0.0

    if value(0) == 0:
        return 0.0
    high = int((values >= 0).argmax())
    root = root_between(value, places[high - 1], places[high], 1e-15)
    return unit * math.sinh(root)


def _alike(law: RatioLaw) -> bool:
    return bool(law.moments()[1].max() < _LEAST_DEVIATION)


def _among(count: int, rule: Problem, actions: Sequence[int], rows: Floats) -> Problem:
    """``rule``'s classes and priors, with these loss ``rows`` for ``actions`` and the rest never taken."""
    loss = np.full((count, 2), rows.max() + 1.0)
    loss[actions] = rows
    return Problem(rule.classes, rule.priors, loss)


def _half_space(density: Gaussian, share: float) -> Problem:
    """Action 1 on a ``share`` of the density. Between identical classes, any such region is as good."""
    if share == 1:
        return Problem([density, density], [0, 1])
    cut = density.mean[0] + math.sqrt(density.cov[0, 0]) * normal_quantile(share)
    return linear_rule(np.eye(density.dimension)[0], -cut)
