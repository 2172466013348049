"""Each page's HTML file. It holds only what must work when nothing else loads."""

from collections.abc import Collection
from pathlib import Path

import msgspec
from markupsafe import Markup

from bayes_lab.board.address import path_of
from bayes_lab.text.catalogue import DEFAULT_LANGUAGE, LANGUAGES, catalogue
from bayes_lab.text.html import el
from bayes_lab.views import SITE

_HERE = Path(__file__).parent
_WORDS = ("loading", "unsupported", "download", "file", "stopped", "reload")


def document(slug: str, assets: str, modules: Collection[str]) -> bytes:
    """``assets`` is the other files' folder under the root, and ``modules`` those to ask for at once."""
    catalogues = {language: catalogue(language) for language in LANGUAGES}
    title = {language: f"{t.plain(f'pages.{slug}')} · Bayes Lab" for language, t in catalogues.items()}
    settings = {
        "page": slug,
        "path": path_of(slug),
        "steps": [step.key for step in SITE.page(slug).steps],
        "assets": assets,
        "modules": list(modules),
        "language": DEFAULT_LANGUAGE,
        "words": {
            language: {name: t.entries[f"site.{name}"] for name in _WORDS} | {"title": title[language]}
            for language, t in catalogues.items()
        },
    }
    head = el(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        el("title", title[DEFAULT_LANGUAGE]),
        # Until the real one is known, or the browser would ask the host's root for it.
        Markup('<link rel="icon" href="data:,">'),
        el("style", Markup((_HERE / "sign.css").read_text("utf-8"))),
    )
    # With no "<" in it, no text can end the script early.
    data = msgspec.json.encode(settings).decode().replace("<", r"\u003c")
    body = el(
        "body",
        el("noscript", (el("p", t("site.no_script"), lang=language) for language, t in catalogues.items())),
        el("script", Markup(data), type="application/json", id="settings"),
        el("script", Markup((_HERE / "boot.js").read_text("utf-8"))),
    )
    return f"<!DOCTYPE html>\n{el('html', head, body, lang=DEFAULT_LANGUAGE)}\n".encode()
