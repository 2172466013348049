"""A Scene as JSON, and as the short text in a link."""

import base64
import json
import re
import zlib

import msgspec
from msgspec import Raw

from bayes_core import InputError
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.migrations import upgraded
from bayes_lab.scene.model import VERSION, Scene

MAX_LINK = 8000
MAX_JSON = 32_000

# Deflate's preset dictionary, which halves a link and its QR code. It is part of the format: never edit it.
_PHRASES = (
    b'"labels":{"title":"","features":["","regions":[""]},"seed":,"parameters":{"pair":'
    b'"layers":["boundaries","ellipses","errors","minimum_error","normal","posterior","probe","region_labels",'
    b'"regions","samples","unused"],"equal":false,"fill":false},"tied":false,"case":1,"name":"reject",'
    b'"colour":"#8c6d31","marker":"hexagon"},"colour":"#5b3f9e","marker":"star"},'
    b'"colour":"#56b4e9","marker":"cross"},"colour":"#e69f00","marker":"triangle-down"},'
    b'"colour":"#cc79a7","marker":"diamond"},"colour":"#009e73","marker":"triangle-up"},'
    b'0.3333333333333333,"turn":0.0000{"version":1,"classes":[{"mean":[-1.0,0.0],"cov":[[1.0,0.0],[0.0,1.0]],'
    b'"prior":0.5,"colour":"#0072b2","marker":"circle"},{"mean":[1.0,0.0],"cov":[[1.0]],"prior":0.5,'
    b'"colour":"#d55e00","marker":"square"}],"actions":[{"loss":[0.0,1.0]},{"loss":[1.0,0.0]}],'
    b'"probe":[0.0,0.0],"window":{"x":[-5.0,5.0],"y":[-4.0,4.0]}}'
)

# JSON has no raw line break inside a string, so this cannot match in a name.
_VECTOR = re.compile(rb"\[\n([-+.,\de\s]+)\]")


class _Versioned(msgspec.Struct):
    version: int
    classes: Raw = Raw()
    slides: Raw = Raw()


def to_json(scene: Scene) -> bytes:
    return msgspec.json.encode(scene, order="deterministic")


def to_readable_json(value: msgspec.Struct) -> bytes:
    """Indented, with each vector on one line."""
    text = msgspec.json.format(msgspec.json.encode(value, order="deterministic"))
    return _VECTOR.sub(lambda match: b"[" + b" ".join(match[1].split()) + b"]", text) + b"\n"


def from_json(data: bytes) -> Scene:
    if len(data) > MAX_JSON:
        raise InputError("scene_too_large", f"the scene is over {MAX_JSON} bytes", most=MAX_JSON // 1000)
    version, text = versioned(data, VERSION)
    return decode(text if version == VERSION else upgraded(text), Scene)


def to_link(scene: Scene) -> str:
    packer = zlib.compressobj(zdict=_PHRASES)
    return base64.urlsafe_b64encode(packer.compress(to_json(scene)) + packer.flush()).decode().rstrip("=")


def from_link(text: str) -> Scene:
    if len(text) > MAX_LINK:
        raise InputError("link_too_long", f"the link is over {MAX_LINK} characters", most=MAX_LINK)
    unpacker = zlib.decompressobj(zdict=_PHRASES)
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_JSON + 1)
    except (ValueError, zlib.error) as cause:
        raise InputError("link_damaged", "some of the link's characters were changed or lost") from cause
    if not unpacker.eof and len(data) <= MAX_JSON:
        raise InputError("link_cut", "the end of the link is missing")
    return from_json(data)


def versioned(data: bytes, newest: int, *, deck: bool = False) -> tuple[int, str]:
    """The format and the text of a saved file, which an editor may have turned into UTF-16."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise InputError("not_unicode", "the file is not UTF-8 text") from error
    head = decode(text, _Versioned)
    if deck and head.classes:
        raise InputError("scene_not_deck", "the file is a scene, not a deck")
    if not deck and head.slides:
        raise InputError("deck_not_scene", "the file is a deck, not a scene")
    version = head.version
    if version > newest:
        raise InputError("scene_newer", f"the data has format {version}; upgrade Bayes Lab", version=version)
    return version, text
