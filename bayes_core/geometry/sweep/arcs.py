"""Following borders across slabs, the spaces between two neighbouring lines with the same decisions."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep.contest import BELOW_FLOOR, Contest, Stakes, relative_weights
from bayes_core.geometry.sweep.lines import Cuts
from bayes_core.geometry.sweep.margin import Margins, heights
from bayes_core.geometry.sweep.plane import Bells

# A class this many e-folds below those that set a border moves it by nothing that counts.
_NEGLIGIBLE = 18
_ENDS = np.array([[0], [1]])


class Nodes:
    """The Gauss-Lobatto points ``t`` from 0 to 1. ``to_legendre`` turns values there into coefficients."""

    def __init__(self, degree: int) -> None:
        self.degree = degree
        # The roots are real, but newer NumPy returns them as complex numbers.
        points = np.concatenate([[-1], legendre.Legendre.basis(degree).deriv().roots().real, [1]])
        self.t: Floats = (points + 1) / 2
        self.to_legendre: Floats = np.linalg.inv(legendre.legvander(points, degree)).astype(np.float64)
        t, rest = self.t[:, None], 1 - self.t[:, None]
        self.linear: Floats = np.hstack([rest, t])
        self.hermite: Floats = np.hstack(
            [rest * rest * (1 + 2 * t), t * t * (1 + 2 * rest), t * rest * rest, -t * t * rest]
        )


@dataclass(frozen=True)
class Grain:
    """How fine a sweep is. Events are enclosed ``thin`` either side, and a ``sliver`` may be left out."""

    nodes: Nodes
    thin: float
    sliver: float


@dataclass(frozen=True)
class Arcs:
    """Arc i is cut ``place[i]`` of slab ``slab[i]``.

    ``x``, ``y`` and ``speed`` (dx/dt) have a row for each node t. An arc is ``sound`` if every node is
    on the border and nothing suggests another region between them.
    """

    slab: Indices
    place: Indices
    x: Floats
    y: Floats
    speed: Floats
    sound: NDArray[np.bool_]

    def roughness(self, nodes: Nodes) -> tuple[Floats, NDArray[np.bool_]]:
        """How far y may be from its polynomial, and whether it jumps, as where a border doubles back."""
        tail = np.abs(nodes.to_legendre[-2:] @ self.y).sum(axis=0)
        return tail, tail > 5e-3 * (self.y.max(axis=0) - self.y.min(axis=0)) + 1e-12


def follow(contest: Contest, bells: Bells, lines: Floats, cuts: Cuts, slabs: Indices, grain: Grain) -> Arcs:
    """The arcs in ``slabs``.

    dx/dt is nearly proportional to ∂h/∂y, so an arc is smooth in t even where it turns vertical.
    """
    stakes, nodes = contest.stakes, grain.nodes
    row, place = (cuts.actions[slabs, 1:] >= 0).nonzero()
    slab, count = slabs[row], len(row)
    below, above = cuts.actions[slab, place], cuts.actions[slab, place + 1]
    ends = slab + _ENDS
    end_x, end_y = lines[ends], cuts.at[ends, place]
    a, b = np.concatenate([below] * len(nodes.t)), np.concatenate([above] * len(nodes.t))

    gradient = bells.gradient(stakes, end_x.ravel(), end_y.ravel(), a[: 2 * count], b[: 2 * count])
    h_x, h_y = gradient[1].reshape(2, count), np.abs(gradient[2]).reshape(2, count) + 1e-300
    pace = 2 * (end_x[1] - end_x[0]) / (h_y[0] + h_y[1])
    end_speed = pace * h_y
    x = nodes.hermite @ np.concatenate([end_x, end_speed])
    y = nodes.hermite @ np.concatenate([end_y, np.fmin(np.fmax(-pace * h_x, -8), 8)])

    parabolas = bells.vertical(x.ravel())
    inner = slice(count, x.size - count)
    margins = Margins.on_lines(stakes, parabolas, np.arange(x.size)[inner], a[inner], b[inner])
    roots, found = margins.nearby_root(y[1:-1].ravel())
    y[1:-1] = roots.reshape(nodes.degree - 1, count)
    sound = np.logical_and.reduce(found.reshape(nodes.degree - 1, count))

    if len(contest.classes) > 2 or len(contest.actions) > 2:
        g = heights(parabolas, y.ravel()).reshape(len(contest.classes), *x.shape)
        slack = 1e-9 + grain.sliver * (h_y[0] + h_y[1])
        sound &= ~(
            _contested(contest, g, below, above, slack) | _pierced(stakes, bells, g, x, y, below, above)
        )
    return Arcs(slab, place, x, y, nodes.linear @ end_speed, sound)


def _contested(
    contest: Contest, g: Floats, below: Indices, above: Indices, slack: Floats
) -> NDArray[np.bool_]:
    """Whether a third action wins by over ``slack`` at a node, or comes so close that it may beside it."""
    stakes, arcs = contest.stakes, np.arange(len(below))
    if len(stakes.actions) == 2:
        return np.zeros(len(below), dtype=np.bool_)
    excess = -(stakes.excess[below] + stakes.excess[above])
    by_arc = relative_weights(g).transpose(2, 0, 1).copy()
    shortfall = (excess @ by_arc) / (np.abs(excess) @ by_arc + BELOW_FLOOR)
    shortfall[arcs, below] = shortfall[arcs, above] = 1
    shortfall = shortfall.transpose(2, 1, 0).copy()
    before, here, after = shortfall[:-2], shortfall[1:-1], shortfall[2:]
    rise = np.maximum(before, after) - here
    grazed = (here <= np.minimum(before, after)) & (here < rise) & (rise > 1e-6)
    contested = np.asarray(grazed.any(axis=(0, 1)))
    if here.min(initial=1) < 1e-9:
        node, rival, arc = (here < 1e-9).nonzero()
        margins, _ = contest.margins(g[:, node + 1, arc], np.array([below[arc], above[arc]]), rival)
        contested[arc[margins.min(axis=0) > slack[arc]]] = True
    return contested


def _pierced(
    stakes: Stakes, bells: Bells, g: Floats, x: Floats, y: Floats, below: Indices, above: Indices
) -> NDArray[np.bool_]:
    """Whether a narrow class peaks between two nodes, unseen by them and high enough to matter."""
    dx, dy = (x[1:] - x[:-1]).ravel(), (y[1:] - y[:-1]).ravel()
    sag = bells.table[5:].T @ np.array([dx * dx, 2 * dx * dy, dy * dy])
    pierced = np.zeros(len(below), dtype=np.bool_)
    if sag.max(initial=0) > 2:
        sag = (sag - sag.min(axis=0)).reshape(len(g), len(x) - 1, -1) / 8
        j, node, arc = (sag > 0.25).nonzero()
        leading = stakes.terms[:, below[arc], above[arc]]
        log_excess = stakes.log_excess[:, below[arc], above[arc]]
        start, end = (g[j, n, arc] - (g[leading, n, arc] + log_excess).max(axis=0) for n in (node, node + 1))
        rise = sag[j, node, arc]
        peak = (start + end) / 2 + rise + (end - start) ** 2 / (16 * rise)
        unseen = (np.abs(end - start) < 4 * rise) & (np.minimum(start, end) < -6)
        pierced[arc[unseen & (peak > (-1 if stakes.all_conics else -_NEGLIGIBLE))]] = True
    return pierced
