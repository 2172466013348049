"""Every change of decision along each of many lines.

Samples are placed so that the margin between any two actions that could win is monotone from one sample
to the next. Neighbours with one decision then have no other between them. Between different ones, the
root of their margin is the change, unless a third action wins there, which splits the search in two.
"""

from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep.contest import Contest, index_pairs, relative_weights
from bayes_core.sweep.margin import Margins, heights, past_a_touch

# No round number, so that a symmetric problem puts no sample exactly on a border.
_EVEN_SAMPLES = np.array([-1, -0.7913, -0.5821, -0.3877, -0.1931, 0.0127, 0.2089, 0.4051, 0.6073, 0.8039, 1])
_OFF_A_TIE = 1e-6
_PROBES = np.linspace(0, 1, 4)


@dataclass(frozen=True)
class Samples:
    """Decisions at points, ordered by line and then along it, with the classes' relative weights."""

    line: Indices
    t: Floats
    action: Indices
    weights: Floats


@dataclass(frozen=True)
class Cuts:
    """Line i takes ``actions[i, k]`` up to ``at[i, k]``. Rows are padded with -1 and with infinity."""

    at: Floats
    actions: Indices


def sample(contest: Contest, parabolas: Floats) -> Samples:
    """Samples from t = -1 to 1 that show every stretch but those between two different decisions."""
    grid = np.sort(_landmarks(contest, parabolas), axis=0).T
    inside = np.abs(grid) <= 1
    counts = inside.sum(axis=1)
    t, line = grid[inside], np.arange(len(grid)).repeat(counts)
    g = heights(parabolas.repeat(counts, axis=2), t)
    weights = relative_weights(g)
    if not contest.all_conics:
        extra_line, extra_t = _extrema(contest, parabolas, line, t, weights)
        if extra_t.size:
            line, t = np.concatenate([line, extra_line]), np.concatenate([t, extra_t])
            order = np.argsort(line + 1j * t, kind="stable")
            extra_g = heights(parabolas.take(extra_line, axis=2), extra_t)
            line, t, g = line[order], t[order], np.concatenate([g, extra_g], axis=1).take(order, axis=1)
            weights = relative_weights(g)
    return Samples(line, t, contest.best(g, weights), weights)


def cut(contest: Contest, parabolas: Floats, samples: Samples) -> Cuts:
    same_line = samples.line[1:] == samples.line[:-1]
    change = np.flatnonzero(same_line & (samples.action[1:] != samples.action[:-1]))
    line, a, b = samples.line[change], samples.action[change], samples.action[change + 1]
    low, high = samples.t[change], samples.t[change + 1]
    t = np.empty(len(line))
    fresh = np.arange(len(line))
    for rounds_left in range(len(contest.actions), -1, -1):
        if not fresh.size:
            break
        margins = Margins.on_lines(contest, parabolas, line[fresh], a[fresh], b[fresh])
        middle = (low[fresh] + high[fresh]) / 2
        roots = margins.rising_root(middle, low[fresh], high[fresh])
        t[fresh] = roots = np.where(np.isnan(roots), middle, roots)
        g = heights(parabolas.take(line[fresh], axis=2), roots)
        third = contest.intruder(g, relative_weights(g), a[fresh], b[fresh])
        split = fresh[third >= 0]
        if not split.size or not rounds_left:
            break
        copies = np.ones(len(line), dtype=np.intp)
        copies[split] = 2
        line, a, b, low, high, t = (values.repeat(copies) for values in (line, a, b, low, high, t))
        split += np.arange(len(split))
        b[split] = a[split + 1] = third[third >= 0]
        high[split] = low[split + 1] = t[split]
        fresh = (split[:, None] + np.arange(2)).ravel()

    lines = np.arange(parabolas.shape[2])
    place = np.arange(len(line)) - line.searchsorted(line)
    shape = len(lines), place.max(initial=-1) + 2
    cuts = Cuts(np.full(shape, np.inf), np.full(shape, -1))
    cuts.at[line, place] = t
    cuts.actions[line, place + 1] = b
    cuts.actions[:, 0] = samples.action[samples.line.searchsorted(lines)]
    return cuts


def level_crossings(parabolas: Floats, level: float) -> Floats:
    """The two t where g_j - g_k = level for each pair of classes; NaN or infinite where there is none."""
    j, k = index_pairs(parabolas.shape[1])
    (top_j, middle_j, curve_j), (top_k, middle_k, curve_k) = parabolas.take(j, 1), parabolas.take(k, 1)
    apart, lead, bend = middle_j - middle_k, top_j - top_k - level, curve_k - curve_j
    slope = curve_k * apart
    q = -slope - np.copysign(np.sqrt(curve_j * slope * apart - 2 * bend * lead), slope)
    return np.concatenate([middle_j + q / bend, middle_j + (2 * lead + slope * apart) / q])


def _landmarks(contest: Contest, parabolas: Floats) -> Floats:
    """Between these, every ratio of two classes is monotone. Unless all borders are conics, for which
    that is enough, the leading class stays the same too."""
    j, k = index_pairs(parabolas.shape[1])
    first, (_, middle, curvature) = parabolas.take(j, axis=1), parabolas.take(k, axis=1)
    bend = curvature - first[2]
    vertex = first[1] + curvature * (middle - first[1]) / bend
    vertex += past_a_touch(heights(first, vertex), bend)
    marks = [_EVEN_SAMPLES[:, None].repeat(parabolas.shape[2], axis=1), vertex]
    if not contest.all_conics:
        marks.append(level_crossings(parabolas, _OFF_A_TIE))
    return np.concatenate(marks)


def _extrema(
    contest: Contest, parabolas: Floats, line: Indices, t: Floats, weights: Floats
) -> tuple[Indices, Floats]:
    """The lines and places of the margins' extrema that could hide a change of decision."""
    start, a, b = _undecided(contest, line, weights)
    probes = (t[start, None] + (t[start + 1] - t[start])[:, None] * _PROBES).ravel()
    line, a, b = line[start].repeat(len(_PROBES)), a.repeat(len(_PROBES)), b.repeat(len(_PROBES))
    margins = Margins.on_lines(contest, parabolas, line, a, b)
    h, slope, _, _ = margins.at(probes)
    turns = (slope[:-1] < 0) != (slope[1:] < 0)
    turns[len(_PROBES) - 1 :: len(_PROBES)] = False
    i = np.flatnonzero(turns)
    falls_first = np.where(slope[i] < 0, 1.0, -1.0)
    before, after = h[i] * falls_first, h[i + 1] * falls_first
    reach = 2 * np.maximum(np.abs(slope[i]), np.abs(slope[i + 1])) * (probes[i + 1] - probes[i])
    may_cross = np.minimum(before, after) < reach
    i, falls_first = i[may_cross], falls_first[may_cross]
    if not i.size:
        return i, probes[i]
    low, high = probes[i], probes[i + 1]
    guess = low + (high - low) * slope[i] / (slope[i] - slope[i + 1])
    return line[i], np.clip(margins.take(i).extremum(guess, low, high, falls_first), -1, 1)


def _undecided(contest: Contest, line: Indices, weights: Floats) -> tuple[Indices, Indices, Indices]:
    """The steps between samples, and the pairs of actions in them, that may tie more than once.

    Each weight is monotone within a step, which bounds every difference of two risks there.
    """
    a, b = index_pairs(len(contest.actions))
    excess = contest.excess[a, b]
    change = weights[:, 1:] - weights[:, :-1]
    centre = excess @ (weights[:, 1:] + weights[:, :-1])
    swing = np.abs(excess) @ np.abs(change)
    swing += 1e-120
    a_loses, b_loses = centre > swing, centre < -swing
    members = np.eye(len(contest.actions), dtype=np.float32)
    beaten = members[a].T @ a_loses.astype(np.float32) + members[b].T @ b_loses.astype(np.float32) > 0
    curved = np.flatnonzero(np.count_nonzero(excess, axis=1) > 2)
    undecided = ~(beaten[a[curved]] | beaten[b[curved]]) & (line[1:] == line[:-1])
    pair, start = np.divmod(np.flatnonzero(undecided), len(line) - 1)
    pair = curved[pair]
    net = np.abs((excess[pair].T * change.take(start, axis=1)).sum(axis=0))
    wavers = net < swing[pair, start] * (1 - 1e-12)
    return start[wavers], a[pair[wavers]], b[pair[wavers]]
