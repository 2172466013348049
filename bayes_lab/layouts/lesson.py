"""The layout of a lesson: a short run of steps beside a live picture.

A step's texts are "<page>.<step>." followed by title, body and, if it has one, derivation. A step with a
Question also has question, options.<option> and explanation. All may use the Board's facts as fields.
A step with facts or a Question describes its starting scene, and says so once the scene has moved.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Page, Step
from bayes_lab.board.page_edits import GoToStep
from bayes_lab.layouts.question import question_box, start_note, step_text
from bayes_lab.layouts.toolbar import playground_link, toolbar
from bayes_lab.lecture.turning import Turn
from bayes_lab.panels.controls import button, disclosure, leading_to
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.scene.edit import Edit
from bayes_lab.text.html import Content, el, join, paragraphs
from bayes_lab.text.maths import formula_html

_PRACTICE = "practice"


def lesson(slug: str, steps: Sequence[Step], *, then: str = _PRACTICE, **options: Any) -> Page:
    """``then`` is the page that its last step leads on to. ``options`` are those of a Page."""
    return Page(slug, steps, partial(_layout, then=then), **options)


def _layout(ctx: Context, board: Board, then: str) -> Markup:
    step = ctx.step
    side = el(
        "div.side",
        el("h2.step-title", step_text(ctx, board, "title")),
        start_note(ctx, board),
        paragraphs(step_text(ctx, board, "body")),
        question_box(ctx, board, step.question) if step.question else None,
        board.numbers and el("section.panel", board.numbers, data_key="numbers"),
        (el("div.control", control, data_key=name) for name, control in board.controls.items()),
        _derivation(ctx, board),
        data_key=step.key,
        tabindex=0,
    )
    scene = el(
        "div.scene",
        figure(ctx, board.plot) if board.plot else None,
        board.extra,
        el("div.formulas", map(formula_html, board.formulas)) if board.formulas else None,
    )
    title = el("h1", ctx.t(f"pages.{ctx.page.slug}"))
    pager = ctx.reused("pager", lambda: _pager(ctx, board, then))
    return join(
        ctx.reused("toolbar", lambda: toolbar(ctx, board, title, _step_buttons(ctx))),
        el("div.lesson", el("div.story", side, pager), scene, data_page=ctx.page.slug),
    )


def _derivation(ctx: Context, board: Board) -> Content:
    if f"{ctx.page.slug}.{ctx.state.step}.derivation" not in ctx.t:
        return None
    if ctx.step.question and not ctx.answered:
        return None
    working = None
    if "derivation" in ctx.ui.unfolded:
        working = start_note(ctx, board), paragraphs(step_text(ctx, board, "derivation"))
    return el("div.derivation", disclosure(ctx, "derivation", ctx.t("lesson.derivation")), working)


def pager(ctx: Context, board: Board, back: Edit | None, onward: Markup) -> Markup:
    label = [icon("left"), ctx.t("lesson.back")]
    backward = button(label, back, disabled=back is None, aria_keyshortcuts="PageUp")
    return el("div.pager.row", backward, onward, playground_link(ctx, board))


def _step_buttons(ctx: Context) -> Markup:
    buttons = (
        button(
            str(number),
            GoToStep(step.key),
            "small",
            title=ctx.t(f"{ctx.page.slug}.{step.key}.title").striptags(),
            aria_current="step" if step.key == ctx.state.step else None,
        )
        for number, step in enumerate(ctx.page.steps, 1)
    )
    return el("nav.steps", buttons, aria_label=ctx.t.plain("lesson.steps"))


def _pager(ctx: Context, board: Board, then: str) -> Markup:
    place, label = ctx.page.steps.index(ctx.step), [ctx.t("lesson.next"), icon("right")]
    onward = button(label, Turn(1), "primary", aria_keyshortcuts="PageDown")
    last = place + 1 == len(ctx.page.steps)
    return pager(ctx, board, Turn(-1) if place else None, _way_on(ctx, then) if last else onward)


def _way_on(ctx: Context, slug: str) -> Markup:
    return el(
        "a.button.primary",
        ctx.t("lesson.to_practice" if slug == _PRACTICE else "lesson.next_lesson"),
        icon("right"),
        title=ctx.t.plain(f"pages.{slug}"),
        **leading_to(ctx, slug),
        aria_keyshortcuts="PageDown",
    )
