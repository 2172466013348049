"""The layout for a lecture hall: any page's plot, as large as it goes, with a few chosen controls."""

from markupsafe import Markup

from bayes_lab.board.board import Board, Panel, Part, group
from bayes_lab.board.context import Context, Question
from bayes_lab.layouts.lesson import question_box, start_note, step_text
from bayes_lab.layouts.play import play_control
from bayes_lab.layouts.toolbar import ghost_button, hide_button, history_buttons
from bayes_lab.lecture.deck import current_slide
from bayes_lab.lecture.overlays import ChooseControl, Present, ShowFormulas
from bayes_lab.lecture.turning import Turn, position
from bayes_lab.panels.controls import icon_button, icon_menu, state, switch
from bayes_lab.panels.figure import placed_figure
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el, join, paragraphs, scripted
from bayes_lab.text.maths import formula_html


def presenter(ctx: Context, board: Board) -> Panel:
    offered = _offered(ctx, board)
    shown = _chosen(ctx, offered)
    side = [group("div.control", offered[name], data_key=name) for name in shown]
    strip = board.formulas and ctx.state.lecture.formulas
    return group(
        "div.presenter.hiding" if ctx.hiding else "div.presenter",
        el("div.toolbar", el("h1", _caption(ctx)), el("div.tools", _tools(ctx, board, offered, shown))),
        group("div.scene", placed_figure(ctx, board.plot) if board.plot else board.extra),
        group("div.side", side, tabindex=0) if side else None,
        el("div.formulas", map(formula_html, board.formulas), tabindex=0) if strip else None,
        tabindex=-1,
        data_landing=True,
    )


def _offered(ctx: Context, board: Board) -> dict[str, Part | None]:
    question = ctx.step.question
    parts = {
        **(_question_parts(ctx, board, question) if question else {}),
        "numbers": board.numbers,
        **board.controls,
        "extra": board.extra if board.plot else None,
    }
    return {name: part for name, part in parts.items() if part}


def _question_parts(ctx: Context, board: Board, question: Question) -> dict[str, Markup]:
    """An open question comes with what it supposes, and an answered one leaves its right answer up."""
    box, note = question_box(ctx, board, question), start_note(ctx, board)
    if not ctx.answered:
        return {"question": join(note, paragraphs(step_text(ctx, board, "body")), box)}
    right = el("strong.verdict.right", step_text(ctx, board, f"options.{question.right}"))
    return {"right_answer": el("div.question", right, note, data_announce=True), "question": join(note, box)}


def _chosen(ctx: Context, offered: dict[str, Part | None]) -> tuple[str, ...]:
    """Until the lecturer chooses: an open question alone, or else the numbers and the first controls."""
    if (chosen := ctx.state.lecture.controls) is not None:
        return tuple(name for name in offered if name in chosen)
    if "question" in offered and not ctx.answered:
        return ("question",)
    # A tab that was open on the page stays open.
    spare = "question", *([] if ctx.state.tab else ["extra"]), *ctx.page.spare
    return tuple(name for name in offered if name not in spare)


def _caption(ctx: Context) -> Markup:
    place, title = current_slide(ctx.state), f"{ctx.page.slug}.{ctx.state.step}.title"
    if place is not None and ctx.state.deck[place].caption:
        return scripted(ctx.state.deck[place].caption)
    return ctx.t(title if title in ctx.t else f"pages.{ctx.page.slug}")


def _tools(ctx: Context, board: Board, offered: dict[str, Part | None], shown: tuple[str, ...]) -> Content:
    t, strip = ctx.t, ctx.state.lecture.formulas
    place, count = position(ctx.site, ctx.state)
    moving = board.sliders or any(axes.handles for plot in board.plots for axes in plot.axes)

    def choices() -> Content:
        return [switch(t(f"controls.{name}"), ChooseControl(shown, name), name in shown) for name in offered]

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
        icon_menu(ctx, "controls", t.plain("present.controls"), choices),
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
