"""The lecturer's deck: links with captions. The browser keeps it, apart from any one page."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.navigation import check_fits, follow, opening_state, query_of
from bayes_lab.board.page import Page
from bayes_lab.board.site import page_named
from bayes_lab.scene.link import decode_versioned, to_readable_json
from bayes_lab.scene.model import check_text
from bayes_lab.scene.state import Edit, Slide, State, Typed, item, put, without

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


def slides_in(state: State) -> list[tuple[Page, State, str]]:
    """Each slide's page, the state that it opens in, and its caption."""
    return [(page_named(slide.page), _opened(slide, state), slide.caption) for slide in state.deck]


def current_slide(state: State) -> int | None:
    """The place of the slide on show, while the deck is being played."""
    place = state.ui.get("slide", "")
    return int(place) if place.isdecimal() and int(place) < len(state.deck) else None


def _opened(slide: Slide, state: State) -> State:
    page = page_named(slide.page)
    opened = follow(page, replace(opening_state(page), language=state.language), slide.link)
    check_fits(page, opened)
    return opened


def _with_deck(state: State, deck: tuple[Slide, ...]) -> State:
    if len(deck) > MAX_SLIDES or len(msgspec.json.encode(deck)) > MAX_BYTES:
        raise InputError("deck_full", "the deck is too long", most=MAX_SLIDES, size=MAX_BYTES // 1000)
    for slide in deck:
        check_text(slide.caption, MAX_CAPTION)
    return replace(state, deck=deck)


def _slide_of(state: State, caption: str = "") -> Slide:
    page = page_named(state.page)
    if page.private(state):
        raise InputError("private_slide", "a picture of uploaded data cannot be a slide")
    # A slide is shown in whichever language the lecturer is using.
    return Slide(page.slug, query_of(page, replace(state, language="", present=False), whole=True), caption)


class AddSlide(Edit, frozen=True):
    def apply(self, state: State) -> State:
        return _with_deck(state, (*state.deck, _slide_of(state)))


class RetakeSlide(Edit, frozen=True):
    place: Place

    def apply(self, state: State) -> State:
        slide = _slide_of(state, item(state.deck, self.place).caption)
        return _with_deck(state, put(state.deck, self.place, slide))


class RemoveSlide(Edit, frozen=True):
    place: Place

    def apply(self, state: State) -> State:
        return replace(state.with_ui(slide=""), deck=without(state.deck, self.place))


class MoveSlide(Edit, frozen=True):
    """``value`` is its new number, counted from 1."""

    place: Place
    value: Annotated[str, Meta(pattern=r"\A[1-9][0-9]?\Z")] = "1"

    def apply(self, state: State) -> State:
        rest, to = without(state.deck, self.place), int(self.value) - 1
        return replace(state.with_ui(slide=""), deck=(*rest[:to], state.deck[self.place], *rest[to:]))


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
        return replace(state.with_ui(slide="", clearing=""), deck=())


class ShowSlide(Edit, frozen=True):
    place: Place
    present: bool = True

    def apply(self, state: State) -> State:
        opened = _opened(item(state.deck, self.place), state)
        opened = opened.with_ui(slide=str(self.place)) if self.present else opened
        return replace(opened, deck=state.deck, present=self.present)


class SaveDeck(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File("bayes-lab-deck.json", to_readable_json(_DeckFile(1, ctx.state.deck)))


class OpenDeck(Job, frozen=True):
    limit: ClassVar[int] = 4 * MAX_BYTES

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        edit = AddSlides(decode_versioned(attached.data if attached else b"", _DeckFile).slides)
        # Every slide is tried now, so that none fails in front of a class.
        slides_in(edit.apply(ctx.state))
        yield edit
