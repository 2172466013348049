"""The layout for a lecture hall: any page's plot, as large as it goes, with a few chosen controls."""

from markupsafe import Markup

from bayes_lab.board.board import Board, Panel, group
from bayes_lab.board.context import Context
from bayes_lab.layouts.choice import Offer, arranged, offered_parts, step_title, switches
from bayes_lab.layouts.play import play_control
from bayes_lab.layouts.toolbar import ghost_button, hide_button, history_buttons
from bayes_lab.lecture.deck import current_slide
from bayes_lab.lecture.overlays import Present, ShowFormulas
from bayes_lab.lecture.turning import Turn, position
from bayes_lab.panels.controls import icon_button, icon_menu, state
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el, scripted


def presenter(ctx: Context, board: Board) -> Panel:
    offered = offered_parts(ctx, board)
    return group(
        "div.presenter.hiding" if ctx.hiding else "div.presenter",
        el("div.toolbar", el("h1", _caption(ctx)), el("div.tools", _tools(ctx, board, offered))),
        arranged(ctx, board, offered, strip=ctx.state.lecture.formulas),
        tabindex=-1,
        data_landing=True,
    )


def _caption(ctx: Context) -> Markup:
    place = current_slide(ctx.state)
    if place is not None and ctx.state.deck[place].caption:
        return scripted(ctx.state.deck[place].caption)
    return step_title(ctx)


def _tools(ctx: Context, board: Board, offered: Offer) -> Content:
    t, strip = ctx.t, ctx.state.lecture.formulas
    place, count = position(ctx.site, ctx.state)
    moving = board.sliders or any(axes.handles for plot in board.plots for axes in plot.axes)

    return [
        history_buttons(ctx),
        play_control(ctx, board) if moving else None,
        [hide_button(ctx), ghost_button(ctx, board)] if board.axes else None,
        icon_button(
            "formula",
            t.plain("present.strip"),
            ShowFormulas(not strip),
            aria_pressed=state(strip),
            aria_keyshortcuts="F",
        ),
        icon_menu(ctx, "controls", t.plain("present.controls"), lambda: switches(ctx, offered)),
        icon_button("share", t.plain("share.qr"), Show("menu", "qr"), aria_keyshortcuts="Q"),
        [
            icon_button(
                "left", t.plain("lesson.back"), Turn(-1), aria_keyshortcuts="ArrowLeft ArrowUp PageUp"
            ),
            el("span.place", f"{place + 1} / {count}", data_readout="slide"),
            icon_button(
                "right", t.plain("lesson.next"), Turn(1), aria_keyshortcuts="ArrowRight ArrowDown PageDown"
            ),
        ]
        if count > 1 or ctx.hiding
        else None,
        icon_button("close", t.plain("present.leave"), Present(False), aria_keyshortcuts="Escape P"),
    ]
