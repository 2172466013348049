"""Uploaded tables, which live in this process's memory and nowhere else."""

import gc
import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from bayes_core import InputError
from bayes_lab.views.your_data.choice import Choice
from bayes_lab.views.your_data.dataset import Dataset

HOURS = 2
CAPACITY = 600_000_000
PER_OWNER = 3


class Upload(NamedTuple):
    dataset: Dataset
    guess: Choice


class UploadStore:
    """An owner is a browser tab's secret token. The tables least lately used make room for new ones."""

    def __init__(self, capacity: int = CAPACITY, clock: Callable[[], float] = time.monotonic) -> None:
        self._lock = threading.Lock()
        self._tables: TTLCache[tuple[str, int], Upload] = TTLCache(
            capacity, HOURS * 3600, clock, getsizeof=lambda upload: upload.dataset.bytes_needed
        )

    def put(self, owner: str, upload: Upload) -> int:
        """The table's number, which means nothing without its owner."""
        number = secrets.randbelow(2**32)
        with self._lock:
            for key in self._keys(owner)[: 1 - PER_OWNER]:
                self._tables.pop(key, None)
            self._tables[owner, number] = upload
        # A table and its caches refer to each other, so only a collection frees one that was dropped.
        gc.collect()
        return number

    def get(self, owner: str, number: int) -> Upload:
        with self._lock:
            upload = self._tables.get((owner, number))
            if upload is None:
                raise InputError(
                    "table_gone", "the table is no longer in memory; upload it again", hours=HOURS
                )
            # Storing it again restarts its time.
            self._tables[owner, number] = upload
        return upload

    def titles(self, owner: str) -> dict[int, str]:
        with self._lock:
            return {
                key[1]: upload.dataset.title for key in self._keys(owner) if (upload := self._tables.get(key))
            }

    def forget(self, owner: str) -> None:
        with self._lock:
            for key in self._keys(owner):
                self._tables.pop(key, None)
        gc.collect()

    def _keys(self, owner: str) -> list[tuple[str, int]]:
        """From the least lately used."""
        self._tables.expire()
        return [key for key in self._tables if key[0] == owner]


UPLOADS = UploadStore()
