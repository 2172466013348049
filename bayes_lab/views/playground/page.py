"""The page's view and its layout."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from markupsafe import Markup

from bayes_lab.board.board import Board, Panel, Part, gathered, group
from bayes_lab.board.context import Context, Page, Step
from bayes_lab.board.page_edits import LoadPreset
from bayes_lab.layouts.toolbar import toolbar
from bayes_lab.panels.classes import case_switch, classes_panel, priors_panel
from bayes_lab.panels.controls import button, menu, segments, state, switch
from bayes_lab.panels.figure import figure, placed_figure
from bayes_lab.panels.icons import icon
from bayes_lab.panels.losses import losses_panel
from bayes_lab.panels.probe import probe_panel
from bayes_lab.panels.summary import confusion_table, summary_panel
from bayes_lab.panels.worked import decision_formulas, discriminant_formulas, given_formulas
from bayes_lab.plots.picture import LAYERS_BY_DIMENSION, picture
from bayes_lab.plots.plane import ELLIPSE_SIGMAS
from bayes_lab.plots.shading import POSTERIOR_LEVELS
from bayes_lab.scene.form_edits import SetFeatures
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import HOME
from bayes_lab.scene.ui_edits import ShowTab
from bayes_lab.scene.view_edits import Reseed, SetLayer
from bayes_lab.text.digits import fixed
from bayes_lab.text.html import Content, el, join
from bayes_lab.text.maths import Formula, formula_html
from bayes_lab.views.playground.sampling import PlaygroundSettings, sampling_panel
from bayes_lab.views.playground.surface import surface

_FEATURE_COUNTS: tuple[Literal[1, 2, 3], ...] = (1, 2, 3)


def _view(ctx: Context) -> Board:
    plot, formulas = picture(ctx), [] if "below" in ctx.offscreen else decision_formulas(ctx)
    tab, bare = ctx.state.tab, ctx.state.bare
    return Board(
        surface(ctx) if bare and tab == "surface" and ctx.scene.dimension == 2 else plot,
        _controls(ctx),
        summary_panel(ctx, plot),
        formulas,
        extra=None if bare and not tab else _below(ctx, formulas),
        givens=[] if ctx.live else [*given_formulas(ctx), *discriminant_formulas(ctx)],
    )


def _controls(ctx: Context) -> dict[str, Part]:
    scene = ctx.scene
    listed = (
        scene.classes
        if ctx.ui.open_class is not None
        else [(each.prior, each.colour) for each in scene.classes]
    )
    colours = [category.colour for category in scene.classes]
    panels: dict[str, Part] = {
        "classes": ctx.reused("classes", lambda: classes_panel(ctx), listed),
        "losses": ctx.reused("losses", lambda: losses_panel(ctx), scene.actions, colours),
        "probe": probe_panel(ctx),
    }
    if not ctx.state.bare:
        return panels
    # With no toolbar, its controls are offered beside the plot.
    layers = ctx.reused("layers", lambda: el("div", _layers(ctx)))
    return {"priors": priors_panel(ctx), "case": case_switch(ctx), **panels, "layers": layers}


def _layout(ctx: Context, board: Board) -> Markup:
    plot = board.plots[0]
    main = ctx.reused("figure", lambda: figure(ctx, plot, _caption(ctx)), ctx.scene.zero_one)
    side = el("div.side", board.numbers, board.controls.values())
    return join(
        ctx.reused("toolbar", lambda: _toolbar(ctx, board)), el("div.workspace", main, side), board.extra
    )


def _toolbar(ctx: Context, board: Board) -> Markup:
    t = ctx.t
    counts = (
        (t("playground.dimensions", count=n), SetFeatures(n), n == ctx.scene.dimension)
        for n in _FEATURE_COUNTS
    )
    return toolbar(
        ctx,
        board,
        el("h1.unseen", t("pages.playground")),
        menu(ctx, "presets", [t("playground.presets"), icon("down")], lambda: _presets(ctx)),
        case_switch(ctx),
        segments(t.plain("playground.features"), counts),
        menu(ctx, "layers", [icon("layers"), t("playground.layers"), icon("down")], lambda: _layers(ctx)),
    )


def _presets(ctx: Context) -> Content:
    return [button(ctx.t(f"presets.{name}"), LoadPreset(name), "item") for name in PRESETS]


def _layers(ctx: Context) -> Content:
    shown = ctx.scene.layers
    switches = [
        switch(ctx.t(f"layers.{layer}"), SetLayer(layer), layer in shown, data_layer=layer)
        for layer in LAYERS_BY_DIMENSION[ctx.scene.dimension]
    ]
    return [switches, button(ctx.t("playground.reseed"), Reseed(), "small") if "samples" in shown else None]


def _caption(ctx: Context) -> Markup:
    scene = ctx.scene
    if scene.dimension != 2:
        return ctx.t(f"playground.caption_{scene.dimension}")
    inner, outer = (fixed(100 * (1 - math.exp(-(r**2) / 2)), 1) for r in ELLIPSE_SIGMAS)
    parts = (
        [ctx.t("playground.caption_ellipses", inner=inner, outer=outer)] if "ellipses" in scene.layers else []
    )
    if "errors" in scene.layers:
        parts.append(ctx.t("playground.caption_errors" if scene.zero_one else "playground.caption_risk"))
    elif "posterior" in scene.layers:
        parts.append(ctx.t("playground.caption_posterior", levels=", ".join(map(str, POSTERIOR_LEVELS))))
    else:
        parts.insert(0, ctx.t("playground.caption_2"))
    return Markup(" ").join(parts)


def _below(ctx: Context, formulas: Sequence[Formula]) -> Panel:
    tabs: dict[str, Callable[[], Content]] = {
        "formulas": lambda: el(
            "div.columns",
            el("div", map(formula_html, discriminant_formulas(ctx))),
            el("div", map(formula_html, formulas)),
        ),
        "confusion": lambda: confusion_table(ctx),
        "sampling": lambda: sampling_panel(ctx),
    }
    if ctx.scene.dimension == 2:
        tabs["surface"] = lambda: _surface(ctx)
    chosen = ctx.state.tab if ctx.state.tab in tabs else "formulas"
    buttons = (
        button(
            ctx.t(f"tabs.{name}"),
            ShowTab("" if name == "formulas" else name),
            aria_pressed=state(name == chosen),
        )
        for name in tabs
    )
    skipped = "below" in ctx.offscreen
    content = None if skipped else tabs[chosen]()
    return gathered(
        ctx.reused("tabs", lambda: el("div.tabs", buttons)),
        group("div.below", content, data_key=chosen, data_skippable="below", data_own=skipped),
    )


def _surface(ctx: Context) -> Content:
    """In a lecture or an embed it takes the main plot's place."""
    caption = ctx.t("playground.caption_surface")
    return el("p.note", caption) if ctx.state.bare else placed_figure(ctx, surface(ctx), caption)


PAGE = Page(
    HOME,
    [Step("", PRESETS["overview"], _view, free=True)],
    _layout,
    PRESETS,
    spare=("case", "classes", "losses", "probe", "layers"),
    settings=PlaygroundSettings,
    tabs=("formulas", "confusion", "sampling", "surface"),
)
