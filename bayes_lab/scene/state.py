"""What one browser tab holds between frames."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from bayes_lab.scene.model import Matrix, Scene, Value

HOME = "playground"

Index = Annotated[int, Meta(ge=0, lt=16)]
Short = Annotated[str, Meta(max_length=200)]


class Slide(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """``link`` is the query of the page's URL."""

    page: Short
    link: str
    caption: str = ""


class Ui(Value, frozen=True):
    """What is open or last touched. ``unfolded`` names the disclosures, and ``loss`` the slider's cell."""

    menu: Short = ""
    unfolded: Annotated[frozenset[Short], Meta(max_length=32)] = frozenset()
    open_class: Index | None = None
    spreads: bool = False
    loss: tuple[Index, Index] = (0, 1)
    typed_priors: tuple[Index, ...] = ()
    playing: bool = False


class Lecture(Value, frozen=True):
    """``controls`` is None until the lecturer chooses. ``slide`` is the place reached in the deck.

    While ``lent``, the state is a slide's, and the browser keeps the page's own apart.
    """

    controls: Annotated[tuple[Short, ...], Meta(max_length=32)] | None = None
    formulas: bool = True
    hidden: bool = False
    slide: Annotated[int, Meta(ge=0)] | None = None
    lent: bool = False


class ExportChoices(Value, frozen=True):
    size: Literal["wide", "standard", "column", "page"] = "wide"
    height: Literal[1080, 2160] = 1080
    ground: Literal["white", "transparent"] = "white"
    ink: Literal["colour", "grey"] = "colour"
    plot: Short = ""
    animation: Short = ""


class Aside(Value, frozen=True):
    """What fewer features or a stricter case took away, kept for the way back.

    ``fullest`` had the most features and the freest case. ``shared`` is the first covariance made of it.
    """

    fullest: Scene | None = None
    shared: Matrix = ()


class StepWork(Value, frozen=True):
    """All that a user has done on one step. Leaving the step and undo both keep this much."""

    scene: Scene
    answer: Short = ""
    ghost: Scene | None = None
    aside: Aside = Aside()


class State(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields down to ``lecture`` are also in the URL.

    ``ghost`` has a boundary that is pinned for comparison. ``session`` is the page's own: see ``Session``.
    ``left`` has the work on the page's other steps.
    """

    scene: Scene
    page: Short = HOME
    step: Short = ""
    answer: Short = ""
    tab: Short = ""
    language: Short = "en"
    present: bool = False
    embed: bool = False
    ghost: Scene | None = None
    lecture: Lecture = Lecture()
    ui: Ui = Ui()
    export: ExportChoices = ExportChoices()
    aside: Aside = Aside()
    left: Annotated[dict[Short, StepWork], Meta(max_length=64)] = {}
    session: dict[str, Any] = {}
    deck: tuple[Slide, ...] = ()

    @property
    def bare(self) -> bool:
        """Whether the plot and a few chosen controls stand in for the page's own layout."""
        return self.present or self.embed

    @property
    def work(self) -> StepWork:
        return StepWork(self.scene, self.answer, self.ghost, self.aside)

    def with_work(self, work: StepWork) -> "State":
        return replace(self.with_ui(typed_priors=()), **asdict(work))

    def with_ui(self, **changes: object) -> "State":
        return replace(self, ui=replace(self.ui, **changes))

    def with_lecture(self, **changes: object) -> "State":
        return replace(self, lecture=replace(self.lecture, **changes))
