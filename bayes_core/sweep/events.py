"""The x where the order of decisions along a vertical line changes.

That happens at a corner, where three actions tie, and at a turning point, where a border is vertical.
Both solve two equations u = v = 0: two margins, or a margin's y-derivative and the margin.
"""

from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep.contest import Contest, relative_weights
from bayes_core.sweep.lines import Cuts, Samples
from bayes_core.sweep.margin import heights
from bayes_core.sweep.plane import Bells

_MOST_STEPS = 8
# Borders that miss each other by a smaller margin are taken to cross.
_TOUCHING = 1e-10


@dataclass(frozen=True)
class Seeds:
    """Starts for the search. ``actions`` has rows a, b, c: a turning point of the border of a and b if
    c is a, else their corner with c. ``places`` has rows x, y, the x to aim for, and how far to stray."""

    actions: Indices
    places: Floats

    def __add__(self, other: "Seeds") -> "Seeds":
        return Seeds(np.hstack([self.actions, other.actions]), np.hstack([self.places, other.places]))


def closing_stretches(x: Floats, cuts: Cuts, slabs: Indices) -> Seeds:
    """Each stretch on either side of ``slabs``: at any event in a slab, one of them shrinks to nothing."""
    lines = np.concatenate([slabs, slabs + 1])
    row, k = np.nonzero(cuts.actions[lines, 2:] >= 0)
    line, slab = lines[row], slabs[row % len(slabs)]
    actions = cuts.actions[line, k + np.arange(3)[:, None]]
    y = np.where(actions[0] == actions[2], (cuts.at[line, k] + cuts.at[line, k + 1]) / 2, cuts.at[line, k])
    return Seeds(actions, np.array([x[line], y, (x[slab] + x[slab + 1]) / 2, x[slab + 1] - x[slab]]))


def near_misses(contest: Contest, x: Floats, samples: Samples) -> Seeds:
    """Where a losing action comes closest along a line: an island, or a gap in a strip, may lie beside it."""
    risk = contest.regret @ samples.weights
    shortfall = (risk - risk.min(axis=0)) / samples.weights.sum(axis=0)
    here = shortfall[:, 1:-1]
    within = (samples.line[:-2] == samples.line[2:]) & (samples.line[2:] < len(x))
    closest = (here < shortfall[:, :-2]) & (here < shortfall[:, 2:]) & (here > 0) & within
    rival, i = np.divmod(np.flatnonzero(closest), here.shape[1])
    line, winner = samples.line[i + 1], samples.action[i + 1]
    width = x[np.minimum(line + 1, len(x) - 1)] - x[np.maximum(line - 1, 0)]
    return Seeds(np.array([winner, rival, winner]), np.array([x[line], samples.t[i + 1], x[line], width]))


def locate(contest: Contest, bells: Bells, seeds: Seeds, precision: float) -> Floats:
    """The x of the events that the seeds lead to, with repeats."""
    actions, places = seeds.actions, seeds.places.copy()
    found_actions, found_places = [actions[:, :0]], [places[:, :0]]
    for step in range(_MOST_STEPS):
        if not actions.size:
            break
        x, y, aim, leash = places
        dx, dy, exists = _step(contest, bells, actions, x, y, aim - x if step == 0 else None)
        x += dx
        y += dy
        arrived = np.abs(dx) + np.abs(dy) < 30 * precision
        near = (np.abs(x - aim) < leash) & (np.abs(y) < 1.5)
        found = np.flatnonzero(arrived & exists)
        found_actions.append(actions.take(found, axis=1))
        found_places.append(places.take(found, axis=1))
        rest = np.flatnonzero(near & ~arrived & (exists | (step < 2)))
        actions, places = actions.take(rest, axis=1), places.take(rest, axis=1)
    (a, b, c), (x, y, _, _) = np.hstack(found_actions), np.hstack(found_places)
    g = heights(bells.vertical(x), y)
    weights = relative_weights(g)
    risk = contest.regret @ weights
    points = np.arange(len(x))
    best = risk[b, points] <= risk.min(axis=0) + 1e-6 * (risk[a, points] + risk[c, points]) + 1e-120
    return np.asarray(x[best & (np.abs(x) < 1) & (np.abs(y) < 1)])


def _step(
    contest: Contest, bells: Bells, actions: Indices, x: Floats, y: Floats, aim: Floats | None
) -> tuple[Floats, Floats, Floats]:
    """Follow u = 0 to second order, to a root of v if there is one, and else to its closest approach."""
    a, b, c = actions
    both = bells.margin(contest, np.concatenate([a, c]), np.tile(b, 2), np.tile(x, 2), np.tile(y, 2))
    first, (v, v_x, v_y, v_xx, v_xy, v_yy) = both[:, : len(x)], both[:, len(x) :]
    turning = a == c
    u, u_x, u_y = np.where(turning, first[[2, 4, 5]], first[:3])
    steepness = np.hypot(u_x, u_y)
    n_x, n_y = u_x / steepness, u_y / steepness
    xx, xy, yy = n_x * n_x, n_x * n_y, n_y * n_y
    # On u = 0, a move s along (-n_y, n_x) goes with a move of offset + sag s² along n.
    offset = -u / steepness
    sag = np.where(turning, 0, (first[4] * xy - 0.5 * (first[3] * yy + first[5] * xx)) / steepness)
    v_n, v_nn = v_x * n_x + v_y * n_y, v_xx * xx + 2 * v_xy * xy + v_yy * yy
    constant = v + offset * (v_n + 0.5 * offset * v_nn)
    linear = v_y * n_x - v_x * n_y + offset * ((v_yy - v_xx) * xy + v_xy * (xx - yy))
    quadratic = 0.5 * (v_xx * yy + v_yy * xx) - v_xy * xy + (v_n + offset * v_nn) * sag
    discriminant = linear * linear - 4 * quadratic * constant
    q = -0.5 * (linear + np.copysign(np.sqrt(discriminant), linear))
    s = constant / q
    if aim is not None:
        wanted = aim - offset * n_x
        other = q / quadratic
        s = np.where(np.abs(other * n_y + wanted) < np.abs(s * n_y + wanted), other, s)
    s = np.where(discriminant > 0, s, -0.5 * linear / quadratic)
    offset += sag * s * s
    return offset * n_x - s * n_y, offset * n_y + s * n_x, discriminant > -_TOUCHING * np.abs(quadratic)
