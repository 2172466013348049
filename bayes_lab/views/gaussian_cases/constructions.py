"""The construction lines of the Gaussian cases: distances, the midpoint, the whitened grid."""

from functools import lru_cache

import numpy as np

from bayes_core import Gaussian, Problem, hyperplane
from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes, circle
from bayes_lab.plots.plane import draw_rival

_GRID_LINES = np.arange(-12, 13)
_APART_PIXELS = 22


def draw_distances(ctx: Context, axes: Axes) -> None:
    """From each mean to the probe, and all the points that are as far from that mean as the probe is."""
    for category in ctx.scene.classes:
        density, x = category.density, ctx.scene.probe
        contour = density.colour(density.mahalanobis(x) * circle(121))
        axes.lines([contour], category.colour, width=1.3, dash="dash")
        axes.lines([[category.mean, x]], category.colour, width=2)


def draw_unbiased(ctx: Context, axes: Axes) -> None:
    """Dashed: where the boundaries would be if the priors were equal."""
    draw_rival(axes, _equal_priors(ctx.scene.problem.classes), ctx.look.muted, 1.3)["name"] = "equal priors"


def label_midpoint(ctx: Context, axes: Axes, *, marked: bool = False) -> None:
    """The label waits until x0 has moved out of its way. ``marked`` also draws the point."""
    problem = ctx.scene.problem
    middle, found = np.mean([density.mean for density in problem.classes], axis=0), hyperplane(problem)
    crowded = found is not None and np.linalg.norm((found.x0 - middle) / axes.pixel) < _APART_PIXELS
    if marked:
        axes.marks([middle], ctx.look.muted, size=8)
    words = [ctx.t("gaussian-cases.midpoint")]
    anchor, offset = ("top center", (0, 8)) if marked else ("top left", (-9, 5))
    axes.labels([] if crowded else [middle], words, ctx.look.muted, anchor=anchor, offset=offset, size=0.9)


def draw_grid(ctx: Context, axes: Axes, matrix: Floats) -> None:
    """Squared paper, carried along by ``matrix``."""
    low, high = _GRID_LINES[[0, -1]]
    across = np.array([[(low, k), (high, k)] for k in _GRID_LINES])
    axes.lines(np.vstack([across, across[..., ::-1]]) @ matrix.T, ctx.look.muted, width=0.6)["opacity"] = 0.4
    axes.x_options["showgrid"] = axes.y_options["showgrid"] = False


@lru_cache(maxsize=16)
def _equal_priors(classes: tuple[Gaussian, ...]) -> Problem:
    return Problem(classes)
