"""HTML in which every plain string stays text. Plotly reads the same escapes, so labels use it too."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TypeAlias

import msgspec
from markupsafe import Markup, escape

Content: TypeAlias = str | Iterable["Content"] | None
Attribute: TypeAlias = str | float | bool | msgspec.Struct | None

_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
_VOID = frozenset({"input", "br", "hr", "img"})
_encode = msgspec.json.Encoder().encode
# Markup(text) without its checks, which add up over the hundreds of elements in a frame.
_trusted: Callable[[str], Markup] = partial(str.__new__, Markup)


def el(selector: str, /, *children: Content, **attributes: Attribute) -> Markup:
    """``el("button.quiet", "Undo", aria_label=..., data_edit=Zoom(2))``.

    An attribute that is None or False is left out, and a Struct is written as JSON.
    """
    opening, closing = _tags(selector)
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += _attribute(name, _encode(value) if isinstance(value, msgspec.Struct) else value)
    return _trusted(f"{opening}>{_flatten(children)}{closing}")


def join(*children: Content) -> Markup:
    return _trusted(_flatten(children))


def scripted(label: str) -> Markup:
    """A typed label, as text but for x_{1} and cm^{2}. A bare underscore, as in bill_length, stays."""

    def script(match: re.Match[str]) -> str:
        tag = "sub" if match[1] == "_" else "sup"
        return f"<{tag}>{match[2]}</{tag}>"

    return Markup(_SCRIPT.sub(script, str(escape(label))))


@lru_cache(maxsize=512)
def spoken(content: Markup) -> str:
    """Its bare words, with plain letters in place of mathematical bold and italic ones."""
    return unicodedata.normalize("NFKC", content.striptags())


def _flatten(children: Iterable[Content]) -> str:
    pieces: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            pieces.append(child)
        elif isinstance(child, str):
            pieces.append(escape(child))
        elif child is not None:
            pieces.append(_flatten(child))
    return "".join(pieces)


@cache
def _tags(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    opening = f'<{tag} class="{" ".join(classes)}"' if classes else f"<{tag}"
    return opening, "" if tag in _VOID else f"</{tag}>"


@lru_cache(maxsize=4096, typed=True)
def _attribute(name: str, value: str | bytes | float) -> str:
    """Most attributes are the same from frame to frame."""
    text = "" if value is True else escape(value.decode() if isinstance(value, bytes) else value)
    return f' {name.rstrip("_").replace("_", "-")}="{text}"'


def paragraphs(text: Markup) -> Markup:
    return el("div.prose", (el("p", block) for block in text.strip().split("\n\n")))
