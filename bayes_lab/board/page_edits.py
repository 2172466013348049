"""Edits that need to know the pages: their steps, presets, questions and settings."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Site, Step
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Limits, Plain
from bayes_lab.scene.shape_edits import Point, snapped
from bayes_lab.scene.state import Aside, Short, State, StepWork, Ui
from bayes_lab.text.catalogue import best_language


class PageEdit(Edit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        raise NotImplementedError


def applied(edit: Edit, site: Site, state: State) -> State:
    return edit.apply_on(site, state) if isinstance(edit, PageEdit) else edit.apply(state)


class GoToStep(PageEdit, frozen=True):
    """Each step is found as it was left."""

    anywhere = True

    step: Short

    def apply_on(self, site: Site, state: State) -> State:
        page = site.page(state.page)
        step, seed = page.step(self.step), state.scene.seed
        if step.key != self.step:
            raise InputError("unknown_step", f"there is no step {self.step[:40]!r}", name=self.step[:40])
        if step.key == state.step:
            return state.with_ui(menu="")
        untouched = state.work == _fresh(page.step(state.step), seed)
        left = state.left | ({} if untouched else {state.step: state.work})
        work = left.pop(step.key, None) or _fresh(step, seed)
        cleared = replace(state, step=step.key, left=left, ui=Ui()).with_lecture(hidden=False, slide=None)
        return cleared.with_work(replace(work, scene=replace(work.scene, seed=seed)))


class ResetStep(PageEdit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        fresh = _fresh(site.page(state.page).step(state.step), state.scene.seed)
        return replace(state, ui=Ui()).with_lecture(hidden=False).with_work(fresh)


def _fresh(step: Step, seed: int) -> StepWork:
    return StepWork(replace(step.scene, seed=seed))


class LoadPreset(PageEdit, frozen=True):
    name: Short

    def apply_on(self, site: Site, state: State) -> State:
        presets = site.page(state.page).presets
        if self.name not in presets:
            raise InputError("unknown_preset", f"there is no preset {self.name[:40]!r}", name=self.name[:40])
        scene = presets[self.name]
        # A gallery is compared from one side.
        camera = state.scene.camera if scene.dimension == state.scene.dimension else None
        return replace(
            state, ui=Ui(unfolded=state.ui.unfolded), scene=replace(scene, camera=camera), aside=Aside()
        )


class Answer(PageEdit, frozen=True):
    option: Short

    def apply_on(self, site: Site, state: State) -> State:
        question = site.page(state.page).step(state.step).question
        if question is None or self.option not in question.options:
            return state
        scene = replace(question.reveal or state.scene, seed=state.scene.seed, camera=state.scene.camera)
        return replace(state, answer=self.option, scene=scene)


class SetSetting(PageEdit, frozen=True):
    name: Short
    value: Plain = None

    def apply_on(self, site: Site, state: State) -> State:
        settings = site.page(state.page).settings
        return replace(state, scene=settings.put(state.scene, **{self.name: self.value}))


class MoveSetting(PageEdit, frozen=True):
    """A setting that is a place along the horizontal axis: to so many decimals, or else to a pixel."""

    name: Short
    decimals: Annotated[int, Meta(ge=0, le=6)] | None = None
    limits: Limits = (0, 1)
    value: Point = (0, 0)

    def apply_on(self, site: Site, state: State) -> State:
        if self.decimals is None:
            place = snapped(self.value[0], state.scene.window.spans[0])
        else:
            place = min(max(self.limits[0], round(self.value[0], self.decimals)), self.limits[1])
        return SetSetting(self.name, place).apply_on(site, state)


class Restore(PageEdit, frozen=True):
    """Undo and redo: the browser keeps these."""

    step: Short
    work: StepWork

    def apply_on(self, site: Site, state: State) -> State:
        there = state if self.step == state.step else GoToStep(self.step).apply_on(site, state)
        return there.with_work(self.work)


class SetLanguage(Edit, frozen=True):
    anywhere = True

    language: Short

    def apply(self, state: State) -> State:
        return replace(state, language=best_language([self.language]))
