"""The threshold that evens two classes' risks when both risks are too small for a float.

With M(s) = ∫ p_1^s p_2^(1-s) dx, and along any upward path that crosses between s = 0 and 1,

    P(h ≥ t|ω_2) = (1 / 2πi) ∫ M(s) exp(-s t) ds / s
    P(h < t|ω_1) = (1 / 2πi) ∫ M(s) exp(-s t) ds exp(t) / (1 - s).

On one path through the saddle of M(s) exp(-s t), the tiny factor is the same in both, and cancels.
"""

import math

import numpy as np

from bayes_core.arrays import Floats
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.roots import root_between

# Tails are about exp(-distance). Up to here they are floats with all their digits.
FAR = 500.0
# Hyperbolas that lean to either side, as in ``chi_square``, in units of the saddle's width.
_U = np.arange(0, 70, 0.04)
_LEANS = np.array([[-1], [1]]) * math.tan(math.pi / 8)
_PATHS = 1j * np.sinh(_U) + _LEANS * (np.cosh(_U) - 1)
_SPEEDS = (1j * np.cosh(_U) + _LEANS * np.sinh(_U)) * np.where(_U, 1, 0.5)
_NEGLIGIBLE = -36.0
_LOGITS = (-200.0, 200.0)


def chernoff_information(ratio: LogRatio) -> float:
    """The greatest value of -ln M(s)."""
    s, r, blend = _saddle(ratio, 0.0)
    return float((s * r * ratio.shift**2 / blend + np.log(blend) - r * ratio.log_variance).sum()) / 2


def even_log_odds(ratio: LogRatio, gains: Floats, offsets: Floats) -> float:
    """The t at which Σ_k gain_k [P(h ≥ t + offset_k|ω_2) - exp(-offset_k) P(h < t + offset_k|ω_1)] is 0."""
    centre = float(offsets.mean())

    def imbalance(t: float) -> float:
        s, r, blend = _saddle(ratio, t + centre)
        shifts = offsets - centre
        sizes = np.log(gains) - s * shifts
        integrals = np.array([_integrals(ratio, s, r, blend, shift) for shift in shifts.tolist()])
        first, second = np.exp(sizes - sizes.max()) @ integrals
        return t + math.log(first / second)

    # The imbalance rises with a slope close to 1.
    guess = -centre - imbalance(-centre)
    return root_between(imbalance, guess - 5, guess + 5, 1e-13)


def _integrals(ratio: LogRatio, s: float, r: float, blend: Floats, shift: float) -> Floats:
    """Both integrals for a threshold ``shift`` above that of the saddle, without the factors they share."""
    spread, bend = ratio.shift**2 * ratio.variance / blend**3, -ratio.excess / blend
    steps = _PATHS * min(float((spread + bend**2 / 2).sum()) ** -0.5, s, r)
    q = 1 + steps[..., None] * bend
    # ln M about the saddle, with its constant and linear terms taken out by algebra.
    log = (steps[..., None] ** 2 * spread / q - np.log(q) + q - 1).sum(axis=2) / 2 - steps * shift
    # Once negligible, the path could leave vertically. Of the two, the one with less to cancel is taken.
    alive = np.logical_and.accumulate(log.real > _NEGLIGIBLE, axis=1)
    lean = ((1 + np.maximum(log.real, 0)) * alive).sum(axis=1).argmin()
    kept = lean, alive[lean]
    terms = np.exp(log[kept]) * _SPEEDS[kept]
    return np.array([(terms / (r - steps[kept])).sum().imag, (terms / (s + steps[kept])).sum().imag])


def _saddle(ratio: LogRatio, t: float) -> tuple[float, float, Floats]:
    """Where ln M has the slope t: s, 1 - s and the blended variances. Either of the two may be tiny."""

    def at(logit: float) -> tuple[float, float, Floats]:
        s, r = 1 / (1 + math.exp(-logit)), 1 / (1 + math.exp(logit))
        return s, r, s + r * ratio.variance

    def slope(logit: float) -> float:
        s, r, blend = at(logit)
        of_means = ratio.shift**2 * (s * s - r * r * ratio.variance) / blend**2
        return float((of_means + ratio.excess / blend - ratio.log_variance).sum()) / 2 - t

    low, high = _LOGITS
    return at(low if slope(low) >= 0 else high if slope(high) <= 0 else root_between(slope, low, high, 1e-14))
