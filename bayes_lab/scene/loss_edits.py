"""Edits to the actions and their losses."""

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.class_edits import without_region
from bayes_lab.scene.model import ACTION_COLOURS, Action, Scene, zero_one_rows
from bayes_lab.scene.state import Edit, Index, Short, Typed, item, put, typed_or, without

_REJECT_LOSS = 0.25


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
    """Back to one action per class, under 0-1 loss."""

    def change(self, scene: Scene) -> Scene:
        return replace(scene, tied=True, actions=tuple(map(Action, zero_one_rows(len(scene.classes)))))


class AddAction(Edit, frozen=True):
    name: Short = ""

    def change(self, scene: Scene) -> Scene:
        used = {action.colour for i, action in enumerate(scene.actions) if not scene.decides_class(i)}
        colour = next((colour for colour in ACTION_COLOURS if colour not in used), ACTION_COLOURS[0])
        extra = Action((_REJECT_LOSS,) * len(scene.classes), self.name, colour)
        return replace(scene, actions=(*scene.actions, extra))


class RemoveAction(Edit, frozen=True):
    action: Index

    def change(self, scene: Scene) -> Scene:
        if scene.decides_class(self.action):
            raise InputError("action_tied", "this action belongs to a class; untie the actions first")
        labels = without_region(scene.labels, self.action)
        return replace(scene, actions=without(scene.actions, self.action), labels=labels)


class TieActions(Edit, frozen=True):
    """Tying gives the first rows to the classes, adding 0-1 rows if there are too few."""

    value: bool = True

    def change(self, scene: Scene) -> Scene:
        if self.value == scene.tied:
            return scene
        count = len(scene.classes)
        if self.value:
            missing = zero_one_rows(count)[len(scene.actions) :]
            return replace(scene, tied=True, actions=(*scene.actions, *map(Action, missing)))
        taken = {action.colour for action in scene.actions[count:]}
        spare = [colour for colour in ACTION_COLOURS[1:] + ACTION_COLOURS[:1] if colour not in taken]
        own = (replace(action, colour=spare[i]) for i, action in enumerate(scene.actions[:count]))
        return replace(scene, tied=False, actions=(*own, *scene.actions[count:]))
