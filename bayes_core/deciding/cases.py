"""Equations 8 to 12: the discriminants of the three covariance cases."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import ROUNDING, Floats, points
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.errors import InputError


@dataclass(frozen=True, eq=False)
class Quadratic:
    """The function xᵀW x + wᵀx + w0. Call it on points of shape (..., d)."""

    W: Floats
    w: Floats
    w0: float

    def __call__(self, x: ArrayLike) -> Floats:
        rows = points(x, self.w.size)
        return np.asarray(np.einsum("...i,...i->...", rows @ self.W + self.w, rows) + self.w0)


def covariance_case(problem: Problem) -> Literal[1, 2, 3]:
    """1 if every Σ_j is the same σ²I, 2 if every Σ_j is the same Σ, and otherwise 3."""
    return case_of(*problem.classes)


def case_of(first: Gaussian, *others: Gaussian) -> Literal[1, 2, 3]:
    spread = np.sqrt(first.cov.diagonal())
    noise = ROUNDING * spread * spread[:, None]
    if any((np.abs(other.cov - first.cov) > noise).any() for other in others):
        return 3
    return 1 if (np.abs(first.cov - first.cov[0, 0] * np.eye(first.dimension)) <= noise).all() else 2


def coefficients(problem: Problem) -> list[Quadratic]:
    """Each class's g_j in the form of the problem's case: equation 9, 11 or 12.

    In cases 1 and 2 the terms that all classes share are left out, so W is zero.
    """
    shared = covariance_case(problem) < 3
    discriminants = []
    for density, log_prior in zip(problem.classes, problem.rule.log_priors, strict=True):
        precision = density.precision
        w = precision @ density.mean
        w0 = float(log_prior - 0.5 * (density.mean @ w))
        if shared:
            discriminants.append(Quadratic(np.zeros_like(precision), w, w0))
        else:
            discriminants.append(Quadratic(0.0 - 0.5 * precision, w, w0 - 0.5 * density.log_det))
    return discriminants


def distance_discriminant(problem: Problem, x: ArrayLike) -> Floats:
    """Equations 8 and 10: g_j = -½ r_j² + ln P(ω_j), where r_j is the Mahalanobis distance to μ_j."""
    if covariance_case(problem) == 3:
        raise InputError(
            "needs_shared_covariance",
            "the distance form holds only when all classes share one covariance; "
            "use problem.discriminant instead",
        )
    distances = np.stack([density.mahalanobis(x) for density in problem.classes], axis=-1)
    return np.asarray(problem.rule.log_priors - 0.5 * distances**2)
