"""What an exercise is made of. Its words are the texts under "practice.<kind>"."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from bayes_lab.scene.model import Scene
from bayes_lab.views.practice.rounding import Rounded

Value: TypeAlias = str | tuple[float, ...]
"""An option's text key, or the numbers of a scalar or a vector."""

# Two decimal places are enough. These also decide which exercises are drawn, so they must not change.
_ABSOLUTE, _RELATIVE = 0.00751, 0.00501
# In radians: enough for a unit vector rounded to two places.
_ANGLE = 0.0101


@dataclass(frozen=True)
class Part:
    """One thing asked for. ``label`` is LaTeX, or a text key if there are ``options``."""

    label: str
    form: Literal["number", "probability", "point", "direction", "choice"] = "number"
    options: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        """How many entries its answer takes."""
        return 2 if self.form in ("point", "direction") else 1

    def distance(self, given: Value, wanted: Value) -> float:
        """In tolerances, so that up to 1 is a match. Every non-zero multiple of a direction matches it."""
        if isinstance(given, str) or isinstance(wanted, str):
            return 0 if given == wanted else math.inf
        if self.form == "direction":
            turn = math.atan2(given[1], given[0]) - math.atan2(wanted[1], wanted[0])
            return abs(math.sin(turn)) / _ANGLE if any(given) else math.inf
        return max(
            abs(a - b) / max(_ABSOLUTE, _RELATIVE * abs(b)) for a, b in zip(given, wanted, strict=True)
        )


class Working(NamedTuple):
    """A step of a worked solution. Its caption is the text "practice.working.<caption>".

    Only the formula that an ``equation`` number names carries it, and not what follows from that formula.
    """

    caption: str
    latex: str
    equation: int | None = None


@dataclass(frozen=True)
class Exercise:
    """``answers`` has a value for each part. So has each slip, or None where it says nothing.

    ``by_hand`` works the parts again with rounding on the way: a Rounded for each entry, by the part's index.
    It leaves out parts that have nothing to round.
    """

    givens: Sequence[str]
    parts: Sequence[Part]
    answers: Sequence[Value]
    slips: Mapping[str, Sequence[Value | None]]
    working: Sequence[Working]
    scene: Scene
    by_hand: Callable[[], Mapping[int, Sequence[Rounded]]] = dict

    def tells_slips_apart(self) -> bool:
        """Whether each slip in the numbers leads somewhere to a value that nothing before it gives."""
        earlier: list[Sequence[Value | None]] = [self.answers]
        for values in self.slips.values():
            apart = [
                all(
                    other[k] is None or self.parts[k].distance(value, other[k] or ()) > 4 for other in earlier
                )
                for k, value in enumerate(values)
                if isinstance(value, tuple)
            ]
            if apart and not any(apart):
                return False
            earlier.append(values)
        return True

    def by_part(self, entries: Sequence[str]) -> list[Sequence[str]]:
        """Entries in the order of the fields, grouped by the part that they answer."""
        ends = accumulate(part.size for part in self.parts)
        return [entries[end - part.size : end] for part, end in zip(self.parts, ends, strict=True)]


def decision(count: int) -> Part:
    return Part("practice.decide", "choice", tuple(f"practice.classes.{j + 1}" for j in range(count)))


def action(count: int) -> Part:
    return Part("practice.act", "choice", tuple(f"practice.actions.{i + 1}" for i in range(count)))


def largest(part: Part, scores: Sequence[float]) -> str:
    """The option with the top score. Rounding keeps a tie from turning on a float's last bit."""
    return part.options[max(range(len(scores)), key=lambda k: round(scores[k], 9))]


def has_clear_winner(scores: Sequence[float], margin: float) -> bool:
    second, first = sorted(scores)[-2:]
    return round(first - second, 9) >= margin
