"""A two-class rule as regions over the features, and as a point on the ROC curve."""

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from bayes_core import Problem
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes, Dash, Handle, Trace
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.paired import ACCENT, UNIT, Pair
from bayes_lab.plots.plane import draw_boundary, draw_regions, plane
from bayes_lab.plots.rows import curve_rows, draw_bands, draw_thresholds, thresholds, under_density
from bayes_lab.scene.shape_edits import Point
from bayes_lab.views.thresholds.edits import MoveCut, MoveOperatingPoint, drawn_roc, operating_rule


def rule_picture(ctx: Context, rule: Problem, *, alarms: bool = True) -> Plot:
    """The classes under ``rule``. ``alarms`` shades its hits and false alarms, if there is one feature."""
    flat = ctx.scene.dimension == 2
    plot = plane(ctx, layers=["ellipses"]) if flat else curve_rows(ctx, ["likelihood"], layers=[])
    axes = plot.axes[0]
    with axes.underneath(), axes.telling():
        if flat:
            draw_regions(ctx, axes, rule)
            draw_boundary(axes, rule)
        else:
            draw_bands(ctx, axes, rule)
            if alarms:
                _shade_alarms(ctx, axes, rule)
            draw_thresholds(axes, rule)
    return plot


def roc_pair(ctx: Context, rule: Problem, *, area: bool = False) -> tuple[Pair, Axes]:
    """The picture of ``rule``, and beside it the classes' ROC curve."""
    pair = Pair(ctx, lambda part: rule_picture(part, rule), "roc", square=True)
    axes = pair.chart(UNIT, UNIT, *roc_titles(ctx))
    curve = drawn_roc(ctx.scene.problem.classes)
    points = np.column_stack([curve.false_alarm, curve.hit])
    if area:
        axes.areas([np.vstack([points, (1, 0)])], ACCENT, 0.1)
    draw_chance(ctx, axes)
    axes.lines([points], width=2.4)["name"] = "roc"
    return pair, axes


def operated_pair(ctx: Context, *, area: bool = False, rates: bool = True) -> tuple[Pair, Axes]:
    """``roc_pair`` for the rule that the learner picks, with the handles to pick it by."""
    rule = operating_rule(ctx.scene)
    (pair, axes), point = roc_pair(ctx, rule, area=area), point_of(ctx, rule)
    if ctx.scene.dimension == 1 and ctx.scene.case < 3:
        _add_cut_handle(ctx, pair.picture, rule)
    if rates:
        draw_rates(ctx, axes, point)
    axes.marks([point])
    label = ctx.t.plain("handles.operating")
    axes.handles.append(Handle("operating", point, MoveOperatingPoint(), label, ctx.look.ink, moves=""))
    return pair, axes


def roc_titles(ctx: Context) -> tuple[Markup, Markup]:
    return ctx.t("thresholds.false_alarm_axis"), ctx.t("thresholds.hit_axis")


def draw_chance(ctx: Context, axes: Axes) -> None:
    axes.lines([[(0, 0), (1, 1)]], ctx.look.muted, width=1, dash="dot")
    words = [ctx.t("thresholds.chance")]
    axes.labels([(0.5, 0.49)], words, ctx.look.muted, anchor="bottom right", size=0.9)


def point_of(ctx: Context, rule: Problem | None = None) -> Point:
    """(false alarms, hits) of ``rule``, or of the scene's Bayes rule."""
    false_alarm, hit = results.exact(ctx, rule=rule).values.confusion[1].tolist()
    return false_alarm, hit


def draw_rates(ctx: Context, axes: Axes, point: Point) -> None:
    """The point's two coordinates as lengths, each in the colour of its class."""
    for category, foot in zip(ctx.scene.classes, [(0, point[1]), (point[0], 0)], strict=True):
        axes.lines([[foot, point]], category.colour)


def draw_equal_risk(ctx: Context, axes: Axes, point: Point, colour: str, dash: Dash = "solid") -> Trace:
    """All the (false alarms, hits) with the same risk as ``point``. No line, if every rule has it."""
    across, up = ctx.scene.problem.rule.gains(0, 1).tolist()
    length = np.hypot(across, up)
    paths: list[ArrayLike] = [point + np.outer([-1.5, 1.5], [-up, across]) / length] if length else []
    return axes.lines(paths, colour, width=1.7, dash=dash)


def draw_bayes_point(ctx: Context, axes: Axes) -> None:
    point = point_of(ctx)
    draw_equal_risk(ctx, axes, point, ACCENT)["name"] = "least risk"
    axes.marks([point], ACCENT, "diamond", size=13)
    words = [ctx.t("thresholds.bayes_point")]
    place = min(point[0], 0.68), max(point[1], 0.1)
    axes.labels([place], words, ACCENT, anchor="bottom right", offset=(9, -5), size=0.95)


def _add_cut_handle(ctx: Context, axes: Axes, rule: Problem) -> None:
    """On the boundary of a rule with one feature, where that is a single point."""
    places, (first, second) = thresholds(rule), ctx.scene.classes
    if len(places) == 1 and first.mean != second.mean:
        at, label = (places[0], 0.12 * axes.ylim[1]), ctx.t.plain("handles.threshold")
        with axes.telling():
            axes.slide("threshold", at, MoveCut(), label)


def _shade_alarms(ctx: Context, axes: Axes, rule: Problem) -> None:
    for j, strength in ((1, 0.22), (0, 0.55)):
        rings = under_density(axes, ctx.scene.problem, "likelihood", j, results.intervals(rule)[1])
        axes.areas(rings, ctx.scene.classes[j].colour, strength)
