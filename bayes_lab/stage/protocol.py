"""A state and an edit in, a frame out. The WebSocket and Streamlit's own channel both carry this."""

import logging
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.context import Context
from bayes_lab.navigation import check_fits, follow, query_of, resume
from bayes_lab.page import Page
from bayes_lab.plots.look import Look
from bayes_lab.scene.link import decode
from bayes_lab.scene.state import Short, State, decode_edit
from bayes_lab.shell import render
from bayes_lab.site import page_named
from bayes_lab.stage.patches import Patcher
from bayes_lab.texts import best_language, catalogue

MAX_MESSAGE = 100_000

_log = logging.getLogger(__name__)
Pixels = Annotated[float, Meta(ge=40, le=8192)]


class Arrival(Struct):
    query: str
    languages: Annotated[list[Short], Meta(max_length=32)] = []


class Request(Struct):
    """``live`` marks the frames of a drag. ``state`` is the one at the press, or null on a first visit."""

    id: int
    page: Short
    state: Raw = Raw(b"null")
    edit: Raw = Raw(b"null")
    arrival: Arrival | None = None
    live: bool = False
    dark: bool = False
    sizes: Annotated[dict[Short, tuple[Pixels, Pixels]], Meta(max_length=32)] = {}


class Conversation:
    """Answers one browser. A refused edit gets its ``refusal`` and a frame of the last good scene."""

    def __init__(self) -> None:
        self._patcher = Patcher()
        self._language = best_language([])

    def answer(self, message: str) -> str:
        reply: dict[str, Any] = {"id": None}
        try:
            if len(message) > MAX_MESSAGE:
                raise InputError("message_too_large", "the message is too large", most=MAX_MESSAGE // 1000)
            request = decode(message, Request)
            reply["id"] = request.id
            self._fill(reply, request)
        except Exception as error:
            reply |= self._refusal(error)
        return msgspec.json.encode(reply).decode()

    def _fill(self, reply: dict[str, Any], request: Request) -> None:
        page = page_named(request.page)
        before = _starting_state(page, request)
        self._language = before.language
        try:
            reply |= self._frame(page, request, before, _edited(page, before, request))
        except Exception as error:
            reply |= self._refusal(error)
            # In mid-drag the picture stays where it was last valid.
            if not request.live:
                reply |= self._frame(page, request, before, before)

    def _frame(self, page: Page, request: Request, before: State, state: State) -> dict[str, Any]:
        check_fits(page, state)
        ctx = Context(state, Look(dark=request.dark), request.sizes, before.scene if request.live else None)
        html = render(ctx, page)
        frame = {"plots": self._patcher.plots(ctx.plots, live=request.live), "html": self._patcher.html(html)}
        if request.live:
            return frame
        encoded = Raw(msgspec.json.encode(state, order="deterministic"))
        return frame | {"state": encoded, "query": query_of(page, state)}

    def _refusal(self, error: Exception) -> dict[str, str]:
        if not isinstance(error, InputError):
            _log.error("Could not draw a frame", exc_info=error)
            error = InputError("cannot_draw", "the picture could not be drawn")
        return {"refusal": str(catalogue(self._language).refusal(error)), "code": error.code}


def _starting_state(page: Page, request: Request) -> State:
    if request.arrival is None:
        return _checked_state(page, request.state)
    try:
        remembered = _checked_state(page, request.state)
    except InputError:
        remembered = None
    return resume(page, remembered, request.arrival.query, request.arrival.languages)


def _checked_state(page: Page, data: Raw) -> State:
    state = decode(bytes(data), State)
    check_fits(page, state)
    return replace(state, language=best_language([state.language]), step=page.step(state.step).key)


def _edited(page: Page, state: State, request: Request) -> State:
    if request.arrival is not None:
        return follow(page, state, request.arrival.query)
    return state if bytes(request.edit) == b"null" else decode_edit(request.edit).apply(state)
