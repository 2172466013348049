"""What a page is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.text.maths import Formula


@dataclass(frozen=True)
class Board:
    """What a view shows, not yet arranged: the page's own layout and presenter mode both start from it."""

    plot: Plot | None = None
    controls: Mapping[str, Markup] = field(default_factory=dict)
    """By name; the text "controls.<name>" says what each is."""
    numbers: Markup | None = None
    formulas: Sequence[Formula] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """Computed values for the fields in a step's prose."""
    extra: Markup | None = None
    """Goes under the plot, or in its place when there is none."""
    carried: Scene | None = None
    """What "Open in the playground" takes along, where that is not the scene itself."""


@dataclass(frozen=True)
class Question:
    """Predict, then see. The step's view can keep the answer off the plot until ``answered(ctx)``."""

    options: tuple[str, ...]
    right: str
    reveal: Scene | None = None
    """The scene to move to once the learner has chosen."""


@dataclass(frozen=True)
class Step:
    """A scene to start from and a view of it. Its texts are under "<page>.<key>"."""

    key: str
    scene: Scene
    view: Callable[[Context], Board]
    question: Question | None = None
    free: bool = False
    """Whether the view can show any scene, not only one with as many features, classes and actions."""

    def accepts(self, scene: Scene) -> bool:
        own = self.scene
        alike = scene.dimension == own.dimension and scene.problem.loss.shape == own.problem.loss.shape
        return self.free or (alike and scene.tied == own.tied)


@dataclass(frozen=True)
class Page:
    """``slug`` is its URL path, and "pages.<slug>" its title. A page with one step has no ``step=``."""

    slug: str
    steps: Sequence[Step]
    layout: Callable[[Context, "Page", Board], Markup]
    presets: Mapping[str, Scene] = field(default_factory=dict)
    private: Callable[[State], bool] = lambda _: False
    """Whether the scene comes from the user's own data, and so must stay out of links."""
    spare: Sequence[str] = ()
    """The controls that presenter mode leaves out until the lecturer asks for them."""

    def step(self, key: str) -> Step:
        return next((step for step in self.steps if step.key == key), self.steps[0])


def answered(ctx: Context) -> bool:
    return bool(ctx.ui("answer"))
