"""A state and an edit in, a frame out. The WebSocket and Streamlit's own channel both carry this."""

import logging
from collections.abc import Hashable
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.context import Context
from bayes_lab.deck import MAX_SLIDES
from bayes_lab.navigation import check_fits, follow, query_of, resume
from bayes_lab.network import reachable
from bayes_lab.plots.look import Look
from bayes_lab.scene.link import decode
from bayes_lab.scene.state import Edit, Short, Slide, State, decode_named
from bayes_lab.shell import render
from bayes_lab.site import page_named, path_of
from bayes_lab.stage.patches import Patcher
from bayes_lab.texts import best_language, catalogue

MAX_MESSAGE = 200_000

_log = logging.getLogger(__name__)
Pixels = Annotated[float, Meta(ge=40, le=8192)]


class Arrival(Struct):
    query: str
    languages: Annotated[list[Short], Meta(max_length=32)] = []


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
    """``live`` marks the frames of a drag, whose ``state`` is the one at the press."""

    id: int
    edit: Raw = Raw(b"null")
    arrival: Arrival | None = None
    live: bool = False
    offscreen: Annotated[list[Short], Meta(max_length=8)] = []


class _Drag(NamedTuple):
    brought: object
    state: State
    kept: dict[Hashable, tuple[object, Any]]


class Conversation:
    """Answers one browser. A refused edit gets its ``refusal`` and a frame of the last good scene."""

    def __init__(self) -> None:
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
            reply |= self._frame(request, before, _edited(before, request))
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
        page = page_named(state.page)
        check_fits(page, state)
        if not request.live:
            # As it will come back from the browser, where a 5 in a built-in scene has become 5.0.
            state = decode(msgspec.json.encode(state), State)
        ctx = context_of(request, state)
        if request.live and self._drag:
            ctx.pressed, ctx.offscreen, ctx.kept = before.scene, request.offscreen, self._drag.kept
        html = render(ctx)
        plots = self._patcher.plots(ctx.plots, live=request.live)
        frame: dict[str, Any] = {"plots": plots, "html": self._patcher.html(html)}
        if request.live:
            return frame
        if state.deck != before.deck:
            frame["deck"] = Raw(msgspec.json.encode(state.deck))
        encoded = Raw(msgspec.json.encode(replace(state, deck=()), order="deterministic"))
        return frame | {"state": encoded, "path": path_of(page.slug), "query": query_of(page, state)}


def refusal(error: Exception, language: str) -> dict[str, str]:
    if not isinstance(error, InputError):
        _log.error("Could not answer a browser", exc_info=error)
        error = InputError("unexpected", "that could not be done")
    return {"refusal": str(catalogue(language).refusal(error)), "code": error.code}


def too_large() -> InputError:
    return InputError("message_too_large", "the message is too large", most=MAX_MESSAGE // 1000)


def context_of(situation: Situation, state: State) -> Context:
    root = reachable(situation.root)
    return Context(state, Look(dark=situation.dark, scale=situation.scale), situation.sizes, root=root)


def state_of(situation: Situation) -> State:
    page, state = page_named(situation.page), decode(bytes(situation.state), State)
    check_fits(page, state)
    language, step = best_language([state.language]), page.step(state.step).key
    return replace(state, page=page.slug, language=language, step=step, deck=_deck(situation))


def _deck(situation: Situation) -> tuple[Slide, ...]:
    """A deck damaged in the browser's storage must not keep every page from opening."""
    try:
        return decode(bytes(situation.deck), tuple[Slide, ...])[:MAX_SLIDES]
    except InputError:
        return ()


def _arriving(request: Request, arrival: Arrival) -> State:
    try:
        remembered = state_of(request)
    except InputError:
        remembered = None
    state = resume(page_named(request.page), remembered, arrival.query, arrival.languages)
    return replace(state, deck=_deck(request))


def _edited(state: State, request: Request) -> State:
    if request.arrival:
        return follow(page_named(state.page), state, request.arrival.query)
    return state if bytes(request.edit) == b"null" else decode_named(request.edit, Edit.kinds).apply(state)
