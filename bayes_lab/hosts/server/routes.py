"""The stage's own routes, and who may use them."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket

from bayes_lab.hosts.server.assets import Preloading, serve_file
from bayes_lab.hosts.server.job_route import run_job
from bayes_lab.hosts.server.live_route import LiveSocket


def routes() -> list[BaseRoute]:
    """Streamlit does not put custom routes under server.baseUrlPath, so that is done here."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    own = [
        WebSocketRoute("/live", _live),
        Route("/job", _errand, methods=["POST"]),
        Route("/{revision}/{name:path}", serve_file),
    ]
    return [Mount(f"{prefix}/_stage", routes=own)]


def middleware() -> list[Middleware]:
    """Hold every route to server.allowedHosts, so a foreign name rebound to this machine gets nothing."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    return [
        Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
        Middleware(Preloading),
    ]


def _same_origin(connection: HTTPConnection) -> bool:
    """Browsers always name the origin; a program that names none is not acting for another site."""
    origin = connection.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == connection.headers.get("host")


async def _errand(request: Request) -> Response:
    return await run_job(request) if _same_origin(request) else Response(status_code=403)


async def _live(socket: WebSocket) -> None:
    await (LiveSocket(socket).serve() if _same_origin(socket) else socket.close(WS_1008_POLICY_VIOLATION))
