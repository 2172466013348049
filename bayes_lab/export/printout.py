"""A page's plot drawn once more by its own view, for keeping: at a fixed size and without handles."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.page import Board
from bayes_lab.drawing.axes import plot_text
from bayes_lab.drawing.plot import Plot, Size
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


@dataclass
class _SheetContext(Context):
    size: Size = (0, 0)
    title: str = ""
    steady: Scene | None = None
    scenes: dict[str, Scene] = field(default_factory=dict)
    """Of each plot. A view may draw a scene of its own making, through a copy of this context."""

    @property
    def settled(self) -> Scene:
        return self.steady or self.scene

    def plot(self, name: str, description: str) -> Plot:
        plot = super().plot(name, description)
        # A view that shares its plot out between two pictures names the size of the first.
        plot.size, plot.title = self.sizes.get(name, self.size), self.title
        self.scenes[name] = self.scene
        # Room for a sweep's numbers, which are known only once the view is done.
        plot.note = " " if self.steady else ""
        return plot


class Printout:
    """The plot called ``name``, or else the page's first.

    The frames of a sweep share a ``steady`` scene, from which their axes take their limits.
    """

    def __init__(self, state: State, style: Style, name: str = "", steady: Scene | None = None) -> None:
        # The probe is a control, and without colour a region needs its label.
        layers = state.scene.layers - (set() if steady else {"probe"})
        scene = replace(state.scene, layers=layers | {"region_labels"} if style.grey else layers)
        shown = replace(state.with_ui(menu=""), scene=scene, present=False)
        self.style = style
        heading = scripted(scene.labels.title)
        self.ctx = ctx = _SheetContext(
            shown, style.look, size=style.paper.pixels, title=heading, steady=steady
        )
        self.board: Board = board_of(ctx)
        name = name or (self.board.plot.name if self.board.plot else "")
        if name not in ctx.plots:
            ctx.page.layout(ctx, ctx.page, self.board)
        plot = ctx.plots.get(name) if name else next(iter(ctx.plots.values()), None)
        if plot is None:
            raise InputError("no_plot", "there is no such plot on this page")
        self.plot = plot
        self.made_up = None if ctx.scenes[plot.name].problem is scene.problem else ctx.scenes[plot.name]
        """The scene on show, if it is not the state's: an exercise draws its own from the seed."""
        for title in plot.axis_titles():
            if typed := ctx.ui(axis_key(title["text"])):
                title["text"] = plot_text(scripted(typed))

    def figure(self) -> Figure:
        """As Plotly takes it."""
        ground = "rgba(0,0,0,0)" if self.style.transparent else self.ctx.look.ground
        layout: dict[str, Any] = self.plot.layout() | {"paper_bgcolor": ground}
        if self.plot.space:
            layout["scene"] = _in_full_view(self.plot.space, self.style.paper.scale) | {"bgcolor": ground}
            if self.ctx.scenes[self.plot.name].dimension == 2:
                title = self.plot.space["zaxis"]["title"]
                layout["annotations"] = [*layout.get("annotations", ()), _in_the_margin(title)]
                layout["scene"]["zaxis"]["title"]["text"] = " "
        figure = {"data": self.plot.data(), "layout": layout}
        return in_grey(self.made_up or self.ctx.scene, self.ctx.look, figure) if self.style.grey else figure


def about_the_plot(ctx: Context, name: str = "") -> Context:
    """``ctx``, with the scene that the plot shows if that is not the state's."""
    try:
        shown = Printout(ctx.state, Style(), name).made_up
    except InputError:
        return ctx
    return Context(replace(ctx.state, scene=shown)) if shown else ctx


def _in_full_view(space: dict[str, Any], scale: float) -> dict[str, Any]:
    """A figure cannot be turned to bring its labels into view, so it is seen from further off.

    Plotly then draws the words on its axes larger, so they are scaled less than the rest.
    """
    space = deepcopy(space)
    space["camera"]["eye"] = {name: _STEP_BACK * length for name, length in space["camera"]["eye"].items()}
    for axis in (space[f"{name}axis"] for name in "xyz"):
        for font in (axis["tickfont"], axis["title"]["font"]):
            font["size"] *= min(1, _LARGEST_SCALE / scale)
    return space


def _in_the_margin(title: dict[str, Any]) -> dict[str, Any]:
    """Plotly keeps a 3-D axis's title at one distance, which a density's long ticks overrun."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0.55, "xanchor": "left", "yanchor": "middle"}
    return title | place | {"textangle": -90, "showarrow": False}
