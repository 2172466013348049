"""The layout of a lesson: a short run of steps beside a live picture.

A step's texts are "<page>.<step>." followed by title, body and, if it has one, derivation. A step with a
Question also has question, options.<option> and explanation. All may use the Board's facts as fields.
A step with facts or a Question describes its starting scene, and says so once the scene has moved.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Page, Question, Site, Step
from bayes_lab.board.page_edits import Answer, GoToStep, PageEdit
from bayes_lab.layouts.toolbar import playground_link, toolbar
from bayes_lab.lecture.turning import Turn
from bayes_lab.panels.controls import button, disclosure, leading_to
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.text.html import Content, el, join, paragraphs
from bayes_lab.text.maths import formula_html

_PRACTICE = "practice"


def lesson(slug: str, steps: Sequence[Step], *, then: str = _PRACTICE, **options: Any) -> Page:
    """``then`` is the page that its last step leads on to. ``options`` are those of a Page."""
    return Page(slug, steps, partial(_layout, then=then), **options)


class BackToStart(PageEdit, frozen=True):
    """To the scene that the step's words describe. The answer, and all else that is open, stays."""

    def apply_on(self, site: Site, state: State) -> State:
        start = _start(site.page(state.page).step(state.step), state.answer)
        return replace(state, scene=replace(start, seed=state.scene.seed, labels=state.scene.labels))


def _start(step: Step, answer: str) -> Scene:
    return (step.question.reveal if step.question and answer else None) or step.scene


def _moved(ctx: Context) -> bool:
    """Zooming, names and colours change no number."""

    def numbers(scene: Scene) -> object:
        classes = [(each.mean, each.cov, each.prior) for each in scene.classes]
        return classes, [each.loss for each in scene.actions], scene.probe, ctx.page.settings.of(scene)

    return numbers(ctx.scene) != numbers(_start(ctx.step, ctx.state.answer))


def start_note(ctx: Context, board: Board) -> Markup | None:
    """Its room is always kept, so that nothing shifts under the pointer when a drag brings it out."""
    if not (ctx.step.question or board.facts):
        return None
    back = button(ctx.t("lesson.to_start"), BackToStart(), "quiet.small")
    return el("div.start-note", el("span", ctx.t("lesson.about_start")), back, data_moved=_moved(ctx))


def step_text(ctx: Context, board: Board, part: str) -> Markup:
    return ctx.t(f"{ctx.page.slug}.{ctx.state.step}.{part}", **board.facts)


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


def question_box(ctx: Context, board: Board, question: Question) -> Markup:
    def text(part: str) -> Markup:
        return step_text(ctx, board, part)

    answer = ctx.state.answer
    if answer in question.options:
        right = answer == question.right
        verdict = ctx.t("lesson.right" if right else "lesson.wrong", answer=text(f"options.{answer}"))
        correction = ctx.t("lesson.correction", answer=text(f"options.{question.right}"))
        content: Content = [
            el("strong.verdict.right" if right else "strong.verdict", verdict),
            None if right else el("strong.verdict.right", correction),
            el("p", text("explanation")),
        ]
    else:
        content = [
            button(el("span", text(f"options.{option}")), Answer(option)) for option in question.options
        ]
    return el(
        "div.question",
        el("h3", ctx.t("lesson.predicted" if _moved(ctx) else "lesson.predict")),
        el("p", text("question")),
        content,
        data_announce=bool(answer),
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
