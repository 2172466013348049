"""Sorting Python's files into what a first visit needs, as bytecode, and the spare rest."""

import gzip
import io
import marshal
import re
import sys
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bayes_lab.hosts.site.inside.spare import INDEX
from bayes_lab.hosts.site.trees import read, write

_OWN = ("bayes_core", "bayes_lab")


def pack(stdlib: Path, packages: Path, out: Path) -> None:
    """Call it once the app has been through its paces, since it goes by what has been imported."""
    print("progress: bytecode", flush=True)
    with ZipFile(stdlib) as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    added = read(packages)
    spare = {name: data for name, data in (standard | added).items() if not _is_needed(name)}
    index = {INDEX: "\n".join(filter(None, map(_module_of, spare))).encode()}

    def first(files: Mapping[str, bytes], more: Mapping[str, bytes]) -> bytes:
        needed = dict(_compiled(name, data) for name, data in files.items() if name not in spare)
        # Compressed as a whole, which is smaller, and which the browser undoes faster than Python would.
        return gzip.compress(_zipped({**needed, **more}, ZIP_STORED), 6, mtime=0)

    # Not named .gz, which some servers would take as a reason to have the browser unpack them.
    archives = {"stdlib.bin": first(standard, {}), "packages.bin": first(added, index)}
    write(out, archives | {"spare.zip": _zipped(spare, ZIP_DEFLATED)})


def _module_of(path: str) -> str:
    """Empty for a file of data."""
    is_code = path.endswith((".py", ".so"))
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".") if is_code else ""


def _is_needed(path: str) -> bool:
    package = re.split("[/-]", path)[0]
    return package in _OWN or (_module_of(path) or package) in sys.modules


def _compiled(path: str, data: bytes) -> tuple[str, bytes]:
    if not path.endswith(".py"):
        return path, data
    # Without docstrings, which are a third of NumPy.
    code = compile(data, path, "exec", dont_inherit=True, optimize=2)
    return f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _zipped(files: Mapping[str, bytes], method: int) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, method, compresslevel=3)
    return packed.getvalue()
