"""Running a job for a browser. In: a line of JSON, then any file's bytes. Out: a line per report."""

from collections.abc import AsyncIterator, Iterator

import anyio
import msgspec
from msgspec import Raw
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.scene.decoding import decode
from bayes_lab.stage.protocol import MAX_MESSAGE, Situation, context_of, refusal, state_of, too_large
from bayes_lab.stage.vocabulary import decode_named
from bayes_lab.text.catalogue import DEFAULT_LANGUAGE

# Threads share the interpreter with everybody's drags, so only a few work at once.
_THREADS = anyio.CapacityLimiter(2)
# Neither compression nor a proxy may hold the progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}
_LINES = "application/x-ndjson"


class _Order(Situation, kw_only=True):
    job: Raw
    file_name: str | None = None
    file_size: int = 0


async def run_job(request: Request) -> Response:
    language, chunks = DEFAULT_LANGUAGE, request.stream()
    try:
        body = bytearray()
        async for chunk in chunks:
            body += chunk
            if b"\n" in chunk or len(body) > MAX_MESSAGE:
                break
        line, _, body = body.partition(b"\n")
        if len(line) > MAX_MESSAGE:
            raise too_large()
        order = decode(bytes(line), _Order)
        state = state_of(order)
        language, job = state.language, decode_named(order.job, Job, state.page)
        _check_size(max(order.file_size, len(body)), job)
        async for chunk in chunks:
            body += chunk
            _check_size(len(body), job)
    except InputError as error:
        return Response(_line(refusal(error, language)), media_type=_LINES)
    except ClientDisconnect:
        return Response(status_code=400)
    attached = None if order.file_name is None else File(order.file_name, bytes(body))
    ctx = context_of(order, state)
    return StreamingResponse(_stream(_lines(job, ctx, attached)), media_type=_LINES, headers=_UNBUFFERED)


def _check_size(size: int, job: Job) -> None:
    if size > job.limit:
        most = f"{job.limit / 1e6:.3g} MB" if job.limit >= 1e6 else f"{job.limit / 1e3:.3g} KB"
        raise InputError("file_too_large", f"the file is over {most}", most=most)


def _lines(job: Job, ctx: Context, attached: File | None) -> Iterator[bytes]:
    try:
        yield from map(_line, job.run(ctx, attached))
    except Exception as error:
        yield _line(refusal(error, ctx.state.language))


async def _stream(lines: Iterator[bytes]) -> AsyncIterator[bytes]:
    while line := await anyio.to_thread.run_sync(lambda: next(lines, b""), limiter=_THREADS):
        yield line


def _line(report: Report | dict[str, str]) -> bytes:
    return msgspec.json.encode(report) + b"\n"
