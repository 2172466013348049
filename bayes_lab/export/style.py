"""The choices that all of a user's exports share."""

from dataclasses import dataclass
from typing import NamedTuple

from bayes_lab.drawing.look import Look
from bayes_lab.drawing.plot import Size
from bayes_lab.export.fonts import FAMILIES
from bayes_lab.scene.state import State


class Paper(NamedTuple):
    """A plot is laid out in ``pixels``, with text and lines at ``scale``, and printed ``inches`` wide."""

    pixels: Size
    scale: float
    inches: float = 10


# Tick labels come to 16 pt on a slide and 8 pt in a paper.
PAPERS = {
    "wide": Paper((1280, 720), 1.5, 40 / 3),
    "standard": Paper((960, 720), 1.5, 10),
    "column": Paper((896, 720), 2, 3.5),
    "page": Paper((1344, 630), 1.5, 7),
}


@dataclass(frozen=True)
class Style:
    paper: Paper = PAPERS["wide"]
    png_height: int = 1080
    transparent: bool = False
    grey: bool = False

    @classmethod
    def of(cls, state: State) -> "Style":
        chosen = state.export
        return cls(PAPERS[chosen.size], chosen.height, chosen.ground == "transparent", chosen.ink == "grey")

    @property
    def png_scale(self) -> float:
        """As large as fits a 16:9 screen that is ``png_height`` pixels high."""
        width, height = self.paper.pixels
        # A canvas rounds its size down.
        return self.png_height * min(1 / height, 16 / 9 / width) + 1e-9

    @property
    def look(self) -> Look:
        return Look(scale=self.paper.scale, interactive=False, font=FAMILIES)
