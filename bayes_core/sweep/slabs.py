"""Cutting the box with vertical lines until each slab between two is either simple or very thin."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep import events
from bayes_core.sweep.arcs import Arcs, follow
from bayes_core.sweep.contest import Contest, index_pairs
from bayes_core.sweep.lines import Cuts, cut, sample
from bayes_core.sweep.plane import Bells

# These bound the work when rounding noise makes neighbouring lines disagree without end.
_MOST_ROUNDS = 40
_MOST_LINES = 3000
# No round number, so that a symmetric problem puts no line exactly on a vertical border.
_LATTICE_SHIFT = 0.0137035999
_BELL_STEPS = np.arange(-7, 8)
_SECTIONS = np.arange(1, 12)[:, None] / 12 - 0.00371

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


def lines_across(centres: Floats, spreads: Floats, spacing: float) -> Floats:
    """Lines at most one spread apart across each bell that lines ``spacing`` apart would not resolve.

    They lie on nested lattices, so that overlapping bells share them.
    """
    narrow = spreads < spacing
    steps = spacing * 2 ** np.floor(np.log2(spreads[narrow, None] / spacing))
    wanted = centres[narrow, None] + spreads[narrow, None] * _BELL_STEPS * 0.9 - _LATTICE_SHIFT
    return np.asarray((np.round(wanted / steps) * steps + _LATTICE_SHIFT).ravel())


def sweep(
    contest: Contest, bells: Bells, spacing: float, wanted: Floats, thin: float, nodes: Floats, judge: Judge
) -> Sweep:
    """Start from lines ``spacing`` apart and the ``wanted`` ones; enclose each event ``thin`` either side."""
    x = _first_lines(bells, spacing, wanted, thin)
    parabolas = np.concatenate([bells.vertical(x), bells.horizontal(np.array([-1.0, 1.0]))], axis=2)
    samples = sample(contest, parabolas)
    cuts = cut(contest, parabolas, samples)
    exits = cuts.at[-2:][np.isfinite(cuts.at[-2:])]
    cuts = Cuts(cuts.at[:-2], cuts.actions[:-2])
    simple = np.zeros(len(x), dtype=np.bool_)
    kept: list[tuple[Floats, Indices, Floats]] = []

    for round_ in range(_MOST_ROUNDS + 1):
        open_ = ~simple[:-1] & (x[1:] - x[:-1] > 2.5 * thin)
        alike = (cuts.actions[1:] == cuts.actions[:-1]).all(axis=1)
        unlike = np.flatnonzero(open_ & ~alike)
        last = round_ == _MOST_ROUNDS or len(x) > _MOST_LINES
        added = x[:0]
        if round_ == 0 or (unlike.size and not last):
            seeds = events.closing_stretches(x, cuts, unlike)
            if round_ == 0 and not contest.all_conics:
                seeds += events.near_misses(contest, x, samples)
            found = np.concatenate([exits, events.locate(contest, bells, seeds, thin)])
            added = _around_events(x, found, open_, unlike, thin, insist=round_ > 2)
            exits = exits[:0]
        if not added.size:
            slabs = np.flatnonzero(open_ & alike)
            arcs = follow(contest, bells, x, cuts, slabs, nodes)
            accurate, results = judge(arcs)
            failed = np.flatnonzero(~(accurate & arcs.sound))
            simple[slabs] = True
            simple[arcs.slab[failed]] = False
            good = simple[arcs.slab]
            kept.append((x[arcs.slab[good]], arcs.place[good], results[..., good]))
            if last or not failed.size:
                break
            one_per_slab = failed[np.unique(arcs.slab[failed], return_index=True)[1]]
            added = arcs.x[2:-2:2, one_per_slab].ravel()
        x, cuts, simple = _with_lines(contest, bells, x, cuts, simple, added)

    left, place, results = (np.concatenate(parts, axis=-1) for parts in zip(*kept, strict=True))
    return Sweep(x, cuts, simple[:-1], x.searchsorted(left), place, results)


def _first_lines(bells: Bells, spacing: float, wanted: Floats, thin: float) -> Floats:
    """Lines that meet every class, every crossing of two needles, and the centre of every conic."""
    count = int(1 / spacing) + 1
    even = np.arange(-count, count + 1) * spacing + _LATTICE_SHIFT
    crossing, _, overlap = bells.meetings(1)
    needles = overlap < 0.25 * np.minimum.outer(bells.x_spread, bells.x_spread)[index_pairs(len(bells.peak))]
    centres = np.concatenate([bells.x0, crossing[needles]])
    spreads = np.maximum(np.concatenate([bells.x_spread, overlap[needles]]), thin)
    conic_x, conic_y, conic_spread = bells.meetings(-1)
    centred = (conic_x + np.fmin(thin, 1e-4 * conic_spread))[np.abs(conic_y) < 1]
    x = np.concatenate([even, wanted, lines_across(centres, spreads, spacing), centred])
    return np.unique(np.concatenate([x[np.abs(x) < 1], [-1, 1]]))


def _around_events(
    x: Floats, found: Floats, open_: NDArray[np.bool_], unlike: Indices, thin: float, *, insist: bool
) -> Floats:
    """Lines either side of each new event, and evenly through slabs whose event was not found."""
    found = np.sort(found)
    found = found[np.diff(found, prepend=-2) > thin / 4]
    slab = np.clip(x.searchsorted(found) - 1, 0, len(x) - 2)
    found, slab = found[open_[slab]], slab[open_[slab]]
    explained = np.zeros(len(x), dtype=np.bool_)
    explained[slab] = not insist
    unexplained = unlike[~explained[unlike]]
    sections = x[unexplained] + (x[unexplained + 1] - x[unexplained]) * _SECTIONS
    # A line between two events shows what lies between them, and leaves no arc with two vertical ends.
    between = ((found[1:] + found[:-1]) / 2)[slab[1:] == slab[:-1]]
    added = np.concatenate([found - thin, found + thin, between, sections.ravel()])
    added = added[np.abs(added) < 1]
    return added[open_[x.searchsorted(added) - 1]]


def _with_lines(
    contest: Contest, bells: Bells, x: Floats, cuts: Cuts, simple: NDArray[np.bool_], added: Floats
) -> tuple[Floats, Cuts, NDArray[np.bool_]]:
    parabolas = bells.vertical(added)
    new = cut(contest, parabolas, sample(contest, parabolas))
    shape = len(x) + len(added), max(cuts.at.shape[1], new.at.shape[1])
    at, actions = np.full(shape, np.inf), np.full(shape, -1)
    for rows, part in ((slice(len(x)), cuts), (slice(len(x), None), new)):
        at[rows, : part.at.shape[1]], actions[rows, : part.at.shape[1]] = part.at, part.actions
    x, order = np.unique(np.concatenate([x, added]), return_index=True)
    simple = np.concatenate([simple, np.zeros(len(added), dtype=np.bool_)])
    return x, Cuts(at[order], actions[order]), simple[order]
