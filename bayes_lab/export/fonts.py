"""The fonts that a figure names, and which characters need more than the first of them."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby

_LATIN = "'Times New Roman', 'Liberation Serif', Times, 'Nimbus Roman', 'DejaVu Serif'"
# Serif faces of macOS, Windows and Linux, and then the sans-serif ones that each is surest to have.
_CHINESE = (
    "'Songti SC', SimSun, 'Noto Serif CJK SC', 'Source Han Serif SC', "
    "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei'"
)
_SYMBOLS = "'Cambria Math', 'STIX Two Math', STIXGeneral, 'DejaVu Serif'"
FAMILIES = f"{_LATIN}, {_CHINESE}, serif"
_SIGNS = "−–—‘’“”…≤≥≠≈∞√∑∫∂\u200b"


def script_of(char: str) -> str:
    """Empty for what every Times has; otherwise a name that the characters of one script share."""
    if char < "\u0180" or char in _SIGNS or "Α" <= char <= "Ρ" or "Σ" <= char <= "Ω" or "α" <= char <= "ω":
        return ""
    if "\u2e80" <= char <= "\u9fff" or "\uff00" <= char <= "\uffef":
        return "CJK"
    # Two symbols may need two fonts, so each is a script of its own.
    return unicodedata.name(char, "?").split()[0] if char.isalpha() else char


def runs_of(words: str) -> list[tuple[str, str]]:
    """Each stretch of one script, after the script's name. An accent stays with its letter."""
    letters: list[str] = []
    for char in words:
        if letters and unicodedata.category(char)[0] == "M":
            letters[-1] += char
        else:
            letters.append(char)
    grouped = groupby(letters, lambda letter: script_of(letter[0]) or "ACCENTED" * (len(letter) > 1))
    return [(script, "".join(run)) for script, run in grouped]


def pdf_families(script: str) -> str:
    """The PDF converter takes the first font that exists, whatever it lacks. The last one comes with it."""
    families = _CHINESE if script == "CJK" else f"{_SYMBOLS}, {_LATIN}" if len(script) == 1 else _LATIN
    return f"{families}, 'Liberation Sans'"


def uncommon(texts: Iterable[str]) -> str:
    """The visible characters that a computer might have no font for."""
    chars = {char for text in texts if not text.isascii() for char in text if script_of(char)}
    return "".join(sorted(char for char in chars if unicodedata.category(char) not in ("Cf", "Zs", "Mn")))
