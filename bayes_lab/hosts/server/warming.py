"""Loading every step in the server's idle moments, so that nobody waits for it later."""

import gc
import json
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from bayes_lab.hosts.server.assets import compressed
from bayes_lab.hosts.server.live_route import queue
from bayes_lab.scene.state import HOME
from bayes_lab.stage.files import PLOTLY
from bayes_lab.stage.protocol import Conversation
from bayes_lab.views import SITE

_FIRST_VISIT_SECONDS = 3
_QUIET_SECONDS = 0.7


@asynccontextmanager
async def warming(_: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm, daemon=True).start()
    yield


def _warm() -> None:
    compressed(PLOTLY)
    _draw(HOME)
    # The library loads it on first need, which might be in mid-drag.
    import_module("scipy.special")
    time.sleep(_FIRST_VISIT_SECONDS)
    for slug in SITE.slugs:
        _wait_for_quiet()
        for step in SITE.page(slug).steps:
            _draw(slug, f"step={step.key}&answer={step.question.right if step.question else ''}")
            _wait_for_quiet()
    # What has been loaded stays, and looking through it for garbage would make drags stutter.
    gc.collect()
    gc.freeze()


def _draw(slug: str, query: str = "") -> None:
    Conversation().answer(json.dumps({"id": 0, "page": slug, "arrival": {"query": query}}))


def _wait_for_quiet() -> None:
    while queue.idle_seconds < _QUIET_SECONDS:
        time.sleep(_QUIET_SECONDS)
