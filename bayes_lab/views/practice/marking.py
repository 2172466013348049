"""Judging what a student typed, and naming the slip behind a wrong answer."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bayes_core import InputError
from bayes_lab.text.typed import parse_number
from bayes_lab.views.practice.exercise import Exercise, Part, Value

Numbers = Mapping[int, tuple[float, ...]]

_CLOSE = 3
# The last rounding of a value that was worked by hand.
_LAST_PLACE = 0.00501


class Mark(NamedTuple):
    """Only "wrong" counts against the student. ``note`` is a text key, or why an entry could not be read."""

    verdict: Literal["right", "wrong", "again", "blank"]
    note: str | InputError = ""


def marks(exercise: Exercise, entries: Sequence[str]) -> list[Mark]:
    read = list(map(_read, exercise.parts, exercise.by_part(entries)))
    numbers = {k: each for k, each in enumerate(read) if not isinstance(each, Mark | str)}
    return [
        each if isinstance(each, Mark) else _mark(exercise, k, each, numbers) for k, each in enumerate(read)
    ]


def _read(part: Part, typed: Sequence[str]) -> Value | Mark:
    if not all(entry.strip() for entry in typed):
        return Mark("blank", "practice.notes.blank")
    try:
        return typed[0] if part.options else tuple(parse_number(entry, small=True) for entry in typed)
    except InputError as error:
        return Mark("again", error)


def _mark(exercise: Exercise, k: int, given: Value, numbers: Numbers) -> Mark:
    part, answer = exercise.parts[k], exercise.answers[k]
    if part.distance(given, answer) <= 1 or (k in numbers and _is_rounding(exercise, k, numbers)):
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


def _is_rounding(exercise: Exercise, k: int, numbers: Numbers) -> bool:
    """Whether rounding on the way explains a part. It does not if a slip explains all the numbers."""
    entries = exercise.by_hand().get(k)
    if not entries or not all(
        any(abs(number - value) <= _LAST_PLACE for value in entry.values)
        for number, entry in zip(numbers[k], entries, strict=True)
    ):
        return False
    return not any(
        all(exercise.parts[j].distance(given, values[j] or given) <= 1 for j, given in numbers.items())
        for values in exercise.slips.values()
        if values[k] is not None
    )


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
