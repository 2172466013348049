"""Running a job for a browser. In: a line of JSON, then any file's bytes. Out: a line for each report."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.scene.decoding import decode
from bayes_lab.stage.protocol import MAX_MESSAGE, Situation, context_of, refusal, state_of, too_large
from bayes_lab.stage.vocabulary import decode_named
from bayes_lab.text.catalogue import DEFAULT_LANGUAGE


class _Order(Situation, kw_only=True):
    job: Raw
    file_name: str | None = None
    file_size: int = 0


class JobRun:
    """Takes the request piece by piece, so that one past its limit is refused before the rest is read."""

    def __init__(self, public_root: str = "") -> None:
        self._public_root = public_root
        self._data = bytearray()
        self._language = DEFAULT_LANGUAGE
        self._opened: tuple[_Order, Job, Context] | None = None
        self._refusal: InputError | None = None

    def take(self, piece: bytes) -> bool:
        """Whether more is wanted."""
        self._data += piece
        try:
            if self._opened is None and (b"\n" in piece or len(self._data) > MAX_MESSAGE):
                self._opened = self._open()
            if self._opened:
                _check_size(max(self._opened[0].file_size, len(self._data)), self._opened[1])
        except InputError as error:
            self._refusal = error
        return self._refusal is None

    def lines(self) -> Iterator[bytes]:
        try:
            if self._refusal:
                raise self._refusal
            order, job, ctx = self._opened or self._open()
            attached = None if order.file_name is None else File(order.file_name, bytes(self._data))
            yield from map(_line, job.run(ctx, attached))
        except Exception as error:
            yield _line(refusal(error, self._language))

    def _open(self) -> tuple[_Order, Job, Context]:
        line, _, self._data = self._data.partition(b"\n")
        if len(line) > MAX_MESSAGE:
            raise too_large()
        order = decode(bytes(line), _Order)
        state = state_of(order)
        self._language = state.language
        return order, decode_named(order.job, Job, state.page), context_of(order, state, self._public_root)


def _check_size(size: int, job: Job) -> None:
    if size > job.limit:
        most = f"{job.limit / 1e6:.3g} MB" if job.limit >= 1e6 else f"{job.limit / 1e3:.3g} KB"
        raise InputError("file_too_large", f"the file is over {most}", most=most)


def _line(report: Report | dict[str, str]) -> bytes:
    return msgspec.json.encode(report) + b"\n"
