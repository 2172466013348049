"""Borders and region outlines in the box, as polylines.

Arcs, and the steps that join them across thin slabs, form one graph of edges with an action on either
side. Each border is simplified once and shared by its two regions, so that they meet exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep.arcs import Arcs
from bayes_core.sweep.contest import Contest
from bayes_core.sweep.plane import Bells
from bayes_core.sweep.polylines import simplify
from bayes_core.sweep.slabs import Sweep, sweep

OUTSIDE = -1
PIXEL = 2 / 1000
THIN = 1e-6
_SPACING = 1 / 10
_NODES = np.linspace(0, 1, 13)


@dataclass(frozen=True)
class Chain:
    """A polyline of points x + iy from one junction to the next, or a loop, between two actions."""

    left: int
    right: int
    start: int
    end: int
    points: NDArray[np.complex128]


def trace(contest: Contest, bells: Bells) -> list[Chain]:
    """Every border and the box's edge. In each chain ``left`` is the greater, so OUTSIDE is on the right."""
    swept = sweep(contest, bells, _SPACING, np.empty(0), THIN, _NODES, _judge)
    graph = _Graph(swept)
    paths = graph.paths()
    edge = np.concatenate([edges for _, edges in paths])
    last = np.cumsum([len(edges) for _, edges in paths]) - 1
    points, slack, ends = graph.polylines(edge, last)
    keep = simplify(points, slack, ends)
    pieces = np.split(points[keep], np.cumsum(keep)[ends[:-1]])
    return [Chain(*key, piece) for (key, _), piece in zip(paths, pieces, strict=True)]


def rings(chains: list[Chain], action: int) -> list[NDArray[np.complex128]]:
    """The closed outlines of one action's region, which lies to their left."""
    onward = {chain.start: (chain.end, chain.points) for chain in chains if chain.left == action}
    onward |= {chain.end: (chain.start, chain.points[::-1]) for chain in chains if chain.right == action}
    found = []
    while onward:
        node = next(iter(onward))
        parts = [onward[node][1][:1]]
        while node in onward:
            node, points = onward.pop(node)
            parts.append(points[1:])
        found.append(np.concatenate(parts))
    return found


def _judge(arcs: Arcs) -> tuple[NDArray[np.bool_], Floats]:
    """A smooth arc strays from its chords by an eighth of the second difference; a kink shows in the third."""
    points = arcs.x + 1j * arcs.y
    steps = points[1:] - points[:-1]
    bends = steps[1:] - steps[:-1]
    across = steps.conj() / np.abs(steps)
    sag = np.maximum(np.abs((bends * across[1:]).imag), np.abs((bends * across[:-1]).imag)) / 8
    kink = np.abs(((bends[1:] - bends[:-1]) * across[1:-1]).imag) / 2
    return sag.max(axis=0) + kink.max(axis=0) < 0.12 * PIXEL, np.array([arcs.x, arcs.y])


class _Graph:
    """Nodes are the cuts and the two ends of every line. ``edges`` has rows start, end, left, right, arc."""

    def __init__(self, swept: Sweep) -> None:
        self.arcs = swept.results[0] + 1j * swept.results[1]
        count, width = len(swept.x), swept.cuts.at.shape[1] + 1
        x = swept.x.copy()
        # Both sides of a thin slab move to its middle, which is its event.
        thin = np.flatnonzero(~swept.simple)
        starts_run = np.diff(thin, prepend=-2) > 1
        run = np.cumsum(starts_run) - 1
        first, last = thin[starts_run], thin[np.diff(thin, append=count + 1) > 1] + 1
        middle = np.where(first == 0, -1, np.where(last == count - 1, 1, (x[first] + x[last]) / 2))
        narrow = (x[last] - x[first] < 20 * THIN)[run]
        x[thin[narrow]] = x[thin[narrow] + 1] = middle[run[narrow]]

        y = np.hstack([np.full((count, 1), -1.0), np.minimum(swept.cuts.at, 1)])
        outside = np.full((count, 1), OUTSIDE)
        self.above = np.hstack([swept.cuts.actions, outside]).ravel()
        self.below = np.hstack([outside, swept.cuts.actions]).ravel()
        self.nodes = (x[:, None] + 1j * y).ravel()
        room = np.diff(y, axis=1, prepend=-3, append=3)
        self.room = np.minimum(room[:, 1:], room[:, :-1]).ravel()

        arc = np.full((count, width), -1)
        arc[swept.slab, swept.place + 1] = np.arange(len(swept.slab))
        real = (self.above != self.below).reshape(count, width)
        start = np.flatnonzero(real[:-1] & swept.simple[:, None])
        across = np.array([start, start + width, self.above[start], self.below[start], arc.ravel()[start]])
        self.edges = np.hstack([across, self._joins(thin, real)])
        flip = self.edges[2] < self.edges[3]
        self.edges[:4] = np.where(flip, self.edges[[1, 0, 3, 2]], self.edges[:4])
        self.flipped = flip

    def _joins(self, thin: Indices, real: NDArray[np.bool_]) -> Indices:
        """Edges across each slab without arcs, and up the box's two sides.

        Each node of the slab's two lines gets a twin halfway between them. Edges lead to the twins, and
        run up from one twin to the next wherever the two lines decide differently.
        """
        count, width = real.shape
        # A slab before the first line and one after the last have the outside for their other line.
        slabs = np.concatenate([[-1], thin, [count - 1]])
        padded = np.vstack([np.zeros((1, width), dtype=np.bool_), real, np.zeros((1, width), dtype=np.bool_)])
        row, column = np.nonzero(np.hstack([padded[slabs + 1], padded[slabs + 2]]))
        node = slabs[row] * width + column
        order = np.argsort(row + 1j * self.nodes[node].imag, kind="stable")
        row, node, on_right = row[order], node[order], column[order] >= width
        x = self.nodes[::width].real
        halfway = (x[np.maximum(slabs, 0)] + x[np.minimum(slabs + 1, count - 1)]) / 2
        place = np.arange(len(node))
        twin, straight = len(self.nodes) + place, np.full(len(node), -1)
        self.nodes = np.concatenate([self.nodes, halfway[row] + 1j * self.nodes[node].imag])
        self.room = np.concatenate([self.room, self.room[node]])
        start, end = np.where(on_right, twin, node), np.where(on_right, node, twin)
        level = np.array([start, end, self.above[node], self.below[node], straight])
        # Every line ends with the outside above it, so each slab starts afresh.
        latest = np.append(self.above[node], OUTSIDE)
        left = latest[np.maximum.accumulate(np.where(on_right, -1, place))]
        right = latest[np.maximum.accumulate(np.where(on_right, place, -1))]
        return np.hstack([level, np.array([twin, twin + 1, left, right, straight])[:, left != right]])

    def paths(self) -> list[tuple[tuple[int, int, int, int], list[int]]]:
        """Each chain's left, right, start and end, and its edges in order."""
        start, end, left, right, _ = self.edges
        plain = np.bincount(self.edges[:2].ravel()) == 2
        leaving = np.empty(len(plain), dtype=np.intp)
        leaving[start] = np.arange(len(start))
        following = np.where(plain[end], leaving[end], -1).tolist()
        unused = np.ones(len(start), dtype=np.bool_)
        heads = np.flatnonzero(~plain[start]).tolist()
        paths = []
        while heads or unused.any():
            edge = head = heads.pop() if heads else int(unused.argmax())
            edges = [head]
            while (edge := following[edge]) not in (-1, head):
                edges.append(edge)
            unused[edges] = False
            paths.append(((int(left[head]), int(right[head]), int(start[head]), int(end[edges[-1]])), edges))
        return paths

    def polylines(self, edge: Indices, last: Indices) -> tuple[NDArray[np.complex128], Floats, Indices]:
        """The points of all paths in a row, how far each may be left out, and where each path ends."""
        start, end, _, _, arc = self.edges[:, edge]
        points = np.empty((len(edge), len(_NODES)), dtype=np.complex128)
        used = np.zeros(points.shape, dtype=np.bool_)
        curved = np.flatnonzero(arc >= 0)
        inner = self.arcs[1:-1, arc[curved]].T
        points[curved, 1:-1] = np.where(self.flipped[edge[curved], None], inner[:, ::-1], inner)
        points[:, 0], points[:, -1] = self.nodes[start], self.nodes[end]
        used[curved, 1:-1] = used[:, 0] = used[last, -1] = True
        # A thin strip's two sides stay within it, so that they do not cross.
        room = self.room[start, None] * (1 - _NODES) + self.room[end, None] * _NODES
        slack = np.clip(room[used] / 8, 0.005 * PIXEL, 0.12 * PIXEL)
        slack[(np.abs(points[used].real) == 1) & (np.abs(points[used].imag) == 1)] = -1
        return points[used], slack, np.cumsum(used.sum(axis=1))[last] - 1
