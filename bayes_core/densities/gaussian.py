"""One class-conditional density."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, finite_array, frozen, is_index, points, wrong_shape
from bayes_core.errors import InputError

# Both are relative to the correlation matrix, so the features' units do not matter.
_ASYMMETRY = 1e-9
_ZERO_EIGENVALUE = 1e-14


class Gaussian:
    """The normal density N(μ, Σ) in d dimensions. In one dimension, μ and σ² may be bare numbers.

    Σ is factored once as L Lᵀ: ``factor`` is L, and ``whitener`` is L⁻¹.
    """

    __slots__ = ("cov", "factor", "log_det", "mean", "whitener")

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        mu = np.atleast_1d(finite_array(mean, "mean"))
        if mu.ndim != 1 or mu.size == 0:
            raise wrong_shape("mean", mu, "(features,)")
        self.mean = frozen(mu)
        self.cov = frozen(_covariance(cov, mu.size, "cov", singular_allowed=False))
        self.factor = frozen(np.linalg.cholesky(self.cov).astype(np.float64))
        # An upper triangle is inverted without pivoting, so the result is exactly triangular in any units.
        self.whitener = frozen(np.linalg.inv(self.factor.T).T.astype(np.float64))
        self.log_det = 2 * float(np.log(self.factor.diagonal()).sum())

    def __repr__(self) -> str:
        return f"Gaussian({self.mean.tolist()}, {self.cov.tolist()})"

    @property
    def dimension(self) -> int:
        return self.mean.size

    @property
    def precision(self) -> Floats:
        """Σ⁻¹."""
        return self.whitener.T @ self.whitener

    @property
    def log_peak(self) -> float:
        """ln p(μ) = -(d/2) ln 2π - ½ ln|Σ|."""
        return -0.5 * (self.dimension * math.log(2 * math.pi) + self.log_det)

    def whiten(self, x: ArrayLike) -> Floats:
        """z = L⁻¹(x - μ), which is standard normal when x is drawn from this density."""
        return (points(x, self.dimension) - self.mean) @ self.whitener.T

    def colour(self, z: ArrayLike) -> Floats:
        """x = μ + L z, the inverse of ``whiten``."""
        return points(z, self.dimension) @ self.factor.T + self.mean

    def mahalanobis(self, x: ArrayLike) -> Floats:
        """r = √((x - μ)ᵀ Σ⁻¹ (x - μ))."""
        return np.asarray(np.linalg.norm(self.whiten(x), axis=-1))

    def log_density(self, x: ArrayLike) -> Floats:
        """ln p(x) = ln p(μ) - ½ r²."""
        z = self.whiten(x)
        return np.asarray(self.log_peak - 0.5 * np.einsum("...i,...i->...", z, z))

    def marginal(self, features: Sequence[int]) -> "Gaussian":
        """The density of the ``features`` kept, in that order: the other rows and columns drop out."""
        kept = list(features) if np.iterable(features) else []
        valid = all(is_index(feature, self.dimension) for feature in kept)
        if not (valid and 0 < len(kept) == len(set(kept))):
            raise InputError(
                "bad_features",
                f"features is {features!r}; list one or more different indices "
                f"from 0 to {self.dimension - 1}",
                last=self.dimension - 1,
            )
        return Gaussian(self.mean[kept], self.cov[np.ix_(kept, kept)])

    def with_noise(self, cov: ArrayLike) -> "Gaussian":
        """The density of x + n for independent n ~ N(0, cov): Σ + cov. ``cov`` may be singular."""
        return Gaussian(self.mean, self.cov + _covariance(cov, self.dimension, "cov", singular_allowed=True))


def _covariance(value: ArrayLike, dimension: int, argument: str, *, singular_allowed: bool) -> Floats:
    given = finite_array(value, argument)
    cov = np.atleast_2d(given)
    if cov.shape != (dimension, dimension):
        raise wrong_shape(argument, given, f"({dimension}, {dimension})")
    spread = np.sqrt(np.abs(cov.diagonal()))
    # Beside a variance of 0 any covariance is too strong, as is any whose correlation would overflow.
    limit = spread * spread[:, None]
    correlation = np.divide(cov, limit, out=2 * np.sign(cov), where=np.abs(cov) / 2 < limit)
    if np.abs(correlation - correlation.T).max() > _ASYMMETRY:
        raise InputError(
            "asymmetric",
            f"{argument} is not symmetric; make entry (i, j) equal entry (j, i)",
            argument=argument,
        )
    least = np.linalg.eigvalsh(correlation)[0]
    if least < -_ZERO_EIGENVALUE * dimension:
        raise InputError(
            "indefinite",
            f"{argument} is not positive definite: it gives some direction a negative variance; "
            "make the variances positive and the correlations weaker",
            argument=argument,
        )
    if least <= _ZERO_EIGENVALUE * dimension and not singular_allowed:
        raise InputError(
            "singular",
            f"{argument} is singular: it gives some direction no variance; "
            "make the variances positive and the correlations weaker, or drop a redundant feature",
            argument=argument,
        )
    return cov / 2 + cov.T / 2
