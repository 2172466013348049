"""What a view gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bayes_core import Problem
from bayes_lab.board.parts import Panel, Part, Readout, Slider
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.model import Scene
from bayes_lab.text.maths import Formula


@dataclass(frozen=True)
class Board:
    """What a view shows, not yet arranged. Layouts, exports and overlays all start from it."""

    plot: Plot | None = None
    controls: Mapping[str, Part] = field(default_factory=dict)
    """By name; the text "controls.<name>" says what each is."""
    numbers: Part | None = None
    formulas: Sequence[Formula] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """Computed values for the fields in a step's prose."""
    extra: Part | None = None
    """Goes under the plot, or in its place when there is none."""
    scene: Scene | None = None
    """The problem on screen, where that is not the state's: the whitened one, or the noisy one."""
    rule: Problem | None = None
    """Whose boundary is drawn, over the plot's own axes, where that is not the problem's Bayes rule."""
    givens: Sequence[Formula] = ()
    """What written working starts from, where that is not just the state's classes and losses."""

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
        return self.numbers.readouts if isinstance(self.numbers, Panel) else ()

    @property
    def _panels(self) -> list[Panel]:
        parts = *self.controls.values(), self.numbers, self.extra
        return [part for part in parts if isinstance(part, Panel)]
