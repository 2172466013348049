"""The lecturer's deck: links with captions. The browser keeps it, apart from any one page."""

import zlib
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.address import follow, query_of
from bayes_lab.board.context import Context, Site
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.page_edits import PageEdit
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.edit import Edit, Typed, without
from bayes_lab.scene.link import to_readable_json, versioned
from bayes_lab.scene.model import check_text
from bayes_lab.scene.state import Short, Slide, State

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
    return place if state.present and place is not None and place < len(state.deck) else None


def _opened(site: Site, slide: Slide, state: State) -> State:
    opened = follow(site, replace(site.page(slide.page).opening(), language=state.language), slide.link)
    site.check(opened)
    return opened


def _with_deck(state: State, deck: tuple[Slide, ...]) -> State:
    if len(deck) > MAX_SLIDES or len(msgspec.json.encode(deck)) > MAX_BYTES:
        raise InputError("deck_full", "the deck is too long", most=MAX_SLIDES, size=MAX_BYTES // 1000)
    for slide in deck:
        check_text(slide.caption, MAX_CAPTION)
    # The place reached in a lecture stays with its slide.
    reached = state.deck[state.lecture.slide :][:1] if state.lecture.slide is not None else ()
    moved = deck[state.lecture.slide or 0 :][:1] != reached and reached and reached[0] in deck
    return replace(state.with_lecture(slide=deck.index(reached[0])) if moved else state, deck=deck)


def _slide_of(site: Site, state: State, caption: str = "") -> Slide:
    page = site.page(state.page)
    if page.private(state):
        raise InputError("private_slide", "a picture of uploaded data cannot be a slide")
    # A slide is shown in whichever language the lecturer is using.
    return Slide(page.slug, query_of(page, replace(state, language="", present=False), whole=True), caption)


def key_of(deck: Sequence[Slide], slide: Slide) -> str:
    """It counts the slide's copies, so that an edit sent twice does not go on to the next of them."""
    return f"{_checksum(slide):x}-{deck.count(slide)}"


def _checksum(slide: Slide) -> int:
    return zlib.crc32(msgspec.json.encode(slide))


def _place_of(deck: Sequence[Slide], place: int, key: str) -> int:
    """Another tab may have moved the slide since it was seen at ``place``."""
    found = [k for k, slide in enumerate(deck) if key_of(deck, slide) == key]
    if not found:
        raise InputError("slide_gone", "the slide is no longer in the deck")
    return min(found, key=lambda k: abs(k - place))


class AddSlide(PageEdit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        return _with_deck(state, (*state.deck, _slide_of(site, state)))


class _SlideEdit(PageEdit, frozen=True):
    anywhere = True

    place: Place
    key: Short

    @property
    def by_place(self) -> bool:
        return False

    def revise(self, site: Site, state: State, slide: Slide) -> tuple[Slide, ...]:
        """What takes the slide's place."""
        return ()

    def apply_on(self, site: Site, state: State) -> State:
        deck, place = state.deck, _place_of(state.deck, self.place, self.key)
        return _with_deck(state, deck[:place] + self.revise(site, state, deck[place]) + deck[place + 1 :])


class RemoveSlide(_SlideEdit, frozen=True):
    pass


class RetakeSlide(_SlideEdit, frozen=True):
    anywhere = False

    def revise(self, site: Site, state: State, slide: Slide) -> tuple[Slide, ...]:
        return (_slide_of(site, state, slide.caption),)


class TypeCaption(_SlideEdit, frozen=True):
    value: Typed = {}

    def revise(self, site: Site, state: State, slide: Slide) -> tuple[Slide, ...]:
        return (replace(slide, caption=self.value.get("caption", slide.caption).strip()),)


class MoveSlide(_SlideEdit, frozen=True):
    """``value`` is its new number, counted from 1."""

    value: Annotated[str, Meta(pattern=r"\A[1-9][0-9]?\Z")] = "1"

    def apply_on(self, site: Site, state: State) -> State:
        place, to = _place_of(state.deck, self.place, self.key), int(self.value) - 1
        rest = without(state.deck, place)
        return _with_deck(state, (*rest[:to], state.deck[place], *rest[to:]))


class PresentSlide(_SlideEdit, frozen=True):
    def apply_on(self, site: Site, state: State) -> State:
        return at_slide(site, state, _place_of(state.deck, self.place, self.key))


def at_slide(site: Site, state: State, place: int) -> State:
    opened = _opened(site, state.deck[place], state).with_lecture(slide=place, lent=True)
    return replace(opened, deck=state.deck, present=True)


class RestoreSlides(Edit, frozen=True):
    """Undo for a deck. It names only what changed, so that another tab's work stays."""

    dropped: tuple[tuple[Place, Short], ...]
    placed: tuple[tuple[Place, Slide], ...]
    order: Annotated[tuple[int, ...], Meta(max_length=MAX_SLIDES)]

    @classmethod
    def between(cls, now: Sequence[Slide], wanted: Sequence[Slide]) -> Self:
        changes = [step for step in SequenceMatcher(None, now, wanted).get_opcodes() if step[0] != "equal"]
        dropped = ((k, key_of(now, now[k])) for _, start, end, _, _ in changes for k in range(start, end))
        placed = ((k, wanted[k]) for _, _, _, start, end in changes for k in range(start, end))
        return cls(tuple(dropped), tuple(placed), tuple(map(_checksum, wanted)))

    def apply(self, state: State) -> State:
        gone = {_place_of(state.deck, place, key) for place, key in self.dropped}
        deck = [slide for k, slide in enumerate(state.deck) if k not in gone]
        for place, slide in self.placed:
            deck.insert(self._place_now(place, list(map(_checksum, deck))), slide)
        return _with_deck(state, tuple(deck))

    def _place_now(self, place: int, deck: list[int]) -> int:
        """After the nearest slide that came before it and is still there."""
        for earlier in reversed(self.order[:place]):
            if following := [k + 1 for k, checksum in enumerate(deck) if checksum == earlier]:
                return min(following, key=lambda k: abs(k - place))
        return 0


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
        return replace(state.with_lecture(slide=None), deck=())


class SaveDeck(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File("bayes-lab-deck.json", to_readable_json(_DeckFile(1, ctx.state.deck)))


class OpenDeck(Job, frozen=True):
    limit: ClassVar[int] = 4 * MAX_BYTES

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        _, text = versioned(attached.data if attached else b"", 1, deck=True)
        edit = AddSlides(decode(text, _DeckFile).slides)
        # Every slide is tried now, so that none fails in front of a class.
        slides_in(ctx.site, edit.apply(ctx.state))
        yield edit
