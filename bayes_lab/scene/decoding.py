"""Checked values from JSON, with a refusal that names the cause."""

from typing import TypeVar

import msgspec

from bayes_core import InputError

T = TypeVar("T")


def decode(data: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _refusal(error) from error


def convert(value: object, kind: type[T]) -> T:
    """From plain values. A menu sends its number as text, and a slider its 10 as 10.0."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _refusal(error) from error


def changed(value: T, /, **changes: object) -> T:
    """As ``replace``, but a wrong name, type or size is refused."""
    return convert(msgspec.to_builtins(value) | changes, type(value))


def _refusal(error: Exception) -> InputError:
    """A value that one of our own checks refused keeps its own cause."""
    if isinstance(error.__cause__, InputError):
        return error.__cause__
    detail = str(error)[:200]
    return InputError("malformed", f"the data is malformed: {detail}", detail=detail)
