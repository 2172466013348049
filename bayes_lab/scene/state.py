"""What one browser tab holds between frames, and the base of the edits that change it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.link import decode
from bayes_lab.scene.model import Scene
from bayes_lab.text.typed import parse_number

T = TypeVar("T")
Index = Annotated[int, Meta(ge=0, lt=16)]
Short = Annotated[str, Meta(max_length=200)]
# The fields of a form that the user typed in, by name. Untouched fields keep their full precision.
Typed = dict[Short, str]


class Slide(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """``link`` is the query of the page's URL."""

    page: Short
    link: str
    caption: str = ""


class State(Struct, frozen=True, forbid_unknown_fields=True):
    """All but the deck and most of ``ui`` (open tabs and menus) is also in the URL.

    ``ghost`` is an earlier scene, whose boundary is pinned for comparison.
    """

    scene: Scene
    step: Short = ""
    language: Short = "en"
    present: bool = False
    ui: Annotated[dict[Short, Short], Meta(max_length=64)] = {}
    page: Short = "playground"
    ghost: Scene | None = None
    deck: tuple[Slide, ...] = ()

    def with_ui(self, **changes: str) -> "State":
        return replace(self, ui={name: value for name, value in (self.ui | changes).items() if value})


def register(kinds: dict[str, type[T]], kind: type[T]) -> None:
    """A private class is only a base for others."""
    if kind.__name__.startswith("_"):
        return
    if kinds.setdefault(kind.__name__, kind).__module__ != kind.__module__:
        raise TypeError(f"two classes are named {kind.__name__}")


class Edit(Struct, frozen=True, tag=True, tag_field="op", forbid_unknown_fields=True, omit_defaults=True):
    """A small named change. A control carries one, and the browser fills in its ``value``.

    Defining a subclass is all it takes to make it known. Most override ``change``; one that touches
    more than the scene overrides ``apply``. During a drag, each edit starts from the scene at the press.
    """

    kinds: ClassVar[dict[str, type["Edit"]]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        register(Edit.kinds, cls)

    def change(self, scene: Scene) -> Scene:
        return scene

    def apply(self, state: State) -> State:
        return replace(state, scene=self.change(state.scene))


class _Named(Struct):
    op: str


def decode_named(data: msgspec.Raw, kinds: Mapping[str, type[T]]) -> T:
    name = decode(bytes(data), _Named).op
    if name not in kinds:
        raise InputError("malformed", f"nothing is named {name[:40]!r}", detail=f"op = {name[:40]}")
    return decode(bytes(data), kinds[name])


class Show(Edit, frozen=True):
    """Open a tab, menu or panel. An empty value closes it."""

    name: Short
    value: Short = ""

    def apply(self, state: State) -> State:
        return state.with_ui(**{self.name: self.value})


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
