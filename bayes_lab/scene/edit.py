"""The base of all edits, and what they share."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Short, State
from bayes_lab.text.typed import parse_number

T = TypeVar("T")

# The fields of a form that the user typed in, by name. Untouched fields keep their full precision.
Typed = dict[Short, str]


class Edit(Struct, frozen=True, tag=True, tag_field="op", forbid_unknown_fields=True, omit_defaults=True):
    """A small named change. A control carries one, and the browser fills in its ``value``.

    Most override ``change``; one that touches more than the scene overrides ``apply``. During a drag,
    each edit starts from the scene at the press.
    """

    def change(self, scene: Scene) -> Scene:
        return scene

    def apply(self, state: State) -> State:
        return replace(state, scene=self.change(state.scene))


def item(items: tuple[T, ...], index: int) -> T:
    if index >= len(items):
        raise InputError("no_such_item", f"there is no item {index + 1}", number=index + 1)
    return items[index]


def put(items: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    item(items, index)
    return (*items[:index], value, *items[index + 1 :])


def without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    item(items, index)
    return items[:index] + items[index + 1 :]


def typed_or(fields: Mapping[str, str], name: str, current: float) -> float:
    return parse_number(fields[name]) if name in fields else current
