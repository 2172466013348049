"""The fonts that a figure names, and which characters need more than the first of them."""

import unicodedata
from collections.abc import Iterable

_LATIN = "'Times New Roman', 'Liberation Serif', Times, 'Nimbus Roman', 'DejaVu Serif'"
# Serif faces of macOS, Windows and Linux, and then the sans-serif ones that each is surest to have.
_CHINESE = (
    "'Songti SC', SimSun, 'Noto Serif CJK SC', 'Source Han Serif SC', "
    "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei'"
)
FAMILIES = f"{_LATIN}, {_CHINESE}, serif"
_PUNCTUATION = "−–—‘’“”…\u200b"


def script_of(char: str) -> str:
    """ "" for what every Times has; otherwise a name that the characters of one script share."""
    if (
        char < "\u0180"
        or char in _PUNCTUATION
        or "Α" <= char <= "Ρ"
        or "Σ" <= char <= "Ω"
        or "α" <= char <= "ω"
    ):
        return ""
    if "\u2e80" <= char <= "\u9fff" or "\uff00" <= char <= "\uffef":
        return "CJK"
    return unicodedata.name(char, "?").split()[0]


def pdf_families(script: str) -> str:
    """The PDF converter takes the first font that exists, whatever it lacks. The last one comes with it."""
    return f"{_CHINESE if script == 'CJK' else _LATIN}, 'Liberation Sans'"


def uncommon(texts: Iterable[str]) -> str:
    """The visible characters that a computer might have no font for."""
    chars = {char for text in texts if not text.isascii() for char in text if script_of(char)}
    return "".join(sorted(char for char in chars if unicodedata.category(char) not in ("Cf", "Zs", "Mn")))
