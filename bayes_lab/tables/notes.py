"""What reading a table had to decide, for its owner to check."""

from typing import NamedTuple

_QUOTED = 40


class Note(NamedTuple):
    """Worded by the text "table_notes.<code>"."""

    code: str
    fields: dict[str, object]


def note(code: str, **fields: object) -> Note:
    return Note(code, fields)


def shortened(text: str, most: int = _QUOTED) -> str:
    """Both ends stay, since long names often differ only in their last letters."""
    tail = most // 4
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"
