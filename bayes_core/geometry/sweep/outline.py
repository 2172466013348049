"""Borders and region outlines in the box, as polylines.

Each border is drawn once and shared by its two regions, so that they meet exactly.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep.arcs import Arcs, Grain, Nodes
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.geometry.sweep.graph import OUTSIDE, Graph
from bayes_core.geometry.sweep.lattice import first_lines
from bayes_core.geometry.sweep.plane import Bells
from bayes_core.geometry.sweep.slabs import Sweep, sweep

Complexes = NDArray[np.complex128]

_PIXEL = 2 / 1000
# Half the curvature below which a border strays less than 0.02 pixels from a line.
_STRAIGHT = 2e-5
_SPACING = 1 / 10
_NODES = Nodes(16)
_GRAIN = Grain(_NODES, thin=1e-6, sliver=1e-8)
# Arcs are polynomials in s = 2t - 1, whose powers are far better conditioned than those of t.
_POWERS = np.vander(2 * _NODES.t - 1, increasing=True)
_TO_POWERS = np.linalg.inv(_POWERS)
_DERIVATIVE = _POWERS @ np.diag(2 * np.arange(1.0, len(_POWERS)), 1) @ _TO_POWERS
_TO_MOTION = np.vstack([_DERIVATIVE, _DERIVATIVE @ _DERIVATIVE])


class Chain(NamedTuple):
    """The points ``first`` up to ``stop``, from junction ``start`` to ``end``, between two actions.

    ``left`` is the greater, so OUTSIDE is on the right.
    """

    left: int
    right: int
    start: int
    end: int
    first: int
    stop: int


def whole_box() -> tuple[list[Chain], Complexes]:
    return [Chain(0, OUTSIDE, 0, 0, 0, 5)], np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])


def trace(contest: Contest, bells: Bells) -> tuple[list[Chain], Complexes]:
    """Every border and the box's edge, and their points as x + iy."""
    first = first_lines(contest.stakes, bells.each, [], _SPACING, _GRAIN.thin)
    swept = sweep(contest, bells, first, _GRAIN, _judge)
    graph = Graph(swept)
    pieces = np.array([piece for path in graph.paths for piece in path.pieces])
    points, counts = _points(swept, np.array(graph.points), pieces)
    stops = counts.cumsum()[np.cumsum([len(path.pieces) for path in graph.paths]) - 1].tolist()
    stretches = [points[first:stop] for first, stop in pairwise([0, *stops])]
    keys, parts, lengths = [], [], []
    for key, members in graph.chains():
        keys.append(key)
        parts += [stretches[index][::direction] for index, direction in members]
        lengths.append(sum(len(stretches[index]) for index, _ in members))
    points, stops = _needed(np.concatenate(parts), np.cumsum(lengths))
    return [Chain(*key, *span) for key, span in zip(keys, pairwise([0, *stops]), strict=True)], points


def rings(chains: list[Chain], points: Floats, action: int) -> list[Floats]:
    """The closed outlines of one action's region, which lies to their left."""
    onward = {}
    for left, right, start, end, first, stop in chains:
        if left == action:
            onward[start] = end, points[first:stop]
        elif right == action:
            onward[end] = start, points[first:stop][::-1]
    found = []
    while onward:
        node = next(iter(onward))
        parts = [onward[node][1][:1]]
        while node in onward:
            node, part = onward.pop(node)
            parts.append(part[1:])
        found.append(np.concatenate(parts))
    return [ring for ring in found if len(ring) > 3]


def _judge(arcs: Arcs) -> tuple[NDArray[np.bool_], Floats]:
    """An arc is kept as a polynomial, with the most that it could stray from its chord."""
    count = len(_NODES.t)
    x, y = _TO_MOTION @ arcs.x, _TO_MOTION @ arcs.y
    pace = np.sqrt(x[:count] ** 2 + y[:count] ** 2) + 1e-300
    heading, pull = (x[:count] + 1j * y[:count]) / pace, x[count:] - 1j * y[count:]
    # A hairpin may turn between two nodes, where its heading is midway between theirs.
    midway = heading[1:] + heading[:-1]
    midway /= np.abs(midway) + 1e-300
    sag = np.abs(np.concatenate([heading * pull, midway * (pull[1:] + pull[:-1]) / 2]).imag).max(axis=0) / 8
    level = np.abs(np.concatenate([heading, midway]).real).max(axis=0)
    tail, jumps = arcs.roughness(_NODES)
    # At a kink near an arc's end, the last two coefficients can be small by chance.
    tail = np.maximum(tail, np.abs(_NODES.to_legendre[-4:-2] @ arcs.y).sum(axis=0) / 2)
    error = np.where(jumps, np.minimum(arcs.x[-1] - arcs.x[0], 50 * tail), tail * level)
    return error < 0.05 * _PIXEL, np.concatenate([_TO_POWERS @ arcs.x, _TO_POWERS @ arcs.y, [sag, level]])


def _points(swept: Sweep, singles: Complexes, pieces: Indices) -> tuple[Complexes, Indices]:
    """The points of all ``pieces`` in a row, and how many each has. The next piece supplies an arc's end."""
    count = len(_NODES.t)
    sag, level = swept.results[-2:]
    # A thin strip's two sides stay within it, so that they do not cross.
    at = swept.cuts.at[swept.slab] + swept.cuts.at[swept.slab + 1]
    arcs = np.arange(len(at))
    here = at[arcs, swept.place]
    room = np.fmin(at[arcs, swept.place + 1] - here, np.abs(here - at[arcs, swept.place - 1])) * level
    slack = np.fmin(np.fmax(room / 16, 0.005 * _PIXEL), 0.1 * _PIXEL)
    segments = np.ones(len(at) + len(singles), dtype=np.intp)
    segments[: len(at)] += np.fmin(np.sqrt(sag / slack), 500).astype(np.intp)
    powers = np.zeros((count, len(segments)), dtype=np.complex128)
    powers.real[:, : len(at)], powers.imag[:, : len(at)] = swept.results[:count], swept.results[count:-2]
    powers[0, len(at) :] = singles[::-1]

    segments = segments[pieces]
    counts = segments.copy()
    counts[1:] -= (pieces[1:] >= 0) & (pieces[:-1] < 0)
    stops = counts.cumsum()
    s = 1 - 2 * (stops.repeat(counts) - np.arange(stops[-1])) / segments.repeat(counts)
    points = np.einsum("pk,pk->p", powers.T[pieces.repeat(counts)], np.vander(s, count, increasing=True))
    return points, counts


def _needed(points: Complexes, stops: Indices) -> tuple[Complexes, list[int]]:
    """The chains that end before ``stops``, without repeated points or those on a straight run."""
    keep = np.ones(len(points), dtype=np.bool_)
    keep[1:] = points[1:] != points[:-1]
    keep[stops[:-1]] = True
    points, stops = points[keep], keep.cumsum()[stops - 1]
    steps = points[1:] - points[:-1]
    turn, lengths = steps[1:] * steps[:-1].conj(), np.abs(steps)
    keep = np.ones(len(points), dtype=np.bool_)
    keep[1:-1] = np.abs(turn.imag) >= _STRAIGHT * turn.real * (lengths[1:] + lengths[:-1])
    keep[stops[:-1]] = keep[stops - 1] = True
    return points[keep], keep.cumsum()[stops - 1].tolist()
