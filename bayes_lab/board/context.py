"""All that a view may look at."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from bayes_lab.board.site import page_named
from bayes_lab.drawing.look import Look
from bayes_lab.drawing.plot import Plot, Size
from bayes_lab.scene.model import Layer, Scene
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import Catalogue, catalogue
from bayes_lab.text.html import scripted

if TYPE_CHECKING:
    from bayes_lab.board.page import Page

T = TypeVar("T")

_UNMEASURED = (860.0, 600.0)
# The layers that do not give the boundary away.
_DISCREET: frozenset[Layer] = frozenset({"ellipses", "samples", "probe"})


@dataclass
class Context:
    state: State
    look: Look = field(default_factory=Look)
    sizes: Mapping[str, Size] = field(default_factory=dict)
    """Each plot's pixels, as the browser measured them."""
    pressed: Scene | None = None
    """During a drag, the scene as it was at the press."""
    plots: dict[str, Plot] = field(default_factory=dict)
    root: str = ""
    """The app's address as others can reach it, ending in a slash."""
    offscreen: Collection[str] = ()
    """During a drag, the parts marked data-skippable that are out of sight."""
    kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    """What ``reused`` has built in earlier frames of this drag."""

    @property
    def page(self) -> "Page":
        return page_named(self.state.page)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def live(self) -> bool:
        return self.pressed is not None

    @property
    def settled(self) -> Scene:
        """The scene to take axis limits and slider ranges from, so that they hold still during a drag."""
        return self.pressed or self.scene

    @cached_property
    def t(self) -> Catalogue:
        return catalogue(self.state.language)

    @property
    def hiding(self) -> bool:
        """Whether the lecturer has hidden the boundary, for the class to guess."""
        return "veil" in self.state.ui

    def visible(self, layers: Collection[Layer]) -> Collection[Layer]:
        return _DISCREET.intersection(layers) if self.hiding else layers

    def reused(self, name: Hashable, build: Callable[[], T], *moving: object) -> T:
        """During a drag, built again only when ``moving`` differs: what it shows that a drag can change."""
        if name not in self.kept or self.kept[name][0] != moving:
            self.kept[name] = moving, build()
        return cast(T, self.kept[name][1])

    def ui(self, name: str, default: str = "") -> str:
        return self.state.ui.get(name, default)

    def plot(self, name: str, description: str) -> Plot:
        """A new plot in this frame. ``description`` says what it shows to those who cannot see it."""
        title = scripted(self.scene.labels.title) if name == "main" else ""
        self.plots[name] = Plot(name, self.sizes.get(name, _UNMEASURED), self.look, description, title)
        return self.plots[name]
