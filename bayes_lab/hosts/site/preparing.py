"""Running the app in Pyodide under Node.js, which alone can write its bytecode and say what it imports."""

import shutil
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bayes_lab.hosts.site.cache import cached
from bayes_lab.hosts.site.fetching import members
from bayes_lab.hosts.site.pins import LIBRARIES, PLOTLY, PYODIDE
from bayes_lab.hosts.site.tools import node_program, run
from bayes_lab.hosts.site.trees import digest, read, write
from bayes_lab.scene.link import to_json
from bayes_lab.stage.files import PLOTLY as PLOTLY_SCRIPT
from bayes_lab.views import SITE

_DRIVER = Path(__file__).parent / "prepare.mjs"
_UNUSED = ("hosts/server/", "tables/", "views/your_data/")
# Of the stage's files, Python reads only these and a font, which the worker brings.
_OF_THE_STAGE = ("icon.svg", "formulas.css")
_PROGRESS = "progress: "
_KEPT = 3


def prepared(say: Callable[[str], None]) -> dict[str, bytes]:
    """Python's archives and each step's first frames. They are made again when any source has changed."""
    sources = _sources()
    own = {name: data for name, data in sources.items() if not name.partition("/")[2].startswith(_UNUSED)}

    def prepare(out: Path) -> None:
        say("Compiling, and drawing each step")
        with TemporaryDirectory() as scratch:
            work = Path(scratch)
            write(work / "packages", own | _libraries() | _opening_fit())
            write(work / "pyodide", members(PYODIDE, "pyodide*", "python_stdlib.zip"))
            shutil.copy(_DRIVER, work)
            failure = "The app did not run in Pyodide. If Node.js is older than 18, update it."
            run([*node_program("node"), _DRIVER.name], work, failure, listen)
            write(out, read(work / "out"))

    def listen(line: str) -> None:
        if line.startswith(_PROGRESS):
            say(f"    {line.removeprefix(_PROGRESS)}")

    entry = cached(f"prepared/{digest(sources)}", prepare)
    entry.touch()
    for old in sorted(entry.parent.glob("[!.]*"), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return read(entry)


def _sources() -> dict[str, bytes]:
    """All that could change what is prepared, the pins among it."""
    return {
        f"{package}/{name}": data
        for package in ("bayes_core", "bayes_lab")
        for name, data in read(Path(str(files(package)))).items()
        if not name.startswith("installed/") and ("/static/" not in name or name.endswith(_OF_THE_STAGE))
    }


def _libraries() -> dict[str, bytes]:
    """Without their tests, headers and stubs. Of Plotly, an exported page needs just the script."""
    kinds = ("*.py", "*-emscripten.so", "latex2mathml/*.txt", "latex2mathml-*/METADATA")
    found = {name: data for pin in LIBRARIES for name, data in members(pin, *kinds).items()}
    plotly = {"plotly/__init__.py": b""} | members(PLOTLY, f"plotly/package_data/{PLOTLY_SCRIPT}")
    return {name: data for name, data in found.items() if "/tests/" not in name} | plotly


def _opening_fit() -> dict[str, bytes]:
    """Fitted here, where the libraries for tables are."""
    scene = SITE.page("your-data").opening().scene
    return {"bayes_lab/hosts/site/inside/your_data/opening.json": to_json(scene)}
