"""The x where the order of decisions along a vertical line changes: corners and turning points."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from bayes_core.arrays import Floats
from bayes_core.geometry.sweep.contest import Stakes
from bayes_core.geometry.sweep.lines import Cuts, Samples
from bayes_core.geometry.sweep.newton import Solver
from bayes_core.geometry.sweep.plane import Bells

_AROUND = np.array([[0], [1], [2]])
# Three actions and a point, as ``Solver.solve`` takes them.
Seed = tuple[tuple[int, int, int], float, float]


def in_slab(solver: Solver, x: list[float], cuts: Cuts, slab: int, exits: int) -> list[float]:
    """The events between two lines that decide differently, beside the ``exits`` through the box's edge.

    At each event a stretch shrinks to nothing, so the search starts from those that the other line lacks.
    """
    low, high = x[slab], x[slab + 1]
    aim, leash = (low + high) / 2, 1.5 * (high - low)
    heights = cuts.at[slab : slab + 2].tolist()
    left, right = (
        [pair for pair in pairwise(row) if pair[1] >= 0] for row in cuts.actions[slab : slab + 2].tolist()
    )
    likely: list[Seed] = []
    possible: list[Seed] = []
    unmatched = 0
    for here, there, at, line in ((left, right, heights[0], low), (right, left, heights[1], high)):
        surplus = [here.count(pair) - there.count(pair) for pair in here]
        unmatched += sum(extra for extra in dict(zip(here, surplus, strict=True)).values() if extra > 0)
        for k, (a, b) in enumerate(here):
            if surplus[k] > 0:
                possible.append(((a, b, a), line, at[k]))
            if k and (surplus[k - 1] > 0 or surplus[k] > 0):
                below = here[k - 1][0]
                seed = (below, a, b), line, (at[k - 1] + at[k]) / 2 if below == b else at[k - 1]
                (likely if surplus[k - 1] > 0 and surplus[k] > 0 else possible).append(seed)

    found: list[Seed] = []

    def search(seeds: list[Seed]) -> None:
        for actions, start_x, start_y in seeds:
            for event in _events_near(solver, actions, start_x, start_y, aim, leash):
                if low < event[1] < high and not any(_same(event, other, leash) for other in found):
                    found.append(event)

    search(likely)
    # A corner ends three borders, a turning point two and an exit one.
    if sum(len(set(actions)) for actions, _, _ in found) + exits != unmatched:
        search(possible)
        search([(actions, *other) for actions, *point in found if (other := solver.partner(actions, *point))])
    search([((a, b, a), *event[1:]) for event in found for a, b in solver.doubling_back(*event)])
    return [event[1] for event in found]


def at_edges(solver: Solver, edges: Cuts, leash: float) -> tuple[list[float], list[float]]:
    """Where borders leave by the box's bottom and top ``edges``, and where they turn just inside."""
    exits, turns = [], []
    for y, places, actions in zip((-1.0, 1.0), edges.at.tolist(), edges.actions.tolist(), strict=True):
        for x, (a, b) in zip(places, pairwise(actions), strict=False):
            if b >= 0:
                exits.append(x)
                turns += [event[1] for event in _events_near(solver, (a, b, a), x, y, x, leash)]
    return sorted(exits), turns


def between_lines(solver: Solver, stakes: Stakes, bells: Bells, x: Floats, samples: Samples) -> list[float]:
    """The ends of islands that no line meets, sought from where a losing action comes closest along one."""
    risk = (stakes.regret @ samples.weights) / samples.weights.sum(axis=0)
    shortfall = risk - risk.min(axis=0)
    here = shortfall[:, 1:-1]
    within = (samples.line[:-2] == samples.line[2:]) & (samples.line[2:] < len(x))
    closest = (here < shortfall[:, :-2]) & (here < shortfall[:, 2:]) & (here > 0) & within
    rival, i = np.divmod(closest.ravel().nonzero()[0], here.shape[1])
    winner, around = risk[:, i + 1].argmin(axis=0), i + _AROUND
    # Where another action takes over, the rival may still be gaining on this one.
    gap: Floats = risk[rival, around] - risk[winner, around]
    kept = (gap[1] < gap[0]) & (gap[1] < gap[2])
    winner, rival, line, y = winner[kept], rival[kept], samples.line[i[kept] + 1], samples.t[around[:, kept]]
    low, start, high = x.take(line + _AROUND - 1, mode="clip")
    leash = np.maximum(high - start, start - low)
    # Near a summit, the margin stays below its tangent plane.
    h, h_x, h_y = bells.gradient(stakes, start, y[1], winner, rival)
    rise = np.abs(h_x) * leash + np.abs(h_y) * (np.where(h_y > 0, y[2] - y[1], y[1] - y[0]))
    hopeful = (h + rise > 0).nonzero()[0]
    found = []
    for a, b, *place in zip(
        *(part[hopeful].tolist() for part in (winner, rival, start, y[1], start, 1.2 * leash)), strict=True
    ):
        end = solver.solve((a, b, a), *place)
        if end and max(map(abs, end)) < 1 and solver.intruder((a, b, a), *end) is None:
            found.append(end[0])
    return found


def _events_near(
    solver: Solver,
    actions: tuple[int, int, int],
    x: float,
    y: float,
    aim: float,
    leash: float,
    *,
    retry: bool = True,
) -> Iterator[Seed]:
    """The event that a seed leads to, or if another action hides it, that action's corners nearby."""
    point = solver.solve(actions, x, y, aim, leash)
    if point is None:
        return
    intruder = solver.intruder(actions, *point)
    if intruder is None:
        if abs(point[1]) < 1:
            yield actions, *point
    elif retry:
        for a, b in combinations(set(actions), 2):
            yield from _events_near(solver, (a, b, intruder), *point, aim, leash, retry=False)


def _same(first: Seed, second: Seed, leash: float) -> bool:
    return (
        set(first[0]) == set(second[0])
        and abs(first[1] - second[1]) + abs(first[2] - second[2]) < 1e-4 * leash
    )
