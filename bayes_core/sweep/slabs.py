"""Cutting the box with vertical lines until each slab between two is either simple or very thin."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep import events
from bayes_core.sweep.arcs import Arcs, Nodes, follow
from bayes_core.sweep.contest import Contest
from bayes_core.sweep.lines import Cuts, Lines
from bayes_core.sweep.newton import Solver
from bayes_core.sweep.plane import Bells

# These bound the work when rounding noise makes neighbouring lines disagree without end.
_MOST_ROUNDS = 40
_MOST_LINES = 3000
# No round numbers, so that a symmetric problem puts no line exactly on a vertical border.
_SECTIONS = [k / 8 - 0.00371 for k in range(1, 8)]
_EDGES = np.array([-1.0, 1.0])

# Says which arcs are accurate enough, and gives what is to be kept of each on the last axis of an array.
Judge = Callable[[Arcs], tuple[NDArray[np.bool_], Floats]]


@dataclass(frozen=True)
class Sweep:
    """The lines ``x`` in order, their ``cuts``, and which slabs are ``simple``: crossed by known arcs.

    Arc i is cut ``place[i]`` of slab ``slab[i]``, and ``results[..., i]`` is what the judge kept of it.
    """

    x: Floats
    cuts: Cuts
    simple: NDArray[np.bool_]
    slab: Indices
    place: Indices
    results: Floats


def sweep(
    contest: Contest, bells: Bells, first: list[float], thin: float, nodes: Nodes, judge: Judge
) -> Sweep:
    """Start from the ``first`` lines, and enclose each event between two more, ``thin`` either side."""
    x = np.array(first)
    lines = Lines(contest, np.concatenate([bells.vertical(x), bells.horizontal(_EDGES)], axis=2))
    cuts = lines.cuts()
    exits = sorted(cuts.at[-2:][cuts.at[-2:] < 1].tolist())
    cuts = Cuts(cuts.at[:-2], cuts.actions[:-2])
    solver = Solver(contest.stakes, bells.each, thin)
    known = exits.copy()
    if not contest.stakes.all_conics:
        known += events.between_lines(solver, contest.stakes, first, lines.samples)
    simple = np.zeros(len(x), dtype=np.bool_)
    kept: list[tuple[Floats, Indices, Floats]] = []

    for round_ in range(_MOST_ROUNDS + 1):
        open_ = ~simple[:-1] & (x[1:] - x[:-1] > 2.5 * thin)
        alike = (cuts.actions[1:] == cuts.actions[:-1]).all(axis=1)
        last = round_ == _MOST_ROUNDS or len(x) > _MOST_LINES
        added: list[float] = []
        if not last:
            unlike, places = (open_ & ~alike).nonzero()[0].tolist(), x.tolist()
            for slab in unlike:
                low, high = places[slab], places[slab + 1]
                leaving = bisect(exits, high) - bisect(exits, low)
                found = events.in_slab(solver, places, cuts, slab, leaving)
                known += found
                if not (found or (leaving and not round_)) or round_ > 2:
                    added += [low + (high - low) * share for share in _SECTIONS]
            added += _around(known, places, thin)
            known = []
        if not added:
            slabs = (open_ & alike).nonzero()[0]
            arcs = follow(contest, bells, x, cuts, slabs, nodes)
            accurate, results = judge(arcs)
            failed = (~(accurate & arcs.sound)).nonzero()[0]
            simple[slabs] = True
            simple[arcs.slab[failed]] = False
            good = simple[arcs.slab].nonzero()[0]
            kept.append((x[arcs.slab[good]], arcs.place[good], results.take(good, axis=-1)))
            if last or not failed.size:
                break
            one_per_slab = failed[np.unique(arcs.slab[failed], return_index=True)[1]]
            added = arcs.x[2:-2:2, one_per_slab].ravel().tolist()
        x, cuts, simple = _with_lines(contest, bells, x, cuts, simple, np.array(added))

    left, place, results = (np.concatenate(parts, axis=-1) for parts in zip(*kept, strict=True))
    return Sweep(x, cuts, simple[:-1], x.searchsorted(left), place, results)


def _around(found: list[float], lines: list[float], thin: float) -> list[float]:
    """New lines either side of each event."""
    added: list[float] = []
    previous = -2.0
    for event in sorted(found):
        if event - previous > thin / 4:
            added += [event - thin, event + thin]
            # A line between two events shows what lies between them, and leaves no arc two vertical ends.
            if bisect(lines, event) == bisect(lines, previous):
                added.append((event + previous) / 2)
            previous = event
    return [x for x in added if -1 < x < 1]


def _with_lines(
    contest: Contest, bells: Bells, x: Floats, cuts: Cuts, simple: NDArray[np.bool_], added: Floats
) -> tuple[Floats, Cuts, NDArray[np.bool_]]:
    # A slab that is done stays whole.
    slab = x.searchsorted(added) - 1
    added = added[~simple[slab] & (added != x[slab + 1])]
    if not added.size:
        return x, cuts, simple
    new = Lines(contest, bells.vertical(added)).cuts()
    shape = len(x) + len(added), max(cuts.at.shape[1], new.at.shape[1])
    at, actions = np.full(shape, np.inf), np.full(shape, -1)
    for rows, part in ((slice(len(x)), cuts), (slice(len(x), None), new)):
        at[rows, : part.at.shape[1]], actions[rows, : part.at.shape[1]] = part.at, part.actions
    x = np.concatenate([x, added])
    order = x.argsort(kind="stable")
    simple = np.concatenate([simple, np.zeros(len(added), dtype=np.bool_)])
    return x[order], Cuts(at[order], actions[order]), simple[order]
