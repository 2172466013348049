"""The layout for a lecture hall: any page's plot, as large as it goes, with a few chosen controls."""

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.page import Board, Question, answered
from bayes_lab.layouts.lesson import question_box, step_text
from bayes_lab.layouts.overlay_buttons import ghost_button, hide_button
from bayes_lab.layouts.play import play_control
from bayes_lab.layouts.toolbar import history_buttons
from bayes_lab.lecture.animation import has_moving_parts
from bayes_lab.lecture.deck import current_slide
from bayes_lab.lecture.overlays import ChooseControl, Present, feature_axes
from bayes_lab.lecture.turning import Turn, position
from bayes_lab.panels.controls import icon_button, menu, state, switch
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.scene.state import Show
from bayes_lab.text.html import Content, el, join, paragraphs, scripted
from bayes_lab.text.maths import formula_html


def presenter(ctx: Context, board: Board) -> Markup:
    offered = _offered(ctx, board)
    shown = _chosen(ctx, offered)
    side = [el("div.control", offered[name], data_key=name) for name in shown]
    strip = board.formulas and ctx.ui("strip") != "off"
    return el(
        "div.presenter.hiding" if ctx.hiding else "div.presenter",
        el("div.toolbar", el("h1", _caption(ctx)), el("div.tools", _tools(ctx, board, offered, shown))),
        el("div.scene", figure(ctx, board.plot.name) if board.plot else board.extra),
        el("div.side", side, tabindex=0) if side else None,
        el("div.formulas", map(formula_html, board.formulas), tabindex=0) if strip else None,
        tabindex=-1,
        data_landing=True,
    )


def _offered(ctx: Context, board: Board) -> dict[str, Markup | None]:
    question = ctx.page.step(ctx.state.step).question
    parts = {
        **(_question_parts(ctx, board, question) if question else {}),
        "numbers": board.numbers,
        **board.controls,
        "extra": board.extra if board.plot else None,
    }
    return {name: part for name, part in parts.items() if part}


def _question_parts(ctx: Context, board: Board, question: Question) -> dict[str, Markup]:
    """An open question comes with what it supposes, and an answered one leaves its right answer up."""
    box = question_box(ctx, ctx.page, board, question)
    if not answered(ctx):
        return {"question": join(paragraphs(step_text(ctx, ctx.page, board, "body")), box)}
    right = el("strong.verdict.right", step_text(ctx, ctx.page, board, f"options.{question.right}"))
    return {"right_answer": el("div.question", right, data_announce=True), "question": box}


def _chosen(ctx: Context, offered: dict[str, Markup | None]) -> tuple[str, ...]:
    """Until the lecturer chooses: an open question alone, or else the numbers and the first controls."""
    if ctx.ui("controls"):
        return tuple(name for name in offered if name in ctx.ui("controls").split("."))
    if "question" in offered and not answered(ctx):
        return ("question",)
    return tuple(name for name in offered if name not in ("question", "extra", *ctx.page.spare))


def _caption(ctx: Context) -> Markup:
    place, title = current_slide(ctx.state), f"{ctx.page.slug}.{ctx.state.step}.title"
    if place is not None and ctx.state.deck[place].caption:
        return scripted(ctx.state.deck[place].caption)
    return ctx.t(title if title in ctx.t else f"pages.{ctx.page.slug}")


def _tools(ctx: Context, board: Board, offered: dict[str, Markup | None], shown: tuple[str, ...]) -> Content:
    t, strip = ctx.t, ctx.ui("strip") != "off"
    place, count = position(ctx.state)

    def choices() -> Content:
        return [switch(t(f"controls.{name}"), ChooseControl(shown, name), name in shown) for name in offered]

    return [
        history_buttons(ctx),
        play_control(ctx, board) if has_moving_parts(board) else None,
        [hide_button(ctx), ghost_button(ctx)] if feature_axes(board) else None,
        icon_button(
            "formula",
            t.plain("present.strip"),
            Show("strip", "off" if strip else ""),
            aria_pressed=state(strip),
            aria_keyshortcuts="F",
        ),
        menu(
            ctx,
            "controls",
            icon("sliders"),
            choices,
            kind="quiet.small",
            leftwards=True,
            title=t.plain("present.controls"),
        ),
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
        if count > 1
        else None,
        icon_button("close", t.plain("present.leave"), Present(False), aria_keyshortcuts="Escape P"),
    ]
