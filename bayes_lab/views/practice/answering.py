"""An exercise on screen: the problem, the answer form with its marks, the solution and the picture."""

import dataclasses
from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.board import Board, Panel
from bayes_lab.board.context import Context
from bayes_lab.drawing.plot import Plot
from bayes_lab.lecture.turning import Turn
from bayes_lab.panels.controls import button, field, form, state
from bayes_lab.panels.icons import icon
from bayes_lab.panels.worked import given_formulas
from bayes_lab.plots.plane import plane
from bayes_lab.plots.rows import Row, curve_rows
from bayes_lab.text.html import Content, el, join, paragraphs
from bayes_lab.text.maths import Formula, mathml
from bayes_lab.views.practice.exercise import Exercise, Part, Value
from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import Mark, marks
from bayes_lab.views.practice.notation import chain, equals
from bayes_lab.views.practice.progress import (
    CheckAnswers,
    EnterAnswers,
    ShowSolution,
    TakeHint,
    Work,
    work_on,
)

_ICONS = {"right": "check", "wrong": "close"}


def exercise_board(ctx: Context) -> Board:
    kind = ctx.state.step
    exercise, work = exercise_of(kind, ctx.scene.seed), work_on(ctx.state, kind)
    titled = replace(exercise.scene, labels=replace(exercise.scene.labels, title=ctx.scene.labels.title))
    own = dataclasses.replace(ctx.showing(titled), pressed=None)
    givens = (el("div.working", _typeset(given)) for given in exercise.givens)
    return Board(
        _picture(own, work.finished),
        {
            "problem": join(paragraphs(ctx.t(f"practice.{kind}.body")), el("div.givens", givens)),
            "answer": _answer_form(ctx, exercise, work),
        },
        formulas=list(_solution(ctx, exercise)) if work.finished else (),
        scene=exercise.scene,
        givens=given_formulas(own),
    )


def numeric_answers(exercise: Exercise) -> str:
    answers = zip(exercise.parts, exercise.answers, strict=True)
    return chain(*(f"{part.label} {equals(*value)}" for part, value in answers if isinstance(value, tuple)))


def _typeset(latex: str) -> Content:
    return (mathml(piece, display=True) for piece in latex.split(r"\qquad"))


def _solution(ctx: Context, exercise: Exercise) -> Iterator[Formula]:
    for caption, latex, equation in exercise.working:
        yield Formula(latex, ctx.t(f"practice.working.{caption}"), equation)
    chosen = (
        el("span", ctx.t(part.label), " ", el("strong", ctx.t(value)))
        for part, value in zip(exercise.parts, exercise.answers, strict=True)
        if isinstance(value, str)
    )
    yield Formula(numeric_answers(exercise), el("span.row", el("strong", ctx.t("practice.answer")), chosen))


def _picture(own: Context, finished: bool) -> Plot:
    """The classes alone, until the exercise is finished."""
    scene = own.scene
    layers = scene.layers if finished else scene.layers & {"ellipses", "probe"}
    if scene.dimension == 1:
        second: Row = "posterior" if scene.zero_one else "risk"
        plot = curve_rows(
            own, ["likelihood", second] if finished else ["likelihood"], handles=[], layers=layers
        )
    else:
        plot = plane(own, handles=[], layers=layers)
        if "probe" in layers:
            plot.axes[0].marks([scene.probe], size=10)
            plot.axes[0].labels([scene.probe], [Markup("<b>x</b>")], offset=(13, -11), size=1.25)
    for axes in plot.axes:
        # Panning would edit the page's own scene, which only carries the seed.
        axes.pans = ""
    return plot


def _answer_form(ctx: Context, exercise: Exercise, work: Work) -> Panel:
    t, kind = ctx.t, ctx.state.step
    found = [mark if k in work.marked else None for k, mark in enumerate(marks(exercise, work.entries))]
    names = exercise.by_part([str(k) for k in range(len(work.entries))])
    rows, said = [], []
    for part, answer, own, mark in zip(exercise.parts, exercise.answers, names, found, strict=True):
        note = _note(ctx, mark) if mark else None
        rows.append(
            _row(ctx, part, own, _inputs(ctx, part, answer, own, work), mark, None if note in said else note)
        )
        said.append(note)
    return form(
        f"answer-{ctx.scene.seed}-{kind}",
        CheckAnswers(),
        el("div.parts", rows),
        el("div.outcome", _outcome(ctx, work, found), data_announce=True, data_readout="outcome"),
        _buttons(ctx, work),
        el("p.hint", t(f"practice.{kind}.hint"), data_announce=True)
        if work.hinted and not work.finished
        else None,
        None if work.finished else el("p.note", t("practice.typing")),
        explicit=True,
    )


def _inputs(ctx: Context, part: Part, answer: Value, names: Sequence[str], work: Work) -> Content:
    t, entries = ctx.t, [work.entries[int(name)] for name in names]
    if part.options:
        return [
            button(
                el("span", t(option)),
                EnterAnswers({names[0]: option}),
                aria_pressed=state(option == entries[0]),
                disabled=work.solved and option != entries[0],
                data_verdict="right" if work.finished and option == answer else None,
            )
            for option in part.options
        ]
    return [
        field(
            name,
            entry,
            t.plain("practice.component", number=k) if part.size > 1 else t.plain("practice.value"),
            id=f"entry-{name}",
            aria_labelledby=f"part-{names[0]} entry-{name}",
            placeholder=t.plain("practice.component", number=k) if part.size > 1 else None,
            readonly=work.solved,
            autocapitalize="off",
            autocorrect="off",
            data_draft=EnterAnswers(),
        )
        for k, (name, entry) in enumerate(zip(names, entries, strict=True), 1)
    ]


def _row(
    ctx: Context, part: Part, names: Sequence[str], inputs: Content, mark: Mark | None, note: Content
) -> Markup:
    t, label_id = ctx.t, f"part-{names[0]}"
    label = t(part.label) if part.options else mathml(f"{part.label} =")
    verdict = mark.verdict if mark else None
    sign = (
        [icon(_ICONS[verdict]), el("span.unseen", t(f"practice.marks.{verdict}"))]
        if verdict in _ICONS
        else None
    )
    return el(
        "div.part.choice" if part.options else "div.part",
        el("span.asked", label, id=label_id),
        el("div.inputs", inputs, role="group", aria_labelledby=label_id),
        el("span.sign", sign),
        el("p.remark", note, data_announce=True) if note else None,
        data_key=names[0],
        data_verdict=verdict,
    )


def _note(ctx: Context, mark: Mark) -> Markup | None:
    if isinstance(mark.note, InputError):
        return ctx.t.refusal(mark.note)
    return ctx.t(mark.note) if mark.note else None


def _outcome(ctx: Context, work: Work, found: Sequence[Mark | None]) -> Content:
    verdicts = {mark.verdict if mark else None for mark in found}
    if verdicts == {"right"}:
        return el("strong.right", ctx.t(f"practice.cheers.{'first' if work.outcome == 'first' else 'later'}"))
    if "wrong" in verdicts:
        return el("strong.wrong", ctx.t("practice.not_yet"))
    return None


def _buttons(ctx: Context, work: Work) -> Markup:
    """The first button is one element throughout, so the focus stays on it as Check becomes Next."""
    t = ctx.t
    check = el("button.button.primary", t("practice.check"), type="submit")
    if work.finished:
        last = ctx.state.step == list(KINDS)[-1]
        onward = button(
            [t("practice.finish" if last else "practice.next"), icon("right")], Turn(1), "primary"
        )
        return el(
            "div.row",
            onward,
            None if work.solved else el("button.button", t("practice.check"), type="submit"),
        )
    return el(
        "div.row",
        check,
        button(t("practice.hint"), TakeHint(), aria_pressed=state(work.hinted)),
        button(t("practice.show"), ShowSolution(), "quiet"),
    )
