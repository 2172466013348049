"""The edits and jobs that a browser may name on a page: the shared ones, and that page's own."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import TypeVar

from msgspec import Raw, Struct

from bayes_core import InputError
from bayes_lab.board.jobs import Job
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.edit import Edit
from bayes_lab.views import SITE

T = TypeVar("T")
_SHARED = tuple(f"bayes_lab.{name}" for name in ("scene", "board", "lecture", "export", "layouts"))


class _Named(Struct):
    op: str


def decode_named(data: Raw, base: type[T], page: str) -> T:
    name = decode(bytes(data), _Named).op
    kind = classes_of(page).get(name)
    if kind is None or not issubclass(kind, base):
        raise InputError("malformed", f"nothing is named {name[:40]!r}", detail=f"op = {name[:40]}")
    return decode(bytes(data), kind)


@cache
def classes_of(page: str) -> dict[str, type]:
    """Read from the packages, so that it does not matter which pages have been opened before."""
    found: dict[str, type] = {}
    for package in (*_SHARED, SITE.package_of(page)):
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            for name, kind in vars(import_module(module.name)).items():
                named = isinstance(kind, type) and issubclass(kind, Edit | Job) and not name.startswith("_")
                if named and found.setdefault(name, kind) is not kind:
                    raise TypeError(f"two classes are named {name}")
    return found
