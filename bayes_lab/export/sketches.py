"""Having the user's browser draw figures, since it has Plotly and the user's fonts already."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Message, Report
from bayes_lab.export.fonts import FAMILIES, uncommon
from bayes_lab.export.printout import Figure

Lengths = Annotated[tuple[Annotated[int, Meta(gt=0)], ...], Meta(max_length=64)]


class Sketches(Message, frozen=True):
    """The browser draws these and hands them, end to end, to the job ``then``, their lengths its value.

    With no job, it saves its one picture as ``name``, or puts it on the clipboard that it was asked to.
    """

    figures: list[Raw]
    format: Literal["svg", "png"]
    scale: float
    font: str
    characters: str
    then: Raw
    name: str


def sketches(
    figures: Sequence[Figure],
    format: Literal["svg", "png"],
    scale: float,
    *,
    then: Job | None = None,
    name: str = "",
) -> Sketches:
    # Plotly decodes entities once more as it writes an SVG, and would break on a name such as "R&D;".
    encoded = [msgspec.json.encode(figure).decode().replace("&amp;", "&amp;\u200b") for figure in figures]
    return Sketches(
        list(map(Raw, encoded)),
        format,
        scale,
        FAMILIES,
        uncommon(encoded),
        Raw(msgspec.json.encode(then)),
        name,
    )


def drawn(attached: File | None, lengths: Lengths) -> list[bytes]:
    if attached is None or not lengths or sum(lengths) != len(attached.data):
        raise damaged()
    return [attached.data[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def damaged() -> InputError:
    return InputError("drawing_damaged", "the browser's drawing did not arrive whole")


class ReportMissingFont(Job, frozen=True):
    """The browser found that it would draw these characters as boxes."""

    characters: Annotated[str, Meta(max_length=40)]

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        raise InputError(
            "font_missing", "no font has some of the characters", characters=spelled(self.characters)
        )


def spelled(characters: str) -> str:
    """With their code points, since the message itself may show them as boxes."""
    return ", ".join(f"{char} (U+{ord(char):04X})" for char in characters[:4]) + (
        ", …" if characters[4:] else ""
    )
