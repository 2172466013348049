"""How much better one action is than another along a line, and where that changes.

The margin of b over a is h = ln Σ (what a costs more) - ln Σ (what b costs more). It has the sign of
R(a|x) - R(b|x), never underflows, and is a parabola wherever one class leads each sum.

Along a line each class is a parabola g(t) = top - ½ curvature (t - middle)². An array of ``parabolas``
holds (top, middle, curvature) on its first axis, then the classes, then the lines.
"""

from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.sweep.contest import EPSILON, FLOOR, Contest

# Convergence is cubic, so the step taken from a margin this small ends at rounding error.
_SMALL_MARGIN = 1e-7
_MOST_STEPS = 100


def heights(parabolas: Floats, t: Floats) -> Floats:
    top, middle, curvature = parabolas
    g: Floats = t - middle
    g *= g
    g *= curvature
    g *= -0.5
    g += top
    return g


def log_sum(g: Floats) -> tuple[Floats, Floats]:
    """ln Σ exp(g) over the first axis, and each term's share of the sum."""
    largest = g.max(axis=0)
    shares = np.exp(np.maximum(g - largest, FLOOR))
    total = shares.sum(axis=0)
    shares /= total
    return largest + np.log(total), shares


def past_a_touch(level: Floats, bend: Floats) -> Floats:
    """A step from an extremum that outweighs rounding, so that a border which only touches is no region."""
    return np.sqrt(16 * EPSILON * (1 + np.abs(level)) / np.abs(bend))


@dataclass(frozen=True)
class Margins:
    """Many margins at once. ``terms`` holds parabolas of shape (3, terms, 2 sums, margins)."""

    terms: Floats

    @classmethod
    def on_lines(
        cls, contest: Contest, parabolas: Floats, line: Indices, a: Indices, b: Indices
    ) -> "Margins":
        count = len(contest.actions)
        sums = np.array([a * count + b, b * count + a])
        classes = contest.terms.reshape(-1, count * count).take(sums, axis=1)
        terms = parabolas.reshape(3, -1).take(classes * parabolas.shape[2] + line, axis=1)
        terms[0] += contest.log_excess.reshape(-1, count * count).take(sums, axis=1)
        return cls(terms)

    def take(self, chosen: Indices) -> "Margins":
        return Margins(self.terms.take(chosen, axis=3))

    def at(self, t: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """h, h′, h″, and the log of the first sum, whose size sets the rounding error of h."""
        top, middle, curvature = self.terms
        offset = middle - t
        slopes = curvature * offset
        g = top - 0.5 * slopes * offset
        if len(g) == 1:
            level, slope, bend = g[0], slopes[0], -curvature[0]
        else:
            level, shares = log_sum(g)
            slope = (shares * slopes).sum(axis=0)
            slopes -= slope
            bend = (shares * (slopes * slopes - curvature)).sum(axis=0)
        return level[0] - level[1], slope[0] - slope[1], bend[0] - bend[1], level[0]

    def rising_root(self, t: Floats, low: Floats, high: Floats, steps: int = _MOST_STEPS) -> Floats:
        """Where h rises through 0 between ``low`` and ``high``, starting from ``t``; NaN if not reached.

        Each step goes to the rising root of h's osculating parabola, or else halves the bracket.
        """
        roots = np.full(len(t), np.nan)
        margins, open_ = self, np.arange(len(t))
        for step in range(steps):
            h, slope, bend, level = margins.at(t)
            below = h < 0
            low, high = np.where(below, t, low), np.where(below, high, t)
            root = np.sqrt(slope * slope - 2 * h * bend)
            target = t + np.where(slope > 0, -2 * h / (slope + root), (root - slope) / bend)
            inside = (target >= low) & (target <= high)
            settled = np.abs(h) <= _SMALL_MARGIN * inside + 4 * EPSILON * np.abs(level)
            # Steps can circle around a sharp bend, so a long search also halves.
            target = np.where(
                inside & (step < 8 or step % 2 == 0), target, np.where(settled, t, (low + high) / 2)
            )
            settled |= np.abs(target - t) <= EPSILON * np.abs(t)
            t = target
            done = np.count_nonzero(settled)
            if 2 * done >= len(t) or step == steps - 1:
                roots[open_[settled]] = t[settled]
                if done == len(t):
                    break
                rest = np.flatnonzero(~settled)
                margins, open_, t, low, high = margins.take(rest), open_[rest], t[rest], low[rest], high[rest]
        return roots

    def extremum(self, t: Floats, low: Floats, high: Floats, falls_first: Floats) -> Floats:
        """A point just past where h′ changes sign. ``falls_first`` is 1 for a minimum, -1 for a maximum."""
        for step in range(_MOST_STEPS):
            h, slope, bend, level = self.at(t)
            before = slope * falls_first < 0
            low, high = np.where(before, t, low), np.where(before, high, t)
            move = slope / bend
            target = t - move
            inside = (target >= low) & (target <= high)
            # Only the sign of h at the extremum matters.
            settled = np.abs(slope) * np.where(inside, np.abs(move), high - low) <= 1e-3 * np.abs(h) + EPSILON
            t = np.where(inside & (step < 8 or step % 2 == 0), target, np.where(settled, t, (low + high) / 2))
            if settled.all():
                break
        return np.fmin(t + past_a_touch(level, bend), high + (high - low))
