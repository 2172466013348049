"""Going on and back: through the deck while it is being played, and otherwise through a lesson's steps."""

from typing import Literal

from bayes_lab.board.navigation import Answer, GoToStep
from bayes_lab.board.site import page_named
from bayes_lab.lecture.deck import ShowSlide, current_slide
from bayes_lab.scene.state import Edit, State


def position(state: State) -> tuple[int, int]:
    """The place from 0, and how many there are."""
    slide = current_slide(state)
    if slide is not None:
        return slide, len(state.deck)
    keys = [step.key for step in page_named(state.page).steps]
    return keys.index(state.step), len(keys)


class Turn(Edit, frozen=True):
    """Relative, so that quick presses all count. A clicker has no other keys, so on also reveals."""

    by: Literal[-1, 1]

    def apply(self, state: State) -> State:
        page = page_named(state.page)
        question = page.step(state.step).question
        if state.present and self.by > 0:
            if "veil" in state.ui:
                return state.with_ui(veil="")
            if question and "answer" not in state.ui:
                return Answer(page.slug, question.right).apply(state)
        place, count = position(state)
        place += self.by
        if not 0 <= place < count:
            return state
        if current_slide(state) is not None:
            return ShowSlide(place).apply(state)
        return GoToStep(page.slug, page.steps[place].key).apply(state).with_ui(controls="")
