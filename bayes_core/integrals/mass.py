"""Each class's probability of each decision, on the line and in the plane."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats
from bayes_core.densities.gaussian import Gaussian
from bayes_core.densities.standard_normal import normal_cdf, normal_quantile
from bayes_core.geometry.sweep.arcs import Arcs, Grain, Nodes
from bayes_core.geometry.sweep.axis import AXIS_REACH, axis_moments, parabolas
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.geometry.sweep.lattice import first_lines
from bayes_core.geometry.sweep.lines import Cuts, Lines
from bayes_core.geometry.sweep.plane import Bells
from bayes_core.geometry.sweep.slabs import Sweep, sweep

_COARSE, _FINE = Nodes(18), Nodes(24)
# No round angles, so that the borders of a typed problem do not run along the lines.
_ANGLE = 0.4142
# The angle and spacing of the lines in each further sweep that may be needed to confirm the first.
_CHECKS = ((1.9371, 1 / 67), (1.1593, 1 / 131), (2.7319, 1 / 197))
# Beside a class narrower than this share of the box, an island can slip between the lines of one sweep.
_NEEDLE = 1 / 150
# A looser tolerance is for a moving picture: it gets fewer nodes, and no second sweep.
_LOOSE = 5e-7
# Allows for the largest island that one sweep has been seen to miss.
_MISSED_ISLAND = 1e-3
# A class narrower than this share of the common box gets a box of its own.
_SMALLEST_SHARE = 1 / 500
_SPACING = 1 / 11


def plane_masses(contest: Contest, truth: Sequence[Gaussian], tolerance: float) -> tuple[Floats, float]:
    """P(action | class) for the contest's actions, and an estimate of the largest error."""
    reach = -normal_quantile(tolerance / 400)
    box = _box(truth, reach, _ANGLE)
    bells = Bells(truth, np.zeros(len(truth)), *box)
    fits = bells.wider_than(_SMALLEST_SHARE)
    if fits.all() or len(truth) == 1:
        rule = Bells(contest.classes, contest.log_weights, *box)
        found = _box_masses(contest, rule, bells, _SPACING, tolerance)
        if contest.stakes.all_conics or rule.wider_than(_NEEDLE).all():
            return found
        if tolerance > _LOOSE:
            return found[0], max(found[1], _MISSED_ISLAND)
        return _confirmed(chain([found], _turned_sweeps(contest, truth, reach, tolerance)), tolerance)
    masses, error = np.empty((len(contest.actions), len(truth))), 0.0
    for group in [*np.flatnonzero(~fits)[:, None], np.flatnonzero(fits)]:
        if group.size:
            masses[:, group], group_error = plane_masses(
                contest, [truth[j] for j in group.tolist()], tolerance
            )
            error = max(error, group_error)
    return masses, error


def stretch_masses(cuts: Cuts, z: Floats, actions: int) -> Floats:
    """Each action's standard normal mass on each line, for cuts at ``z`` of shape (..., lines, cuts)."""
    masses = normal_cdf(z)
    masses[..., 1:] -= masses[..., :-1].copy()
    return np.asarray(np.einsum("...lk,lka->...la", masses, cuts.actions[:, :, None] == np.arange(actions)))


def _turned_sweeps(
    contest: Contest, truth: Sequence[Gaussian], reach: float, tolerance: float
) -> Iterator[tuple[Floats, float]]:
    for angle, spacing in _CHECKS:
        box = _box(truth, reach, angle)
        rule = Bells(contest.classes, contest.log_weights, *box)
        yield _box_masses(contest, rule, Bells(truth, np.zeros(len(truth)), *box), spacing, tolerance)


def _confirmed(sweeps: Iterable[tuple[Floats, float]], tolerance: float) -> tuple[Floats, float]:
    """The first masses that two sweeps agree on, or else the closest, and an estimate of their error."""
    earlier: list[tuple[Floats, float]] = []
    best = np.empty(0), math.inf
    for latest in sweeps:
        for other in earlier:
            masses, error = min(latest, other, key=itemgetter(1))
            gap = float(np.abs(latest[0] - other[0]).max())
            best = min((masses, max(error, 2 * gap)), best, key=itemgetter(1))
        if best[1] <= tolerance:
            break
        earlier.append(latest)
    return best


def _box(truth: Sequence[Gaussian], reach: float, angle: float) -> tuple[Floats, Floats]:
    """A parallelogram that holds ``reach`` standard deviations of each class, fitted to their mean shape."""
    covs = np.array([density.cov for density in truth])
    factor = np.linalg.cholesky(covs.mean(axis=0))
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    (a, _), (c, d) = factor.tolist()
    inverse = turn.T @ np.array([[1 / a, 0], [-c / a / d, 1 / d]])
    centres = (np.array([density.mean for density in truth]) - truth[0].mean) @ inverse.T
    spreads = reach * np.linalg.norm(inverse @ np.array([density.factor for density in truth]), axis=2)
    low, high = (centres - spreads).min(axis=0), (centres + spreads).max(axis=0)
    axes = factor @ turn
    return truth[0].mean + axes @ (low + high) / 2, axes * (high - low) / 2


def _box_masses(
    contest: Contest, rule: Bells, truth: Bells, spacing: float, tolerance: float
) -> tuple[Floats, float]:
    """By Green's theorem: an arc moves ∫ φ(u) Φ(z) du from the action above it to the one below."""
    nodes = _COARSE if tolerance > _LOOSE else _FINE

    def judge(arcs: Arcs) -> tuple[NDArray[np.bool_], Floats]:
        integrals, errors = _under_arcs(truth, arcs, nodes)
        accurate = (errors.max(axis=0) <= tolerance / 20) | (errors.sum(axis=1).max() <= tolerance / 2)
        return accurate, np.array([integrals, errors])

    # Enclosing a turning point in a slab of width w errs by about w^1.5.
    thin = max(0.02 * tolerance ** (2 / 3) * float(truth.x_spread.min()), 1e-14)
    sliver = max(tolerance / 50 * float(truth.table[7].max()) ** -0.5, 1e-11)
    first = first_lines(contest.stakes, rule.each, truth.each, spacing, thin)
    swept = sweep(contest, rule, first, Grain(nodes, thin, sliver), judge)

    left_of = normal_cdf((swept.x - truth.x0[:, None]) / truth.x_spread[:, None])
    left_of[:, 0], left_of[:, -1] = 0, 1
    slabs = left_of[:, 1:] - left_of[:, :-1]
    actions, one_hot = swept.cuts.actions, np.eye(len(contest.actions))
    top = actions[np.arange(len(slabs.T)), (actions[:-1, 1:] >= 0).sum(axis=1)]
    moves = one_hot[actions[swept.slab, swept.place]] - one_hot[actions[swept.slab, swept.place + 1]]
    integrals, errors = swept.results
    rest, doubt = _across_thin_slabs(truth, swept, slabs, len(one_hot))
    masses = (slabs * swept.simple) @ one_hot[top] + integrals @ moves + rest
    return masses.T, float((errors @ np.abs(moves) + doubt).max()) + tolerance / 100


def _under_arcs(truth: Bells, arcs: Arcs, nodes: Nodes) -> tuple[Floats, Floats]:
    """Each class's mass below each arc, and an estimate of its error."""
    u, z = truth.whiten(arcs.x, arcs.y)
    density = np.exp(-0.5 * np.minimum(u * u, 600))
    density *= arcs.speed / (math.sqrt(2 * math.pi) * truth.x_spread[:, None, None])
    # The smaller side is integrated and the other found by difference, which is exact far from the class.
    side = np.copysign(1, z[:, nodes.degree // 2])
    beyond = normal_cdf(-side[:, None] * z)
    parts = nodes.to_legendre[[0, -6, -5, -2, -1]] @ (density * beyond)
    edges = normal_cdf(u[:, :: nodes.degree])
    whole = edges[:, 1] - edges[:, 0]
    # The first Legendre coefficient is the integral. Its error is the last ones, less if they fall fast.
    sizes = np.abs(parts)
    tail = sizes[:, 3] + sizes[:, 4]
    decay = np.fmin(tail / (sizes[:, 1] + sizes[:, 2]), 1) ** 2
    errors = tail * np.fmax(10 * decay * decay, 0.02)
    # All the mass beside an arc is in doubt if it leaps over a class, or jumps where it doubles back.
    leaps = np.abs(z[:, 1:] - z[:, :-1])
    errors += whole * ((leaps > 3) & (np.abs(z[:, 1:] + z[:, :-1]) < 12 + 2 * leaps)).any(axis=1)
    _, jumps = arcs.roughness(nodes)
    if jumps.any():
        errors += jumps * whole * np.ptp(beyond, axis=1)
    return whole * (side > 0) - side * parts[:, 0], errors


def _across_thin_slabs(truth: Bells, swept: Sweep, slabs: Floats, actions: int) -> tuple[Floats, Floats]:
    """The trapezium rule on the slabs without arcs, and how much their two sides disagree."""
    thin = np.flatnonzero(~swept.simple)
    lines = np.concatenate([thin, thin + 1])
    cuts = Cuts(swept.cuts.at[lines], swept.cuts.actions[lines])
    shares = stretch_masses(cuts, truth.whiten(swept.x[lines, None], cuts.at)[1], actions)
    left, right, mass = shares[:, : len(thin)], shares[:, len(thin) :], slabs[:, thin, None] / 2
    return (mass * (left + right)).sum(axis=1), (mass * np.abs(left - right)).sum(axis=1)


def axis_masses(contest: Contest, truth: Sequence[Gaussian]) -> Floats:
    """P(action | class). Each class gets a line in its own units, so that no scale or offset costs digits."""
    centres, spreads = axis_moments(truth)
    cuts = Lines(contest, parabolas(contest, centres, AXIS_REACH * spreads)).cuts()
    return stretch_masses(cuts, AXIS_REACH * cuts.at, len(contest.actions)).T
