"""Decisions on the real line, for problems of one feature."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.gaussian import Gaussian
from bayes_core.sweep.contest import Contest, index_pairs
from bayes_core.sweep.lines import Lines, crossings
from bayes_core.sweep.mass import stretch_masses

# Standard deviations beyond which a class has no mass that a sum with 1 could show.
_REACH = 9.0


def axis_masses(contest: Contest, truth: Sequence[Gaussian]) -> Floats:
    """P(action | class). Each class gets a line in its own units, so that no scale or offset costs digits."""
    centres, spreads = _moments(truth)
    cuts = Lines(contest, _parabolas(contest, centres, _REACH * spreads)).cuts()
    return stretch_masses(cuts, _REACH * cuts.at, len(contest.actions)).T


def axis_cuts(contest: Contest) -> tuple[Floats, Indices]:
    """The points where the decision changes, and the decisions before, between and after them."""
    means, spreads = _moments(contest.classes)
    unit = np.full(1, 2.0 ** round(math.log2(spreads[0])))
    parabolas = _parabolas(contest, np.zeros(1), unit)
    excess = np.abs(contest.stakes.excess)
    lead = float(np.log(2 * len(means) / excess[excess > 0].min()))
    first, second = (parabolas[:, each] for each in index_pairs(len(means)))
    marks = np.concatenate([crossings(first, second, lead), crossings(first, second, -lead), parabolas[1]])
    reach = unit * 2 ** np.ceil(np.log2(np.abs(marks[np.isfinite(marks)]).max() + 1))
    cuts = Lines(contest, _parabolas(contest, np.zeros(1), reach)).cuts()
    return cuts.at[0, :-1] * reach, cuts.actions[0]


def _moments(classes: Sequence[Gaussian]) -> tuple[Floats, Floats]:
    return np.array([density.mean[0] for density in classes]), np.array([d.factor[0, 0] for d in classes])


def _parabolas(contest: Contest, centres: Floats, scales: Floats) -> Floats:
    """The classes on the lines x = centre + scale t."""
    means, spreads = _moments(contest.classes)
    top = contest.log_weights - np.log(spreads / spreads.min())
    middle, curvature = (means[:, None] - centres) / scales, (scales / spreads[:, None]) ** 2
    return np.array(np.broadcast_arrays((top - top.max())[:, None], middle, curvature))
