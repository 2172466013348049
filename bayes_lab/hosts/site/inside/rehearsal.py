"""Opening every step in a build: for the frames that show until Python wakes, and to see its imports."""

import json
from itertools import product
from pathlib import Path
from typing import Any

from bayes_lab.hosts.site.inside.bridge import chores
from bayes_lab.hosts.site.trees import write
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import HOME
from bayes_lab.stage.protocol import Conversation
from bayes_lab.text.catalogue import LANGUAGES
from bayes_lab.views import SITE

_PHONE = (360, 340)


def rehearse(out: Path) -> None:
    for number, slug in enumerate(SITE.slugs, 1):
        print(f"progress: {number} of {len(SITE.slugs)}: {slug}", flush=True)
        for place, step in enumerate(SITE.page(slug).steps):
            for language, theme in product(LANGUAGES, ("light", "dark")):
                frame = _recorded(slug, f"step={step.key}&lang={language}", dark=theme == "dark")
                write(out, {f"{slug}/{place}-{language}-{theme}.json": frame})
            if step.question:
                _reply(slug, arrival={"query": f"step={step.key}&answer={step.question.right}"})
    for preset in PRESETS:
        state = _reply(HOME, arrival={"query": f"preset={preset}"})["state"]
    _reply(HOME, state=state, edit={"op": "Show", "name": "menu", "value": "qr"})
    list(chores(HOME))


def _recorded(slug: str, query: str, *, dark: bool) -> bytes:
    wide = _reply(slug, arrival={"query": query}, dark=dark)
    narrow = _reply(slug, arrival={"query": query}, dark=dark, sizes=dict.fromkeys(wide["plots"], _PHONE))
    frame = {name: wide[name] for name in ("html", "state", "plots")} | {"narrow": narrow["plots"]}
    return json.dumps(frame, ensure_ascii=False, separators=(",", ":")).encode()


def _reply(slug: str, **fields: object) -> dict[str, Any]:
    reply: dict[str, Any] = json.loads(Conversation().answer(json.dumps({"id": 0, "page": slug, **fields})))
    if "refusal" in reply:
        raise RuntimeError(f"{slug} did not open with {fields}: {reply['refusal']}")
    return reply
