"""The weighted densities of a two-feature problem as hills, with the boundary running over them."""

from typing import Any

import numpy as np
from markupsafe import Markup

from bayes_lab import results
from bayes_lab.context import Context
from bayes_lab.names import class_label, feature_label
from bayes_lab.plots.axes import Trace, plot_text
from bayes_lab.plots.plot import Plot
from bayes_lab.scene.build import fitted_window
from bayes_lab.scene.model import Limits

_REACH_SIGMAS = 3.6
_HEIGHT = Markup("<i>p</i>(<b>x</b>|<i>ω</i>) <i>P</i>(<i>ω</i>)")


def surface(ctx: Context, name: str = "surface") -> Plot:
    problem, look = ctx.scene.problem, ctx.look
    plot = ctx.plot(name, ctx.t.plain("plots.surface"))
    window = fitted_window(problem, sigmas=_REACH_SIGMAS + 0.2)
    # Each hill has its own polar mesh, so a narrow one is as smooth as a wide one.
    radii, angles = np.linspace(0, _REACH_SIGMAS, 31)[:, None], np.linspace(0, 2 * np.pi, 61)
    mesh = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
    peaks = np.exp([density.log_peak for density in problem.classes]) * problem.priors
    for category, peak in zip(ctx.scene.classes, peaks, strict=True):
        x, y = np.moveaxis(category.density.colour(mesh), -1, 0)
        z = np.broadcast_to(peak * np.exp(-(radii**2) / 2), x.shape)
        plot.solids.append(sheet(x, y, z, look.line(category.colour)))

    paths = []
    for border in results.partition(problem, window.x, window.y).borders:
        along = np.concatenate(
            [[0], np.linalg.norm(np.diff(border.points / window.spans, axis=0), axis=1).cumsum()]
        )
        steps = np.linspace(0, along[-1], int(200 * along[-1]) + 2)
        points = np.column_stack([np.interp(steps, along, column) for column in border.points.T])
        heights = problem.discriminant(points, "joint").max(axis=1) + 0.004 * peaks.max()
        paths += [np.column_stack([points, heights]), np.full((1, 3), np.nan)]
    if paths:
        plot.solids.append(
            in_space(np.vstack(paths), mode="lines", line={"color": look.ink, "width": 5 * look.scale})
        )
    tops = np.column_stack([[category.mean for category in ctx.scene.classes], peaks + 0.03 * peaks.max()])
    font = {
        "size": 1.2 * look.text_size,
        "color": [look.text(category.colour) for category in ctx.scene.classes],
    }
    labels = [plot_text(class_label(ctx, j)) for j in range(len(peaks))]
    plot.solids.append(in_space(tops, mode="text", text=labels, textfont=font))

    shape = np.divide(window.spans, window.units)
    plot.space = {
        "xaxis": space_axis(ctx, feature_label(ctx, 0), window.x),
        "yaxis": space_axis(ctx, feature_label(ctx, 1), window.y),
        "zaxis": space_axis(ctx, _HEIGHT, (0, 1.15 * float(peaks.max()))),
        "aspectratio": dict(zip("xyz", [*(1.7 * shape / shape.max()).tolist(), 0.7], strict=True)),
        "camera": {"eye": {"x": 0.55, "y": -1.65, "z": 0.85}, "center": {"x": 0, "y": 0, "z": -0.2}},
    }
    return plot


def sheet(x: np.ndarray, y: np.ndarray, z: np.ndarray, colour: str, opacity: float = 1) -> Trace:
    """A surface of one colour, given as a mesh of points."""
    return {
        "type": "surface",
        "x": x.tolist(),
        "y": y.tolist(),
        "z": z.tolist(),
        "colorscale": [[0, colour], [1, colour]],
        "showscale": False,
        "opacity": opacity,
        "lighting": {"ambient": 0.7, "diffuse": 0.6, "specular": 0.15, "roughness": 0.7},
        "hoverinfo": "skip",
        "contours": {axis: {"highlight": False} for axis in "xyz"},
    }


def in_space(points: np.ndarray, **style: Any) -> Trace:
    return {
        "type": "scatter3d",
        **dict(zip("xyz", points.T.tolist(), strict=True)),
        "hoverinfo": "skip",
        **style,
    }


def space_axis(ctx: Context, title: Markup, limits: Limits) -> dict[str, Any]:
    look = ctx.look
    return {
        "title": {"text": plot_text(title), "font": {"size": 1.1 * look.text_size}},
        "range": limits,
        "nticks": 6,
        "tickfont": {"size": 0.8 * look.text_size},
        "gridcolor": "#3a404a" if look.dark else "#dfe2e6",
        "zeroline": False,
        "showspikes": False,
    }
