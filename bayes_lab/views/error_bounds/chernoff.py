"""The Chernoff bound as an area over one feature, and as a curve against its exponent."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np
from markupsafe import Markup
from msgspec import Meta
from numpy.typing import ArrayLike

from bayes_core import Problem, bhattacharyya_bound, chernoff_curve, chernoff_exponent
from bayes_core.arrays import Floats
from bayes_core.criteria.bounds import chernoff_distance
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.drawing.axes import Axes, between
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.classes import ALL_HANDLES
from bayes_lab.plots.paired import ACCENT, UNIT, Pair
from bayes_lab.plots.plane import plane
from bayes_lab.plots.rows import abscissae, curve_rows, curves, round_up, within
from bayes_lab.scene.model import Limits, Scene, Share
from bayes_lab.scene.settings import Settings
from bayes_lab.text.digits import percent

Sample = Literal["solid", "dash", "square", "diamond"]

HALF_COLOUR = "#00795c"
MEAN_COLOUR, COVARIANCE_COLOUR = "#cc79a7", "#ddaa33"
# Closer at the ends, where unequal widths make the curve turn sharply.
_EXPONENTS = np.sin(np.linspace(0, np.pi / 2, 81)) ** 2
MOST_FEATURES, MOST_CORRELATION = 50, 0.99
_MOST_DECADES = 30
_LABEL_PIXELS = 20
_DOUBT, _SMALLEST = 1e-8, 1e-100


class Bounds(NamedTuple):
    exponent: float
    chernoff: float
    bhattacharyya: float


def bounds_of(problem: Problem) -> Bounds:
    exponent = chernoff_exponent(problem)
    return Bounds(exponent, float(chernoff_curve(problem, exponent)), bhattacharyya_bound(problem))


class BoundSettings(Settings, frozen=True):
    """``count`` features of one kind, each two of them with this ``correlation``."""

    page = "error-bounds"

    exponent: Share = 0.5
    count: Annotated[int, Meta(ge=1, le=MOST_FEATURES)] = 10
    correlation: Annotated[float, Meta(ge=0, le=MOST_CORRELATION)] = 0.0


def least_error(ctx: Context, scene: Scene | None = None) -> results.Exact:
    """Under 0-1 loss, which is what the bounds bound, whatever losses a link brings."""
    return results.exact(ctx, results.minimum_error((scene or ctx.scene).problem))


def overlap(ctx: Context, exponent: float | None = None, *, movable: bool = True) -> Plot:
    """The weighted densities with the error shaded, and over it the blend whose area is the bound."""
    plot = curve_rows(ctx, ["joint"], handles=ALL_HANDLES if movable else [], layers=[])
    axes, problem = plot.axes[0], ctx.scene.problem
    x = abscissae(axes, results.minimum_error(problem))
    first, second = within(axes, curves(problem, "joint", x)).T
    lower = np.minimum(first, second)
    with axes.underneath():
        # The shading has its corners on the boundary.
        with axes.telling():
            axes.areas([between(x, lower)], ctx.look.muted, 0.35)
        if exponent is not None:
            blend = within(axes, np.prod(curves(problem, "joint", x) ** [exponent, 1 - exponent], axis=1))
            with axes.telling():
                axes.areas([between(x, blend, lower)], ACCENT, 0.25)
            axes.curve(x, blend, ACCENT)
    return plot


def exponent_pair(ctx: Context) -> Pair:
    """For one feature: the learner's exponent, as a blend and as a point on the curve."""
    problem, beta, t = ctx.scene.problem, BoundSettings.of(ctx.scene).exponent, ctx.t
    pair = Pair(ctx, lambda part: overlap(part, beta), "exponent")
    top = round_up(1.05 * float(ctx.settled.problem.priors.max()))
    axes = pair.chart(UNIT, (0, top), t("error-bounds.exponent_axis"), t("error-bounds.error_axis"))
    _draw_bounds(ctx, axes)
    at = beta, min(float(chernoff_curve(problem, beta)), top)
    axes.marks([at], ACCENT, size=6)
    label = t.plain("controls.exponent")
    axes.slide("exponent", at, MoveSetting("exponent", 2), label, ACCENT)
    return pair


def parts_pair(ctx: Context) -> Pair:
    """For two features. On a log scale, the two parts of k(β) are bands that lower the bound."""
    problem, t = ctx.scene.problem, ctx.t
    pair = Pair(ctx, lambda part: plane(part, layers=["regions", "boundaries", "ellipses"]), "parts")
    ylim = decades(0.3 * (least_error(ctx, ctx.settled).values.error or 0))
    axes = pair.chart(UNIT, ylim, t("error-bounds.exponent_axis"), t("error-bounds.error_axis"), log=True)
    level = problem.priors[0] ** _EXPONENTS * problem.priors[1] ** (1 - _EXPONENTS)
    parts = ("means", MEAN_COLOUR), ("covariances", COVARIANCE_COLOUR)
    middle = _EXPONENTS.size // 2
    for (name, colour), distance in zip(parts, chernoff_distance(problem, _EXPONENTS), strict=True):
        upper, level = on_scale(axes, level), level * np.exp(-distance)
        lower = on_scale(axes, level)
        axes.areas([between(_EXPONENTS, upper, lower)], colour, 0.35)
        roomy = math.log10(upper[middle] / lower[middle]) > _LABEL_PIXELS * ctx.look.scale * axes.pixel[1]
        places = [(0.5, math.sqrt(upper[middle] * lower[middle]))] * roomy
        axes.labels(places, [t(f"error-bounds.{name}")], size=0.95)
    _draw_bounds(ctx, axes)
    return pair


def decades(least: float) -> Limits:
    """The limits of a log axis of probabilities that reaches down to ``least``."""
    return min(math.floor(math.log10(max(least, 10.0**-_MOST_DECADES))), -1), 0


def on_scale(axes: Axes, values: ArrayLike) -> Floats:
    """Probabilities far under a log axis, and those that underflowed, brought to just under it."""
    return np.maximum(values, 10 ** (2 * axes.ylim[0] - 1) if axes.log else 0.0)


def draw_key(ctx: Context, axes: Axes, rows: Sequence[tuple[Sample, str, str]]) -> None:
    """Each row is a sample, a name and a colour. The bounds can meet, so labels beside them would collide."""
    across, up = np.multiply(axes.pixel, ctx.look.scale)
    steps = (16 + 20 * np.arange(len(rows))) * up
    # Curves on a log scale leave the bottom left free, and the others the middle of the top.
    heights = 10 ** (axes.ylim[0] + steps[::-1]) if axes.log else axes.ylim[1] - steps
    left = axes.xlim[0] + (0.03 if axes.log else 0.26) * (axes.xlim[1] - axes.xlim[0])
    for (sample, _, colour), height in zip(rows, heights, strict=True):
        if sample == "solid" or sample == "dash":
            axes.curve([left, left + 31 * across], [height, height], colour, dash=sample)
        else:
            axes.marks([(left + 15 * across, height)], colour, sample, size=11)
    texts, colours = [ctx.t(f"error-bounds.{name}") for _, name, _ in rows], [colour for *_, colour in rows]
    places = [(left + 36 * across, height) for height in heights]
    axes.labels(places, texts, colours, anchor="middle right", size=0.95)


def _draw_bounds(ctx: Context, axes: Axes) -> None:
    problem = ctx.scene.problem
    found, error = bounds_of(problem), least_error(ctx).values.error or 0
    exact, best, half = on_scale(axes, [error, found.chernoff, found.bhattacharyya]).tolist()
    axes.curve(UNIT, [exact, exact], width=1.7, dash="dash")["name"] = "error"
    axes.curve(_EXPONENTS, on_scale(axes, chernoff_curve(problem, _EXPONENTS)), ACCENT, width=2.4)["name"] = (
        "bound"
    )
    axes.marks([(0.5, half)], HALF_COLOUR, "square", size=11)
    axes.marks([(found.exponent, best)], ACCENT, "diamond", size=12)
    draw_key(
        ctx,
        axes,
        [
            ("square", "bhattacharyya", HALF_COLOUR),
            ("diamond", "chernoff", ACCENT),
            ("dash", "exact", ctx.look.ink),
        ],
    )


def probability(value: float) -> Markup:
    """A bound or an error that the library gives to eight significant digits, unless it underflows."""
    return percent(float(value), _DOUBT * (float(value) if value > _SMALLEST else 1))
