"""The picture of a problem with two features."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np
from markupsafe import Markup

from bayes_core import Gaussian, Problem, hyperplane
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, class_label, feature_label
from bayes_lab.drawing.axes import Axes, Dash, Trace, circle
from bayes_lab.drawing.labels import half_sizes, place_labels
from bayes_lab.drawing.plot import Cell, Plot
from bayes_lab.plots.classes import (
    ALL_HANDLES,
    CLASS_LABEL_SIZE,
    HandleKind,
    draw_means,
    mean_handle,
    probe_handle,
    samples_of,
    shape_handle,
)
from bayes_lab.plots.region_labels import draw_region_labels
from bayes_lab.plots.shading import draw_posterior, draw_risk_density, sketched_surfaces
from bayes_lab.scene.ellipse import Ellipse
from bayes_lab.scene.model import Layer
from bayes_lab.scene.shape_edits import MoveAxis

ELLIPSE_SIGMAS = (1, 2)
_ARROW_PIXELS, _GAP_PIXELS = 64, 8
# In order of preference, as a label's side of its mean: upper left first.
_SIDES = np.array([(-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1.7), (0, -1.7), (-1.25, 0), (1.25, 0)])


def plane(
    ctx: Context,
    *,
    handles: Collection[HandleKind] = ALL_HANDLES,
    layers: Collection[Layer] | None = None,
    name: str = "main",
) -> Plot:
    """The scene with its own layers, or with ``layers``. A view may add more to ``plot.axes[0]``."""
    plot = ctx.plot(name, ctx.t.plain("plots.plane"))
    draw_plane(ctx, plane_axes(ctx, plot), handles=handles, layers=layers)
    return plot


def plane_axes(ctx: Context, plot: Plot, cell: Cell = (0, 0, 1, 1)) -> Axes:
    window = ctx.scene.window
    titles = feature_label(ctx, 0), feature_label(ctx, 1)
    if not window.equal:
        return plot.add_axes(window.x, window.y, *titles, cell=cell, pans="xy")
    return plot.add_axes(
        window.x, window.y, *titles, cell=cell, pans="xy", scale="fill" if window.fill else "exact"
    )


def draw_plane(
    ctx: Context,
    axes: Axes,
    *,
    handles: Collection[HandleKind] = ALL_HANDLES,
    layers: Collection[Layer] | None = None,
) -> None:
    scene, problem = ctx.scene, ctx.scene.problem
    layers = ctx.visible(scene.layers if layers is None else layers)
    if "posterior" in layers:
        draw_posterior(ctx, axes)
    elif "regions" in layers:
        draw_regions(ctx, axes, problem)
    if "errors" in layers:
        draw_risk_density(ctx, axes)
    if "samples" in layers:
        for category, points in zip(scene.classes, samples_of(scene), strict=True):
            axes.marks(points, category.colour, category.marker, size=5.5, opacity=0.75)
    if "ellipses" in layers:
        draw_ellipses(ctx, axes, problem.classes)
    if "unused" in layers:
        axes.lines(_whole_surfaces(ctx, axes), ctx.look.muted, width=1.1, dash="dot")["name"] = "unused"
    if "minimum_error" in layers:
        paths = [] if scene.zero_one else borders(axes, results.minimum_error(problem))
        axes.lines(paths, ctx.look.muted, width=1.7, dash="dash")
    if "boundaries" in layers:
        draw_boundary(axes, problem)
    if "normal" in layers:
        draw_normal(ctx, axes)
    if "regions" in layers:
        draw_region_labels(ctx, axes, numbered="region_labels" in layers)
    add_handles(ctx, axes, [kind for kind in handles if _shows(kind, layers)])
    places = _beside_means(ctx, axes, bounded="boundaries" in layers)
    draw_means(ctx, axes, [category.mean for category in scene.classes], places)


def borders(axes: Axes, problem: Problem) -> list[Floats]:
    return [border.points for border in results.partition(problem, axes.xlim, axes.ylim).borders]


def draw_regions(ctx: Context, axes: Axes, problem: Problem) -> None:
    """``problem`` has the scene's actions, whose colours its regions take."""
    with axes.telling(problem):
        for action, rings in enumerate(results.partition(problem, axes.xlim, axes.ylim).regions):
            axes.areas(rings, action_colour(ctx, action))["name"] = "region"


def draw_boundary(
    axes: Axes, problem: Problem, colour: str | None = None, *, width: float = 2.4, dash: Dash = "solid"
) -> None:
    with axes.telling(problem):
        axes.lines(borders(axes, problem), colour, width=width, dash=dash)["name"] = "boundary"


def draw_rival(axes: Axes, rule: Problem, colour: str, width: float, dash: Dash = "dash") -> Trace:
    """A boundary that is there for comparison, and so is not the one that a ghost pins."""
    with axes.telling():
        return axes.lines(borders(axes, rule), colour, width=width, dash=dash)


def draw_ellipses(ctx: Context, axes: Axes, densities: Sequence[Gaussian], *, dash: Dash = "solid") -> None:
    for category, density in zip(ctx.scene.classes, densities, strict=True):
        radius = ELLIPSE_SIGMAS[-1] * np.sqrt(density.cov.diagonal() / np.square(axes.pixel)).max()
        # Enough sides to stay within a fifth of a pixel of the curve.
        outline = circle(int(min(5 * np.sqrt(radius) + 16, 400))) @ density.factor.T
        rings = [density.mean + r * outline for r in ELLIPSE_SIGMAS]
        axes.lines(rings, category.colour, width=1.3, dash=dash)["name"] = "ellipses"


def draw_normal(ctx: Context, axes: Axes) -> None:
    """The line of means, its midpoint, x0 and the direction of w, for the chosen pair of actions."""
    problem, pair = ctx.scene.problem, ctx.scene.pair
    found, deciding = hyperplane(problem, *pair), results.boundary(problem, *pair).classes
    if found is None or deciding is None:
        line, arrow, points, named = [], [], [], []
    else:
        means = [problem.classes[j].mean for j in deciding]
        ends = np.array([*means, found.x0])
        ends = ends[np.argsort(ends @ (means[0] - means[1]))]
        step = found.w / np.linalg.norm(found.w / axes.pixel) * ctx.look.scale
        head = found.x0 + _ARROW_PIXELS * step
        # Beside the arrow, since in case 1 it runs along the line of means.
        aside = np.array([-step[1], step[0]]) * np.divide(axes.pixel, axes.pixel[::-1])
        aside *= -1 if aside[1] > 0 else 1
        line, arrow = [ends[[0, -1]]], axes.arrow(found.x0, head)
        points, named = (
            [np.mean(means, axis=0), found.x0],
            [found.x0 - 23 * step + 16 * aside, head + 16 * aside],
        )
    axes.lines(line, ctx.look.muted, width=1.2, dash="dash")
    axes.lines(arrow, width=2)
    axes.marks(points, [ctx.look.muted, ctx.look.ink], ["circle-open", "circle"], size=9)
    axes.labels(named, [Markup("<b>x</b><sub>0</sub>"), Markup("<b>w</b>")])


def add_handles(ctx: Context, axes: Axes, kinds: Collection[HandleKind]) -> None:
    scene, units = ctx.scene, ctx.scene.window.units
    for j, category in enumerate(scene.classes):
        x, y = category.mean
        if "means" in kinds:
            axes.handles.append(mean_handle(ctx, j, (x, y)))
        if "shapes" in kinds and ctx.look.interactive:
            ellipse = Ellipse.of(category, units)
            ends = [(x + dx, y + dy) for dx, dy in (ellipse.handle_offset(axis, units) for axis in (0, 1))]
            axes.handles.append(shape_handle(ctx, j, 0, ends[0], MoveAxis(j, 0)))
            axes.handles.append(shape_handle(ctx, j, 1, ends[1], MoveAxis(j, 1)))
            axes.lines([[ends[0], (x, y), ends[1]]], category.colour, width=1, dash="dot")
    if "probe" in kinds:
        axes.handles.append(probe_handle(ctx, (scene.probe[0], scene.probe[1])))


def _shows(kind: HandleKind, layers: Collection[Layer]) -> bool:
    return kind == "means" or ("ellipses" if kind == "shapes" else "probe") in layers


def _whole_surfaces(ctx: Context, axes: Axes) -> list[Floats]:
    """Every pair's surface from edge to edge; the boundaries are drawn over the parts in use."""
    problem = ctx.scene.problem
    if len(problem.loss) == 2:
        return []
    if ctx.live:
        return sketched_surfaces(axes, problem)
    pairs = combinations(problem.loss, 2)
    return [path for rows in pairs for path in borders(axes, Problem(problem.classes, problem.priors, rows))]


def _beside_means(ctx: Context, axes: Axes, *, bounded: bool) -> Floats:
    scene, classes = ctx.scene, range(len(ctx.scene.classes))
    means = np.array([category.mean for category in scene.classes])
    halves = half_sizes(axes, [class_label(ctx, j) for j in classes], CLASS_LABEL_SIZE)
    centres = means[:, None] + _SIDES * (
        halves[:, None] + np.multiply(axes.pixel, _GAP_PIXELS * ctx.look.scale)
    )
    marks = list({*map(tuple, means.tolist()), *(handle.at for handle in axes.handles)})
    decide = scene.problem.decide if bounded else None
    return place_labels(
        axes, centres, halves, marks=marks, decide=decide, homes=classes if scene.tied else ()
    )
