"""The stage's own routes, and who may use them."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from bayes_lab.hosts.server.assets import Preloading, serve_file
from bayes_lab.hosts.server.gate import Gate
from bayes_lab.hosts.server.job_route import run_job
from bayes_lab.hosts.server.live_route import LiveSocket


def routes() -> list[BaseRoute]:
    """Streamlit does not put custom routes under server.baseUrlPath, so that is done here."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    own = [
        WebSocketRoute("/live", _live),
        Route("/job", run_job, methods=["POST"]),
        Route("/{revision}/{name:path}", serve_file),
    ]
    return [Mount(f"{prefix}/_stage", routes=own)]


def middleware() -> list[Middleware]:
    """Streamlit holds only its own socket to these two options. The gate holds every route to them."""
    hosts = st.get_option("server.allowedHosts") or ["*"]
    return [Middleware(Gate, hosts, st.get_option("server.corsAllowedOrigins")), Middleware(Preloading)]


async def _live(socket: WebSocket) -> None:
    await LiveSocket(socket).serve()
