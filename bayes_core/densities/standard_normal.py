"""Φ and its inverse, with their relative accuracy kept far into the lower tail."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats

# Up to this many values, one call of erfc for each is quicker than NumPy's overhead.
_FEW = 150
# The table's nodes are multiples of 1 / _PER_UNIT. Φ is under 1e-307 at the first, and 1 at the last.
_PER_UNIT = 256
_FIRST, _LAST = -37.5 * _PER_UNIT, 8.5 * _PER_UNIT


def normal_cdf(z: ArrayLike) -> Floats:
    """Φ(z). For an upper tail, ask for Φ(-z)."""
    z = np.asarray(z, dtype=np.float64)
    return _one_by_one(z) if z.size <= _FEW else _from_table(z)


def normal_quantile(p: float) -> float:
    """Φ⁻¹(p), which is infinite at 0 and 1."""
    if p <= 0 or p >= 1:
        return math.copysign(math.inf, p - 0.5)
    return NormalDist().inv_cdf(p)


def _one_by_one(z: Floats) -> Floats:
    doubled = map(math.erfc, (z.ravel() * -math.sqrt(0.5)).tolist())
    return (np.fromiter(doubled, np.float64, z.size) * 0.5).reshape(z.shape)


def _from_table(z: Floats) -> Floats:
    """Φ at the nearest node, times the exponential of the change in ln Φ from there."""
    values, highest, *lower = _table()
    offset = z.clip(_FIRST / _PER_UNIT, _LAST / _PER_UNIT)
    offset *= _PER_UNIT
    # fmax gives a NaN some node, and its offset stays NaN.
    node = np.rint(np.fmax(offset, _FIRST))
    offset -= node
    node -= _FIRST
    index = node.astype(np.intp)
    change: Floats = highest.take(index)
    for coefficient in lower:
        change *= offset
        change += coefficient.take(index)
    change *= offset
    np.exp(change, out=change)
    change *= values.take(index)
    return change


@cache
def _table() -> tuple[Floats, ...]:
    """Φ at each node, then the Taylor coefficients of ln Φ from degree 4 to 1. Degree 5 is below rounding."""
    z = np.arange(_FIRST, _LAST + 1) / _PER_UNIT
    values = _one_by_one(z)
    # Each derivative of ln Φ follows from the first, m = φ / Φ, since m′ = -m (z + m).
    first = np.exp(-z * z / 2) / (math.sqrt(2 * math.pi) * values)
    second = -first * (z + first)
    third = -second * (z + 2 * first) - first
    fourth = -third * (z + 2 * first) - 2 * second * (1 + second)
    values[0] = 0
    derivatives = {4: fourth, 3: third, 2: second, 1: first}
    return values, *(each / (math.factorial(n) * _PER_UNIT**n) for n, each in derivatives.items())
