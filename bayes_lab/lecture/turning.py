"""Going on and back: through the deck while it is being played, and otherwise through a lesson's steps."""

from typing import Literal

from bayes_lab.board.context import Site
from bayes_lab.board.page_edits import Answer, GoToStep, PageEdit
from bayes_lab.lecture.deck import at_slide, current_slide
from bayes_lab.scene.state import State


def position(site: Site, state: State) -> tuple[int, int]:
    """The place from 0, and how many there are."""
    slide = current_slide(state)
    if slide is not None:
        return slide, len(state.deck)
    keys = [step.key for step in site.page(state.page).steps]
    return keys.index(state.step), len(keys)


class Turn(PageEdit, frozen=True):
    """Relative, so that quick presses all count. A clicker has no other keys, so on also reveals."""

    by: Literal[-1, 1]

    def apply_on(self, site: Site, state: State) -> State:
        page = site.page(state.page)
        question = page.step(state.step).question
        if state.present and self.by > 0:
            if state.lecture.hidden:
                return state.with_lecture(hidden=False)
            if question and not state.answer:
                return Answer(question.right).apply_on(site, state)
        place, count = position(site, state)
        place += self.by
        if not 0 <= place < count:
            return state
        if current_slide(state) is not None:
            return at_slide(site, state, place)
        return GoToStep(page.steps[place].key).apply_on(site, state).with_lecture(controls=None)
