"""Sharing one interpreter fairly among everybody who is dragging."""

import asyncio
import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count


@dataclass
class Account:
    """One browser's share of the clock."""

    spent: float = 0.0


class FairQueue:
    """Start-time fair queueing: whoever has had least time goes next, so a costly scene slows only its owner.

    One piece of work runs per pass of the event loop, which keeps the loop free to serve pages. Threads
    would only take turns at the interpreter's lock, and less cheaply.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Account, Callable[[], str], asyncio.Future[str]]] = []
        self._tickets = count()
        self._clock = 0.0
        self._last_work = time.perf_counter()

    @property
    def idle_seconds(self) -> float:
        return time.perf_counter() - self._last_work

    def submit(self, account: Account, work: Callable[[], str]) -> asyncio.Future[str]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run_next)
        result: asyncio.Future[str] = loop.create_future()
        # Time spent idle is not saved up.
        heapq.heappush(
            self._waiting, (max(account.spent, self._clock), next(self._tickets), account, work, result)
        )
        return result

    def _run_next(self) -> None:
        self._clock, _, account, work, result = heapq.heappop(self._waiting)
        if self._waiting:
            result.get_loop().call_soon(self._run_next)
        if not result.cancelled():
            started = self._last_work = time.perf_counter()
            result.set_result(work())
            account.spent = self._clock + time.perf_counter() - started
