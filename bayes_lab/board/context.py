"""Pages and their steps, and all that a step's view may look at."""

import dataclasses
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple, TypeVar, cast

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.board import Board
from bayes_lab.drawing.look import Look
from bayes_lab.drawing.plot import Plot, Size
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Layer, Scene
from bayes_lab.scene.settings import Session, Settings
from bayes_lab.scene.state import State, Ui
from bayes_lab.text.catalogue import Catalogue, catalogue
from bayes_lab.text.html import scripted

T = TypeVar("T")

# The layers that do not give the boundary away.
_DISCREET: frozenset[Layer] = frozenset({"ellipses", "samples", "probe"})


@dataclass(frozen=True)
class Question:
    """Predict, then see. The step's view can keep the answer off the plot until ``ctx.answered``."""

    options: tuple[str, ...]
    right: str
    reveal: Scene | None = None
    """The scene to move to once the learner has chosen."""


@dataclass(frozen=True)
class Step:
    """A scene to start from and a view of it. Its texts are under "<page>.<key>"."""

    key: str
    scene: Scene
    view: Callable[["Context"], Board]
    question: Question | None = None
    free: bool = False
    """Whether the view can show any scene, not only one with as many features, classes and actions."""
    seeded: bool = False
    """Whether its scene only carries a seed, from which the view draws the problem."""

    def accepts(self, scene: Scene) -> bool:
        own = self.scene
        alike = scene.dimension == own.dimension and scene.problem.loss.shape == own.problem.loss.shape
        return self.free or (alike and scene.tied == own.tied)


class Flag(NamedTuple):
    """Something on screen that the session holds and a slide must bring back, such as a shown solution."""

    raised: Callable[[State], bool]
    edit: Edit


@dataclass(frozen=True)
class Page:
    """``slug`` is its URL path, and "pages.<slug>" its title. A page with one step has no ``step=``."""

    slug: str
    steps: Sequence[Step]
    layout: Callable[["Context", Board], Markup]
    presets: Mapping[str, Scene] = field(default_factory=dict)
    private: Callable[[State], bool] = lambda _: False
    """Whether the scene comes from the user's own data, and so must stay out of links."""
    spare: Sequence[str] = ()
    """The controls that presenter mode leaves out until the lecturer asks for them."""
    settings: type[Settings] = Settings
    session: type[Session] = Session
    tabs: Sequence[str] = ()
    """The first is open unless the state names another."""
    flags: Mapping[str, Flag] = field(default_factory=dict)
    """By their names in a link."""

    def opening(self) -> State:
        return State(self.steps[0].scene, self.slug, self.steps[0].key)

    def step(self, key: str) -> Step:
        return next((step for step in self.steps if step.key == key), self.steps[0])


@dataclass(frozen=True)
class Site:
    """The pages, by section of the navigation. ``package`` has one for each, with PAGE in its page.py."""

    package: str
    sections: Mapping[str, tuple[str, ...]]
    lacks: set[str] = field(default_factory=set)
    """The export formats that the host cannot make. It says so as it starts."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """By slug, the host's own package for each page that it cannot run."""

    @cached_property
    def slugs(self) -> tuple[str, ...]:
        return tuple(slug for slugs in self.sections.values() for slug in slugs)

    def package_of(self, slug: str) -> str:
        if slug not in self.slugs:
            raise InputError("unknown_page", f"there is no page {slug[:40]!r}", name=slug[:40])
        return self.stand_ins.get(slug) or f"{self.package}.{slug.replace('-', '_')}"

    def page(self, slug: str) -> Page:
        """Imported on first use, so that start-up does not wait for pages that nobody opened."""
        page: Page = import_module(f"{self.package_of(slug)}.page").PAGE
        return page

    def check(self, state: State) -> None:
        """A step's view is written for a certain kind of state, which a link or a message might not bring."""
        page = self.page(state.page)
        if not page.step(state.step).accepts(state.scene):
            raise InputError("scene_mismatch", "the scene does not have the features or classes of this step")
        if state.tab and state.tab not in page.tabs:
            raise InputError("unknown_tab", f"there is no tab {state.tab[:40]!r}", name=state.tab[:40])
        for slug in state.scene.settings:
            self.package_of(slug)
        page.settings.of(state.scene)
        page.session.of(state)


@dataclass
class Context:
    site: Site
    state: State
    look: Look = field(default_factory=Look)
    sizes: Mapping[str, Size] = field(default_factory=dict)
    """Each plot's pixels, as the browser measured them. One that is not among them gets ``size``."""
    size: Size = (860, 600)
    pressed: Scene | None = None
    """The scene as it was when a drag or an animation began."""
    live: bool = False
    """Whether this is a frame of a drag, which may leave slow parts for the release."""
    root: str = ""
    """The app's address as others can reach it, ending in a slash."""
    offscreen: Collection[str] = ()
    """During a drag, the parts marked data-skippable that are out of sight."""
    kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    """What ``reused`` has built in earlier frames of this drag."""

    @cached_property
    def page(self) -> Page:
        return self.site.page(self.state.page)

    @property
    def step(self) -> Step:
        return self.page.step(self.state.step)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def ui(self) -> Ui:
        return self.state.ui

    @property
    def answered(self) -> bool:
        return bool(self.state.answer)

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
        return self.state.lecture.hidden

    def visible(self, layers: Collection[Layer]) -> Collection[Layer]:
        return _DISCREET.intersection(layers) if self.hiding else layers

    def showing(self, scene: Scene) -> "Context":
        """For drawing a scene of the view's own making."""
        return dataclasses.replace(self, state=replace(self.state, scene=scene))

    def reused(
        self, name: Hashable, build: Callable[[], T], *moving: object, fits: Callable[[T], bool] | None = None
    ) -> T:
        """During a drag, built again only when ``moving`` differs, or the last one no longer ``fits``."""
        before = self.kept.get(name)
        if before is None or before[0] != moving or (fits and not fits(before[1])):
            self.kept[name] = moving, build()
        return cast(T, self.kept[name][1])

    def plot(self, name: str, description: str) -> Plot:
        """An empty plot. ``description`` says what it shows to those who cannot see it."""
        title = scripted(self.scene.labels.title) if name == "main" or not self.look.interactive else ""
        # An exported animation writes its numbers above the axes, once the view has worked them out.
        note = " " if self.pressed and not self.look.interactive else ""
        return Plot(
            name, self.sizes.get(name, self.size), self.look, description, title, note, self.scene.camera
        )
