"""Cutting the box with vertical lines until each slab between two is either simple or very thin."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep import events
from bayes_core.geometry.sweep.arcs import Arcs, Grain, follow
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.geometry.sweep.lines import Cuts, Lines
from bayes_core.geometry.sweep.newton import Solver
from bayes_core.geometry.sweep.plane import Bells

# These bound the work when rounding noise makes neighbouring lines disagree without end.
_MOST_ROUNDS = 40
_MOST_LINES = 2500
# No round numbers, so that a symmetric problem puts no line exactly on a vertical border.
_SECTIONS = [k / 8 - 0.00371 for k in range(1, 8)]
_LEASH = 0.13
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


def sweep(contest: Contest, bells: Bells, first: list[float], grain: Grain, judge: Judge) -> Sweep:
    """Start from the ``first`` lines, and add more until only thin slabs lack accurate arcs."""
    slabs = _Slabs(contest, bells, first, grain)
    kept: list[tuple[Floats, Indices, Floats]] = []
    for round_ in range(_MOST_ROUNDS + 1):
        last = round_ == _MOST_ROUNDS or slabs.room <= 0
        if not last and slabs.isolate_events(trusting=round_ < 3):
            continue
        alike = slabs.pending(alike=True)
        arcs = follow(contest, bells, slabs.x, slabs.cuts, alike, grain)
        accurate, results = judge(arcs)
        failed = (~(accurate & arcs.sound)).nonzero()[0]
        slabs.simple[alike] = True
        slabs.simple[arcs.slab[failed]] = False
        good = slabs.simple[arcs.slab].nonzero()[0]
        kept.append((slabs.x[arcs.slab[good]], arcs.place[good], results.take(good, axis=-1)))
        if last or not failed.size:
            break
        one_per_slab = failed[np.unique(arcs.slab[failed], return_index=True)[1]]
        slabs.add(arcs.x[:: grain.nodes.degree // 6][1:6, one_per_slab].ravel().tolist())
    left, place, results = (np.concatenate(parts, axis=-1) for parts in zip(*kept, strict=True))
    return Sweep(slabs.x, slabs.cuts, slabs.simple[:-1], slabs.x.searchsorted(left), place, results)


class _Slabs:
    """The lines so far. Slab i lies between lines i and i + 1, and ``simple`` ones are done.

    ``room`` is how many more lines may be added.
    """

    def __init__(self, contest: Contest, bells: Bells, first: list[float], grain: Grain) -> None:
        self._contest, self._bells, self._grain = contest, bells, grain
        self._solver = Solver(contest.stakes, bells.each, grain.thin)
        self.x, self.room = np.array(first), _MOST_LINES
        self.simple = np.zeros(len(first), dtype=np.bool_)
        lines = Lines(contest, np.concatenate([bells.vertical(self.x), bells.horizontal(_EDGES)], axis=2))
        cuts = lines.cuts()
        self.cuts = Cuts(cuts.at[:-2], cuts.actions[:-2])
        self._exits, self._turns = events.at_edges(
            self._solver, Cuts(cuts.at[-2:], cuts.actions[-2:]), _LEASH
        )
        if not contest.stakes.all_conics:
            self._turns += events.between_lines(self._solver, contest.stakes, bells, self.x, lines.samples)

    def pending(self, *, alike: bool) -> Indices:
        """The slabs that are neither done nor thin, and whose two lines decide alike, or do not."""
        same = (self.cuts.actions[1:] == self.cuts.actions[:-1]).all(axis=1)
        wide = self.x[1:] - self.x[:-1] > 2.5 * self._grain.thin
        return np.flatnonzero((same == alike) & wide & ~self.simple[:-1])

    def isolate_events(self, *, trusting: bool) -> bool:
        """Add lines either side of each event, and say whether there were any.

        A slab is also cut evenly if no event is found in it, or unless ``trusting``.
        """
        x, sliver = self.x.tolist(), self._grain.sliver
        known, sections, flanks = self._exits + self._turns, [], []
        for slab in self.pending(alike=False).tolist():
            low, high = x[slab], x[slab + 1]
            exits = bisect(self._exits, high) - bisect(self._exits, low)
            found = events.in_slab(self._solver, x, self.cuts, slab, exits)
            if not (trusting and (found or exits)):
                # A strip that fades away ends wherever rounding loses it, so it is cut off while visible.
                if self.cuts.order(slab, sliver) == self.cuts.order(slab + 1, sliver):
                    flanks += [low + self._grain.thin, high - self._grain.thin]
                    continue
                sections += [low + (high - low) * share for share in _SECTIONS]
            known += found
        self._exits, self._turns = [], []
        # A slab that is done stays whole.
        around = _around(known, x, self._grain.thin)
        added = [place for place in around if not self.simple[bisect(x, place) - 1]] + sections
        self.add(added)
        self.add(flanks, sliver)
        return bool(added or flanks)

    def add(self, places: list[float], narrowest: float = 0.0) -> None:
        places = places[: self.room]
        if not places:
            return
        self.room -= len(places)
        x = np.concatenate([self.x, places])
        new = Lines(self._contest, self._bells.vertical(x[len(self.x) :])).cuts(narrowest)
        shape = len(x), max(self.cuts.at.shape[1], new.at.shape[1])
        at, actions = np.full(shape, np.inf), np.full(shape, -1)
        for rows, part in ((slice(len(self.x)), self.cuts), (slice(len(self.x), None), new)):
            at[rows, : part.at.shape[1]], actions[rows, : part.at.shape[1]] = part.at, part.actions
        simple = np.concatenate([self.simple, np.zeros(len(places), dtype=np.bool_)])
        self.x, order = np.unique(x, return_index=True)
        self.cuts, self.simple = Cuts(at[order], actions[order]), simple[order]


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
