"""A normal density convolved with any other, by adaptive quadrature in log space."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from bayes_core.arrays import ROUNDING, Floats, Indices
from bayes_core.errors import InputError

_TOLERANCE = 1e-9
_COARSEST = 0.01
_SPLIT = np.linspace(0, 1, 9)
_ROUNDS = 60
_MOST_ROUGH_PANELS = 500
_NORMAL_CUTS = np.array([-8.0, -3.0, 0.0, 3.0, 8.0])
_NORMAL_REACH = 40
_NOISE_CUTS = np.concatenate([-(4.0 ** np.arange(24)), [0], 4.0 ** np.arange(24)])


def _clenshaw_curtis(nodes: Floats) -> Floats:
    moments = [0 if degree % 2 else 1 / (1 - degree**2) for degree in range(nodes.size)]
    return np.linalg.solve(chebvander(2 * nodes - 1, nodes.size - 1).T, moments).astype(np.float64)


# A rule with nodes at its ends, so that a peak beside a panel's edge shows in both neighbours.
_NODES = np.sin(np.linspace(0, math.pi / 2, 33)) ** 2
_WEIGHTS = _clenshaw_curtis(_NODES)
_ERROR_WEIGHTS = _WEIGHTS.copy()
_ERROR_WEIGHTS[::2] -= _clenshaw_curtis(_NODES[::2])


@dataclass(frozen=True)
class NoiseDensity:
    """A density f on the line: ln f, its mass between two points, its support, median and quartile gap."""

    log_density: Callable[[Floats], Floats]
    mass: Callable[[Floats, Floats], Floats]
    low: float
    high: float
    median: float
    scale: float


def log_convolution(noise: NoiseDensity, residual: Floats, spread: Floats) -> Floats:
    """ln ∫ N(r - n; 0, σ²) f(n) dn for each ``residual`` r and ``spread`` σ."""
    owner, panels = _first_panels(noise, residual, spread)
    estimates = _estimates(noise, panels, residual[owner], spread[owner])
    for _ in range(_ROUNDS):
        height, value, error = estimates
        top = np.full(residual.size, -np.finfo(np.float64).max)
        np.maximum.at(top, owner, height)
        weight = np.exp(height - top[owner])
        total = np.bincount(owner, weight * value, residual.size)
        # A huge log has no more digits to give than its rounding leaves.
        allowed = total * np.minimum(_TOLERANCE + ROUNDING * np.abs(top), _COARSEST)
        rough = weight * error > allowed[owner]
        if not rough.any():
            with np.errstate(divide="ignore"):
                return np.asarray(top + np.log(total / (spread * math.sqrt(2 * math.pi))))
        if np.bincount(owner[rough]).max() > _MOST_ROUGH_PANELS:
            break
        anchor, start, end = panels[:, rough]
        cuts = start[:, None] * (1 - _SPLIT) + end[:, None] * _SPLIT
        parents = owner[rough].repeat(_SPLIT.size - 1)
        parts = np.array([anchor.repeat(_SPLIT.size - 1), cuts[:, :-1].ravel(), cuts[:, 1:].ravel()])
        finer = _estimates(noise, parts, residual[parents], spread[parents])
        owner = np.concatenate([owner[~rough], parents])
        panels = np.hstack([panels[:, ~rough], parts])
        estimates = np.hstack([estimates[:, ~rough], finer])
    raise InputError("bad_noise", "noise has a density too ragged to integrate; give a smoother one")


def _first_panels(noise: NoiseDensity, residual: Floats, spread: Floats) -> tuple[Indices, Floats]:
    """Which integral each panel belongs to, and rows (anchor, start, end): n runs from anchor + start.

    Panels nearer to r than to 0 are anchored at r, so that both peaks are resolved however far apart.
    """
    r, sigma = residual[:, None, None], spread[:, None, None]
    at_residual = np.array([[False], [True]])
    anchor = r * at_residual
    centre, median, middle = r - anchor, noise.median - anchor, r / 2 - anchor
    low = np.maximum(np.minimum(centre, median) - _NORMAL_REACH * sigma, noise.low - anchor)
    high = np.minimum(np.maximum(centre, median) + _NORMAL_REACH * sigma, noise.high - anchor)
    upper_half = at_residual == (r >= 0)
    low = np.where(upper_half, np.maximum(low, middle), low)
    high = np.where(upper_half, high, np.minimum(high, middle))
    cuts = np.concatenate([low, high, centre + sigma * _NORMAL_CUTS, median + noise.scale * _NOISE_CUTS], 2)
    cuts = np.sort(np.clip(cuts, low, high))
    owner, half, cut = np.nonzero(cuts[..., 1:] > cuts[..., :-1])
    return owner, np.array([anchor[owner, half, 0], cuts[owner, half, cut], cuts[owner, half, cut + 1]])


def _estimates(noise: NoiseDensity, panels: Floats, residual: Floats, spread: Floats) -> Floats:
    """Rows (height, value, error): each panel's integral is exp(height) (value ± error)."""
    anchor, start, end = panels
    width = end - start
    along = start[:, None] + width[:, None] * _NODES
    z = ((residual - anchor)[:, None] - along) / spread[:, None]
    # Rounding must not put an end node outside the support.
    inset = (
        ROUNDING / 8 * max((abs(edge) for edge in (noise.low, noise.high) if math.isfinite(edge)), default=0)
    )
    logs = noise.log_density(np.clip(anchor[:, None] + along, noise.low + inset, noise.high - inset))
    logs = np.where(logs < np.inf, logs, -np.inf) - z * z / 2
    height = logs.max(axis=1)
    values = np.exp(logs - np.where(height > -np.inf, height, 0)[:, None])
    value, error = (values * _WEIGHTS).sum(axis=1), np.abs((values * _ERROR_WEIGHTS).sum(axis=1))
    # Where rounding alone makes the logs differ, finer panels would show nothing new.
    blur = -ROUNDING * height
    error[(blur > _COARSEST) & (logs.min(axis=1) >= height - blur / _COARSEST)] = 0
    # Across a step or a pole of f no rule converges, but once the normal factor is level f's mass is enough.
    level = (error > _TOLERANCE * value) & (width * (np.abs(z[:, 0]) + 1) < _TOLERANCE * spread)
    with np.errstate(divide="ignore"):
        height += np.log(width)
        if level.any():
            mass = noise.mass((anchor + start)[level], (anchor + end)[level])
            height[level], value[level], error[level] = np.log(mass) - z[level, 0] ** 2 / 2, 1, 0
    return np.array([height, value, error])
