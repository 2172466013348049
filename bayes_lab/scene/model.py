"""One frozen, validated value for all that a user set. Links, files, presets and undo are all Scenes."""

import math
import unicodedata
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

import numpy as np
from msgspec import Meta, Struct

from bayes_core import Gaussian, InputError, Problem

VERSION = 2
MAX_CLASSES = 8
MAX_ACTIONS = 9
MAX_FEATURES = 3
MAX_NAME = 32
MAX_LABEL = 80
LARGEST = 1e9
SMALLEST_SPREAD = 1e-9
# The least eigenvalue of a correlation matrix: an ellipse some 4000 times as long as it is wide.
_THINNEST = 1e-7

Vector = tuple[float, ...]
Matrix = tuple[Vector, ...]
Limits = tuple[float, float]
Colour = Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")]
Name = Annotated[str, Meta(pattern=r"\A[a-z0-9_-]{1,32}\Z")]
Share = Annotated[float, Meta(ge=0, le=1)]
Plain = bool | int | float | str | tuple[int | float, ...] | None
Marker = Literal["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "star", "hexagon"]
Case = Literal[1, 2, 3]
Layer = Literal[
    "regions",
    "boundaries",
    "minimum_error",
    "unused",
    "ellipses",
    "normal",
    "posterior",
    "errors",
    "samples",
    "region_labels",
    "probe",
]
LAYERS: tuple[Layer, ...] = get_args(Layer)
MARKERS: tuple[Marker, ...] = get_args(Marker)
# The first six are Okabe and Ito's colour-blind-safe set.
CLASS_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5b3f9e", "#8c6d31")
ACTION_COLOURS = (
    "#6b7280", "#ddaa33", "#44aa99", "#aa4499", "#999933", "#882255", "#332288", "#117733", "#cc6677",
)  # fmt: skip


def check_text(text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError("text_too_long", f"a name or label is over {longest} characters", most=longest)
    if not text.isprintable() and any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise InputError("control_character", "a name or label holds a control character")


def check_sizes(*values: float, largest: float = LARGEST) -> None:
    if not all(abs(value) <= largest for value in values):
        raise InputError("too_large", f"a number is beyond ±{largest:g}", power=round(math.log10(largest)))


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Links leave defaults out, so changing a field's default changes the format."""


class Category(Value, frozen=True):
    """A class ω_j. ``turn`` is the direction of its first axis handle, which Σ alone does not fix."""

    mean: Vector
    cov: Matrix
    prior: float
    colour: Colour
    marker: Marker
    name: str = ""
    turn: float = 0.0

    def __post_init__(self) -> None:
        check_text(self.name, MAX_NAME)
        check_sizes(*self.mean, self.turn)
        _density(self.mean, self.cov)

    @property
    def density(self) -> Gaussian:
        return _density(self.mean, self.cov)


class Action(Value, frozen=True):
    """A row of the loss matrix. An action tied to a class takes that class's name and colour instead.

    ``former`` is the marker of the class that an untied action used to decide.
    """

    loss: Vector
    name: str = ""
    colour: Colour = ACTION_COLOURS[0]
    former: Marker | None = None

    def __post_init__(self) -> None:
        check_text(self.name, MAX_NAME)
        check_sizes(*self.loss)


class Window(Value, frozen=True):
    """The part of feature space on show.

    ``equal`` gives both axes one scale. With ``fill``, one axis then shows more, to fill the plot.
    """

    x: Limits = (-5.0, 5.0)
    y: Limits = (-4.0, 4.0)
    equal: bool = True
    fill: bool = True

    def __post_init__(self) -> None:
        for low, high in (self.x, self.y):
            check_sizes(low, high, largest=100 * LARGEST)
            if not high - low >= max(SMALLEST_SPREAD, 1e-9 * abs(low)):
                raise InputError("window_order", "an axis limit is not clearly below the other")
        if self.equal and not 1e-4 < self.spans[0] / self.spans[1] < 1e4:
            raise InputError("window_shape", "the axes are too unlike to share one scale")

    @property
    def spans(self) -> Limits:
        return self.x[1] - self.x[0], self.y[1] - self.y[0]

    @property
    def units(self) -> Limits:
        """Lengths along each axis that look about alike on screen."""
        return (min(self.spans),) * 2 if self.equal else (self.spans[0] / 1.25, self.spans[1])


class Labels(Value, frozen=True):
    """Texts that replace the plot's own. ``features`` and ``regions`` go by index; "" keeps the default.

    ``axes`` are for those that show no feature, by ``axis_key``.
    """

    title: str = ""
    features: Annotated[tuple[str, ...], Meta(max_length=MAX_FEATURES)] = ()
    regions: Annotated[tuple[str, ...], Meta(max_length=MAX_ACTIONS)] = ()
    axes: Annotated[dict[Name, str], Meta(max_length=32)] = {}

    def __post_init__(self) -> None:
        for text in (self.title, *self.features, *self.axes.values()):
            check_text(text, MAX_LABEL)
        for text in self.regions:
            check_text(text, MAX_NAME)


class Scene(Value, frozen=True, dict=True):
    """While ``tied``, action j means "decide class j", and later actions are extras such as reject.

    ``case`` holds the covariances to σ²I (1), to one Σ (2), or leaves them free (3). ``pair`` is the
    two actions whose boundary is worked out in full. ``settings`` go by page: see ``Settings``.
    ``camera`` is the direction that a 3-D picture is seen from, once the user has turned it.
    """

    version: Literal[2]
    classes: tuple[Category, ...]
    actions: tuple[Action, ...]
    probe: Vector
    tied: bool = True
    case: Case = 3
    window: Window = Window()
    layers: frozenset[Layer] = frozenset({"regions", "boundaries", "ellipses", "probe"})
    labels: Labels = Labels()
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    pair: tuple[int, int] = (0, 1)
    camera: tuple[float, float, float] | None = None
    settings: dict[Name, dict[Name, Plain]] = {}

    def __post_init__(self) -> None:
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            raise InputError("class_count", f"a scene has 2 to {MAX_CLASSES} classes", most=MAX_CLASSES)
        least = len(self.classes) if self.tied else 2
        if not least <= len(self.actions) <= MAX_ACTIONS:
            raise InputError(
                "action_count",
                f"this scene needs {least} to {MAX_ACTIONS} actions",
                least=least,
                most=MAX_ACTIONS,
            )
        if self.problem.dimension > MAX_FEATURES or len(self.probe) != self.dimension:
            raise InputError("feature_count", "the means and the probe need the same 1, 2 or 3 features")
        if not 0 <= self.pair[0] < self.pair[1] < len(self.actions):
            raise InputError("pair_range", "the pair is not two of the scene's actions in order")
        check_sizes(*self.probe, largest=100 * LARGEST)
        if self.camera and not 1e-6 < math.hypot(*self.camera) < LARGEST:
            raise InputError("camera_direction", "the camera is not a direction")
        first = self.classes[0].cov
        shared = all(category.cov == first for category in self.classes)
        if (self.case < 3 and not shared) or (self.case == 1 and not is_spherical(first)):
            raise InputError("case_mismatch", f"the covariances do not fit case {self.case}", case=self.case)

    @property
    def dimension(self) -> int:
        return len(self.classes[0].mean)

    @cached_property
    def problem(self) -> Problem:
        """Scenes that differ only in how they look share one object, and so share cached results."""
        return _problem(
            tuple(category.density for category in self.classes),
            tuple(category.prior for category in self.classes),
            tuple(action.loss for action in self.actions),
        )

    @property
    def zero_one(self) -> bool:
        """Whether the losses are exactly 0-1, so that risk is error."""
        return self.tied and tuple(action.loss for action in self.actions) == zero_one_rows(len(self.classes))

    def decides_class(self, action: int) -> bool:
        return self.tied and action < len(self.classes)


@lru_cache
def zero_one_rows(count: int) -> Matrix:
    return as_matrix(1 - np.eye(count))


def as_matrix(rows: np.ndarray) -> Matrix:
    return tuple(map(tuple, rows.tolist()))


def is_spherical(cov: Matrix) -> bool:
    return all(
        entry == (cov[0][0] if i == j else 0) for i, row in enumerate(cov) for j, entry in enumerate(row)
    )


_problem = lru_cache(maxsize=256)(Problem)


@lru_cache(maxsize=1024)
def _density(mean: Vector, cov: Matrix) -> Gaussian:
    if len(mean) > MAX_FEATURES:
        raise InputError("feature_count", f"a scene has at most {MAX_FEATURES} features")
    density = Gaussian(mean, cov)
    spread = np.sqrt(density.cov.diagonal())
    if spread.min() < SMALLEST_SPREAD or spread.max() > LARGEST:
        raise InputError(
            "spread_range", f"a standard deviation is outside {SMALLEST_SPREAD:g} to {LARGEST:g}"
        )
    if np.linalg.eigvalsh(density.cov / spread / spread[:, None])[0] < _THINNEST:
        raise InputError("too_thin", "a covariance is too nearly singular to draw")
    return density
