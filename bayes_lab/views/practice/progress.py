"""A student's work on a set. It lives in ``state.ui``, so it outlasts a reload and stays out of links."""

from typing import Literal
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.navigation import GoToStep, follow
from bayes_lab.board.site import page_named
from bayes_lab.scene.model import check_text
from bayes_lab.scene.state import Edit, State, Typed
from bayes_lab.scene.view_edits import Reseed
from bayes_lab.views.practice.exercise import Exercise
from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import marks

SLUG = "practice"
FIRST = next(iter(KINDS))
MAX_ENTRY = 30
# State.ui has room for 64 entries of 200 characters.
_SETS_KEPT, _LONGEST_RECORD = 3, 200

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


def work_on(state: State, kind: str) -> Work:
    blank = Work(("",) * sum(part.size for part in exercise_of(kind, state.scene.seed).parts))
    try:
        work = msgspec.json.decode(state.ui.get(_name(state.scene.seed, kind), ""), type=Work)
    except msgspec.DecodeError:
        return blank
    return work if len(work.entries) == len(blank.entries) else blank


def _name(seed: int | str, kind: str) -> str:
    return f"work {seed} {kind}"


def _kept(state: State, kind: str, work: Work) -> State:
    """Work on the last few sets stays too."""
    record = msgspec.json.encode(work).decode()
    if len(record) > _LONGEST_RECORD:
        raise InputError("text_too_long", "the answers are too long", most=MAX_ENTRY)
    seed = str(state.scene.seed)
    recent = [seed, *(other for other in state.ui.get("sets", "").split() if other != seed)]
    dropped = {_name(other, each): "" for other in recent[_SETS_KEPT:] for each in KINDS}
    return state.with_ui(**dropped, **{_name(seed, kind): record}, sets=" ".join(recent[:_SETS_KEPT]))


def _entered(exercise: Exercise, work: Work, fields: Typed) -> Work:
    if work.solved:
        return work
    entries = tuple(fields.get(str(k), entry) for k, entry in enumerate(work.entries))
    for entry in entries:
        check_text(entry, MAX_ENTRY)
    pairs = enumerate(zip(exercise.by_part(work.entries), exercise.by_part(entries), strict=True))
    marked = tuple(k for k, (old, new) in pairs if k in work.marked and old == new)
    return replace(work, entries=entries, marked=marked)


class _WorkEdit(Edit, frozen=True):
    """A change to the work on the exercise that is on show."""

    def revise(self, exercise: Exercise, work: Work) -> Work:
        return work

    def apply(self, state: State) -> State:
        kind = state.step
        if state.page != SLUG or kind not in KINDS:
            return state
        return _kept(state, kind, self.revise(exercise_of(kind, state.scene.seed), work_on(state, kind)))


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


class StartSetAgain(Edit, frozen=True):
    def apply(self, state: State) -> State:
        cleared = state.with_ui(**{_name(state.scene.seed, kind): "" for kind in KINDS})
        return GoToStep(SLUG, FIRST).apply(cleared)


class NewSet(Edit, frozen=True):
    def apply(self, state: State) -> State:
        return GoToStep(SLUG, FIRST).apply(Reseed().apply(state))


class TypeSetNumber(Edit, frozen=True):
    value: Typed = {}

    def apply(self, state: State) -> State:
        typed = self.value.get("seed", "").strip()
        if not typed:
            raise InputError("empty_number", "the set's number is empty")
        return follow(page_named(SLUG), state, urlencode({"seed": typed}))
