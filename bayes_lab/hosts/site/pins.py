"""All that a site holds beside Bayes Lab, each at one version."""

from typing import NamedTuple

PYTHON = "3.14"
_WASM = "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    """A wheel for ``platform``, or with none, an npm package."""

    name: str
    version: str
    platform: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Pin("pyodide", "314.0.8")
FONT = Pin("source-sans", "3.52.0")
PLOTLY = Pin("plotly", "7.3.0", _WASM)
LIBRARIES = (
    Pin("contourpy", "1.4.0", _WASM),
    Pin("latex2mathml", "3.81.1", _WASM),
    # It has no WebAssembly wheel, and runs as well without its C module.
    Pin("markupsafe", "3.0.4", "win_amd64"),
    Pin("msgspec", "0.23.0", _WASM),
    Pin("numpy", "2.6.0", _WASM),
    Pin("segno", "1.6.6", _WASM),
)
PINS = (PYODIDE, FONT, PLOTLY, *LIBRARIES)
