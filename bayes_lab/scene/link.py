"""A Scene as JSON, and as the short text in a link."""

import base64
import json
import zlib
from typing import TypeVar

import msgspec

from bayes_core import InputError
from bayes_lab.scene.model import VERSION, Scene

MAX_LINK = 8000
MAX_JSON = 32_000

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def to_json(scene: Scene) -> bytes:
    return msgspec.json.encode(scene, order="deterministic")


def from_json(data: bytes) -> Scene:
    if len(data) > MAX_JSON:
        raise InputError("scene_too_large", f"the scene is over {MAX_JSON} bytes", most=MAX_JSON // 1000)
    return decode_versioned(data, Scene)


def to_link(scene: Scene) -> str:
    return base64.urlsafe_b64encode(zlib.compress(to_json(scene))).decode().rstrip("=")


def from_link(text: str) -> Scene:
    if len(text) > MAX_LINK:
        raise InputError("link_too_long", f"the link is over {MAX_LINK} characters", most=MAX_LINK)
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_JSON + 1)
    except (ValueError, zlib.error) as cause:
        raise InputError("link_damaged", "some of the link's characters were changed or lost") from cause
    if not unpacker.eof and len(data) <= MAX_JSON:
        raise InputError("link_cut", "the end of the link is missing")
    return from_json(data)


def decode_versioned(data: bytes, kind: type[T]) -> T:
    """A saved file, which an editor may have given a byte-order mark or turned into UTF-16."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise InputError("not_unicode", "the file is not UTF-8 text") from error
    version = decode(text, _Versioned).version
    if version > VERSION:
        raise InputError("scene_newer", f"the data has format {version}; upgrade Bayes Lab", version=version)
    return decode(text, kind)


def decode(data: bytes | str, kind: type[T]) -> T:
    """Checked JSON. A value that one of our own checks refused keeps its own cause."""
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        detail = str(error)[:200]
        raise InputError("malformed", f"the data is malformed: {detail}", detail=detail) from error
