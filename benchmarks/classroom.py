"""A class on one laptop: 60 connected, 20 of them dragging the default scene without pause."""

import asyncio
import json
import math
import statistics
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from benchmarks.opening import WARMING_SECONDS, time_opening
from scripts.harness import Server, chromium

CONNECTED, DRAGGING = 60, 20
_IN_FLIGHT = 8
Task = Callable[[], Coroutine[Any, Any, None]]


class Student:
    """Holds both of a page's sockets open, and drags as the stage does."""

    def __init__(self, port: int, query: str = "") -> None:
        self._root, self._query = f"ws://127.0.0.1:{port}", query
        self.frames = self._answered = 0

    async def watch(self) -> None:
        async with connect(
            f"{self._root}/_stcore/stream", subprotocols=[Subprotocol("streamlit")], proxy=None
        ) as session:
            rerun = BackMsg()
            rerun.rerun_script.SetInParent()
            await session.send(rerun.SerializeToString())
            async with self._live() as socket:
                await self._arrive(socket)
                async for _ in session:
                    pass

    async def drag(self) -> None:
        async with self._live() as socket:
            state, sent, self._answered = await self._arrive(socket), 0, 0
            counting = asyncio.create_task(self._count(socket))
            while not counting.done():
                if sent - self._answered < _IN_FLIGHT:
                    await socket.send(_move(sent := sent + 1, state))
                await asyncio.sleep(1 / 60)

    async def flood(self) -> None:
        """Sends as fast as it can, reads nothing, and comes straight back when it is cut off."""
        while True:
            with suppress(ConnectionClosed):
                async with self._live() as socket:
                    message = _move(1, await self._arrive(socket))
                    while True:
                        await socket.send(message)
                        await asyncio.sleep(0)

    async def stall(self) -> None:
        async with self._live() as socket:
            state = await self._arrive(socket)
            socket.transport.pause_reading()
            for number in range(10**9):
                await socket.send(_move(number, state))
                await asyncio.sleep(0.1)

    def _live(self) -> connect:
        return connect(
            f"{self._root}/_stage/live", proxy=None, open_timeout=60, close_timeout=0.1, ping_interval=None
        )

    async def _arrive(self, socket: ClientConnection) -> str:
        await socket.send(json.dumps({"id": 0, "page": "playground", "arrival": {"query": self._query}}))
        return json.dumps(json.loads(await socket.recv())["state"])

    async def _count(self, socket: ClientConnection) -> None:
        async for reply in socket:
            head = str(reply[:40])
            self._answered = int(head[head.index(":") + 1 : head.index(",")])
            self.frames += '"plots"' in head


def _move(number: int, state: str) -> str:
    # By the clock, so that no two frames are alike and no cache helps.
    angle = 3 * time.perf_counter()
    edit = json.dumps(
        {"op": "MoveMean", "index": 0, "value": [math.sin(angle) - 1.5, math.cos(0.731 * angle)]}
    )
    fixed = '"page":"playground","live":true,"offscreen":["below"]'
    return f'{{"id":{number},{fixed},"state":{state},"edit":{edit}}}'


@contextmanager
def _running(tasks: list[Task], settling: float) -> Iterator[None]:
    stop = threading.Event()

    async def run() -> None:
        started = [asyncio.create_task(task()) for task in tasks]
        await asyncio.to_thread(stop.wait)
        for task in started:
            task.cancel()

    thread = threading.Thread(target=asyncio.run, args=(run(),))
    thread.start()
    try:
        time.sleep(settling)
        yield
    finally:
        stop.set()
        thread.join()


def _slowest(students: list[Student], seconds: float) -> float:
    """The frames a second of the student who got fewest."""
    before, start = [student.frames for student in students], time.perf_counter()
    time.sleep(seconds)
    fewest = min(student.frames - old for student, old in zip(students, before, strict=True))
    return fewest / (time.perf_counter() - start)


def _beside(nuisance: Task, students: list[Student]) -> tuple[float, float]:
    """With it and without, in turns, since a computer's own speed drifts."""
    troubled, calm = [], []
    for _ in range(3):
        with _running([nuisance], 1):
            troubled.append(_slowest(students, 4))
        calm.append(_slowest(students, 4))
    return statistics.mean(troubled), statistics.mean(calm)


def main() -> None:
    with Server() as server, chromium() as browser:
        time_opening(browser, server.url)
        time.sleep(WARMING_SECONDS)
        students, process = (
            [Student(server.port) for _ in range(CONNECTED)],
            psutil.Process(server.process.pid),
        )
        draggers = students[:DRAGGING]
        with _running([each.watch for each in students] + [each.drag for each in draggers], 4):
            print(f"{CONNECTED} connected, {DRAGGING} dragging. Frames a second of the slowest (target 8):")
            print(f"the class alone                  {_slowest(draggers, 20):5.1f}")
            memory = process.memory_info().rss
            for name, nuisance in {
                "with one that floods": Student(server.port).flood,
                "with one that stalls": Student(server.port).stall,
                "with one dragging six classes": Student(server.port, "preset=six-classes").drag,
            }.items():
                print("{:33}{:5.1f}, against {:.1f} without".format(name, *_beside(nuisance, draggers)))
            opening = statistics.median(time_opening(browser, server.url) for _ in range(3))
            print(f"\nA new page with an empty cache opens in {opening:.1f} s (median of 3; target 5).")
            last = process.memory_info().rss
            print(f"Server memory: {memory / 1e6:.0f} MB, then {last / 1e6:.0f} MB at the end.")


if __name__ == "__main__":
    main()
