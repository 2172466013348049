"""Edits that open and close things, and leave the scene alone."""

from msgspec.structs import replace

from bayes_lab.scene.decoding import changed
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Plain
from bayes_lab.scene.state import Short, State


class Show(Edit, frozen=True):
    """Set a field of ``Ui``. With no value, ``Show("menu")`` closes the menu."""

    anywhere = True

    name: Short
    value: Plain = ""

    @property
    def by_place(self) -> bool:
        return self.name in ("open_class", "loss")

    def apply(self, state: State) -> State:
        return replace(state, ui=changed(state.ui, **{self.name: self.value}))


class Unfold(Edit, frozen=True):
    anywhere = True

    name: Short
    value: bool = True

    def apply(self, state: State) -> State:
        unfolded = state.ui.unfolded
        return state.with_ui(unfolded=unfolded | {self.name} if self.value else unfolded - {self.name})


class ShowTab(Edit, frozen=True):
    name: Short

    def apply(self, state: State) -> State:
        return replace(state, tab=self.name)


class ChooseExport(Edit, frozen=True):
    name: Short
    value: Plain = ""

    def apply(self, state: State) -> State:
        return replace(state, export=changed(state.export, **{self.name: self.value}))


class Refresh(Edit, frozen=True):
    """Changes nothing, and so brings a frame with what a job has worked out."""

    def apply(self, state: State) -> State:
        return state
