"""A step's words and its question, and the note that says when the scene has moved from them."""

from markupsafe import Markup
from msgspec.structs import replace

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Question, Site, Step
from bayes_lab.board.page_edits import Answer, PageEdit
from bayes_lab.panels.controls import button
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.text.html import Content, el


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
