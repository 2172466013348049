"""Work that is too slow for a frame, or that takes or gives a file."""

from collections.abc import Iterator
from typing import ClassVar, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from bayes_lab.board.context import Context
from bayes_lab.scene.edit import Edit


class Message(Struct, frozen=True, tag=True):
    """What a job tells the browser, which hands it to the handler named after its class."""


class Progress(Message, frozen=True):
    share: float


class Notice(Message, frozen=True):
    """Good news, shown briefly. Raise an InputError for bad news."""

    html: str

    def __post_init__(self) -> None:
        # msgspec does not encode Markup.
        force_setattr(self, "html", str(self.html))


class Visit(Message, frozen=True):
    """Go to a page, as by a link."""

    page: str
    query: str


class File(Message, frozen=True):
    """One that the user gave, or one for the browser to save."""

    name: str
    data: bytes


Report: TypeAlias = Message | Edit


class Job(Struct, frozen=True, tag=True, tag_field="op", forbid_unknown_fields=True, omit_defaults=True):
    """A control carries one in ``data_job``.

    ``run`` works in a thread, and is not resumed once the browser has gone. The browser commits each
    Edit that it yields.
    """

    limit: ClassVar[int] = 0
    """The most bytes that an attached file may have."""

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        raise NotImplementedError
