"""Gaussians in the coordinates of a box, which is the square from -1 to 1."""

from collections.abc import Sequence

import numpy as np

from bayes_core.arrays import Floats, Indices
from bayes_core.gaussian import Gaussian
from bayes_core.sweep.contest import Contest, index_pairs
from bayes_core.sweep.margin import log_sum


class Bells:
    """Densities at ``origin + axes @ (x, y)``, each as a density of x times one of y given x:

    g = peak - ½ u² - ½ z², with u = (x - x0) / x_spread and z = (y - y0 - tilt (x - x0)) / y_spread.

    No polynomial is expanded, so a tiny class keeps its digits anywhere in the box.
    """

    def __init__(
        self, classes: Sequence[Gaussian], origin: Floats, axes: Floats, log_weights: Floats | float = 0.0
    ) -> None:
        whiteners = np.array([density.whitener for density in classes])
        (a, b), (c, d) = axes.tolist()
        area = a * d - b * c
        offsets = np.array([density.mean for density in classes]) - origin
        self.x0, self.y0 = np.array([[d, -b], [-c, a]]) @ offsets.T / area
        framed = whiteners @ axes
        self.xx, self.yy = (framed * framed).sum(axis=1).T
        self.xy = (framed[:, :, 0] * framed[:, :, 1]).sum(axis=1)
        root_det = whiteners[:, 0, 0] * whiteners[:, 1, 1] * abs(area)
        self.det = root_det * root_det
        self.peak = log_weights + np.log(root_det / root_det.max())
        self.peak -= self.peak.max()
        self.tilt = -self.xy / self.yy
        self.y_spread = self.yy**-0.5
        self.x_spread = 1 / (root_det * self.y_spread)
        self._table = np.array([self.peak, self.x0, self.y0, self.tilt, self.det / self.yy, self.yy])

    def vertical(self, x: Floats) -> Floats:
        """The parabolas in y on the lines through ``x``."""
        return _parabolas(self._table, x)

    def horizontal(self, y: Floats) -> Floats:
        table = np.array([self.peak, self.y0, self.x0, -self.xy / self.xx, self.det / self.xx, self.xx])
        return _parabolas(table, y)

    def whiten(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """u and z for two-axis arrays of points, with the classes on a new first axis."""
        x0, y0, tilt = self._table[1:4, :, None, None]
        across = x - x0
        return across / self.x_spread[:, None, None], (y - y0 - tilt * across) / self.y_spread[:, None, None]

    def margin(self, contest: Contest, a: Indices, b: Indices, x: Floats, y: Floats) -> Floats:
        """The margin of b over a and its derivatives: h, h_x, h_y, h_xx, h_xy, h_yy."""
        count = len(contest.actions)
        sums = np.array([a * count + b, b * count + a])
        classes = contest.terms.reshape(-1, count * count).take(sums, axis=1)
        peak, x0, y0, tilt, x_curve, y_curve = self._table.take(classes, axis=1)
        across = x0 - x
        along = y0 - y - tilt * across
        pull, g_y = x_curve * across, y_curve * along
        g = peak - 0.5 * (pull * across + g_y * along)
        g += contest.log_excess.reshape(-1, count * count).take(sums, axis=1)
        terms = np.empty((6, *g.shape))
        terms[0], terms[1], terms[2] = g, pull - tilt * g_y, g_y
        terms[3:] = np.array([-self.xx, -self.xy, -self.yy]).take(classes, axis=1)
        if len(g) == 1:
            return np.asarray(terms[:, 0, 0] - terms[:, 0, 1])
        sides = np.empty((6, *g.shape[1:]))
        sides[0], shares = log_sum(g)
        sides[1:3] = (terms[1:3] * shares).sum(axis=1)
        spread = terms[1:3] - sides[1:3, None]
        terms[3:5] += spread * spread[0]
        terms[5] += spread[1] * spread[1]
        sides[3:] = (terms[3:] * shares).sum(axis=1)
        return np.asarray(sides[:, 0] - sides[:, 1])

    def meetings(self, sign: int) -> tuple[Floats, Floats, Floats]:
        """For each pair of classes: x and y where g_j + sign g_k is level, and the spread in x about it."""
        j, k = index_pairs(len(self.peak))
        precisions = np.array([self.xx, self.xy, self.yy])
        other = sign * precisions.take(k, axis=1)
        xx, xy, yy = precisions.take(j, axis=1) + other
        pull_x, pull_y = other[:2] * (self.x0[k] - self.x0[j]) + other[1:] * (self.y0[k] - self.y0[j])
        det = xx * yy - xy * xy
        x = self.x0[j] + (yy * pull_x - xy * pull_y) / det
        return x, self.y0[j] + (xx * pull_y - xy * pull_x) / det, np.sqrt(np.abs(yy / det))


def _parabolas(table: Floats, position: Floats) -> Floats:
    peak, centre, middle, tilt, across_curve, along_curve = table[:, :, None]
    across = position - centre
    parabolas = np.empty((3, *across.shape))
    parabolas[0] = peak - 0.5 * across_curve * across * across
    parabolas[1] = middle + tilt * across
    parabolas[2] = along_curve
    return parabolas
