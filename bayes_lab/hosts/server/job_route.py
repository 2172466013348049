"""The HTTP route on which a browser's job runs, in a thread."""

from collections.abc import AsyncIterator, Iterator

import anyio
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from bayes_lab.hosts.server.network import public_root
from bayes_lab.stage.job_runner import JobRun

# Threads share the interpreter with everybody's drags, so only a few work at once.
_THREADS = anyio.CapacityLimiter(2)
# Neither compression nor a proxy may hold the progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}


async def run_job(request: Request) -> Response:
    run = JobRun(public_root())
    try:
        async for chunk in request.stream():
            if not run.take(chunk):
                break
    except ClientDisconnect:
        return Response(status_code=400)
    return StreamingResponse(_stream(run.lines()), media_type="application/x-ndjson", headers=_UNBUFFERED)


async def _stream(lines: Iterator[bytes]) -> AsyncIterator[bytes]:
    while line := await anyio.to_thread.run_sync(lambda: next(lines, b""), limiter=_THREADS):
        yield line
