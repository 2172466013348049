"""Moving between scenes and steps, and the URL that says where one is."""

from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.page import Page
from bayes_lab.board.site import page_named
from bayes_lab.scene.link import from_link, to_link
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Edit, Short, State
from bayes_lab.text.catalogue import best_language

# The entries of ``ui`` that a link carries: how the lecturer has set the stage.
STAGING = ("controls", "strip", "veil")


def query_of(page: Page, state: State, *, whole: bool = False) -> str:
    """The address bar leaves out a scene that is still the step's own; a link to keep is ``whole``."""
    fields = {"step": state.step if len(page.steps) > 1 else ""}
    own, scene = page.step(state.step).scene, state.scene
    if scene.seed != own.seed:
        fields["seed"] = str(scene.seed)
        own = replace(own, seed=scene.seed)
    if not page.private(state):
        fields["scene"] = to_link(scene) if whole or "answer" in state.ui or scene != own else ""
        fields["ghost"] = to_link(state.ghost) if state.ghost else ""
    fields |= {"lang": state.language, "present": "1" if state.present else ""}
    fields |= {name: state.ui.get(name, "") for name in ("answer", *STAGING)}
    return urlencode({name: value for name, value in fields.items() if value})


def opening_state(page: Page) -> State:
    return State(page.steps[0].scene, page.steps[0].key, page=page.slug)


def resume(page: Page, remembered: State | None, query: str, languages: list[str]) -> State:
    """What this tab last had on the page, which is also what a damaged URL leaves on screen."""
    fields = _fields(query)
    state = remembered or opening_state(page)
    language = best_language([fields.get("lang"), *languages])
    present = fields.get("present") == "1"
    # A reload in mid-lecture keeps its place in the deck.
    slide = state.ui.get("slide", "") if present else ""
    return replace(state, language=language, present=present).with_ui(menu="", slide=slide)


def follow(page: Page, state: State, query: str) -> State:
    """What the URL names, if it names anything."""
    fields = _fields(query)
    if fields.keys() & {"step", "preset", "scene"}:
        state = replace(state.with_ui(**dict.fromkeys(STAGING, "")), ghost=None)
    if "step" in fields:
        # With the step's own seed, which links leave out.
        state = replace(state, scene=page.step(fields["step"]).scene)
        state = GoToStep(page.slug, fields["step"]).apply(state)
    if "answer" in fields:
        state = Answer(page.slug, fields["answer"]).apply(state)
    if "preset" in fields:
        state = LoadPreset(page.slug, fields["preset"]).apply(state)
    if "scene" in fields:
        state = replace(state, scene=from_link(fields["scene"]))
    if "seed" in fields:
        state = replace(state, scene=replace(state.scene, seed=_seed(fields["seed"])))
    if "ghost" in fields:
        state = replace(state, ghost=from_link(fields["ghost"]))
    return state.with_ui(**{name: fields[name][:200] for name in STAGING if name in fields})


def _seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 10 and int(text) < 2**32):
        raise InputError("bad_seed", f"{text[:40]!r} is not a seed", text=text[:40])
    return int(text)


def _fields(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?")))


def check_fits(page: Page, state: State) -> None:
    """A step's view is written for a certain kind of scene, which a link or a message might not bring."""
    step = page.step(state.step)
    if not step.accepts(state.scene):
        raise InputError("scene_mismatch", "the scene does not have the features or classes of this step")


class GoToStep(Edit, frozen=True):
    """Also the way to start the present step afresh."""

    page: Short
    step: Short

    def apply(self, state: State) -> State:
        step = page_named(self.page).step(self.step)
        if step.key != self.step:
            raise InputError("unknown_step", f"there is no step {self.step[:40]!r}", name=self.step[:40])
        cleared = state.with_ui(answer="", menu="", derivation="", veil="")
        return replace(cleared, scene=replace(step.scene, seed=state.scene.seed), step=step.key, ghost=None)


class LoadPreset(Edit, frozen=True):
    page: Short
    name: Short

    def apply(self, state: State) -> State:
        presets = page_named(self.page).presets
        if self.name not in presets:
            raise InputError("unknown_preset", f"there is no preset {self.name[:40]!r}", name=self.name[:40])
        return replace(state.with_ui(menu="", open_class="", typed_priors=""), scene=presets[self.name])


class Answer(Edit, frozen=True):
    page: Short
    option: Short

    def apply(self, state: State) -> State:
        question = page_named(self.page).step(state.step).question
        if question is None or self.option not in question.options:
            return state
        scene = replace(question.reveal or state.scene, seed=state.scene.seed)
        return replace(state.with_ui(answer=self.option), scene=scene)


class Restore(Edit, frozen=True):
    """Undo and redo: the browser keeps the earlier scenes."""

    scene: Scene
    step: Short
    answer: Short = ""

    def apply(self, state: State) -> State:
        return replace(state.with_ui(answer=self.answer), scene=self.scene, step=self.step)


class SetLanguage(Edit, frozen=True):
    language: Short

    def apply(self, state: State) -> State:
        return replace(state, language=best_language([self.language]))
