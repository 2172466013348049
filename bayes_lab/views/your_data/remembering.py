"""Caching a method's results for as long as its object lives, and no longer."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast
from weakref import WeakMethod

Method = TypeVar("Method", bound=Callable[..., object])


def remembered(method: Method, most: int) -> Method:
    """A plain lru_cache would make a cycle, which holds a dropped table until the next full collection."""
    weak = WeakMethod(method)
    return cast(Method, lru_cache(most)(lambda *given: cast(Method, weak())(*given)))
