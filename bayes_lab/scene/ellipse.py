"""A 2-D covariance as the two perpendicular axes that its handles sit on."""

import math
from typing import NamedTuple

from bayes_lab.scene.model import Category, Limits, Matrix

HANDLE_SIGMAS = 2.0
# Rounding a dragged Σ may leave it this correlated along the handles' directions.
_NEARLY_PRINCIPAL = 0.02


class Ellipse(NamedTuple):
    """Standard deviations along ``turn`` and square to it, in a window's units, so as seen on screen."""

    turn: float
    spreads: tuple[float, float]

    @classmethod
    def of(cls, category: Category, units: Limits) -> "Ellipse":
        """The principal axes, starting with the one nearest to where the first handle was left."""
        (xx, xy, *_), (_, yy, *_) = category.cov[:2]
        xx, xy, yy = xx / units[0] ** 2, xy / (units[0] * units[1]), yy / units[1] ** 2

        def along(turn: float) -> tuple[float, float, float]:
            c, s = math.cos(turn), math.sin(turn)
            first, second = xx * c * c + 2 * xy * c * s + yy * s * s, xx * s * s - 2 * xy * c * s + yy * c * c
            return abs(first), abs(second), (yy - xx) * c * s + xy * (c * c - s * s)

        turn = category.turn
        first, second, cross = along(turn)
        if cross**2 > _NEARLY_PRINCIPAL**2 * first * second:
            turn += math.remainder(math.atan2(2 * cross, first - second) / 2, math.pi / 2)
            first, second, _ = along(turn)
        return cls(turn, (math.sqrt(first), math.sqrt(second)))

    def handle_offset(self, axis: int, units: Limits) -> tuple[float, float]:
        angle, reach = self.turn + axis * math.pi / 2, HANDLE_SIGMAS * self.spreads[axis]
        return reach * math.cos(angle) * units[0], reach * math.sin(angle) * units[1]

    def covariance(self, units: Limits) -> Matrix:
        """Σ with as few digits as keep its shape, so that the formulas show the very numbers in use."""
        c, s = math.cos(self.turn), math.sin(self.turn)
        first, second = self.spreads[0] ** 2, self.spreads[1] ** 2
        xx, yy = first * c * c + second * s * s, first * s * s + second * c * c
        digits = 3 + round(math.log10(xx * yy / (first * second)))
        xx, yy = xx * units[0] ** 2, yy * units[1] ** 2
        xy = (first - second) * c * s * units[0] * units[1]
        xy = round(xy, digits - 1 - math.floor(math.log10(xx * yy) / 2)) + 0.0
        return (float(f"{xx:.{digits}g}"), xy), (xy, float(f"{yy:.{digits}g}"))
