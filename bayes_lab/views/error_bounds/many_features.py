"""The steps of /error-bounds that plot the error against the number of features."""

import dataclasses
import math
from functools import lru_cache

from markupsafe import Markup

from bayes_core import bhattacharyya_distance, d_prime
from bayes_core.repeats import RepeatErrors, repeat_errors
from bayes_lab.board.board import Board, Panel, Part
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting, SetSetting
from bayes_lab.board.results import DRAWING_TOLERANCE
from bayes_lab.drawing.axes import Axes
from bayes_lab.panels.controls import slider
from bayes_lab.panels.readouts import figures
from bayes_lab.panels.worked import givens_with
from bayes_lab.plots.paired import ACCENT, Pair
from bayes_lab.scene.model import Scene
from bayes_lab.text.digits import as_tex, fixed, number, tex
from bayes_lab.text.maths import Formula
from bayes_lab.views.error_bounds.chernoff import (
    HALF_COLOUR,
    MOST_CORRELATION,
    MOST_FEATURES,
    BoundSettings,
    decades,
    draw_key,
    least_error,
    on_scale,
    overlap,
    probability,
)

_EVERY = tuple(range(1, MOST_FEATURES + 1))
# On a log scale the curves are nearly straight, so these trace them while the classes are being dragged.
_FEW = (1, 2, 3, 5, 8, 12, 17, 23, 30, 39, MOST_FEATURES)

_errors = lru_cache(maxsize=64)(repeat_errors)


def error_symbol(ctx: Context) -> str:
    return rf"P(\text{{{ctx.t.plain('error-bounds.error')}}})"


def weak(ctx: Context) -> Board:
    start = ctx.step.scene
    facts = {
        "most": MOST_FEATURES,
        "one": least_error(ctx, start).error,
        "all": _error(_at(start, MOST_FEATURES)),
    }
    if not ctx.answered:
        return Board(overlap(ctx, movable=False), facts=facts)
    pair, _ = _chart(ctx)
    return _repeated(ctx, Board(pair.plot, _count_slider(ctx), _numbers(ctx), [_separation(ctx)], facts))


def slopes(ctx: Context) -> Board:
    pair, _ = _chart(ctx)
    count, found = BoundSettings.of(ctx.scene).count, _at(ctx.scene)
    bound = float(found.bhattacharyya[0])
    half = bhattacharyya_distance(ctx.scene.problem).total
    general = r"\sqrt{P(\omega_1)P(\omega_2)}\,e^{-d\,k(1/2)}"
    sizes = rf"{tex(math.sqrt(ctx.scene.problem.priors.prod()))}\,e^{{-{count}\times {tex(half)}}}"
    working = rf"{error_symbol(ctx)} \le {general} \qquad = {sizes} = {as_tex(probability(bound))}"
    narrow, wide = (category.cov[0][0] for category in ctx.step.scene.classes)
    facts = {"times": number(math.sqrt(wide / narrow))}
    return _repeated(ctx, Board(pair.plot, _count_slider(ctx), _numbers(ctx), [Formula(working)], facts))


def echoes(ctx: Context) -> Board:
    start, scene, t = ctx.step.scene, ctx.scene, ctx.t
    found = _at(start, MOST_FEATURES)
    facts = {
        "most": MOST_FEATURES,
        "correlation": number(BoundSettings.of(start).correlation),
        "free": _error(_errors(start.problem, (MOST_FEATURES,))),
        "all": _error(found),
        "worth": number(found.effective[0], 2),
    }
    if not ctx.answered:
        return Board(overlap(ctx, movable=False), facts=facts)
    pair, axes = _chart(ctx, bounds=False)
    free = _curves(ctx, 0)
    axes.curve(free[0], on_scale(axes, free[1].error), ctx.look.muted, width=1.7, dash="dash")
    draw_key(ctx, axes, [("solid", "exact", ctx.look.ink), ("dash", "independent", ctx.look.muted)])
    count, rho = BoundSettings.of(scene).count, BoundSettings.of(scene).correlation
    controls = _count_slider(ctx)
    controls["echo"] = slider(t("controls.echo"), SetSetting("correlation"), rho, 0, MOST_CORRELATION, 0.01)
    here = _at(scene)
    numbers = figures(
        ("error", t("error-bounds.exact"), _error(here)),
        ("worth", t("error-bounds.worth"), fixed(here.effective[0], 2)),
    )
    worth = (
        rf"m = \frac{{d}}{{1+(d-1)\rho}} = \frac{{{count}}}{{1+{count - 1}\times {tex(rho)}}}"
        rf" = {as_tex(fixed(here.effective[0], 2))}"
    )
    return _repeated(ctx, Board(pair.plot, controls, numbers, [Formula(worth)], facts))


def _repeated(ctx: Context, board: Board) -> Board:
    """The numbers are those of all the features, and the scene holds only one."""
    own = BoundSettings.of(ctx.scene)
    return dataclasses.replace(
        board,
        caveat=ctx.t("carried.one_feature", count=own.count) if own.count > 1 else None,
        givens=givens_with(ctx, rf"d = {own.count} \qquad \rho = {tex(own.correlation)}"),
    )


def _chart(ctx: Context, *, bounds: bool = True) -> tuple[Pair, Axes]:
    pair, t = Pair(ctx, overlap, "features", share=0.42), ctx.t
    ylim = decades(0.5 * float(_errors(ctx.settled.problem, (MOST_FEATURES,)).error[0]))
    axes = pair.chart(
        (0, MOST_FEATURES + 1), ylim, t("error-bounds.count_axis"), t("error-bounds.error_axis"), log=True
    )
    counts, found = _curves(ctx, BoundSettings.of(ctx.scene).correlation)
    if bounds:
        axes.curve(counts, on_scale(axes, found.chernoff), ACCENT, width=2.4)["name"] = "chernoff"
        axes.curve(counts, on_scale(axes, found.bhattacharyya), HALF_COLOUR, width=2.4, dash="dash")
        draw_key(
            ctx,
            axes,
            [
                ("dash", "bhattacharyya", HALF_COLOUR),
                ("solid", "chernoff", ACCENT),
                ("solid", "exact", ctx.look.ink),
            ],
        )
    axes.curve(counts, on_scale(axes, found.error), width=2.4)["name"] = "error"
    count, error = BoundSettings.of(ctx.scene).count, max(float(_at(ctx.scene).error[0]), 10 ** ylim[0])
    axes.verticals([count], ctx.look.muted, width=1.2, dash="dot")
    axes.marks([(count, error)])
    at, label = (count, math.log10(error)), t.plain("controls.count")
    axes.slide("count", at, MoveSetting("count", 0, (1, MOST_FEATURES)), label)
    return pair, axes


def _curves(ctx: Context, correlation: float) -> tuple[tuple[int, ...], RepeatErrors]:
    unchanged = ctx.scene.problem is ctx.settled.problem and correlation in (
        0,
        BoundSettings.of(ctx.settled).correlation,
    )
    counts = _EVERY if unchanged else _FEW
    return counts, _errors(ctx.scene.problem, counts, correlation, tolerance=DRAWING_TOLERANCE)


def _numbers(ctx: Context) -> Panel:
    found, t = _at(ctx.scene), ctx.t
    return figures(
        ("error", t("error-bounds.exact"), _error(found)),
        ("chernoff", t("error-bounds.chernoff"), probability(found.chernoff[0])),
        ("bhattacharyya", t("error-bounds.bhattacharyya"), probability(found.bhattacharyya[0])),
    )


def _separation(ctx: Context) -> Formula:
    one, worth = d_prime(ctx.scene.problem), float(_at(ctx.scene).effective[0])
    if one is None:
        return Formula(r"\sigma_1 \ne \sigma_2")
    sizes = rf"\sqrt{{{tex(worth)}}}\times {tex(one)} = {tex(one * math.sqrt(worth))}"
    return Formula(
        rf"r = \sqrt{{d}}\,\frac{{|\mu_2-\mu_1|}}{{\sigma}} = {sizes}", ctx.t("error-bounds.distance")
    )


def _count_slider(ctx: Context) -> dict[str, Part]:
    return {
        "count": slider(
            ctx.t("controls.count"),
            SetSetting("count"),
            BoundSettings.of(ctx.scene).count,
            1,
            MOST_FEATURES,
            1,
        )
    }


def _at(scene: Scene, count: int | None = None) -> RepeatErrors:
    return _errors(
        scene.problem, (count or BoundSettings.of(scene).count,), BoundSettings.of(scene).correlation
    )


def _error(found: RepeatErrors) -> Markup:
    return probability(found.error[0])
