"""The weighted densities of a two-feature problem as hills, with the boundary running over them."""

import dataclasses

import numpy as np
from markupsafe import Markup

from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_label, feature_label
from bayes_lab.drawing.plot import Plot
from bayes_lab.drawing.solids import Solids, blend, quilt
from bayes_lab.scene.build import fitted_window
from bayes_lab.scene.model import Limits

_REACH_SIGMAS = 3.6
_HEIGHT = Markup("<i>p</i>(<b>x</b>|<i>ω</i>) <i>P</i>(<i>ω</i>)")
# Each faces the longer side of the floor, so that the hills stand side by side.
_FROM_FRONT, _FROM_RIGHT = (0.45, -1.85, 0.95), (1.85, -0.45, 0.95)


def surface(ctx: Context, name: str = "surface") -> Plot:
    problem, look = ctx.scene.problem, ctx.look
    plot = ctx.plot(name, ctx.t.plain("plots.surface"))
    if ctx.live:
        return dataclasses.replace(plot, waiting=True)
    window = fitted_window(problem, sigmas=_REACH_SIGMAS + 0.2)
    peaks = np.exp([density.log_peak for density in problem.classes]) * problem.priors
    top, floor = float(peaks.max()), np.divide(window.spans, window.units)
    solids = Solids(
        plot,
        [feature_label(ctx, 0), feature_label(ctx, 1), _HEIGHT],
        [window.x, window.y, (0, 1.1 * top)],
        [*(1.7 * floor / max(floor.max(), 1.2 * floor.min())).tolist(), 0.7],
        _FROM_FRONT if floor[0] > 0.9 * floor[1] else _FROM_RIGHT,
    )
    assert plot.space is not None
    # The floor's own ticks start in the same corner.
    plot.space["zaxis"]["labelalias"] = {"0": " "}
    # Each hill has its own polar mesh, so a narrow one is as smooth as a wide one.
    radii, angles = np.meshgrid(np.linspace(0, _REACH_SIGMAS, 37), np.arange(60) * np.pi / 30, indexing="ij")
    disc = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
    for j, (category, peak) in enumerate(zip(ctx.scene.classes, peaks.tolist(), strict=True)):
        hill = np.dstack([category.density.colour(disc), peak * np.exp(-(radii**2) / 2)])
        if peak:
            solids.mesh(
                quilt(hill), blend(look.line(category.colour), look.line(category.colour), look.ground)
            )
        solids.label((*category.mean, peak), class_label(ctx, j), category.colour, (0, 22), led=True)

    paths = []
    for border in [] if ctx.hiding else results.partition(problem, window.x, window.y).borders:
        points = _evenly(border.points, window.spans)
        heights = problem.discriminant(points, "joint").max(axis=1) + 0.006 * top
        paths.append(np.column_stack([points, heights]))
    solids.lines(paths, look.ink, 5)
    return plot


def _evenly(points: Floats, spans: Limits) -> Floats:
    """A straight border has only its two ends, and needs more to climb a hill."""
    along = np.append(0, np.linalg.norm(np.diff(points / spans, axis=0), axis=1).cumsum())
    steps = np.linspace(0, along[-1], int(200 * along[-1]) + 24)
    return np.column_stack([np.interp(steps, along, column) for column in points.T])
