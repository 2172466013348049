"""The stage's own files and Plotly's script, served so that a browser fetches each once, and early."""

import mimetypes
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bayes_lab.stage.files import PLOTLY, StageFiles

_STAGE = StageFiles(Path(__file__).parent / "static")
FILES, compressed = _STAGE.paths, _STAGE.compressed
# Not left to mimetypes alone, which on Windows takes what the registry says: often text/plain for .js.
_TYPES = mimetypes.MimeTypes()


def revision() -> str:
    """Part of every file's URL, which browsers may therefore cache for good."""
    return _STAGE.revision


def serve_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    kind = _TYPES.guess_type(name)[0]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(compressed(name), media_type=kind, headers=headers | {"Content-Encoding": "gzip"})
    return Response(_STAGE.content(name), media_type=kind, headers=headers)


class Preloading:
    """Names the files in each page's headers, so that they arrive while Streamlit is still starting."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        wanted = {name: "modulepreload" for name in _STAGE.own if name.endswith(".js")}
        wanted |= {"styles/stage.css": "preload; as=style", PLOTLY: "preload; as=script"}
        self._links = ", ".join(f"<_stage/{revision()}/{name}>; rel={how}" for name, how in wanted.items())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def linking(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", self._links)
            await send(message)

        await self._app(scope, receive, linking if scope["type"] == "http" else send)
