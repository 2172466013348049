"""Tail probabilities of a quadratic function Q of standard normal variables: the generalised chi-square.

With K(s) = ln E exp(s Q), P(Q > t) = (1 / 2πi) ∫ exp(K(s) - s t) ds / s along any upward path that
crosses the real axis between 0 and K's first singularity. Crossing at the integrand's saddle point
leaves nothing to cancel, so a tail of 1e-100 has as many digits as one of 0.1. The path is a hyperbola
that leans to the side where the integrand dies away, and on it the trapezoidal rule converges
geometrically.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices

Complexes = NDArray[np.complex128]

# Candidate crossings in units of 1 / (Q's standard deviation), then factors to refine the best one by.
# Within 7 % of the saddle is near enough.
_LADDERS = (np.exp(2.0 * np.arange(36)), np.exp(0.14 * np.arange(-14, 15)))
# A normal term exp(s²) decays within 45° of the vertical; half of that leaves equal room on either side.
_LEAN = math.tan(math.pi / 8)
_STRIP = 2.2
_PROBES = 0.75 * np.arange(1, 97)
_PROBE_PATHS = 1j * np.sinh(_PROBES) + np.array([[-_LEAN], [_LEAN]]) * (np.cosh(_PROBES) - 1)
_PROBE_LOG_SPEED = np.log(np.cosh(_PROBES))
_NEAR_PROBES = 12
_HALVINGS = 5
_LOG_TINY = -745.0


class Squares(NamedTuple):
    """Q = Σ_k [a_k (z_k - p_k)² + b_k z_k], where each k has p_k = 0 or b_k = 0.

    The fields are a, a p² and b² / 2, each of shape (terms, variables): one variable Q per column.
    """

    curvature: Floats
    offset: Floats
    spread: Floats

    def columns(self, chosen: Indices) -> "Squares":
        return Squares(*(field.take(chosen, axis=1) for field in self))

    def mean(self) -> Floats:
        return np.asarray((self.curvature + self.offset).sum(axis=0))

    def deviation(self) -> Floats:
        a, offset, spread = self
        return np.asarray(np.sqrt(2 * (a * (a + 2 * offset) + spread).sum(axis=0)))

    def at(self, z: Floats) -> Floats:
        """Q for each column of ``z`` (terms, samples), up to the signs of z: (variables, samples)."""
        a, offset, spread = self
        slope = np.sqrt(4 * a * offset + 2 * spread)
        return np.asarray(a.T @ (z * z) + slope.T @ z + offset.sum(axis=0)[:, None])


def tails(squares: Squares, thresholds: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """P(Q < t) and P(Q ≥ t), each to a relative ``tolerance``, for one finite threshold per column."""
    a, offset, spread = squares
    # Only the tail on the far side from the mean can be small, so it is the one to integrate.
    upper = thresholds >= squares.mean()
    sign = np.where(upper, 1.0, -1.0)
    tail = _upper_tail(Squares(a * sign, offset * sign, spread), thresholds * sign, tolerance)
    rest = 1 - tail
    return np.where(upper, rest, tail), np.where(upper, tail, rest)


def _upper_tail(squares: Squares, t: Floats, tolerance: float) -> Floats:
    a, offset, spread = squares
    pole = 2 * a.max(axis=0, initial=0)
    saddle, height = _saddle(squares, t, pole)
    possible = (height > _LOG_TINY - np.log(saddle)) & ((t < 0) | (pole > 0) | spread.any(axis=0))
    if not possible.all():
        tail = np.zeros(t.size)
        if (chosen := np.flatnonzero(possible)).size:
            tail[chosen] = _upper_tail(squares.columns(chosen), t[chosen], tolerance)
        return tail
    q = 1 - 2 * a * saddle
    bend = 2 * ((a * a + (2 * a * offset + spread) / q) / (q * q)).sum(axis=0) + saddle**-2
    width = 1.4 / np.sqrt(bend)
    path = _Path(squares, t, saddle, width, height)
    lean, length = path.course(tolerance, _NEAR_PROBES)
    integral = path.integral(lean, length, _STRIP / -math.log(tolerance), math.sqrt(tolerance), _HALVINGS)
    return np.asarray(np.exp(height + np.log(width)) * integral / math.pi)


def _saddle(squares: Squares, t: Floats, pole: Floats) -> tuple[Floats, Floats]:
    """The real s at which the integrand is least, and the integrand's log there."""
    deviation = squares.deviation()
    deviation, pole = squares.deviation()[:, None], pole[:, None]
    stacked, every = Squares(*(field[..., None] for field in squares)), np.arange(t.size)
    # Rungs crowd towards the singularity at 1 / pole. Beyond the top one, the tail underflows.
    top = 1e4 / np.maximum(pole / deviation, 1e-30)
    best_rung = np.ones(t.size)
    for ladder in _LADDERS:
        rungs = np.minimum(best_rung[:, None] * ladder, top)
        s = 1 / (deviation / rungs + pole)
        heights = _log_modulus(stacked, t[:, None], s)
        best = every, heights.argmin(axis=1)
        best_rung = rungs[best]
    return s[best], heights[best]


def _log_modulus(squares: Squares, t: Floats, s: Floats | Complexes) -> Floats:
    """ln |exp(K(s) - s t) / s|, where K(s) = Σ_k [s (a p² + s b² / 2) / q - ½ ln q] and q = 1 - 2 a s."""
    q = 1 - 2 * squares.curvature * s
    exponent = s * (((squares.offset + squares.spread * s) / q).sum(axis=0) - t)
    return np.asarray(exponent.real - 0.5 * np.log(np.abs(q)).sum(axis=0) - np.log(np.abs(s)))


class _Path(NamedTuple):
    """For each column, the hyperbola s(u) = saddle + width (i sinh u + lean (cosh u - 1))."""

    squares: Squares
    t: Floats
    saddle: Floats
    width: Floats
    height: Floats

    def columns(self, chosen: Indices) -> "_Path":
        return _Path(self.squares.columns(chosen), *(field[chosen] for field in self[1:]))

    def course(self, tolerance: float, probes: int) -> tuple[Floats, Floats]:
        """The lean under which the integrand has less mass, and the u at which it becomes negligible."""
        s = self.saddle[:, None, None] + self.width[:, None, None] * _PROBE_PATHS[:, :probes]
        squares = Squares(*(field[..., None, None] for field in self.squares))
        size = _log_modulus(squares, self.t[:, None, None], s)
        size += _PROBE_LOG_SPEED[:probes] - self.height[:, None, None]
        # The integrand may grow again further out; the path could leave vertically before it does.
        alive = np.logical_and.accumulate(size > math.log(tolerance), axis=2)
        count = alive.sum(axis=2)
        cost = (np.maximum(size, 0) * alive).sum(axis=2) + count
        right = cost[:, 1] < cost[:, 0]
        reach = np.where(right, count[:, 1], count[:, 0])
        lean, length = np.where(right, _LEAN, -_LEAN), _PROBES[0] * (reach + 1)
        if probes < _PROBES.size and (far := np.flatnonzero(reach == probes)).size:
            lean[far], length[far] = self.columns(far).course(tolerance, min(3 * probes, _PROBES.size))
        return lean, length

    def integral(self, lean: Floats, length: Floats, step: float, agreement: float, halvings: int) -> Floats:
        """Im ∫ from u = 0, over the integrand's value at the saddle and over the width."""
        counts = 2 * (length / (2 * step)).astype(np.intp) + 2
        starts = counts.cumsum() - counts
        column = np.arange(counts.size).repeat(counts)
        u = step * (np.arange(column.size) - starts[column])
        (a, offset, spread), t, saddle, width, height = self.columns(column)
        sinh, cosh, slant = np.sinh(u), np.cosh(u), lean[column]
        s = saddle + width * (slant * (cosh - 1) + 1j * sinh)
        q = 1 - 2 * a * s
        exponent = s * (((offset + spread * s) / q).sum(axis=0) - t)
        exponent.real -= 0.5 * np.log(np.abs(q)).sum(axis=0) + height
        exponent.imag -= 0.5 * np.arctan2(q.imag, q.real).sum(axis=0)
        values = (np.exp(exponent) * (slant * sinh + 1j * cosh) / s).imag
        even, odd = np.add.reduceat(values.reshape(-1, 2), starts // 2).T
        even -= values[starts] / 2
        total: Floats = step * (even + odd)
        # Halving the step squares the error, so the two half-rules need agree only to its square root.
        rough = np.flatnonzero(step * np.abs(even - odd) > agreement * total)
        if rough.size and halvings:
            finer = self.columns(rough).integral(
                lean[rough], length[rough], step / 2, agreement, halvings - 1
            )
            total[rough] = finer
        return total
