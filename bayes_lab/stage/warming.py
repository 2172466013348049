"""Loading the pages while the first browser is still starting, so that nobody waits for them later."""

import gc
import json
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from bayes_lab.site import SLUGS
from bayes_lab.stage.assets import PLOTLY, compressed
from bayes_lab.stage.protocol import Conversation


@asynccontextmanager
async def warming(_: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm, daemon=True).start()
    yield


def _warm() -> None:
    compressed(PLOTLY)
    for slug in SLUGS:
        Conversation().answer(json.dumps({"id": 0, "page": slug, "arrival": {"query": ""}}))
    # The library loads it on first need, which might be in mid-drag.
    import_module("scipy.special")
    # What has been loaded stays, and looking through it for garbage would make drags stutter.
    gc.collect()
    gc.freeze()
