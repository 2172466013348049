"""Decisions on the real line, for problems of one feature."""

from collections.abc import Sequence

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.gaussian import Gaussian
from bayes_core.sweep.contest import Contest
from bayes_core.sweep.lines import Cuts, cut, level_crossings, sample
from bayes_core.sweep.mass import stretch_masses

# Standard deviations beyond which a class has no mass that a sum with 1 could show.
_REACH = 9.0


def axis_masses(contest: Contest, truth: Sequence[Gaussian]) -> Floats:
    """P(action | class). Each class gets a line in its own units, so that no scale or offset costs digits."""
    centres, spreads = _moments(truth)
    cuts = _solve(contest, _parabolas(contest, centres, _REACH * spreads))
    return stretch_masses(cuts, _REACH * cuts.at, len(contest.actions)).T


def axis_cuts(contest: Contest) -> tuple[Floats, Indices]:
    """The points where the decision changes, and the decisions before, between and after them."""
    means, spreads = _moments(contest.classes)
    unit = 2 ** np.round(np.log2(spreads[:1]))
    parabolas = _parabolas(contest, np.zeros(1), unit)
    excess = np.abs(contest.excess)
    lead = float(np.log(2 * len(means) / excess[excess > 0].min()))
    marks = np.concatenate(
        [level_crossings(parabolas, lead), level_crossings(parabolas, -lead), parabolas[1]]
    )
    reach = unit * 2 ** np.ceil(np.log2(np.abs(marks[np.isfinite(marks)]).max() + 1))
    cuts = _solve(contest, _parabolas(contest, np.zeros(1), reach))
    return cuts.at[0, :-1] * reach, cuts.actions[0]


def _moments(classes: Sequence[Gaussian]) -> tuple[Floats, Floats]:
    return np.array([density.mean[0] for density in classes]), np.array([d.factor[0, 0] for d in classes])


def _parabolas(contest: Contest, centres: Floats, scales: Floats) -> Floats:
    """The classes on the lines x = centre + scale t."""
    means, spreads = _moments(contest.classes)
    top = contest.log_weights - np.log(spreads / spreads.min())
    middle, curvature = (means[:, None] - centres) / scales, (scales / spreads[:, None]) ** 2
    return np.array(np.broadcast_arrays((top - top.max())[:, None], middle, curvature))


def _solve(contest: Contest, parabolas: Floats) -> Cuts:
    return cut(contest, parabolas, sample(contest, parabolas))
