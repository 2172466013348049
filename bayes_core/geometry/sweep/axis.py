"""Decisions on the real line, for problems of one feature."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.densities.gaussian import Gaussian
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.geometry.sweep.lines import Lines

# Standard deviations beyond which a class has no mass that a sum with 1 could show.
AXIS_REACH = 9.0
# Further out than these, rounding hides which class is nearer.
_EDGES = np.concatenate([-(2.0 ** np.arange(36, 0, -7)), 2.0 ** np.arange(1, 37, 7)])


def axis_cuts(contest: Contest) -> tuple[Floats, Indices]:
    """The points where the decision changes, and the decisions before, between and after them.

    Nearly equal variances put a change very far away, so ever longer lines follow the one by the classes.
    """
    means, spreads = axis_moments(contest.classes)
    unit = 2.0 ** math.frexp(np.ptp(means) + AXIS_REACH * spreads.max())[1]
    edges = unit * (round(means[0] / unit) + _EDGES)
    centres, scales = (edges[1:] + edges[:-1]) / 2, (edges[1:] - edges[:-1]) / 2
    cuts = Lines(contest, parabolas(contest, centres, scales)).cuts()
    starts = centres[:, None] + scales[:, None] * np.insert(cuts.at[:, :-1], 0, -1, axis=1)
    starts, actions = starts[cuts.actions >= 0], cuts.actions[cuts.actions >= 0]
    changes = np.flatnonzero(actions[1:] != actions[:-1]) + 1
    return starts[changes], actions[np.append(0, changes)]


def axis_moments(classes: Sequence[Gaussian]) -> tuple[Floats, Floats]:
    return np.array([density.mean[0] for density in classes]), np.array([d.factor[0, 0] for d in classes])


def parabolas(contest: Contest, centres: Floats, scales: Floats) -> Floats:
    """The classes on the lines x = centre + scale t."""
    means, spreads = axis_moments(contest.classes)
    top = contest.log_weights - np.log(spreads / spreads.min())
    middle, curvature = (means[:, None] - centres) / scales, (scales / spreads[:, None]) ** 2
    return np.array(np.broadcast_arrays((top - top.max())[:, None], middle, curvature))
