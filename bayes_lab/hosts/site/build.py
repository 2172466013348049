"""Putting a site together."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from bayes_lab.board.address import path_of
from bayes_lab.hosts.site import pins
from bayes_lab.hosts.site.documents import document
from bayes_lab.hosts.site.errors import BuildError
from bayes_lab.hosts.site.fetching import fetch, members
from bayes_lab.hosts.site.folder import check, publish
from bayes_lab.hosts.site.licences import licences
from bayes_lab.hosts.site.preparing import prepared
from bayes_lab.hosts.site.trees import digest
from bayes_lab.stage.files import PLOTLY, StageFiles
from bayes_lab.views import SITE

_STATIC = Path(__file__).parent / "static"


def build(folder: Path, say: Callable[[str], None] = lambda _: None) -> None:
    """``say`` gets a line at each stage. Nothing is written to ``folder`` until all is ready."""
    try:
        check(folder)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda pin: fetch(pin, say), pins.PINS))
        files = _files(say)
        say(f"Writing {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB")
        publish(folder, files)
    except OSError as error:
        raise BuildError(f"A file could not be read or written: {error}") from error


def _files(say: Callable[[str], None]) -> dict[str, bytes]:
    stage = StageFiles(_STATIC)
    own = {name: stage.content(name) for name in stage.own}
    (plotly,) = members(pins.PLOTLY, f"*/package_data/{PLOTLY}").values()
    assets = own | {PLOTLY: plotly} | _fonts() | _runtime() | prepared(say)
    # Named by its content, so that no browser mixes two builds. Jekyll would skip a name with "_" first.
    place = f"assets/{digest(assets)}/"
    modules = [name for name in own if name.endswith(".js") and not name.startswith("python/")]
    pages = {
        str(PurePosixPath(path_of(slug), "index.html")): document(slug, place, modules) for slug in SITE.slugs
    }
    notices = {"licences.txt": licences(own["fonts/OFL.txt"])}
    return {place + name: data for name, data in assets.items()} | pages | notices


def _fonts() -> dict[str, bytes]:
    found = members(pins.FONT, "WOFF2/VF/*.ttf.woff2")
    return {f"fonts/{PurePosixPath(name).name.replace('.ttf', '')}": data for name, data in found.items()}


def _runtime() -> dict[str, bytes]:
    found = members(pins.PYODIDE, "*.mjs", "*.wasm", "pyodide-lock.json")
    # Its list of packages goes, since they would come from another host.
    lock = {"info": json.loads(found.pop("pyodide-lock.json"))["info"], "packages": {}}
    # Many servers do not know .mjs for a script, and browsers then refuse it.
    runtime = {f"python/{name.replace('.mjs', '.js')}": data for name, data in found.items()}
    return runtime | {"python/pyodide-lock.json": json.dumps(lock).encode()}
