"""Judging what a student typed, and naming the slip behind a wrong answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bayes_core import InputError
from bayes_lab.text.typed import parse_number
from bayes_lab.views.practice.exercise import Exercise, Part, Value

_CLOSE = 3


class Mark(NamedTuple):
    """Only "wrong" counts against the student. ``note`` is a text key, or why an entry could not be read."""

    verdict: Literal["right", "wrong", "again", "blank"]
    note: str | InputError = ""


def marks(exercise: Exercise, entries: Sequence[str]) -> list[Mark]:
    return [_mark(exercise, k, typed) for k, typed in enumerate(exercise.by_part(entries))]


def _mark(exercise: Exercise, k: int, typed: Sequence[str]) -> Mark:
    part, answer = exercise.parts[k], exercise.answers[k]
    if not all(entry.strip() for entry in typed):
        return Mark("blank", "practice.notes.blank")
    try:
        given: Value = typed[0] if part.options else tuple(parse_number(entry, small=True) for entry in typed)
    except InputError as error:
        return Mark("again", error)
    if part.distance(given, answer) <= 1:
        return Mark("right", _rescaling(part, given, answer))
    slip = _slip(exercise, k, given)
    if slip:
        return Mark("wrong", f"practice.slips.{slip}")
    if isinstance(given, str) or isinstance(answer, str):
        return Mark("wrong")
    if part.form == "probability" and part.distance((given[0] / 100,), answer) <= 1:
        return Mark("again", "practice.notes.percent")
    if part.distance(given, answer) <= _CLOSE or (any(given) and given == tuple(round(v, 1) for v in answer)):
        return Mark("again", "practice.notes.close")
    if part.distance(tuple(-value for value in given), answer) <= 1:
        return Mark("wrong", "practice.slips.sign")
    if part.form == "probability" and not 0 <= given[0] <= 1:
        return Mark("wrong", "practice.notes.probability")
    return Mark("wrong")


def _slip(exercise: Exercise, k: int, given: Value) -> str | None:
    """A wrong option is weak evidence of a slip in the sums, so it is put down only to a slip of its own."""
    distances = {
        name: exercise.parts[k].distance(given, value)
        for name, values in exercise.slips.items()
        if (value := values[k]) is not None
        and not (isinstance(given, str) and any(isinstance(other, tuple) for other in values))
    }
    return next((name for name, distance in distances.items() if distance <= 1), None)


def _rescaling(part: Part, given: Value, answer: Value) -> str:
    if part.form != "direction" or isinstance(given, str) or isinstance(answer, str):
        return ""
    if given[0] * answer[0] + given[1] * answer[1] < 0:
        return "practice.notes.reversed"
    return "" if Part("", "point").distance(given, answer) <= 1 else "practice.notes.rescaled"
