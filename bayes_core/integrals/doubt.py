"""Estimates of the error that rounding leaves in a confusion matrix, however well it is integrated."""

from collections.abc import Iterable, Sequence

import numpy as np

from bayes_core.densities.gaussian import Gaussian
from bayes_core.geometry.sweep.contest import EPSILON, Contest
from bayes_core.geometry.sweep.near_duplicates import has_near_copies

_POINTS = 1500


def thinness_doubt(classes: Iterable[Gaussian]) -> float:
    """Factoring a covariance loses digits as one feature comes to be told by the others."""
    inflation = (each.cov.diagonal() * (each.whitener * each.whitener).sum(axis=0) for each in classes)
    return EPSILON * float(max(max(each.tolist()) for each in inflation))


def near_copy_doubt(contest: Contest, truth: Sequence[Gaussian]) -> float:
    """The most that a class puts where the best action's lead is within its own error.

    Among near copies that can be a wide region. A point whose lead is n times its error counts 1/n, so that
    a few points also measure a strip far too thin to hold any of them.
    """
    if not has_near_copies(contest.classes):
        return 0.0
    size = truth[0].dimension
    # Spread wider than a class and weighted back, to reach its tails.
    z = np.random.default_rng(0).normal(size=(_POINTS, size))
    squares, widening = (z * z).sum(axis=1), 1 + 1.5 / size
    weights = np.exp((1 - widening**2) * (squares - squares.min()) / 2)
    every, doubt = np.arange(len(contest.actions))[:, None], 0.0
    peaks = contest.log_weights + [each.log_peak for each in contest.classes]
    for density in truth:
        x = density.colour(widening * z)
        depths = np.array([each.mahalanobis(x) ** 2 / 2 for each in contest.classes])
        g = (peaks - peaks.max())[:, None] - depths
        best = contest.best(g)[0]
        leads, levels = contest.margins(g, best[None], every)
        errors = (EPSILON + contest.moved[every, best]) * (1 + np.abs(levels))
        shares = np.where(every == best, 0, np.fmin(errors / np.abs(leads), 1)).max(axis=0)
        doubt = max(doubt, float(shares @ weights / weights.sum()))
    return min(2 * doubt, 1.0)
