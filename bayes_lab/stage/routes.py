"""The stage's own routes: its files, Plotly's script and the live channel."""

import gzip
import hashlib
import mimetypes
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket

from bayes_lab.stage.errand_route import run_errand
from bayes_lab.stage.live_route import Line

_STATIC = Path(__file__).parent / "static"
_FILES = {path.relative_to(_STATIC).as_posix(): path for path in sorted(_STATIC.rglob("*.*"))}
_FILES["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
# Not left to mimetypes alone, which on Windows takes what the registry says: often text/plain for .js.
_TYPES = mimetypes.MimeTypes()


def routes() -> list[BaseRoute]:
    """Streamlit does not put custom routes under server.baseUrlPath, so that is done here."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    own = [
        WebSocketRoute("/live", _live),
        Route("/errand", _errand, methods=["POST"]),
        Route("/{revision}/{name:path}", _file),
    ]
    return [Mount(f"{prefix}/_stage", routes=own)]


def middleware() -> list[Middleware]:
    """Hold every route to server.allowedHosts, so a foreign name rebound to this machine gets nothing."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    return [Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)]


@cache
def revision() -> str:
    """Part of every file's URL, which browsers may therefore cache for good."""
    digest = hashlib.sha256(version("plotly").encode())
    for path in _FILES.values():
        if path.is_relative_to(_STATIC):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def same_origin(connection: HTTPConnection) -> bool:
    """Browsers always name the origin; a program that names none is not acting for another site."""
    origin = connection.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == connection.headers.get("host")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_FILES[name].read_bytes(), compresslevel=4)


def _file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES:
        return Response(status_code=404)
    kind = _TYPES.guess_type(name)[0]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_compressed(name), media_type=kind, headers=headers | {"Content-Encoding": "gzip"})
    return Response(_FILES[name].read_bytes(), media_type=kind, headers=headers)


async def _errand(request: Request) -> Response:
    return await run_errand(request) if same_origin(request) else Response(status_code=403)


async def _live(socket: WebSocket) -> None:
    await (Line(socket).serve() if same_origin(socket) else socket.close(WS_1008_POLICY_VIOLATION))
