"""Gaussians in the coordinates of a box, which is the square from -1 to 1."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices
from bayes_core.densities.gaussian import Gaussian
from bayes_core.errors import InputError
from bayes_core.geometry.sweep.contest import Stakes
from bayes_core.geometry.sweep.margin import Margins

_NUDGE = 1e-9
# Beyond this ratio of lengths, products of precisions leave the range of floats.
_EXTREME = 1e30


class Bell(NamedTuple):
    """A density of x times one of y given x, whose precision matrix is [[xx, xy], [xy, yy]]:

    g = peak - ½ x_curvature (x - x0)² - ½ yy (y - y0 - tilt (x - x0))².

    No polynomial is expanded, so a tiny class keeps its digits anywhere in the box.
    """

    peak: float
    x0: float
    y0: float
    tilt: float
    x_curvature: float
    xx: float
    xy: float
    yy: float


class Bells:
    """The densities at ``origin + axes @ (x, y)``, one by one in ``each`` and by field in ``table``."""

    def __init__(
        self, classes: Sequence[Gaussian], log_weights: Floats, origin: Floats, axes: Floats
    ) -> None:
        (a, b), (c, d) = axes.tolist()
        area = a * d - b * c
        origin_1, origin_2 = origin.tolist()
        self.each: list[Bell] = []
        for density, log_weight in zip(classes, (log_weights - log_weights.max()).tolist(), strict=True):
            (p, _), (q, r) = density.whitener.tolist()
            first, second = density.mean.item(0) - origin_1, density.mean.item(1) - origin_2
            x0, y0 = (d * first - b * second) / area, (a * second - c * first) / area
            u_x, u_y, z_x, z_y = p * a, p * b, q * a + r * c, q * b + r * d
            xx, xy, yy = u_x * u_x + z_x * z_x, u_x * u_y + z_x * z_y, u_y * u_y + z_y * z_y
            root_det = p * r * abs(area)
            if not (
                all(_EXTREME**-2 < each < _EXTREME**2 for each in (xx, yy)) and abs(x0) + abs(y0) < _EXTREME
            ):
                raise InputError(
                    "extreme_scale",
                    "a class is over 1e30 times larger or smaller than the window or another class, "
                    "or that far away; bring them closer in size and place",
                )
            peak = log_weight + math.log(root_det)
            self.each.append(Bell(peak, x0, y0, -xy / yy, root_det * root_det / yy, xx, xy, yy))
        self.table: Floats = np.array(self.each).T
        self.x0: Floats = self.table[1]
        self.x_spread: Floats = self.table[4] ** -0.5

    def wider_than(self, share: float) -> NDArray[np.bool_]:
        """Which classes have about that standard deviation, or more, in every direction."""
        return np.asarray((self.table[5] + self.table[7]) * share**2 < 1)

    def vertical(self, x: Floats) -> Floats:
        """The parabolas in y on the lines through ``x``."""
        return _parabolas(self.table, x)

    def horizontal(self, y: Floats) -> Floats:
        turned = [
            Bell(peak, y0, x0, -xy / xx, x_curvature * yy / xx, yy, xy, xx)
            for peak, x0, y0, _, x_curvature, xx, xy, yy in self.each
        ]
        return _parabolas(np.array(turned).T, y)

    def gradient(
        self, stakes: Stakes, x: Floats, y: Floats, a: Indices, b: Indices
    ) -> tuple[Floats, Floats, Floats]:
        """The margin of b over a at some points, and its derivatives by x (roughly) and y."""
        count, parabolas = len(x), self.vertical(np.concatenate([x, x + _NUDGE]))
        margins = Margins.on_lines(
            stakes, parabolas, np.arange(2 * count), np.concatenate([a, a]), np.concatenate([b, b])
        )
        h, slope, _ = margins.at(np.concatenate([y, y]))
        return h[:count], (h[count:] - h[:count]) / _NUDGE, slope[:count]

    def whiten(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Standard scores of x, and of y given x, for two-axis arrays of points; classes come first."""
        _, x0, y0, tilt, x_curvature, _, _, yy = self.table[:, :, None, None]
        across = x - x0
        return across * np.sqrt(x_curvature), (y - y0 - tilt * across) * np.sqrt(yy)


def _parabolas(table: Floats, position: Floats) -> Floats:
    columns = table[:, :, None]
    across = position - columns[1]
    parabolas = np.empty((3, *across.shape))
    np.subtract(columns[0], 0.5 * columns[4] * across * across, out=parabolas[0])
    np.add(columns[2], columns[3] * across, out=parabolas[1])
    parabolas[2] = columns[7]
    return parabolas
