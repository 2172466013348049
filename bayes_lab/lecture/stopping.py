"""After a lecture stops, its slide stays on show, but replaces the user's own work only if they change it."""

from msgspec.structs import replace

from bayes_lab.board.context import Site
from bayes_lab.board.page_edits import GoToStep
from bayes_lab.scene.state import State


def outgrows_slide(before: State, after: State) -> bool:
    """Whether an edit has left the slide or, outside presenter mode, changed it."""
    changed = (before.work, before.session) != (after.work, after.session)
    return before.lecture.lent and (after.lecture.slide is None or (changed and not after.present))


def handed_back(site: Site, slide: State, edited: State, own: State) -> tuple[State, State]:
    """The page's own state on the slide's step, and the state to which the edit applies."""
    own = GoToStep(slide.step).apply_on(site, own)
    own = replace(slide.with_work(own.work), left=own.left, session=own.session).with_lecture(lent=False)
    if edited.lecture.slide is None:
        return own, replace(own, scene=replace(own.scene, seed=slide.scene.seed))
    return own, replace(own.with_work(slide.work), ui=slide.ui)
