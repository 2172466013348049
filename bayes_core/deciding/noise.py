"""Equation 14 for noise of any density on one feature."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, is_index, points
from bayes_core.deciding.problem import Problem
from bayes_core.densities.convolution import NoiseDensity, log_convolution
from bayes_core.errors import InputError

_BLOCK = 64
_LOG_UNDERFLOW = -708.0
_LOG_NEGLIGIBLE = -21.0


def noisy_posterior(problem: Problem, x: ArrayLike, feature: int, noise: Any) -> Floats:
    """P(ω_j|x) when ``x[..., feature]`` is the true value plus ``noise``.

    ``noise`` has ``logpdf``, ``cdf``, ``sf`` and ``ppf``, as a frozen scipy.stats distribution does.
    Given the good features, the true value is normal under each class, so one 1-D integral remains:
    p(x|ω_j) = p(x_g|ω_j) ∫ p(x_t|x_g, ω_j) p_noise(x_b - x_t) dx_t.
    """
    size = problem.dimension
    readings = points(x, size)
    if not is_index(feature, size):
        raise InputError(
            "bad_features", f"feature is {feature!r}; give an index from 0 to {size - 1}", last=size - 1
        )
    density = _noise_density(noise)
    noisy = np.arange(size) == feature
    if _family(noise) == "norm":
        return problem.with_noise(np.diag(noisy * noise.var())).posterior(readings - noisy * density.median)

    rows = readings.reshape(-1, size)
    precisions = [each.precision[feature] for each in problem.classes]
    residual = np.column_stack(
        [
            (rows - each.mean) @ (row / row[feature])
            for each, row in zip(problem.classes, precisions, strict=True)
        ]
    )
    spread = np.broadcast_to([row[feature] ** -0.5 for row in precisions], residual.shape)
    bad = np.empty(residual.shape)
    for start in range(0, residual.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        bad.flat[block] = log_convolution(density, residual.flat[block], spread.flat[block])
    good = np.zeros(bad.shape)
    if size > 1:
        good = problem.marginal(np.flatnonzero(~noisy).tolist()).evidence(rows[:, ~noisy])
    _check_reach(density, residual, bad, good + problem.rule.log_priors)
    posterior = problem.rule.posterior(good + (bad - bad.max(axis=1, keepdims=True)))
    return posterior.reshape(*readings.shape[:-1], len(problem.classes))


def _family(noise: Any) -> str | None:
    return getattr(getattr(noise, "dist", None), "name", None)


def _noise_density(noise: Any) -> NoiseDensity:
    refusal = InputError(
        "bad_noise",
        "noise is not one continuous distribution with valid parameters; "
        "give a frozen one such as scipy.stats.laplace(0, 0.5)",
    )
    try:
        logpdf = noise.logpdf
        with np.errstate(invalid="ignore"):
            ((low,), (lower,), (median,), (upper,), (high,)) = noise.ppf(
                np.linspace(0, 1, 5)[:, None]
            ).tolist()
    except (AttributeError, TypeError, ValueError) as cause:
        raise refusal from cause
    if not 0 < upper - lower < math.inf:
        raise refusal

    def log_density(n: Floats) -> Floats:
        if _family(noise) == "laplace":
            # SciPy takes the log of this density, which underflows 745 scales out.
            scale = (upper - lower) / math.log(4)
            return np.asarray(-np.abs(n - median) / scale - math.log(2 * scale))
        with np.errstate(all="ignore"):
            return np.asarray(logpdf(n))

    def mass(start: Floats, end: Floats) -> Floats:
        below, above = noise.cdf([start, end]), noise.sf([start, end])
        return np.asarray(np.abs(np.where(start < median, below[1] - below[0], above[0] - above[1])))

    return NoiseDensity(log_density, mass, low, high, median, upper - lower)


def _check_reach(density: NoiseDensity, residual: Floats, bad: Floats, good: Floats) -> None:
    """Refuse a reading whose posterior could depend on where the noise's own density underflows."""
    unseen = good + _LOG_UNDERFLOW - math.log(density.scale)
    matters = unseen > (good + bad).max(axis=1, keepdims=True) + _LOG_NEGLIGIBLE
    doubtful = residual[matters & (density.low < residual) & (residual < density.high)]
    if doubtful.size and not np.isfinite(density.log_density(doubtful)).all():
        raise InputError(
            "beyond_noise",
            "x is so far from the classes that noise's density underflows; move x nearer or widen the noise",
        )
