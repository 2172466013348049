"""How much better one action is than another along a line, and where that changes.

The margin of b over a is h = ln Σ (what a costs more) - ln Σ (what b costs more). It has the sign of
R(a|x) - R(b|x), never underflows, and is a parabola wherever one class leads each sum.

Along a line each class is a parabola g(t) = top - ½ curvature (t - middle)². An array of ``parabolas``
holds (top, middle, curvature) on its first axis, then the classes, then the lines.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.geometry.sweep.contest import EPSILON, Stakes, log_sum

# Convergence is cubic, so after a step this small, in margin and in standard deviations, 1e-11 is left.
_SMALL_STEP = 3e-4
_ROUNDING = 1e-12
_BOLD_STEPS = 8
_MOST_STEPS = 80


def heights(parabolas: Floats, t: Floats) -> Floats:
    g: Floats = t - parabolas[1]
    g *= g
    g *= parabolas[2]
    g *= -0.5
    g += parabolas[0]
    return g


class Margins:
    """Many margins at once. ``terms`` holds parabolas of shape (3, terms, 2 sums, margins).

    ``sharpness`` is one over the least standard deviation of any class along a line.
    """

    def __init__(self, terms: Floats, sharpness: float) -> None:
        self.terms, self.sharpness = terms, sharpness

    @classmethod
    def on_lines(cls, stakes: Stakes, parabolas: Floats, line: Indices, a: Indices, b: Indices) -> "Margins":
        count = len(stakes.actions)
        sums = np.array([a * count + b, b * count + a])
        classes = stakes.terms.reshape(-1, count * count).take(sums, axis=1)
        terms = parabolas.reshape(3, -1).take(classes * parabolas.shape[2] + line, axis=1)
        terms[0] += stakes.log_excess.reshape(-1, count * count).take(sums, axis=1)
        return cls(terms, math.sqrt(parabolas[2].max(initial=0)))

    def take(self, chosen: Indices) -> "Margins":
        return Margins(self.terms.take(chosen, axis=3), self.sharpness)

    def at(self, t: Floats) -> tuple[Floats, Floats, Floats]:
        """h, h′ and h″."""
        curvature = self.terms[2]
        g = self.terms[1] - t
        slopes = curvature * g
        g *= slopes
        g *= -0.5
        g += self.terms[0]
        if len(g) == 1:
            return g[0, 0] - g[0, 1], slopes[0, 0] - slopes[0, 1], curvature[0, 1] - curvature[0, 0]
        level, shares = log_sum(g)
        slope = (shares * slopes).sum(axis=0)
        slopes -= slope
        slopes *= slopes
        slopes -= curvature
        slopes *= shares
        bend = slopes.sum(axis=0)
        return level[0] - level[1], slope[0] - slope[1], bend[0] - bend[1]

    def nearby_root(self, t: Floats, steps: int = _BOLD_STEPS) -> tuple[Floats, NDArray[np.bool_]]:
        """A few steps from ``t`` towards where h rises through 0, and whether they arrived there."""
        h, slope, bend = self.at(t)
        step, crosses = _step(h, slope, bend)
        t = np.fmin(np.fmax(t + step, -1), 1)
        if self.terms.shape[1] == 1:
            return t, crosses & (np.abs(t) < 1)
        size = np.abs(step)
        arrived = (size * self.sharpness + np.abs(h) < _SMALL_STEP) | (size < _ROUNDING)
        rest = (~arrived).nonzero()[0]
        arrived &= crosses
        if rest.size and steps > 1:
            t[rest], arrived[rest] = self.take(rest).nearby_root(t[rest], steps - 1)
        return t, arrived

    def rising_root(self, t: Floats, low: Floats, high: Floats, ends: Floats) -> Floats:
        """Where h rises through 0 between ``low`` and ``high``, or else where it comes closest.

        ``ends`` is the sign that h has at both, turning once between them, or 0 if it changes sign.
        """
        roots, open_, margins = t, np.arange(len(t)), self
        for count in range(_MOST_STEPS):
            h, slope, bend = margins.at(t)
            before = (h < 0) ^ ((slope < 0) & (ends * h > 0))
            low, high = np.where(before, t, low), np.where(before, high, t)
            step, crosses = _step(h, slope, bend)
            target = t + step
            # Where h is known to change sign, a near miss on the way is not the root.
            inside = (target >= low) & (target <= high) & (crosses | (ends != 0) | (np.abs(h) < _ROUNDING))
            # Short of a root, it is enough to be sure that there is none.
            left = np.where(
                crosses | (ends == 0),
                np.abs(step) * margins.sharpness + np.abs(h),
                3e-3 * np.abs(step * slope / h),
            )
            arrived = inside & (left < _SMALL_STEP)
            # Steps can circle around a sharp bend, so a long search also halves.
            t = np.where(inside if count < 6 or count % 2 else arrived, target, (low + high) / 2)
            roots[open_] = t
            rest = (~arrived & (high - low > EPSILON)).nonzero()[0]
            if not rest.size:
                break
            if count:
                margins = margins.take(rest)
                open_, t, low, high, ends = open_[rest], t[rest], low[rest], high[rest], ends[rest]
        return roots


def _step(h: Floats, slope: Floats, bend: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The step to the rising root of the osculating parabola, or else to its vertex; and which it is."""
    discriminant = slope * slope - 2 * h * bend
    crosses = discriminant > 0
    root = np.sqrt(discriminant * crosses)
    return np.where(crosses & (slope > 0), -2 * h / (slope + root), (root - slope) / bend), crosses
