"""Random choices that depend on a seed alone."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A hash of a counter, since neither ``random`` nor NumPy promises the same choices in all versions."""

    def __init__(self, seed: int, stream: str) -> None:
        self._throws = (sha256(f"{seed} {stream} {turn}".encode()).digest() for turn in count())

    def pick(self, options: Sequence[T]) -> T:
        return options[int.from_bytes(next(self._throws)) % len(options)]

    def several(self, options: Sequence[T], how_many: int) -> list[T]:
        """In random order, and none twice."""
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _ in range(how_many)]
