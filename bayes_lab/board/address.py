"""The URL that says where one is, and what is on screen there."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Page, Site
from bayes_lab.board.page_edits import Answer, GoToStep, LoadPreset
from bayes_lab.scene.link import from_link, to_link
from bayes_lab.scene.state import HOME, Aside, Lecture, State
from bayes_lab.text.catalogue import best_language


def path_of(slug: str) -> str:
    """Relative to the app's root, which may lie under a prefix."""
    return "" if slug == HOME else slug


def url_of(root: str, page: Page, query: str) -> str:
    return f"{root}{path_of(page.slug)}?{query}".removesuffix("?")


def query_of(page: Page, state: State, *, whole: bool = False) -> str:
    """The address bar leaves out flags, and a scene that is still the step's own. A slide is ``whole``."""
    fields = {"step": state.step if len(page.steps) > 1 else ""}
    own, scene, lecture = page.step(state.step).scene, state.scene, state.lecture
    if scene.seed != own.seed:
        fields["seed"] = str(scene.seed)
        own = replace(own, seed=scene.seed)
    if not page.private(state):
        fields["scene"] = to_link(scene) if whole or state.answer or scene != own else ""
        fields["ghost"] = to_link(state.ghost) if state.ghost else ""
    fields |= {
        "lang": state.language,
        "present": "1" * state.present,
        "embed": "1" * state.embed,
        "answer": state.answer,
        "tab": state.tab,
        "controls": "" if lecture.controls is None else ".".join(lecture.controls) or "none",
        "strip": "" if lecture.formulas else "off",
        "veil": "1" * lecture.hidden,
        **{name: "1" * (whole and flag.raised(state)) for name, flag in page.flags.items()},
    }
    return urlencode({name: value for name, value in fields.items() if value})


def resume(page: Page, remembered: State | None, query: str, chosen: str, languages: list[str]) -> State:
    """What this tab last had on the page, which is also what a damaged URL leaves on screen."""
    fields, state = _fields(query), remembered or page.opening()
    language, embed = best_language([chosen, fields.get("lang"), *languages]), fields.get("embed") == "1"
    present = fields.get("present") == "1" and not embed
    # A reload in mid-lecture keeps its place in the deck.
    state = state if present else state.with_lecture(slide=None, lent=False)
    return replace(state.with_ui(menu=""), language=language, present=present, embed=embed)


def follow(site: Site, state: State, query: str) -> State:
    """What the URL names, if it names anything."""
    fields, page, before = _fields(query), site.page(state.page), state
    if "step" in fields:
        state = GoToStep(fields["step"]).apply_on(site, state)
        # With the step's own seed, which links leave out.
        state = replace(state, scene=page.step(state.step).scene, answer="")
    if fields.keys() & {"step", "preset", "scene"}:
        lecture = Lecture(slide=before.lecture.slide, lent=before.lecture.lent)
        state = replace(state, lecture=lecture, ghost=None, tab="")
    if "answer" in fields:
        state = Answer(fields["answer"]).apply_on(site, state)
    if "preset" in fields:
        state = LoadPreset(fields["preset"]).apply_on(site, state)
    if "scene" in fields:
        state = replace(state, scene=from_link(fields["scene"]))
    if "seed" in fields:
        state = with_seed(state, fields["seed"])
    if "ghost" in fields:
        state = replace(state, ghost=from_link(fields["ghost"]))
    if "controls" in fields:
        state = state.with_lecture(controls=tuple(fields["controls"][:200].split(".")[:32]))
    if "strip" in fields:
        state = state.with_lecture(formulas=fields["strip"] != "off")
    state = state.with_lecture(hidden=state.lecture.hidden or "veil" in fields)
    for name in fields.keys() & page.flags.keys():
        state = page.flags[name].edit.apply(state)
    aside = before.aside if state.scene == before.scene else Aside()
    return replace(state, tab=fields.get("tab", state.tab), aside=aside)


def return_to(site: Site, state: State, query: str) -> State:
    """After Back or Forward. A step shows what was last done on it, which may be newer than its old URL."""
    fields = _fields(query)
    if "step" not in fields:
        return follow(site, state, query)
    state = GoToStep(fields["step"]).apply_on(site, state)
    return with_seed(state, fields.get("seed", str(site.page(state.page).step(state.step).scene.seed)))


def with_seed(state: State, text: str) -> State:
    if not (text.isdecimal() and len(text) <= 10 and int(text) < 2**32):
        raise InputError("bad_seed", f"{text[:40]!r} is not a seed", text=text[:40])
    return replace(state, scene=replace(state.scene, seed=int(text)))


def _fields(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?")))


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1")
