"""Running the app in Pyodide under Node.js, which alone can write its bytecode and say what it imports."""

import shutil
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bayes_lab.hosts.site.cache import cached
from bayes_lab.hosts.site.fetching import members
from bayes_lab.hosts.site.pins import LIBRARIES, PINS, PLOTLY, PYODIDE
from bayes_lab.hosts.site.tools import node_program, run
from bayes_lab.hosts.site.trees import digest, read, write
from bayes_lab.hosts.static_files import PLOTLY as PLOTLY_SCRIPT
from bayes_lab.scene.link import to_json
from bayes_lab.views import SITE

_DRIVER = Path(__file__).parent / "prepare.mjs"
_OF_THE_HOSTS = ("__init__.py", "scripting.py", "site/__init__.py", "site/trees.py", "site/inside/")
_UNUSED = ("installed/", "tables/", "views/your_data/", "__main__.py")
# Of the stage's files, Python reads only these.
_OF_THE_STAGE = ("icon.svg", "formulas.css", "stix-two-math.woff2")
_PROGRESS = "progress: "
_KEPT = 3


def prepared(say: Callable[[str], None]) -> dict[str, bytes]:
    """Python's archives and each step's first frames. They are made again when any source has changed."""
    own = _own_files()

    def prepare(out: Path) -> None:
        say("Compiling, and drawing each step")
        with TemporaryDirectory() as scratch:
            work = Path(scratch)
            write(work / "packages", own | _libraries() | _opening_fit())
            write(work / "pyodide", members(PYODIDE, "pyodide*", "python_stdlib.zip"))
            shutil.copy(_DRIVER, work)
            failure = "The app did not run in Pyodide. If Node.js is older than 20, update it."
            run([*node_program("node"), _DRIVER.name], work, failure, listen)
            write(out, read(work / "out"))

    def listen(line: str) -> None:
        if line.startswith(_PROGRESS):
            say(f"    {line.removeprefix(_PROGRESS)}")

    entry = cached(f"prepared/{digest(_sources() | {'pins': repr(PINS).encode()})}", prepare)
    entry.touch()
    for old in sorted(entry.parent.glob("[!.]*"), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return read(entry)


def _sources() -> dict[str, bytes]:
    """All that could change what is prepared."""
    return {
        f"{package}/{name}": data
        for package in ("bayes_core", "bayes_lab")
        for name, data in read(Path(str(files(package)))).items()
        if not name.startswith("installed/") and ("/static/" not in name or name.endswith(_OF_THE_STAGE))
    }


def _own_files() -> dict[str, bytes]:
    def runs_there(name: str) -> bool:
        if name.startswith("hosts/"):
            return name.removeprefix("hosts/").startswith(_OF_THE_HOSTS)
        return not name.startswith(_UNUSED)

    return {name: data for name, data in _sources().items() if runs_there(name.removeprefix("bayes_lab/"))}


def _libraries() -> dict[str, bytes]:
    found = {name: data for pin in LIBRARIES for name, data in members(pin, f"{pin.name}/*").items()}
    code = {name: data for name, data in found.items() if name.endswith((".py", "-emscripten.so"))}
    # Of Plotly, an exported page needs just the script.
    plotly = {"plotly/__init__.py": b""} | members(PLOTLY, f"plotly/package_data/{PLOTLY_SCRIPT}")
    symbols = {name: data for name, data in found.items() if name.endswith("/unimathsymbols.txt")}
    return {name: data for name, data in code.items() if "/tests/" not in name} | symbols | plotly


def _opening_fit() -> dict[str, bytes]:
    """Fitted here, where the libraries for tables are."""
    scene = SITE.page("your-data").opening().scene
    return {"bayes_lab/hosts/site/inside/your_data/opening.json": to_json(scene)}
