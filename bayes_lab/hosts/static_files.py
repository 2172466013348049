"""The files that a host gives to the browser."""

import re
from importlib.resources import files
from pathlib import Path

PLOTLY = "plotly.min.js"
_STAGE = Path(str(files("bayes_lab.stage"))) / "static"
_IMPORT = re.compile(rb'@import url\("(.+?)"\);')


def static_files(own: Path) -> dict[str, Path]:
    """The stage's and the host's ``own``, by their names in the one folder that the browser sees."""
    return {
        path.relative_to(each).as_posix(): path
        for each in (_STAGE, own)
        for path in sorted(each.rglob("*.*"))
    }


def content_of(path: Path) -> bytes:
    """A style sheet comes with those it imports, which would each cost a request."""
    if path.suffix != ".css":
        return path.read_bytes()
    return _IMPORT.sub(lambda match: (path.parent / match[1].decode()).read_bytes(), path.read_bytes())
