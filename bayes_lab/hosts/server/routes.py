"""The stage's own routes, and who may use them."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from bayes_lab.hosts.server.assets import Preloading, serve_file
from bayes_lab.hosts.server.gate import Gate
from bayes_lab.hosts.server.job_route import run_job
from bayes_lab.hosts.server.live_route import LiveSocket


def routes() -> list[BaseRoute]:
    own = [
        WebSocketRoute("/live", _live),
        Route("/job", run_job, methods=["POST"]),
        Route("/{revision}/{name:path}", serve_file),
    ]
    return [Mount(f"{_prefix()}/_stage", routes=own)]


def middleware() -> list[Middleware]:
    """Streamlit holds only its own socket to these two options. The gate holds every route to them."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    return [
        Middleware(Gate, hosts, st.get_option("server.corsAllowedOrigins")),
        Middleware(Preloading),
        Middleware(_without_dialogs),
    ]


async def _live(socket: WebSocket) -> None:
    await LiveSocket(socket).serve()


def _without_dialogs(app: ASGIApp) -> ASGIApp:
    """Streamlit's dialogs are in English, and take a restart of the server for a lost internet connection."""
    config = JSONResponse(
        {"allowedOrigins": [], "blockErrorDialogs": True}, headers={"Cache-Control": "no-cache"}
    )
    path = f"{_prefix()}/_stcore/host-config"
    return lambda scope, receive, send: (config if scope.get("path") == path else app)(scope, receive, send)


def _prefix() -> str:
    """Streamlit does not put custom routes under server.baseUrlPath."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
