"""Every text on screen. A language is a folder of TOML files beside this one, and needs no code.

A text is trusted HTML with ``{fields}``, which are escaped, and ``$LaTeX$``, which takes no fields.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bayes_core import InputError
from bayes_lab.text.maths import mathml

_FOLDER = Path(__file__).parent
_INLINE = re.compile(r"\$([^$]*)\$([,.;:?)，。；：？、）]*)")
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted({path.parent.name for path in _FOLDER.glob("*/*.toml")}))


class Catalogue:
    """A text that the language lacks is shown in English."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.entries = texts_in(DEFAULT_LANGUAGE) | texts_in(language)

    def __call__(self, key: str, /, **fields: object) -> Markup:
        text = _compile(self.entries[key])
        return text.format(**fields) if fields else text

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def plain(self, key: str, /, **fields: object) -> str:
        """For attributes and other places that take no markup."""
        return self.entries[key].format(**fields)

    def name(self, name: str) -> str:
        """Built-in scenes name things in English, so that a link reads well in any language."""
        return self.entries.get(f"names.{name}", name)

    def refusal(self, error: InputError) -> Markup:
        key = f"errors.{error.code}"
        return self(key, **error.fields) if key in self else self("errors.other", detail=str(error))


@cache
def texts_in(language: str) -> dict[str, str]:
    tables = (tomllib.loads(path.read_text("utf-8")) for path in sorted((_FOLDER / language).glob("*.toml")))
    return dict(entry for table in tables for entry in _flattened(table))


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


def best_language(wishes: Iterable[str | None]) -> str:
    """The first of these language tags, such as zh-CN, that there is a catalogue for."""
    offered = ((wish or "").lower().replace("_", "-").split("-")[0] for wish in wishes)
    return next((language for language in offered if language in LANGUAGES), DEFAULT_LANGUAGE)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@cache
def _compile(text: str) -> Markup:
    blocks = text.split("$$")
    blocks[1::2] = [f'<span class="display">{_typeset(latex, True)}</span>' for latex in blocks[1::2]]
    for index in range(0, len(blocks), 2):
        blocks[index] = _INLINE.sub(_inline, blocks[index])
    return Markup("".join(blocks))


def _inline(match: re.Match[str]) -> str:
    """A line may break after a formula, which would leave its comma to start the next."""
    formula = _typeset(match[1], False)
    return f'<span class="unbroken">{formula}{match[2]}</span>' if match[2] else formula


def _typeset(latex: str, display: bool) -> str:
    """Braces become entities, or they would be taken for fields."""
    parts = (str(mathml(part, display=display)) for part in latex.split(r"\qquad"))
    return "".join(parts).replace("{", "&#123;").replace("}", "&#125;")
