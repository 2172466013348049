"""Every change of decision along each of many lines, from t = -1 to 1.

The decision can change only where two actions tie. Those places are found first, with no harm in finding
too many, and one point between each two then tells the decision.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep.contest import BELOW_FLOOR, Contest, index_pairs, relative_weights
from bayes_core.geometry.sweep.margin import heights
from bayes_core.geometry.sweep.ties import ties

# No round numbers, so that a symmetric problem puts no point exactly on a border.
_EVEN_SAMPLES = np.array([-1, -0.7913, -0.5821, -0.3877, -0.1931, 0.0127, 0.2089, 0.4051, 0.6073, 0.8039, 1])
_WITHIN = 0.4837
_ENDS = np.array([[-1j], [1j]])
# A narrower stretch is rounding noise, and so is one that is short and won by no more than rounding.
_NARROWEST, _SHORT = 1e-14, 1e-3


@dataclass(frozen=True)
class Samples:
    """Points ordered by line and then along it, with the classes' relative weights and the largest g."""

    line: Indices
    t: Floats
    weights: Floats
    level: Floats


@dataclass(frozen=True)
class Cuts:
    """Line i takes ``actions[i, k]`` up to ``at[i, k]``. Rows are padded with -1 and with infinity."""

    at: Floats
    actions: Indices

    def order(self, line: int, narrowest: float) -> list[int]:
        """One line's decisions, without stretches that are narrower than that."""
        spans = zip(pairwise([-1.0, *self.at[line].tolist()]), self.actions[line].tolist(), strict=True)
        wide = (action for (low, high), action in spans if min(high, 1) - low > narrowest)
        return [action for action, _ in groupby(wide)]


class Lines:
    def __init__(self, contest: Contest, parabolas: Floats) -> None:
        self._contest, self._stakes, self._parabolas = contest, contest.stakes, parabolas
        self._count = parabolas.shape[2]

    def cuts(self, narrowest: float = 0.0) -> Cuts:
        line, t = self._conic_ties() if self._stakes.all_conics else self._curved_ties()
        marks = np.concatenate([line + 1j * t, (np.arange(self._count) + _ENDS).ravel()])
        marks.sort(kind="stable")
        widths = marks.imag[1:] - marks.imag[:-1]
        wide = (widths > max(narrowest, _NARROWEST)).nonzero()[0]
        line, start, widths = marks.real[wide].astype(np.intp), marks.imag[wide], widths[wide]
        action, clear = self._contest.best(
            heights(self._parabolas.take(line, axis=2), start + _WITHIN * widths)
        )
        if not clear.all():
            clear |= widths > _SHORT
            line, start, action = line[clear], start[clear], action[clear]
        fresh = np.ones(len(line), dtype=np.bool_)
        fresh[1:] = (action[1:] != action[:-1]) | (line[1:] != line[:-1])
        line = line[fresh]
        place = np.arange(len(line)) - line.searchsorted(line)
        width = place.max() + 1
        starts, actions = np.full((self._count, width + 1), np.inf), np.full((self._count, width), -1)
        starts[line, place], actions[line, place] = start[fresh], action[fresh]
        return Cuts(starts[:, 1:], actions)

    @cached_property
    def samples(self) -> Samples:
        """Between two of these, every ratio of two classes is monotone and stays on one side of 1."""
        j, k = index_pairs(self._parabolas.shape[1])
        first, second = self._parabolas.take(j, axis=1), self._parabolas.take(k, axis=1)
        vertices = first[1] + second[2] * (second[1] - first[1]) / (second[2] - first[2])
        even = _EVEN_SAMPLES[:, None].repeat(self._count, axis=1)
        grid = np.concatenate([even, vertices, crossings(first, second, 0.0)]).T.copy()
        grid.sort()
        inside = np.abs(grid) <= 1
        counts, t = inside.sum(axis=1), grid[inside]
        g = heights(self._parabolas.repeat(counts, axis=2), t)
        return Samples(np.arange(self._count).repeat(counts), t, relative_weights(g), g.max(axis=0))

    def _conic_ties(self) -> tuple[Indices, Floats]:
        a, b = index_pairs(len(self._stakes.actions))
        classes, log_excess = self._stakes.terms[0], self._stakes.log_excess[0]
        first, second = (
            self._parabolas.take(classes[a, b], axis=1),
            self._parabolas.take(classes[b, a], axis=1),
        )
        t = crossings(first, second, (log_excess[b, a] - log_excess[a, b])[:, None]).T
        inside = np.abs(t) < 1
        return inside.nonzero()[0], t[inside]

    def _curved_ties(self) -> tuple[Indices, Floats]:
        start, a, b = self._open_steps()
        line, ends = self.samples.line[start], self.samples.t[np.array([start, start + 1])]
        if not line.size:
            return line, np.empty(0)
        return ties(self._stakes, self._parabolas, np.array([line, a, b]), ends)

    def _open_steps(self) -> tuple[Indices, Indices, Indices]:
        """The steps between samples, and the pairs of actions in them, in which both may be best.

        Each weight is monotone within a step, which bounds every difference of two risks there.
        """
        line, weights = self.samples.line, self.samples.weights
        a, b = index_pairs(len(self._stakes.actions))
        excess = self._stakes.excess[a, b]
        total = weights[:, 1:] + weights[:, :-1]
        centre = excess @ total
        # Far from every class, rounding in g blurs the weights.
        blur = 1e-6 + 1e-12 * np.abs(self.samples.level[1:] + self.samples.level[:-1])
        swing = np.abs(excess) @ (np.abs(weights[:, 1:] - weights[:, :-1]) + (blur * total + BELOW_FLOOR))
        loses = np.concatenate([centre > swing, centre < -swing]).astype(np.float32)
        members = np.arange(len(self._stakes.actions))[:, None] == np.concatenate([a, b])
        alive = (members @ loses == 0) & (line[1:] == line[:-1])
        pair, start = np.divmod((alive[a] & alive[b]).ravel().nonzero()[0], len(line) - 1)
        return start, a[pair], b[pair]


def crossings(first: Floats, second: Floats, level: Floats | float) -> Floats:
    """Both t where one parabola exceeds another by ``level``; NaN or infinite where there is none."""
    apart, lead, bend = first[1] - second[1], 2 * (first[0] - second[0] - level), second[2] - first[2]
    slope = second[2] * apart
    pull = slope * apart
    q = -slope - np.copysign(np.sqrt(first[2] * pull - bend * lead), slope)
    return np.concatenate([first[1] + q / bend, first[1] + (lead + pull) / q])
