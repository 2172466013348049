"""The classes and actions that decide a problem, and which action wins at a point."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.deciding.problem import Problem
from bayes_core.geometry.sweep.near_duplicates import distinct

EPSILON = float(np.finfo(np.float64).eps)
# Log-weights are floored here: subnormal numbers are slow, and a weight this small decides nothing alone.
FLOOR = -300.0
BELOW_FLOOR = 1e-120
_CLOSE_RISKS = 1e-9


@cache
def index_pairs(count: int) -> tuple[Indices, Indices]:
    first, second = np.triu_indices(count, 1)
    return first, second


class Stakes:
    """What a loss matrix says about each pair of actions, whatever the classes are.

    Actions that another is never worse than are gone, and so are classes that sway no choice; ``actions``
    and ``classes`` hold the original indices of the rest. Any two actions therefore each cost more than
    the other for some class: for a against b, ``terms[:, a, b]`` lists those classes and
    ``log_excess[:, a, b]`` the log of how much more, padded with -inf. ``sums[a][b]`` lists both unpadded.
    """

    def __init__(self, loss: Floats) -> None:
        never_worse = (loss[:, None] <= loss).all(axis=2)
        order = np.arange(len(loss))
        replaces = never_worse & (~never_worse.T | (order[:, None] < order))
        self.actions = np.flatnonzero(~replaces.any(axis=0))
        rows = loss[self.actions]
        sizes = np.ptp(rows, axis=0)
        self.classes = np.flatnonzero(sizes)
        rows, sizes = rows[:, self.classes], sizes[self.classes]
        self.log_sizes: Floats = np.log(sizes)
        self.regret: Floats = (rows - rows.min(axis=0)) / sizes
        self.excess: Floats = (rows[:, None] - rows) / sizes
        most = int((self.excess > 0).sum(axis=2).max())
        self.terms: Indices = np.argsort(-self.excess, axis=2)[:, :, :most].transpose(2, 0, 1).copy()
        largest = -np.sort(-self.excess, axis=2)[:, :, :most].transpose(2, 0, 1)
        self.log_excess: Floats = np.log(np.maximum(largest, 0), order="C")
        self.sums: list[list[list[tuple[int, float]]]] = [
            [[(j, log) for j, log in enumerate(logs) if log > -np.inf] for logs in row]
            for row in np.log(np.maximum(self.excess, 0)).tolist()
        ]
        self.all_conics = most == 1


@lru_cache(maxsize=64)
def _stakes(loss: bytes, classes: int) -> Stakes:
    return Stakes(np.frombuffer(loss).reshape(-1, classes))


class Contest:
    """Action i costs Σ_j regret[i, j] exp(g_j), where g_j = log_weights[j] + ln p_j(x).

    Identical classes are merged, and those of prior 0 are gone. Near copies are parted, which may move the
    margin of actions a and b by about ``moved[a, b]``.
    """

    def __init__(self, problem: Problem) -> None:
        classes, priors, loss, moved = distinct(problem)
        self.stakes = stakes = _stakes(loss.tobytes(), len(classes))
        self.actions = stakes.actions
        self.moved: Floats = moved[self.actions][:, self.actions]
        self.classes = [classes[j] for j in stakes.classes.tolist()]
        self.log_weights: Floats = np.log(priors[stakes.classes]) + stakes.log_sizes

    def best(self, g: Floats) -> tuple[Indices, NDArray[np.bool_]]:
        """The action of least risk for each column of ``g``, and whether it wins by more than rounding."""
        risk = self.stakes.regret @ relative_weights(g)
        best = risk.argmin(axis=0)
        near = risk <= risk.min(axis=0) * (1 + _CLOSE_RISKS) + BELOW_FLOOR
        clear = np.ones(len(best), dtype=np.bool_)
        if np.count_nonzero(near) > len(best):
            close = np.flatnonzero(near.sum(axis=0) > 1)
            every = np.arange(len(risk))
            margins, level = self.margins(g[:, close], every[:, None, None], every[:, None])
            best[close] = np.fmax.reduce(margins, axis=1).argmin(axis=0)
            winner = best[close], slice(None), np.arange(len(close))
            clear[close] = ~(margins[winner] > -32 * EPSILON * (4 + np.abs(level[winner]))).any(axis=1)
        return best, clear

    def margins(self, g: Floats, a: Indices, b: Indices) -> tuple[Floats, Floats]:
        """The margin of b over a (NaN if they are one action), and the log of its first sum.

        The last axes of ``g``, ``a`` and ``b`` run over points.
        """
        sums = np.array(np.broadcast_arrays(a, b))
        classes, log_excess = (
            self.stakes.terms[:, sums, sums[::-1]],
            self.stakes.log_excess[:, sums, sums[::-1]],
        )
        level = log_sum(g[classes, np.arange(g.shape[1])] + log_excess)[0]
        return level[0] - level[1], level[0]


def relative_weights(g: Floats) -> Floats:
    """exp(g) over its largest value along the first axis."""
    weights: Floats = g - g.max(axis=0)
    np.maximum(weights, FLOOR, out=weights)
    return np.exp(weights, out=weights)


def log_sum(g: Floats) -> tuple[Floats, Floats]:
    """ln Σ exp(g) over the first axis, and each term's share of the sum, which overwrites ``g``."""
    largest = g.max(axis=0)
    g -= largest
    np.exp(np.maximum(g, FLOOR, out=g), out=g)
    total = g.sum(axis=0)
    g /= total
    return largest + np.log(total), g
