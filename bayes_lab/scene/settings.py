"""The fields that a page declares for itself. A misspelt name, or a value out of range, is refused."""

from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from bayes_lab.scene.decoding import changed, convert
from bayes_lab.scene.model import Scene, Value
from bayes_lab.scene.state import State


class Settings(Value, frozen=True):
    """What a page adds to a Scene, such as a noise level. Links, slides and undo all hold it."""

    page: ClassVar[str] = ""

    @classmethod
    def of(cls, scene: Scene) -> Self:
        return convert(scene.settings.get(cls.page, {}), cls)

    @classmethod
    def put(cls, scene: Scene, **changes: object) -> Scene:
        return changed(cls.of(scene), **changes).on(scene)

    def on(self, scene: Scene) -> Scene:
        settings = scene.settings | {self.page: msgspec.to_builtins(self)}
        return replace(scene, settings={page: own for page, own in settings.items() if own})


class Session(Value, frozen=True):
    """What a page keeps for one browser tab, such as a student's work. It never enters a link."""

    @classmethod
    def of(cls, state: State) -> Self:
        return convert(state.session, cls)

    @classmethod
    def put(cls, state: State, **changes: object) -> State:
        return replace(state, session=msgspec.to_builtins(replace(cls.of(state), **changes)))
