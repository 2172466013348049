"""A student's work on a set. It is the page's Session, so it outlasts a reload and stays out of links."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.address import with_seed
from bayes_lab.board.context import Site
from bayes_lab.board.page_edits import GoToStep, PageEdit
from bayes_lab.scene.edit import Edit, Typed
from bayes_lab.scene.model import check_text
from bayes_lab.scene.settings import Session
from bayes_lab.scene.state import Short, State
from bayes_lab.scene.view_edits import Reseed
from bayes_lab.text.typed import LONGEST_NUMBER
from bayes_lab.views.practice.exercise import Exercise
from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import marks

SLUG = "practice"
FIRST = next(iter(KINDS))
_SETS_KEPT = 16

Outcome = Literal["open", "first", "later", "shown"]


class Work(Struct, frozen=True, array_like=True):
    """``marked`` lists the parts that have not been changed since they were checked."""

    entries: tuple[str, ...]
    marked: tuple[int, ...] = ()
    missed: bool = False
    hinted: bool = False
    outcome: Outcome = "open"

    @property
    def finished(self) -> bool:
        return self.outcome != "open"

    @property
    def solved(self) -> bool:
        return self.outcome in ("first", "later")


class PracticeSession(Session, frozen=True):
    """``sets`` has each recent seed and its work by kind, the latest first. ``won`` goes by challenge."""

    sets: Annotated[tuple[tuple[int, dict[str, Work]], ...], Meta(max_length=_SETS_KEPT)] = ()
    won: dict[str, Outcome] = {}


def work_on(state: State, kind: str) -> Work:
    blank = Work(("",) * sum(part.size for part in exercise_of(kind, state.scene.seed).parts))
    work = _set_work(state).get(kind, blank)
    return work if len(work.entries) == len(blank.entries) else blank


def with_win(state: State, outcome: Outcome) -> State:
    """A challenge keeps its best mark."""
    won = PracticeSession.of(state).won
    return (
        state
        if won.get(state.step) == "first"
        else PracticeSession.put(state, won=won | {state.step: outcome})
    )


def shows_solution(state: State) -> bool:
    return state.step in KINDS and work_on(state, state.step).finished


def _set_work(state: State) -> dict[str, Work]:
    return dict(PracticeSession.of(state).sets).get(state.scene.seed, {})


def _with_set_work(state: State, work: dict[str, Work]) -> State:
    others = (each for each in PracticeSession.of(state).sets if each[0] != state.scene.seed)
    return PracticeSession.put(state, sets=((state.scene.seed, work), *others)[:_SETS_KEPT])


def _entered(exercise: Exercise, work: Work, fields: Typed) -> Work:
    if work.solved:
        return work
    entries = tuple(fields.get(str(k), entry) for k, entry in enumerate(work.entries))
    for entry in entries:
        check_text(entry, LONGEST_NUMBER)
    pairs = enumerate(zip(exercise.by_part(work.entries), exercise.by_part(entries), strict=True))
    marked = tuple(k for k, (old, new) in pairs if k in work.marked and old == new)
    return replace(work, entries=entries, marked=marked)


class _WorkEdit(Edit, frozen=True):
    """A change to the work on the exercise that is on show."""

    def revise(self, exercise: Exercise, work: Work) -> Work:
        return work

    def apply(self, state: State) -> State:
        kind = state.step
        if kind not in KINDS:
            return state
        work = self.revise(exercise_of(kind, state.scene.seed), work_on(state, kind))
        return _with_set_work(state, _set_work(state) | {kind: work})


class EnterAnswers(_WorkEdit, frozen=True):
    """Fields "0", "1", ... in order. A choice's entry is the key of its option."""

    value: Typed = {}

    def revise(self, exercise: Exercise, work: Work) -> Work:
        return _entered(exercise, work, self.value)


class CheckAnswers(_WorkEdit, frozen=True):
    value: Typed = {}

    def revise(self, exercise: Exercise, work: Work) -> Work:
        work = _entered(exercise, work, self.value)
        verdicts = {mark.verdict for mark in marks(exercise, work.entries)}
        work = replace(work, marked=tuple(range(len(exercise.parts))))
        if work.finished:
            return work
        if verdicts == {"right"}:
            return replace(work, outcome="later" if work.missed or work.hinted else "first")
        return replace(work, missed=work.missed or "wrong" in verdicts)


class TakeHint(_WorkEdit, frozen=True):
    def revise(self, exercise: Exercise, work: Work) -> Work:
        return replace(work, hinted=True)


class ShowSolution(_WorkEdit, frozen=True):
    def revise(self, exercise: Exercise, work: Work) -> Work:
        return work if work.finished else replace(work, outcome="shown")


class ReplaceSetWork(PageEdit, frozen=True):
    """With no ``work``, start the set again."""

    step: Short = FIRST
    work: dict[Short, Work] = {}

    def apply_on(self, site: Site, state: State) -> State:
        return GoToStep(self.step).apply_on(site, _with_set_work(state, self.work))

    def undoing(self, before: State, after: State) -> Edit:
        return ReplaceSetWork(before.step, _set_work(before))


class NewSet(PageEdit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        return GoToStep(FIRST).apply_on(site, Reseed().apply(state))


class TypeSetNumber(Edit, frozen=True):
    value: Typed = {}

    def apply(self, state: State) -> State:
        typed = self.value.get("seed", "").strip()
        if not typed:
            raise InputError("empty_number", "the set's number is empty")
        return with_seed(state, typed)
