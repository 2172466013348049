"""The files that a browser needs for a stage: its own, Plotly's script, and any that the host adds."""

import gzip
import hashlib
import re
from functools import cache, cached_property
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

PLOTLY = "plotly.min.js"
_IMPORT = re.compile(rb'@import url\("(.+?)"\);')


class StageFiles:
    def __init__(self, *host_folders: Path) -> None:
        folders = Path(__file__).parent / "static", *host_folders
        self.own = {
            path.relative_to(each).as_posix(): path for each in folders for path in sorted(each.rglob("*.*"))
        }
        self.paths = self.own | {PLOTLY: Path(str(files("plotly") / "package_data" / PLOTLY))}

    @cached_property
    def revision(self) -> str:
        """Changes with any file, so that a browser may keep them under it for good."""
        digest = hashlib.sha256(version("plotly").encode())
        for path in self.own.values():
            digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    def content(self, name: str) -> bytes:
        return _content(self.paths[name])

    def compressed(self, name: str) -> bytes:
        return _compressed(self.paths[name])


def _content(path: Path) -> bytes:
    """A style sheet comes with those it imports, which would each cost a request."""
    if path.suffix != ".css":
        return path.read_bytes()
    return _IMPORT.sub(lambda match: (path.parent / match[1].decode()).read_bytes(), path.read_bytes())


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(_content(path), compresslevel=4)
