"""How classes are marked, sampled and handled, whatever the number of features."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_label, plain_class_name
from bayes_lab.drawing.axes import Axes, Handle
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import MARKERS, MAX_FEATURES, Scene
from bayes_lab.scene.shape_edits import MoveMean, Point
from bayes_lab.scene.view_edits import MoveProbe

HandleKind = Literal["means", "shapes", "probe"]
ALL_HANDLES: tuple[HandleKind, ...] = get_args(HandleKind)
SAMPLES = 180
CLASS_LABEL_SIZE = 1.25
# Plotly's pointed markers look smaller than its round and square ones.
_MARKER_SIZES = {"circle": 11, "square": 10}


def draw_means(ctx: Context, axes: Axes, places: Sequence[ArrayLike], label_at: Floats | None = None) -> None:
    """Each class's marker, and its label: centred on ``label_at``, or else above and to the left."""
    classes = ctx.scene.classes
    colours = [category.colour for category in classes]
    trace = axes.marks(np.array(places), colours, [category.marker for category in classes])
    trace["marker"]["size"] = [
        _MARKER_SIZES.get(category.marker, 13) * ctx.look.scale for category in classes
    ]
    labels = [class_label(ctx, j) for j in range(len(classes))]
    if label_at is None:
        axes.labels(
            np.array(places), labels, colours, anchor="top left", offset=(-11, 12), size=CLASS_LABEL_SIZE
        )
    else:
        axes.labels(label_at, labels, colours, size=CLASS_LABEL_SIZE)["name"] = "class labels"


def mean_handle(ctx: Context, j: int, at: Point) -> Handle:
    label = ctx.t.plain("handles.mean", name=plain_class_name(ctx, j))
    return Handle(f"mean-{j}", at, MoveMean(j), label, _colour(ctx, j), moves=_moves(ctx))


def shape_handle(ctx: Context, j: int, axis: int, at: Point, edit: Edit) -> Handle:
    key = "handles.axis" if ctx.scene.dimension > 1 else "handles.width"
    label = ctx.t.plain(key, name=plain_class_name(ctx, j), number=axis + 1)
    return Handle(f"axis-{j}-{axis}", at, edit, label, _colour(ctx, j), "dot", _moves(ctx))


def probe_handle(ctx: Context, at: Point) -> Handle:
    return Handle("probe", at, MoveProbe(), ctx.t.plain("handles.probe"), ctx.look.ink, "probe", _moves(ctx))


def samples_of(scene: Scene) -> list[Floats]:
    """Each class keeps its own draws, so they move with it; its prior only says how many of them show."""
    return [
        category.density.colour(_draws(scene.seed, MARKERS.index(category.marker))[:count, : scene.dimension])
        for category in scene.classes
        for count in [round(SAMPLES * category.prior)]
    ]


@lru_cache(maxsize=64)
def _draws(seed: int, stream: int) -> Floats:
    return np.random.default_rng([seed, stream]).standard_normal((SAMPLES, MAX_FEATURES))


def _colour(ctx: Context, j: int) -> str:
    return ctx.look.line(ctx.scene.classes[j].colour)


def _moves(ctx: Context) -> Literal["xy", "x"]:
    return "xy" if ctx.scene.dimension > 1 else "x"
