"""Each class's marker, label, handles and samples on a row of densities over one feature."""

import math
from collections.abc import Collection

import numpy as np

from bayes_core import Problem
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes
from bayes_lab.plots.classes import HandleKind, draw_means, mean_handle, samples_of, shape_handle
from bayes_lab.scene.model import Layer
from bayes_lab.scene.shape_edits import MoveSpread

# Where a label's text goes, and its offset from the peak in pixels.
_LEFT, _ABOVE, _RIGHT = ("middle left", (-11, 19)), ("middle center", (0, 26)), ("middle right", (11, 19))


def peaks(problem: Problem, *, weighted: bool) -> list[float]:
    heights = np.exp([density.log_peak for density in problem.classes])
    found: list[float] = (heights * problem.priors if weighted else heights).tolist()
    return found


def draw_peaks(
    ctx: Context, axes: Axes, handles: Collection[HandleKind], layers: Collection[Layer], *, weighted: bool
) -> None:
    scene, ceiling = ctx.scene, axes.ylim[1]
    if "samples" in layers:
        for j, (category, points) in enumerate(zip(scene.classes, samples_of(scene), strict=True)):
            heights = np.full_like(points, (6 + 7 * j) * axes.pixel[1] * ctx.look.scale)
            axes.marks(np.hstack([points, heights]), category.colour, category.marker, size=5.5, opacity=0.6)
    tops = []
    for j, (category, peak) in enumerate(
        zip(scene.classes, peaks(scene.problem, weighted=weighted), strict=True)
    ):
        tops.append((category.mean[0], min(peak, ceiling)))
        if "means" in handles:
            axes.handles.append(mean_handle(ctx, j, tops[-1]))
        if "shapes" in handles:
            shoulder = category.mean[0] + math.sqrt(category.cov[0][0]), min(peak * math.exp(-0.5), ceiling)
            axes.handles.append(shape_handle(ctx, j, 0, shoulder, MoveSpread(j)))
    _draw_labelled(ctx, axes, tops)


def _draw_labelled(ctx: Context, axes: Axes, tops: list[tuple[float, float]]) -> None:
    """The two outermost labels lean outwards, away from the boundaries between the classes."""
    order = np.argsort([category.mean[0] for category in ctx.settled.classes])
    sides = [_LEFT if j == order[0] else _RIGHT if j == order[-1] else _ABOVE for j in range(len(tops))]
    pixel = np.multiply(axes.pixel, ctx.look.scale)
    places = np.array(tops) + np.array([offset for _, offset in sides]) * pixel
    places[:, 1] = np.minimum(places[:, 1], axes.ylim[1] - 12 * pixel[1])
    draw_means(ctx, axes, tops, places)
    axes.traces[-1]["textposition"] = [anchor for anchor, _ in sides]
