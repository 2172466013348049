"""The classes and actions that decide a problem, and which action wins at a point."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.gaussian import Gaussian
from bayes_core.problem import Problem
from bayes_core.rule import BayesRule

EPSILON = float(np.finfo(np.float64).eps)
# Log-weights are floored here: subnormal numbers are slow, and a weight this small decides nothing alone.
FLOOR = -300.0
_BELOW_FLOOR = 1e-120
_CLOSE_RISKS = 1e-9
# An action takes a point from two that tie there only by more than this share of the deciding terms.
_DECISIVE = 1e-11


@cache
def index_pairs(count: int) -> tuple[Indices, Indices]:
    first, second = np.triu_indices(count, 1)
    return first, second


class Contest:
    """Action i costs Σ_j regret[i, j] exp(g_j), where g_j = log_weights[j] + ln p_j(x).

    Identical classes are merged. Classes that sway no choice are gone, and so are actions that another is
    never worse than; ``actions`` holds the original indices of the rest. Any two of those therefore each
    cost more than the other for some class: for a against b, ``terms[:, a, b]`` lists those classes and
    ``log_excess[:, a, b]`` the log of how much more, padded with -inf.
    """

    def __init__(self, problem: Problem) -> None:
        classes, priors, loss = _merged(problem)
        never_worse = (loss[:, None] <= loss).all(axis=2)
        order = np.arange(len(loss))
        replaces = never_worse & (~never_worse.T | (order[:, None] < order))
        self.actions = np.flatnonzero(~replaces.any(axis=0))
        regret = loss[self.actions] - loss.min(axis=0)
        stakes = regret.max(axis=0)
        kept = np.flatnonzero(stakes)
        self.classes = [classes[j] for j in kept]
        self.regret: Floats = regret[:, kept] / stakes[kept]
        self.log_weights: Floats = np.log(priors[kept]) + np.log(stakes[kept])

        rows = loss[self.actions][:, kept]
        self.excess: Floats = (rows[:, None] - rows) / stakes[kept]
        most = int((self.excess > 0).sum(axis=2).max())
        self.terms: Indices = np.argsort(-self.excess, axis=2)[:, :, :most].transpose(2, 0, 1).copy()
        largest = -np.sort(-self.excess, axis=2)[:, :, :most].transpose(2, 0, 1)
        self.log_excess: Floats = np.log(np.maximum(largest, 0))
        self.all_conics = most == 1

    @cached_property
    def _rule(self) -> BayesRule:
        return BayesRule(np.full(len(self.classes), 1 / len(self.classes)), self.regret)

    def best(self, g: Floats, weights: Floats) -> Indices:
        """The action of least risk for each column of ``g``, given ``relative_weights(g)``."""
        near = self._near_best(weights)
        total, count = np.array([np.arange(len(near)), np.ones(len(near))]) @ near
        best: Indices = total.astype(np.intp)
        if count.max() > 1:
            close = np.flatnonzero(count > 1)
            best[close] = self._rule.decide(g[:, close].T)
        return best

    def intruder(self, g: Floats, weights: Floats, a: Indices, b: Indices) -> Indices:
        """At points where ``a`` and ``b`` tie: the best action if it clearly beats both, or else -1."""
        found = np.full(len(a), -1)
        if len(self.actions) == 2:
            return found
        near = self._near_best(weights)
        points = np.arange(len(a))
        near[a, points] = near[b, points] = False
        doubtful = np.flatnonzero(near.any(axis=0))
        if doubtful.size:
            g = g[:, doubtful]
            best = self.best(g, weights[:, doubtful])
            saving = self.excess[np.array([a[doubtful], b[doubtful]]), best]
            deciding = np.where(saving == 0, -np.inf, g.T)
            terms = saving * np.exp(deciding - deciding.max(axis=2, keepdims=True))
            wins = (terms.sum(axis=2) > _DECISIVE * np.abs(terms).sum(axis=2)).all(axis=0)
            found[doubtful[wins]] = best[wins]
        return found

    def _near_best(self, weights: Floats) -> NDArray[np.bool_]:
        risk = self.regret @ weights
        return np.asarray(risk <= risk.min(axis=0) * (1 + _CLOSE_RISKS) + _BELOW_FLOOR)


def relative_weights(g: Floats) -> Floats:
    """exp(g) over its largest value along the first axis."""
    weights: Floats = g - g.max(axis=0)
    np.maximum(weights, FLOOR, out=weights)
    return np.exp(weights, out=weights)


def _merged(problem: Problem) -> tuple[list[Gaussian], Floats, Floats]:
    """Classes, priors and losses, without classes of prior 0 and with each set of identical ones as one."""
    live = np.flatnonzero(problem.priors)
    means = np.array([problem.classes[j].mean for j in live])
    covs = np.array([problem.classes[j].cov for j in live])
    spread = np.sqrt(covs.diagonal(axis1=1, axis2=2))
    same = (np.abs(means[:, None] - means) <= 8 * EPSILON * spread).all(axis=2)
    priors, loss = problem.priors[live], problem.loss[:, live]
    if np.count_nonzero(same) > len(live):
        scale = spread[:, :, None] * spread[:, None]
        same &= (np.abs(covs[:, None] - covs) <= 8 * EPSILON * scale).all(axis=(2, 3))
        leaders, group = np.unique(same.argmax(axis=0), return_inverse=True)
        shares = priors[:, None] * (group[:, None] == np.arange(len(leaders)))
        live, priors = live[leaders], shares.sum(axis=0)
        shares /= priors
        rounding = 4 * EPSILON * (np.abs(loss) @ shares) * ((shares > 0).sum(axis=0) > 1)
        loss = loss @ shares
        # Averages that differ by rounding alone are a tie, as 0.1 + 0.2 against 0.3.
        loss = np.take_along_axis(loss, (np.abs(loss[:, None] - loss) <= rounding).argmax(axis=0), axis=0)
    return [problem.classes[j] for j in live], priors, loss
