"""A page's plot drawn once more by its own view, for keeping: at a fixed size and without handles."""

from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context, Site
from bayes_lab.drawing.axes import plot_text
from bayes_lab.export.greyscale import in_grey
from bayes_lab.export.style import Style
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.label_edits import axis_key
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.text.html import scripted

Figure = dict[str, Any]

_STEP_BACK = 1.2
_LARGEST_SCALE = 1.4


class Printout:
    """The plot called ``name``, or else the page's first.

    The frames of an animation share a ``pressed`` scene, from which their axes take their limits.
    """

    def __init__(
        self, site: Site, state: State, style: Style, name: str = "", pressed: Scene | None = None
    ) -> None:
        # The probe is a control, and without colour a region needs its label.
        layers = state.scene.layers - (set() if pressed else {"probe"})
        scene = replace(state.scene, layers=layers | {"region_labels"} if style.grey else layers)
        shown = replace(state.with_ui(menu=""), scene=scene, present=False)
        self.style = style
        self.ctx = Context(site, shown, style.look, size=style.paper.pixels, pressed=pressed)
        self.board = board_of(self.ctx)
        plot = next((plot for plot in self.board.plots if name in ("", plot.name)), None)
        if plot is None:
            raise InputError("no_plot", "there is no such plot on this page")
        self.plot = plot
        for title in plot.axis_titles():
            if typed := scene.labels.axes.get(axis_key(title["text"])):
                title["text"] = plot_text(scripted(typed))

    def figure(self) -> Figure:
        """As Plotly takes it."""
        ground = "rgba(0,0,0,0)" if self.style.transparent else self.ctx.look.ground
        layout: dict[str, Any] = self.plot.layout() | {"paper_bgcolor": ground}
        if self.plot.space:
            layout["scene"] = _in_full_view(self.plot.space, self.style.paper.scale) | {"bgcolor": ground}
            if self.ctx.scene.dimension == 2:
                title = self.plot.space["zaxis"]["title"]
                layout["annotations"] = [*layout.get("annotations", ()), _in_the_margin(title)]
                layout["scene"]["zaxis"]["title"]["text"] = " "
        figure, scene = {"data": self.plot.data(), "layout": layout}, self.board.scene or self.ctx.scene
        return in_grey(scene, self.ctx.look, figure) if self.style.grey else figure


def _in_full_view(space: dict[str, Any], scale: float) -> dict[str, Any]:
    """A figure cannot be turned to bring its labels into view, so it is seen from further off.

    Plotly then draws the words on its axes larger, so they are scaled less than the rest.
    """
    space = deepcopy(space)
    eye, centre = space["camera"]["eye"], space["camera"]["center"]
    eye |= {name: centre[name] + _STEP_BACK * (eye[name] - centre[name]) for name in eye}
    for axis in (space[f"{name}axis"] for name in "xyz"):
        for font in (axis["tickfont"], axis["title"]["font"]):
            font["size"] *= min(1, _LARGEST_SCALE / scale)
    return space


def _in_the_margin(title: dict[str, Any]) -> dict[str, Any]:
    """Plotly keeps a 3-D axis's title at one distance, which a density's long ticks overrun."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0.55, "xanchor": "left", "yanchor": "middle"}
    return title | place | {"textangle": -90, "showarrow": False}
