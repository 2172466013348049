"""A plot with a chosen few of its page's parts beside it, as presenter mode and embeds both show it."""

from collections.abc import Collection, Mapping

from markupsafe import Markup

from bayes_lab.board.board import Board, Panel, Part, gathered, group
from bayes_lab.board.context import Context, Question
from bayes_lab.layouts.question import question_box, start_note, step_text
from bayes_lab.lecture.overlays import ChooseControl
from bayes_lab.panels.controls import switch
from bayes_lab.panels.figure import placed_figure
from bayes_lab.text.html import Content, el, join, paragraphs
from bayes_lab.text.maths import formula_html

Offer = Mapping[str, Part]


def arranged(ctx: Context, board: Board, offered: Offer, *, strip: bool) -> Panel:
    """The plot, with the chosen parts beside it and, with ``strip``, the formulas below."""
    side = [group("div.control", offered[name], data_key=name) for name in chosen_names(ctx, offered)]
    return gathered(
        group("div.scene", placed_figure(ctx, board.plot) if board.plot else board.extra),
        group("div.side", side, tabindex=0) if side else None,
        el("div.formulas", map(formula_html, board.formulas), tabindex=0)
        if strip and board.formulas
        else None,
    )


def switches(ctx: Context, offered: Collection[str]) -> Content:
    shown = chosen_names(ctx, offered)
    return [switch(ctx.t(f"controls.{name}"), ChooseControl(shown, name), name in shown) for name in offered]


def step_title(ctx: Context) -> Markup:
    title = f"{ctx.page.slug}.{ctx.state.step}.title"
    return ctx.t(title if title in ctx.t else f"pages.{ctx.page.slug}")


def offered_parts(ctx: Context, board: Board) -> Offer:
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


def chosen_names(ctx: Context, offered: Collection[str]) -> tuple[str, ...]:
    """By default: an open question alone, or else the numbers, the first controls and any open tab."""
    if (chosen := ctx.state.lecture.controls) is not None:
        return tuple(name for name in offered if name in chosen)
    if "question" in offered and not ctx.answered:
        return ("question",)
    # In a hall the lecturer explains the answer. A reader of an embed needs the verdict in words.
    answer = "right_answer" if ctx.state.embed else "question"
    spare = answer, "formulas", *([] if ctx.state.tab else ["extra"]), *ctx.page.spare
    return tuple(name for name in offered if name not in spare)
