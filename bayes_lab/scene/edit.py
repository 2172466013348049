"""The base of all edits, and what they share."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from bayes_core import InputError
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Index, Short, State
from bayes_lab.text.typed import parse_number

T = TypeVar("T")

# The fields of a form that the user typed in, by name. Untouched fields keep their full precision.
Typed = dict[Short, str]


class Edit(Struct, frozen=True, tag=True, tag_field="op", forbid_unknown_fields=True, omit_defaults=True):
    """A small named change. A control carries one, and the browser fills in its ``value``.

    Most override ``change``; one that touches more than the scene overrides ``apply``. During a drag,
    each edit starts from the scene at the press.
    """

    anywhere: ClassVar[bool] = False
    """Whether it means the same on any step, and so still holds if it arrives after the step has changed."""

    @property
    def by_place(self) -> bool:
        """Whether it names a class, an action or a feature by its place, which another edit can shift."""
        return _has_places(type(self))

    def change(self, scene: Scene) -> Scene:
        raise NotImplementedError

    def apply(self, state: State) -> State:
        return replace(state, scene=self.change(state.scene))

    def undoing(self, before: State, after: State) -> "Edit | None":
        """For an edit that changes more than the step's work and the deck, which undo restores anyway."""
        return None


@cache
def _has_places(kind: type[Edit]) -> bool:
    return any(field.type in (Index, Index | None, Typed) for field in fields(kind))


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
