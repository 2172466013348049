"""A state and an edit in, a frame out. A host only carries the messages."""

import logging
from collections.abc import Hashable
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.address import follow, is_local, path_of, query_of, resume, return_to
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import GoToStep, Restore, applied
from bayes_lab.drawing.look import Look
from bayes_lab.layouts.frame import render
from bayes_lab.lecture.deck import MAX_SLIDES, RestoreSlides
from bayes_lab.lecture.stopping import handed_back, outgrows_slide
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.seen import Seen
from bayes_lab.scene.state import Short, Slide, State
from bayes_lab.stage.patches import Patcher
from bayes_lab.stage.vocabulary import decode_named
from bayes_lab.text.catalogue import best_language, catalogue
from bayes_lab.views import SITE

MAX_MESSAGE = 200_000

_log = logging.getLogger(__name__)
Pixels = Annotated[float, Meta(ge=40, le=8192)]


class Arrival(Struct):
    """``returning`` is by Back or Forward, when the chosen language, listed first, beats the URL's.

    ``afresh`` drops whatever was done on the page.
    """

    query: str
    languages: Annotated[list[Short], Meta(max_length=32)] = []
    returning: bool = False
    afresh: bool = False


class Situation(Struct):
    """Where a browser is. ``state`` is null on a first visit, and ``deck`` is the same on every page."""

    page: Short
    state: Raw = Raw(b"null")
    deck: Raw = Raw(b"[]")
    root: Annotated[str, Meta(max_length=300)] = ""
    dark: bool = False
    scale: Annotated[float, Meta(ge=0.5, le=8)] = 1
    sizes: Annotated[dict[Short, tuple[Pixels, Pixels]], Meta(max_length=32)] = {}


class Request(Situation, kw_only=True):
    """``live`` marks the frames of a drag, whose ``state`` is the one at the press.

    While a slide is on show, ``own`` is the page's state from before, which the slides have left alone.
    """

    id: int
    edit: Raw = Raw(b"null")
    seen: Seen | None = None
    own: Raw = Raw(b"null")
    arrival: Arrival | None = None
    live: bool = False
    offscreen: Annotated[list[Short], Meta(max_length=8)] = []


class _Drag(NamedTuple):
    brought: object
    state: State
    kept: dict[Hashable, tuple[object, Any]]


class Conversation:
    """Answers one browser. A refused edit gets its ``refusal`` and a frame of the last good scene."""

    def __init__(self, public_root: str = "") -> None:
        """``public_root`` is the app's address as other computers must write it, if the host knows one."""
        self._public_root = public_root
        self._patcher = Patcher()
        self._language = best_language([])
        self._drag: _Drag | None = None

    def answer(self, message: str) -> str:
        reply: dict[str, Any] = {"id": None}
        try:
            if len(message) > MAX_MESSAGE:
                raise too_large()
            request = decode(message, Request)
            reply["id"] = request.id
            self._fill(reply, request)
        except Exception as error:
            reply |= refusal(error, self._language)
        return msgspec.json.encode(reply).decode()

    def _fill(self, reply: dict[str, Any], request: Request) -> None:
        before = _arriving(request, request.arrival) if request.arrival else self._state(request)
        self._language = before.language
        try:
            after, undo = _edited(before, request)
            reply |= self._frame(request, before, after) | ({"undo": undo} if undo else {})
        except Exception as error:
            reply |= refusal(error, self._language)
            # In mid-drag the picture stays where it was last valid.
            if not request.live:
                reply |= self._frame(request, before, before)

    def _state(self, request: Request) -> State:
        """Every frame of a drag brings the same one, which is checked only once."""
        brought = request.page, request.state, request.deck, request.dark
        if not request.live:
            self._drag = None
            return state_of(request)
        if self._drag is None or self._drag.brought != brought:
            self._drag = _Drag(brought, state_of(request), {})
        return self._drag.state

    def _frame(self, request: Request, before: State, state: State) -> dict[str, Any]:
        SITE.check(state)
        if not request.live:
            # As it will come back from the browser, where a 5 in a built-in scene has become 5.0.
            state = decode(msgspec.json.encode(state), State)
        ctx = context_of(request, state, self._public_root)
        if request.live and self._drag:
            ctx.live, ctx.pressed = True, before.scene
            ctx.offscreen, ctx.kept = request.offscreen, self._drag.kept
        shown = render(ctx)
        plots = self._patcher.plots(shown.plots, live=request.live)
        frame: dict[str, Any] = {"plots": plots, "html": self._patcher.html(shown.html)}
        if request.live:
            return frame
        if state.deck != before.deck:
            frame["deck"] = Raw(msgspec.json.encode(state.deck))
        encoded = Raw(msgspec.json.encode(replace(state, deck=()), order="deterministic"))
        title = f"{ctx.t.plain(f'pages.{state.page}')} · Bayes Lab"
        return frame | {
            "state": encoded,
            "seen": Seen.of(state),
            "title": title,
            "path": path_of(state.page),
            "query": query_of(ctx.page, state),
        }


def refusal(error: Exception, language: str) -> dict[str, str]:
    if not isinstance(error, InputError):
        _log.error("Could not answer a browser", exc_info=error)
        error = InputError("unexpected", "that could not be done")
    return {"refusal": str(catalogue(language).refusal(error)), "code": error.code}


def too_large() -> InputError:
    return InputError("message_too_large", "the message is too large", most=MAX_MESSAGE // 1000)


def context_of(situation: Situation, state: State, public_root: str) -> Context:
    # A loopback address means something else on each computer.
    root = public_root if public_root and is_local(situation.root) else situation.root
    return Context(SITE, state, Look(dark=situation.dark, scale=situation.scale), situation.sizes, root=root)


def state_of(situation: Situation) -> State:
    page, state = SITE.page(situation.page), decode(bytes(situation.state), State)
    language, step = best_language([state.language]), page.step(state.step).key
    state = replace(state, page=page.slug, language=language, step=step, deck=_deck(situation))
    SITE.check(state)
    return state


def _deck(situation: Situation) -> tuple[Slide, ...]:
    """A deck damaged in the browser's storage must not keep every page from opening."""
    try:
        return decode(bytes(situation.deck), tuple[Slide, ...])[:MAX_SLIDES]
    except InputError:
        return ()


def _arriving(request: Request, arrival: Arrival) -> State:
    try:
        remembered = None if arrival.afresh else state_of(request)
    except InputError:
        remembered = None
    chosen = "".join(arrival.languages[:1]) if arrival.returning else ""
    state = resume(SITE.page(request.page), remembered, arrival.query, chosen, arrival.languages)
    return replace(state, deck=_deck(request))


def _edited(before: State, request: Request) -> tuple[State, Edit | None]:
    """The new state, and the edit that would undo the change."""
    if request.arrival:
        known = bytes(request.state) != b"null"
        arrive = return_to if request.arrival.returning and known else follow
        after = arrive(SITE, before, request.arrival.query)
        return after, _undoing(before, after) if known else None
    if bytes(request.edit) == b"null":
        return before, None
    edit = decode_named(request.edit, Edit, before.page)
    if request.seen:
        request.seen.check(edit, before)
    after = applied(edit, SITE, before)
    if request.live:
        return after, None
    if outgrows_slide(before, after):
        known = bytes(request.own) != b"null"
        own = decode(bytes(request.own), State) if known else SITE.page(before.page).opening()
        before, start = handed_back(SITE, before, after, own)
        after = applied(edit, SITE, start)
    return after, edit.undoing(before, after) or _undoing(before, after)


def _undoing(before: State, after: State) -> Edit | None:
    if before.deck != after.deck:
        return RestoreSlides.between(after.deck, before.deck)
    # Going to another step or page changes nothing there.
    if before.page != after.page:
        return None
    found = GoToStep(after.step).apply_on(SITE, before).work
    return None if found == after.work else Restore(after.step, found)
