"""The picture of a problem with one feature: aligned rows of curves over shared decision regions."""

import math
from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np
from markupsafe import Markup

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, feature_label
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.classes import ALL_HANDLES, HandleKind, probe_handle
from bayes_lab.plots.peaks import draw_peaks, peaks
from bayes_lab.plots.region_labels import region_texts
from bayes_lab.scene.model import Layer, Limits

Row = Literal["likelihood", "joint", "posterior", "risk", "log", "ratio"]

_LIKELIHOOD = "<i>p</i>(<i>x</i> | <i>ω<sub>j</sub></i>)"
_TITLES: dict[Row, str] = {
    "likelihood": _LIKELIHOOD,
    "joint": f"{_LIKELIHOOD}<i>P</i>(<i>ω<sub>j</sub></i>)",
    "posterior": "<i>P</i>(<i>ω<sub>j</sub></i> | <i>x</i>)",
    "risk": "<i>R</i>(<i>α<sub>i</sub></i> | <i>x</i>)",
    "log": "ln <i>p</i> + ln <i>P</i>",
    "ratio": "<i>l</i>(<i>x</i>)",
}
_HEADROOM = 1.35
_THRESHOLD_COLOUR = "#7a1fa2"


def curve_rows(
    ctx: Context,
    rows: Sequence[Row] = ("joint", "posterior"),
    *,
    handles: Collection[HandleKind] = ALL_HANDLES,
    layers: Collection[Layer] | None = None,
    name: str = "main",
    spare_rows: int = 0,
) -> Plot:
    """One Axes per row. The first row of densities has the classes' handles, and the last the probe.

    ``spare_rows`` leaves room below for a view's own ``row_axes``.
    """
    scene, problem = ctx.scene, ctx.scene.problem
    layers = ctx.visible(scene.layers if layers is None else layers)
    plot = ctx.plot(name, ctx.t.plain("plots.line"))
    stacked = [
        row_axes(
            ctx,
            plot,
            k,
            len(rows) + spare_rows,
            Markup(_TITLES[row]),
            _limits(ctx.settled.problem, row),
            log=row == "ratio",
        )
        for k, row in enumerate(rows)
    ]
    x = abscissae(stacked[0], problem)
    handled = next((row for row in rows if row in ("likelihood", "joint")), None)
    for row, axes in zip(rows, stacked, strict=True):
        if "regions" in layers:
            draw_bands(ctx, axes, problem)
        if "errors" in layers and row == "joint":
            draw_error_areas(ctx, axes, problem)
        if row == "ratio":
            _draw_ratio(ctx, axes, x)
        else:
            for colour, curve in zip(_colours(ctx, row), curves(problem, row, x).T, strict=True):
                axes.curve(x, within(axes, curve), colour, width=2.4)
        if "minimum_error" in layers:
            places = [] if scene.zero_one else thresholds(results.minimum_error(problem))
            axes.verticals(places, ctx.look.muted, width=1.7, dash="dash")
        if "boundaries" in layers:
            draw_thresholds(axes, problem)
        if "probe" in layers:
            _draw_probe(ctx, axes, row)
        if row == handled:
            draw_peaks(ctx, axes, handles, layers, weighted=row == "joint")
    if "regions" in layers:
        # The ratio runs off the top of its row, through where the labels would be.
        labelled = stacked[0 if rows[-1] == "ratio" else -1]
        draw_band_labels(ctx, labelled, problem, numbered="region_labels" in layers)
    if "probe" in handles and "probe" in layers:
        stacked[-1].handles.append(
            probe_handle(ctx, (scene.probe[0], stacked[-1].ylim[0] + 14 * stacked[-1].pixel[1]))
        )
    return plot


def row_axes(
    ctx: Context, plot: Plot, row: int, rows: int, title: Markup, ylim: Limits, *, log: bool = False
) -> Axes:
    """One of several rows of equal height over the scene's window. Only the last names the feature."""
    height = (1 - 2.6 * ctx.look.text_size / plot.size[1]) / rows
    last = row == rows - 1
    cell = 0, row * height, 1, 1 if last else (row + 1) * height
    x_title = feature_label(ctx, 0) if last else None
    return plot.add_axes(
        ctx.scene.window.x, ylim, x_title, title, cell=cell, pans="x", log="y" if log else ""
    )


def thresholds(problem: Problem) -> list[float]:
    return sorted(low for spans in results.intervals(problem) for low, _ in spans if math.isfinite(low))


def abscissae(axes: Axes, problem: Problem) -> Floats:
    """Even steps, with more across a narrow density and at each threshold."""
    even, step = np.linspace(*axes.xlim, int(min(axes.box.width / 5, 400)) + 2, retstep=True)
    spreads = [(density.mean[0], density.factor[0, 0]) for density in problem.classes]
    fine = [mean + spread * np.linspace(-6, 6, 97) for mean, spread in spreads if spread < 8 * step]
    steep = [place + step * np.linspace(-1, 1, 9) for place in thresholds(problem)]
    return np.unique(np.concatenate([even, *fine, *steep]).clip(*axes.xlim))


def curves(problem: Problem, row: Row, x: Floats) -> Floats:
    if row == "ratio":
        return problem.likelihood_ratio(x[:, None])[:, None]
    if row == "likelihood":
        return np.exp(problem.log_likelihood(x[:, None]))
    return problem.conditional_risk(x[:, None]) if row == "risk" else problem.discriminant(x[:, None], row)


def within(axes: Axes, y: Floats) -> Floats:
    """Far-off and infinite values, brought to just outside the axes."""
    span = axes.ylim[1] - axes.ylim[0]
    return y.clip(axes.ylim[0] - 5 * span, axes.ylim[1] + 5 * span)


def visible_spans(axes: Axes, spans: Sequence[Limits]) -> list[Limits]:
    cut = [(max(low, axes.xlim[0]), min(high, axes.xlim[1])) for low, high in spans]
    return [(low, high) for low, high in cut if low < high]


def stretches(axes: Axes, problem: Problem, spans: Sequence[Limits]) -> list[Floats]:
    """The abscissae across each span that is in view."""
    x = abscissae(axes, problem)
    return [np.r_[low, x[(low < x) & (x < high)], high] for low, high in visible_spans(axes, spans)]


def under_density(axes: Axes, problem: Problem, row: Row, j: int, spans: Sequence[Limits]) -> list[Floats]:
    tops = ((x, within(axes, curves(problem, row, x)[:, j])) for x in stretches(axes, problem, spans))
    return [np.column_stack([np.r_[x[0], x, x[-1]], np.r_[0, top, 0]]) for x, top in tops]


def draw_thresholds(axes: Axes, rule: Problem) -> None:
    with axes.telling(rule):
        axes.verticals(thresholds(rule))["name"] = "boundary"


def draw_bands(ctx: Context, axes: Axes, rule: Problem) -> None:
    """``rule`` has the scene's actions, whose colours its regions take."""
    bottom, top = axes.heights
    for action, spans in enumerate(results.intervals(rule)):
        boxes = [[(a, bottom), (b, bottom), (b, top), (a, top)] for a, b in visible_spans(axes, spans)]
        with axes.telling(rule):
            axes.areas(boxes, action_colour(ctx, action), 0.1)["name"] = "region"


def draw_error_areas(ctx: Context, axes: Axes, rule: Problem) -> None:
    """Under each weighted density, the parts where ``rule`` takes an action that loses more than it must.

    A reject is no error, so it is left out.
    """
    problem = ctx.scene.problem
    for j, category in enumerate(ctx.scene.classes):
        costly = problem.loss[:, j] > problem.loss[:, j].min()
        if ctx.scene.tied:
            costly[len(problem.classes) :] = False
        spans = [span for action, own in enumerate(results.intervals(rule)) if costly[action] for span in own]
        with axes.telling():
            axes.areas(under_density(axes, problem, "joint", j, spans), category.colour, 0.45)


def _colours(ctx: Context, row: Row) -> list[str]:
    if row == "risk":
        return [action_colour(ctx, i) for i in range(len(ctx.scene.actions))]
    return [ctx.look.ink] if row == "ratio" else [category.colour for category in ctx.scene.classes]


def _draw_probe(ctx: Context, axes: Axes, row: Row) -> None:
    """A dot on each curve marks the value that the formulas use."""
    (place,), (low, high) = ctx.scene.probe, axes.heights
    axes.verticals([place], ctx.look.muted, width=1.2, dash="dot")
    heights = curves(ctx.scene.problem, row, np.array([place]))[0].tolist()
    dots = [(place, height if low <= height <= high else math.nan) for height in heights]
    axes.marks(dots, _colours(ctx, row), size=8)


def _draw_ratio(ctx: Context, axes: Axes, x: Floats) -> None:
    """For two classes and two actions: the likelihood ratio, and its threshold θ where it has one."""
    problem = ctx.scene.problem
    axes.curve(x, curves(problem, "ratio", x)[:, 0].clip(1e-9, 1e9), width=2.4)
    threshold = problem.rule.ratio_test().threshold
    level = [(edge, threshold) for edge in axes.xlim] if threshold else []
    axes.lines([level], _THRESHOLD_COLOUR, dash="dash")
    axes.labels(
        level[1:], [Markup("<i>θ</i>")], _THRESHOLD_COLOUR, anchor="top left", offset=(-8, 0), size=1.25
    )


def draw_band_labels(ctx: Context, axes: Axes, rule: Problem, *, numbered: bool = False) -> None:
    texts = region_texts(ctx, numbered=numbered)
    if texts:
        spans = [visible_spans(axes, results.intervals(rule)[action]) for action in texts]
        widest = [max(own, key=lambda span: span[1] - span[0], default=(math.nan, math.nan)) for own in spans]
        top = axes.ylim[1] - 13 * ctx.look.scale * axes.pixel[1]
        places = [((low + high) / 2, 10**top if "y" in axes.log else top) for low, high in widest]
        with axes.telling():
            axes.labels(places, list(texts.values()), [action_colour(ctx, i) for i in texts])


def _limits(problem: Problem, row: Row) -> Limits:
    if row == "ratio":
        return -2.5, 2.5
    if row == "posterior":
        return 0, 1.18
    if row == "risk":
        # One very costly action would flatten the crossings, which are what the row is for. A reject's
        # level line does not set the scale, which then keeps still as its price slides.
        loss, low = problem.loss, min(float(problem.loss.min()), 0)
        worst = loss.max(axis=1)
        sloping = worst[np.ptp(loss, axis=1) > 0]
        cheapest = float((sloping if len(sloping) > 1 else worst).min())
        return low, low + round_up(1.15 * min(float(loss.max()) - low, 2 * (cheapest - low) or math.inf))
    top = max(peaks(problem, weighted=row != "likelihood"))
    return (
        (math.ceil(math.log(top)) - 12, math.ceil(math.log(top)) + 1)
        if row == "log"
        else (0, round_up(_HEADROOM * top))
    )


def round_up(value: float) -> float:
    """The next of a few round numbers, so that an axis changes seldom."""
    unit = 10.0 ** math.floor(math.log10(value)) if value > 1e-300 else 1.0
    return next(step * unit for step in (1.2, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value * (1 - 1e-9))
