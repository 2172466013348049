"""Edits to the actions and their losses."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.class_edits import rearranged
from bayes_lab.scene.edit import Edit, Typed, item, put, typed_or, without
from bayes_lab.scene.model import ACTION_COLOURS, Action, Scene, zero_one_rows
from bayes_lab.scene.state import Index, Short, State

# A new action costs this share of the cheapest class's mistake.
_REJECT_SHARE = 0.25
# A loss slider's stops: by 0.02 up to 1, by 0.2 up to 10, and by 2 up to 100.
_STOPS, _LOSSES = (0, 50, 95, 140), (0, 1, 10, 100)
LAST_STOP = _STOPS[-1]


class SetLoss(Edit, frozen=True):
    action: Index
    truth: Index
    value: float = 0.0

    def change(self, scene: Scene) -> Scene:
        action = item(scene.actions, self.action)
        changed = replace(action, loss=put(action.loss, self.truth, self.value))
        return replace(scene, actions=put(scene.actions, self.action, changed))


class SetActionLoss(Edit, frozen=True):
    """One loss for an action whatever the truth, as for a reject."""

    action: Index
    value: float = 0.0

    def change(self, scene: Scene) -> Scene:
        changed = replace(item(scene.actions, self.action), loss=(self.value,) * len(scene.classes))
        return replace(scene, actions=put(scene.actions, self.action, changed))


class SlideLoss(Edit, frozen=True):
    """``value`` is a stop on a scale of ``unit`` times 0 to 100. With no ``truth``, the whole row slides."""

    action: Index
    truth: Index | None
    unit: float = 1.0
    value: Annotated[float, Meta(ge=0, le=LAST_STOP)] = 0.0

    def change(self, scene: Scene) -> Scene:
        loss = float(f"{self.unit * np.interp(self.value, _STOPS, _LOSSES):.4g}") + 0.0
        edit = (
            SetActionLoss(self.action, loss) if self.truth is None else SetLoss(self.action, self.truth, loss)
        )
        return edit.change(scene)

    def stop_of(self, loss: float) -> int:
        return round(float(np.interp(loss / self.unit, _LOSSES, _STOPS)))


class TypeLosses(Edit, frozen=True):
    """Losses in fields "00", "01", ... (action, then class), and names in "name0", "name1", ..."""

    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        actions = (
            replace(
                action,
                loss=tuple(typed_or(self.value, f"{i}{j}", loss) for j, loss in enumerate(action.loss)),
                name=self.value.get(f"name{i}", action.name).strip(),
            )
            for i, action in enumerate(scene.actions)
        )
        return replace(scene, actions=tuple(actions))


class ResetLosses(Edit, frozen=True):
    """One action per class, under 0-1 loss. Further actions, such as reject, stay as they are."""

    def apply(self, state: State) -> State:
        tied = TieActions().apply(state)
        own = tuple(map(Action, zero_one_rows(len(tied.scene.classes))))
        return replace(tied, scene=replace(tied.scene, actions=own + tied.scene.actions[len(own) :]))


class AddAction(Edit, frozen=True):
    """A hedge on the scale of the other losses, with the slider ready on it."""

    name: Short = ""

    def apply(self, state: State) -> State:
        return replace(state.with_ui(loss=(len(state.scene.actions), 0)), scene=self.change(state.scene))

    def change(self, scene: Scene) -> Scene:
        used = {action.colour for i, action in enumerate(scene.actions) if not scene.decides_class(i)}
        colour = next((colour for colour in ACTION_COLOURS if colour not in used), ACTION_COLOURS[0])
        loss = scene.problem.loss
        mistake = min((gap for gap in np.ptp(loss, axis=0).tolist() if gap), default=1)
        extra = Action(tuple((loss.min(axis=0) + _REJECT_SHARE * mistake).tolist()), self.name, colour)
        return replace(scene, actions=(*scene.actions, extra))


class RemoveAction(Edit, frozen=True):
    action: Index

    def apply(self, state: State) -> State:
        if state.scene.decides_class(self.action):
            raise InputError("action_tied", "this action belongs to a class; untie the actions first")
        return rearranged(state, without(tuple(enumerate(state.scene.actions)), self.action))


class TieActions(Edit, frozen=True):
    """Tying gives each class the row that it had, or if none ever had one, the first rows in order.

    A class that is left without one gets 0-1 losses.
    """

    value: bool = True

    def apply(self, state: State) -> State:
        scene = state.scene
        if self.value == scene.tied:
            return state
        return _tied(state) if self.value else replace(state, scene=_untied(scene))


def _tied(state: State) -> State:
    classes, actions = state.scene.classes, dict(enumerate(state.scene.actions))
    formers = {action.former: i for i, action in actions.items() if action.former}
    rows: list[tuple[int | None, Action]] = []
    for j, (category, plain) in enumerate(zip(classes, zero_one_rows(len(classes)), strict=True)):
        i = formers.get(category.marker, -1) if formers else j
        rows.append((i, actions.pop(i)) if i in actions else (None, Action(plain)))
    rows = [(i, replace(action, former=None)) for i, action in (*rows, *actions.items())]
    return rearranged(state, rows, tied=True)


def _untied(scene: Scene) -> Scene:
    extras = scene.actions[len(scene.classes) :]
    spare = (c for c in ACTION_COLOURS[1:] + ACTION_COLOURS[:1] if all(c != extra.colour for extra in extras))
    own = (
        replace(action, colour=colour, former=category.marker)
        for category, action, colour in zip(scene.classes, scene.actions, spare, strict=False)
    )
    return replace(scene, tied=False, actions=(*own, *extras))
