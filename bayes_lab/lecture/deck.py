"""The lecturer's deck: links with captions. The browser keeps it, apart from any one page."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.address import follow, query_of
from bayes_lab.board.context import Context, Site
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.page_edits import PageEdit
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.edit import Edit, Typed, item, put, without
from bayes_lab.scene.link import to_readable_json, versioned
from bayes_lab.scene.model import check_text
from bayes_lab.scene.state import Slide, State
from bayes_lab.scene.ui_edits import Unfold

MAX_SLIDES = 60
MAX_CAPTION = 160
MAX_BYTES = 120_000
Place = Annotated[int, Meta(ge=0, lt=MAX_SLIDES)]

# Equations 1 to 14 in order. A slide with no caption shows its step's title, in the lecturer's language.
_CHAPTER = {
    "minimum-error": ("densities", "posteriors", "rare", "threshold", "discriminants", "ratio"),
    "minimum-risk": ("losses", "brake", "threshold", "tradeoff", "reject"),
    "gaussian-cases": ("terms", "nearest", "linear", "priors", "mahalanobis", "tilt", "quadratic"),
    "quadrics": ("same-mean", "parabola"),
    "missing-and-noisy": ("line", "fill", "noise", "errors"),
}


class _DeckFile(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    slides: tuple[Slide, ...]


def slides_in(site: Site, state: State) -> list[tuple[State, str]]:
    """The state that each slide opens in, and its caption."""
    return [(_opened(site, slide, state), slide.caption) for slide in state.deck]


def current_slide(state: State) -> int | None:
    """The place of the slide on show, while the deck is being played."""
    place = state.lecture.slide
    return place if place is not None and place < len(state.deck) else None


def _opened(site: Site, slide: Slide, state: State) -> State:
    opened = follow(site, replace(site.page(slide.page).opening(), language=state.language), slide.link)
    site.check(opened)
    return opened


def _with_deck(state: State, deck: tuple[Slide, ...]) -> State:
    if len(deck) > MAX_SLIDES or len(msgspec.json.encode(deck)) > MAX_BYTES:
        raise InputError("deck_full", "the deck is too long", most=MAX_SLIDES, size=MAX_BYTES // 1000)
    for slide in deck:
        check_text(slide.caption, MAX_CAPTION)
    return replace(state, deck=deck)


def _slide_of(site: Site, state: State, caption: str = "") -> Slide:
    page = site.page(state.page)
    if page.private(state):
        raise InputError("private_slide", "a picture of uploaded data cannot be a slide")
    # A slide is shown in whichever language the lecturer is using.
    return Slide(page.slug, query_of(page, replace(state, language="", present=False), whole=True), caption)


class AddSlide(PageEdit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        return _with_deck(state, (*state.deck, _slide_of(site, state)))


class RetakeSlide(PageEdit, frozen=True):
    place: Place

    def apply_on(self, site: Site, state: State) -> State:
        slide = _slide_of(site, state, item(state.deck, self.place).caption)
        return _with_deck(state, put(state.deck, self.place, slide))


class RemoveSlide(Edit, frozen=True):
    place: Place

    def apply(self, state: State) -> State:
        return replace(state.with_lecture(slide=None), deck=without(state.deck, self.place))


class MoveSlide(Edit, frozen=True):
    """``value`` is its new number, counted from 1."""

    place: Place
    value: Annotated[str, Meta(pattern=r"\A[1-9][0-9]?\Z")] = "1"

    def apply(self, state: State) -> State:
        rest, to = without(state.deck, self.place), int(self.value) - 1
        return replace(state.with_lecture(slide=None), deck=(*rest[:to], state.deck[self.place], *rest[to:]))


class TypeCaption(Edit, frozen=True):
    place: Place
    value: Typed = {}

    def apply(self, state: State) -> State:
        slide = item(state.deck, self.place)
        captioned = replace(slide, caption=self.value.get("caption", slide.caption).strip())
        return _with_deck(state, put(state.deck, self.place, captioned))


class AddSlides(Edit, frozen=True):
    """After those already there, so that opening a deck never costs the one in the making."""

    slides: tuple[Slide, ...]

    def apply(self, state: State) -> State:
        return _with_deck(state, state.deck + self.slides).with_ui(menu="deck")


class AddChapter(Edit, frozen=True):
    def apply(self, state: State) -> State:
        slides = (Slide(page, f"step={step}") for page, steps in _CHAPTER.items() for step in steps)
        return AddSlides(tuple(slides)).apply(state)


class ClearDeck(Edit, frozen=True):
    def apply(self, state: State) -> State:
        return replace(Unfold("clearing", False).apply(state).with_lecture(slide=None), deck=())


class ShowSlide(PageEdit, frozen=True):
    place: Place
    present: bool = True

    def apply_on(self, site: Site, state: State) -> State:
        opened = _opened(site, item(state.deck, self.place), state)
        opened = opened.with_lecture(slide=self.place) if self.present else opened
        return replace(opened, deck=state.deck, present=self.present)


class SaveDeck(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File("bayes-lab-deck.json", to_readable_json(_DeckFile(1, ctx.state.deck)))


class OpenDeck(Job, frozen=True):
    limit: ClassVar[int] = 4 * MAX_BYTES

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        _, text = versioned(attached.data if attached else b"", 1)
        edit = AddSlides(decode(text, _DeckFile).slides)
        # Every slide is tried now, so that none fails in front of a class.
        slides_in(ctx.site, edit.apply(ctx.state))
        yield edit
