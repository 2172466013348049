"""What a view gives back. Each piece has its HTML, and says as data what that HTML shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from bayes_core import Problem
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Limits, Scene
from bayes_lab.text.html import Attribute, Content, el, join
from bayes_lab.text.maths import Formula


class Slider(NamedTuple):
    """``shown`` is its value in words. An animation keeps to ``reach``, where that is given."""

    label: Markup
    edit: Edit
    value: float
    low: float
    high: float
    step: float
    shown: Markup | None = None
    reach: Limits | None = None


class Readout(NamedTuple):
    """A number on screen. ``name`` is its data-readout, and ``choice`` a menu that follows its label."""

    name: str
    label: Markup
    value: Markup | str
    choice: Markup | None = None


@dataclass(frozen=True, slots=True)
class Panel:
    """HTML with the sliders, read-outs and plots in it. ``el`` takes the HTML alone; ``group`` keeps all."""

    html: Markup
    sliders: Sequence[Slider] = ()
    readouts: Sequence[Readout] = ()
    plots: Sequence[Plot] = ()

    def __iter__(self) -> Iterator[Markup]:
        yield self.html


Part = Markup | Panel


def group(selector: str, /, *children: Content, **attributes: Attribute) -> Panel:
    whole = gathered(*children)
    return Panel(el(selector, whole.html, **attributes), whole.sliders, whole.readouts, whole.plots)


def gathered(*children: Content) -> Panel:
    parts = list(_parts(children))
    panels = [part for part in parts if isinstance(part, Panel)]
    return Panel(
        join(*parts),
        [slider for panel in panels for slider in panel.sliders],
        [readout for panel in panels for readout in panel.readouts],
        [plot for panel in panels for plot in panel.plots],
    )


def _parts(children: Iterable[Content]) -> Iterator[str | Panel]:
    for child in children:
        if isinstance(child, str | Panel):
            yield child
        elif child is not None:
            yield from _parts(child)


@dataclass(frozen=True)
class Board:
    """What a view shows, not yet arranged. Layouts, exports and overlays all start from it."""

    plot: Plot | None = None
    controls: Mapping[str, Part] = field(default_factory=dict)
    """By name; the text "controls.<name>" says what each is."""
    numbers: Part | None = None
    formulas: Sequence[Formula] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """Values for the fields in a step's prose, computed from the scene that the step starts with."""
    extra: Part | None = None
    """Goes under the plot, or in its place when there is none."""
    scene: Scene | None = None
    """The problem on screen, where that is not the state's: the whitened one, or the noisy one."""
    rule: Problem | None = None
    """Whose boundary is drawn, over the plot's own axes, where that is not the problem's Bayes rule."""
    caveat: Markup | None = None
    """How ``scene`` differs, where no scene can hold the problem on screen: uniform noise, 20 features."""
    givens: Sequence[Formula] = ()
    """What written working starts from, where that is not just the state's classes and losses."""
    job: Struct | None = None
    """A Job that the picture still needs, which the browser starts by itself."""

    @property
    def axes(self) -> list[Axes]:
        """Those that lie over the features."""
        return [axes for axes in self.plot.axes if axes.pans] if self.plot else []

    @property
    def plots(self) -> list[Plot]:
        return [*filter(None, [self.plot]), *(plot for panel in self._panels for plot in panel.plots)]

    @property
    def sliders(self) -> list[Slider]:
        return [slider for panel in self._panels for slider in panel.sliders]

    @property
    def readouts(self) -> Sequence[Readout]:
        """The main numbers come first."""
        return gathered(self.numbers, self.controls.values(), self.extra).readouts

    @property
    def _panels(self) -> list[Panel]:
        parts = *self.controls.values(), self.numbers, self.extra
        return [part for part in parts if isinstance(part, Panel)]
