"""Following borders across slabs, the spaces between two neighbouring lines with the same decisions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep.contest import Contest, relative_weights
from bayes_core.sweep.lines import Cuts
from bayes_core.sweep.margin import Margins, heights
from bayes_core.sweep.plane import Bells

_MOST_STEPS = 8
# A class this many e-folds below those that set a border moves it by nothing that counts.
_NEGLIGIBLE = 18


@dataclass(frozen=True)
class Arcs:
    """Arc i is cut ``place[i]`` of slab ``slab[i]``, between the actions ``below[i]`` and ``above[i]``.

    ``x``, ``y`` and ``speed`` (dx/dt) have a row for each node t. An arc is ``sound`` if every node is
    on the border and nothing suggests another region between them.
    """

    slab: Indices
    place: Indices
    below: Indices
    above: Indices
    x: Floats
    y: Floats
    speed: Floats
    sound: NDArray[np.bool_]


def follow(contest: Contest, bells: Bells, lines: Floats, cuts: Cuts, slabs: Indices, nodes: Floats) -> Arcs:
    """The arcs in ``slabs``, at ``nodes`` from t = 0 to 1.

    dx/dt is nearly proportional to ∂h/∂y, so an arc is smooth in t even where it turns vertical.
    """
    row, place = np.nonzero(cuts.actions[slabs, 1:] >= 0)
    slab = slabs[row]
    below, above = cuts.actions[slab, place], cuts.actions[slab, place + 1]
    ends = np.array([slab, slab + 1])
    end_x, end_y = lines[ends], cuts.at[ends, place]
    gradient = bells.margin(contest, np.tile(below, 2), np.tile(above, 2), end_x.ravel(), end_y.ravel())
    h_x, h_y = gradient[1].reshape(2, -1), np.abs(gradient[2]).reshape(2, -1) + 1e-300
    pace = 2 * (end_x[1] - end_x[0]) / (h_y[0] + h_y[1])
    t, rest = nodes[:, None], 1 - nodes[:, None]
    hermite = np.hstack([rest * rest * (1 + 2 * t), t * t * (1 + 2 * rest), t * rest * rest, -t * t * rest])
    x = hermite @ np.concatenate([end_x, pace * h_y])
    y = hermite @ np.concatenate([end_y, np.clip(-pace * h_x, -8, 8)])
    speed = np.hstack([rest, t]) @ (pace * h_y)

    parabolas = bells.vertical(x.ravel())
    count = len(slab)
    a, b = np.tile(below, len(nodes)), np.tile(above, len(nodes))
    inner = np.arange(count, x.size - count)
    guess = np.clip(y[1:-1].ravel(), -1, 1)
    margins = Margins.on_lines(contest, parabolas, inner, a[inner], b[inner])
    roots = margins.rising_root(guess, np.full(len(guess), -1.0), np.ones(len(guess)), _MOST_STEPS)
    lost = np.isnan(roots)
    y[1:-1] = np.where(lost, guess, roots).reshape(len(nodes) - 2, count)
    sound = ~lost.reshape(len(nodes) - 2, count).any(axis=0)

    if len(contest.classes) > 2 or len(contest.actions) > 2:
        g = heights(parabolas, y.ravel())
        weights = relative_weights(g)
        sound &= (contest.intruder(g, weights, a, b).reshape(x.shape) < 0)[1:-1].all(axis=0)
        shape = len(g), *x.shape
        sound &= ~_grazed(contest, weights.reshape(shape), below, above)
        sound &= ~_pierced(contest, bells, g.reshape(shape), x, y, below, above)
    return Arcs(slab, place, below, above, x, y, speed, sound)


def _grazed(contest: Contest, weights: Floats, below: Indices, above: Indices) -> NDArray[np.bool_]:
    """Whether a third action comes so close at some node that it may win just beside it."""
    excess = (contest.excess[:, below] + contest.excess[:, above]).transpose(1, 0, 2)
    by_arc = weights.transpose(2, 0, 1)
    shortfall = (excess @ by_arc) / (np.abs(excess) @ by_arc)
    before, here, after = shortfall[:, :, :-2], shortfall[:, :, 1:-1], shortfall[:, :, 2:]
    rise = np.maximum(before, after) - here
    grazed = (here <= before) & (here <= after) & (here < rise) & (rise > 1e-6)
    arcs = np.arange(len(below))
    grazed[arcs, below] = grazed[arcs, above] = False
    return np.asarray(grazed.any(axis=(1, 2)))


def _pierced(
    contest: Contest, bells: Bells, g: Floats, x: Floats, y: Floats, below: Indices, above: Indices
) -> NDArray[np.bool_]:
    """Whether a narrow class peaks between two nodes, unseen by them and high enough to matter."""
    dx, dy = (x[1:] - x[:-1]).ravel(), (y[1:] - y[:-1]).ravel()
    sag = np.array([bells.xx, 2 * bells.xy, bells.yy]).T @ np.array([dx * dx, dx * dy, dy * dy]) / 8
    sag = (sag - sag.min(axis=0)).reshape(len(g), len(x) - 1, -1)
    pierced = np.zeros(len(below), dtype=np.bool_)
    j, node, arc = np.nonzero(sag > 0.25)
    if j.size:
        leading = contest.terms[:, below[arc], above[arc]]
        log_excess = contest.log_excess[:, below[arc], above[arc]]
        start, end = (g[j, n, arc] - (g[leading, n, arc] + log_excess).max(axis=0) for n in (node, node + 1))
        rise = sag[j, node, arc]
        peak = (start + end) / 2 + rise + (end - start) ** 2 / (16 * rise)
        unseen = (np.abs(end - start) < 4 * rise) & (np.minimum(start, end) < -6)
        pierced[arc[unseen & (peak > (-1 if contest.all_conics else -_NEGLIGIBLE))]] = True
    return pierced
