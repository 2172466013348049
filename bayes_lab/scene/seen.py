"""What the user was looking at when they acted, so that a late edit cannot hit something else."""

from typing import Self

from bayes_core import InputError
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Value
from bayes_lab.scene.state import Short, State


class Seen(Value, frozen=True):
    """``classes`` and ``actions`` tell each apart by what stays with it: its marker, or its colour."""

    where: tuple[Short, Short, int | None]
    dimension: int
    classes: tuple[Short, ...]
    actions: tuple[Short, ...]

    @classmethod
    def of(cls, state: State) -> Self:
        scene = state.scene
        markers = tuple(category.marker for category in scene.classes)
        actions = (markers[i] if scene.decides_class(i) else a.colour for i, a in enumerate(scene.actions))
        slide = state.lecture.slide if state.present else None
        return cls((state.page, state.step, slide), scene.dimension, markers, tuple(actions))

    def check(self, edit: Edit, state: State) -> None:
        now = self.of(state)
        # One added at the end moves nothing.
        kept = now.dimension, now.classes[: len(self.classes)], now.actions[: len(self.actions)]
        shifted = kept != (self.dimension, self.classes, self.actions)
        if (now.where != self.where and not edit.anywhere) or (shifted and edit.by_place):
            raise InputError("stale", "what the edit was aimed at has changed")
