"""The plane as a faulty sensor shows it: the reading, swollen classes, and the rules that compete."""

from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes, Dash
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.classes import HandleKind
from bayes_lab.plots.plane import draw_boundary, draw_ellipses, draw_plane, draw_regions, draw_rival
from bayes_lab.views.missing_and_noisy.margins import (
    draw_doubt,
    draw_marginals,
    draw_reading,
    draw_slice,
    tallest,
    with_strips,
)
from bayes_lab.views.missing_and_noisy.noise_errors import WAYS
from bayes_lab.views.missing_and_noisy.sensor import Sensor, marginal

SHAPING: tuple[HandleKind, ...] = ("means", "shapes")
# Wide enough that an ellipse crosses the window as two parallel lines, which is its limit.
_LONGEST = 1e6


def draw_rule(ctx: Context, axes: Axes, sensor: Sensor, colour: str | None = None) -> None:
    """The regions for this sensor's readings, and dashed, the boundary for a perfect one."""
    with axes.underneath():
        draw_regions(ctx, axes, sensor.seen(ctx.scene.problem))
    draw_rival(axes, ctx.scene.problem, colour or ctx.look.muted, 1.8)


def draw_swollen(ctx: Context, axes: Axes, sensor: Sensor, dash: Dash = "dot") -> None:
    swollen = Sensor(sensor.bad, min(sensor.variance, _LONGEST)).seen(ctx.scene.problem)
    draw_ellipses(ctx, axes, swollen.classes, dash=dash)


def draw_best(ctx: Context, axes: Axes, sensor: Sensor, colour: str | None = None) -> None:
    draw_boundary(axes, sensor.seen(ctx.scene.problem), colour)


def hidden_plane(ctx: Context, sensor: Sensor, *, sliced: bool = True) -> Plot:
    """The reading as a line, with the good feature's marginals and the slice along the lost one."""
    settled, t = ctx.settled.problem, ctx.t
    wanted = {sensor.good: (t("missing-and-noisy.marginals"), tallest(marginal(settled, sensor.good)))}
    if sliced:
        wanted[sensor.bad] = t("missing-and-noisy.slice"), tallest(settled)
    plot, strips = with_strips(ctx, wanted)
    draw_plane(ctx, plot.axes[0], handles=SHAPING, layers=["ellipses"])
    draw_reading(ctx, plot.axes[0], sensor.good)
    draw_marginals(ctx, strips[sensor.good])
    if sliced:
        draw_slice(ctx, strips[sensor.bad], sensor)
    return plot


def blurred_plane(ctx: Context, sensor: Sensor, *, bare: bool = False) -> Plot:
    """The reading as a point, with the integrand of 14 along the noisy feature.

    A ``bare`` plane is for a view that draws its own ellipses.
    """
    wanted = {sensor.bad: (ctx.t("missing-and-noisy.integrand"), tallest(ctx.settled.problem))}
    plot, strips = with_strips(ctx, wanted)
    if not bare:
        draw_doubt(ctx, plot.axes[0], sensor)
    draw_plane(ctx, plot.axes[0], layers=["probe"] if bare else ["ellipses", "probe"])
    draw_slice(ctx, strips[sensor.bad], sensor, weighted=True)
    return plot


def draw_blind(ctx: Context, axes: Axes, sensor: Sensor) -> None:
    """The boundary that does without the bad feature."""
    colour, dash = WAYS["missing"]
    draw_rival(axes, Sensor(sensor.bad).seen(ctx.scene.problem), colour, 2.4, dash)
