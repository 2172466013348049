"""Classes that are identical, or so nearly that rounding would blur the border between them."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import ROUNDING, Floats
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian

# All are differences in standard deviations, or in products of two.
_IDENTICAL, _NOISY, _BLURRED = ROUNDING / 4, 1e-12, 2e-9
# Near copies whose costs leave less than this share of their size are decided by how they differ.
_CANCELLED = 10 * _BLURRED
# Costs can cancel the first few orders of a difference, so classes this close may still tie to rounding.
_NEAR = 0.1


def distinct(problem: Problem) -> tuple[list[Gaussian], Floats, Floats, Floats]:
    """Classes, priors and losses, without classes of prior 0 and with each set of identical ones as one.

    Last comes, for each two actions, how far parting near copies may have moved the margin between them.
    """
    live = problem.priors.nonzero()[0]
    classes = [problem.classes[j] for j in live.tolist()]
    priors, loss = problem.priors[live], problem.loss[:, live]
    if not any(_may_be_close(*pair, _BLURRED) for pair in combinations(classes, 2)):
        return classes, priors, loss, np.zeros((len(loss), len(loss)))
    leaders, group = np.unique((_gaps(classes) <= _IDENTICAL).argmax(axis=0), return_inverse=True)
    shares = priors[:, None] * (group[:, None] == np.arange(len(leaders)))
    priors = shares.sum(axis=0)
    shares /= priors
    rounding = ROUNDING / 8 * (np.abs(loss) @ shares) * ((shares > 0).sum(axis=0) > 1)
    loss = loss @ shares
    # Averages that differ by rounding alone are a tie, as 0.1 + 0.2 against 0.3.
    loss = np.take_along_axis(loss, (np.abs(loss[:, None] - loss) <= rounding).argmax(axis=0), axis=0)
    parted, moved = _parted([classes[j] for j in leaders], priors * loss)
    return parted, priors, loss, moved


def has_near_copies(classes: list[Gaussian]) -> bool:
    return any(
        _may_be_close(*pair, _NEAR) and _gaps(list(pair)).max() <= _NEAR for pair in combinations(classes, 2)
    )


def _may_be_close(first: Gaussian, second: Gaussian, gap: float) -> bool:
    return all(
        abs(first.mean.item(k) - second.mean.item(k)) <= gap * first.cov.item(k) ** 0.5 for k in (0, -1)
    )


def _gaps(classes: list[Gaussian]) -> Floats:
    means = np.array([density.mean for density in classes])
    covs = np.array([density.cov for density in classes])
    spreads = np.sqrt(covs.diagonal(axis1=1, axis2=2))
    of_means = (np.abs(means[:, None] - means) / spreads).max(axis=2)
    of_covs = (np.abs(covs[:, None] - covs) / spreads[:, :, None] / spreads[:, None]).max(axis=(2, 3))
    return np.asarray(np.maximum(of_means, of_covs))


def _parted(classes: list[Gaussian], costs: Floats) -> tuple[list[Gaussian], Floats]:
    """Magnifying a tiny difference keeps the border that it sets, and moves the others by next to nothing."""
    gaps = _gaps(classes)
    leaders = (gaps < _BLURRED).argmax(axis=0)
    parted, moved = classes.copy(), np.zeros((len(costs), len(costs)))
    for j in np.flatnonzero(leaders != np.arange(len(classes))).tolist():
        leader, density = classes[leaders[j]], classes[j]
        copies = leaders == leaders[j]
        opposed, cancelled = _rivalries(costs, copies)
        least = _NOISY if (opposed & cancelled).any() else _BLURRED
        factor = least / gaps[leaders[j], copies].max()
        if factor <= 1:
            continue
        moved = np.maximum(moved, least * opposed)
        parted[j] = Gaussian(
            leader.mean + factor * (density.mean - leader.mean),
            leader.cov + factor * (density.cov - leader.cov),
        )
    return parted, moved


def _rivalries(costs: Floats, copies: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each two actions: whether the copies' difference meets another term, and whether they cancel."""
    excess = costs[:, None] - costs
    size, rest = np.abs(excess[..., copies]).sum(axis=2), np.abs(excess[..., copies].sum(axis=2))
    opposed = excess[..., ~copies].any(axis=2) | (rest > _IDENTICAL * size)
    return opposed, rest < _CANCELLED * size
