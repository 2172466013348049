"""Who gets in: browsers that call the app by one of its own names, from one of its own pages."""

import logging
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from bayes_lab.board.address import is_local
from bayes_lab.text.catalogue import DEFAULT_LANGUAGE, best_language, catalogue

_PORT = re.compile(r":\d+\Z")
# What a proxy may call the server behind it: an address, or a name with no dot. No other site can own one.
_INSIDE = re.compile(r"[\w-]+|\d+(\.\d+){3}|\[[\da-f:.]+\]")

_log = logging.getLogger(__name__)


class Gate:
    """``hosts`` are the app's names, or patterns. ``origins`` are those that a proxy shows it under."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], origins: Sequence[str]) -> None:
        self._app = app
        self._hosts = [host.lower() for host in hosts]
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = MutableHeaders(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _PORT.sub("", host)
        # A foreign name that has been rebound to this machine gets nothing.
        known = any(fnmatchcase(name.strip("[]"), pattern) for pattern in self._hosts)
        if not known and not (self._origins and _INSIDE.fullmatch(name)):
            return _refuse(400, host, headers)
        # Browsers always name the origin; a program that names none is not acting for another site.
        if origin is None or scope.get("method") in ("GET", "HEAD"):
            return None
        origin_host = origin.partition("://")[2]
        if origin in self._origins:
            # Undoes a proxy's rewriting, since Streamlit's own socket checks the host again.
            headers["host"] = origin_host
            return None
        # Streamlit lets in any port of this computer. The page then opens, and can show the refusal.
        tolerated = is_local(f"{origin}/") and scope["path"].endswith("/_stcore/stream")
        return None if known and (origin_host == host or tolerated) else _refuse(403, origin, headers)


def _refuse(status: int, address: str, headers: MutableHeaders) -> ASGIApp:
    address = address[:100]
    _warn_once(address)
    language = best_language(re.split(r"[,; ]+", headers.get("accept-language", "")))
    return PlainTextResponse(catalogue(language).plain("tools.unknown_address", address=address), status)


@lru_cache(maxsize=64)
def _warn_once(address: str) -> None:
    """A browser does not show why a WebSocket was refused."""
    _log.warning(catalogue(DEFAULT_LANGUAGE).plain("tools.unknown_address", address=ascii(address)))
