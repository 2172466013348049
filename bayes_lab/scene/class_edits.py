"""Edits to the list of classes: which there are, their names and colours, their priors."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.edit import Edit, Typed, item, without
from bayes_lab.scene.model import (
    CLASS_COLOURS,
    MARKERS,
    MAX_CLASSES,
    Action,
    Category,
    Colour,
    Scene,
    as_matrix,
    zero_one_rows,
)
from bayes_lab.scene.shape_edits import Point, dragged_to, with_class
from bayes_lab.scene.state import Index, State
from bayes_lab.text.typed import parse_number

_ROUNDING = 1e-12


def _with_priors(scene: Scene, fixed: Mapping[int, float]) -> Scene:
    """The classes not in ``fixed`` share what is left, in their present proportions."""
    priors = [category.prior for category in scene.classes]
    free = [j for j in range(len(priors)) if j not in fixed]
    shares = dict(zip(free, _scaled([priors[j] for j in free], 1 - math.fsum(fixed.values())), strict=True))
    wanted = {**shares, **fixed}
    return replace(scene, classes=tuple(replace(c, prior=wanted[j]) for j, c in enumerate(scene.classes)))


def _scaled(weights: list[float], total: float) -> list[float]:
    weights = weights if any(weights) else [1.0] * len(weights)
    total = total if total > 1e-15 else 0.0
    # Fourteen digits turn 1 - 0.7 into 0.3.
    return [float(f"{weight * total / math.fsum(weights):.14g}") for weight in weights]


class SetPrior(Edit, frozen=True):
    index: Index
    value: Annotated[float, Meta(ge=0, le=1)] = 0.0

    def apply(self, state: State) -> State:
        item(state.scene.classes, self.index)
        return replace(
            state.with_ui(typed_priors=()), scene=_with_priors(state.scene, {self.index: self.value})
        )


class TypePriors(Edit, frozen=True):
    """Priors typed one after another stay as typed, and must fit together.

    Typing one of them again may start afresh, as may typing the other of two.
    """

    value: Typed = {}

    def apply(self, state: State) -> State:
        classes = state.scene.classes
        names = [str(j) for j in range(len(classes))]
        typed = {int(name): parse_number(text) for name, text in self.value.items() if name in names}
        if not all(0 <= prior <= 1 for prior in typed.values()):
            raise InputError("prior_range", "a prior must lie from 0 to 1")
        earlier = {j: classes[j].prior for j in state.ui.typed_priors if j < len(classes)}
        fixed = earlier | typed
        excess = math.fsum(fixed.values()) - 1
        fits = abs(excess) < _ROUNDING or (excess < 0 and len(fixed) < len(classes))
        if not fits and (len(classes) == 2 or earlier.keys() & typed.keys()):
            fixed = typed
        remembered = state.with_ui(typed_priors=tuple(fixed))
        return replace(remembered, scene=_with_priors(state.scene, fixed))


class RenameClass(Edit, frozen=True):
    index: Index
    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        return with_class(scene, self.index, name=self.value.get("name", "").strip())


class Recolour(Edit, frozen=True):
    index: Index
    value: Colour = CLASS_COLOURS[0]

    def change(self, scene: Scene) -> Scene:
        return with_class(scene, self.index, colour=self.value.lower())


class AddClass(Edit, frozen=True):
    """A new class in the emptiest part of the window, with the first colour and marker not in use."""

    def apply(self, state: State) -> State:
        scene, count = state.scene, len(state.scene.classes)
        if count == MAX_CLASSES:
            raise InputError("class_count", f"a scene has at most {MAX_CLASSES} classes", most=MAX_CLASSES)
        first = scene.classes[0]
        typical = np.median([category.density.cov.diagonal() for category in scene.classes], axis=0)
        cov = as_matrix(np.diag([float(f"{0.6 * variance:.1g}") for variance in typical]))
        newcomer = Category(
            mean=dragged_to(scene, first.mean, _emptiest_place(scene)),
            cov=cov if scene.case == 3 else first.cov,
            prior=1 / (count + 1),
            colour=next(c for c in CLASS_COLOURS if all(c != other.colour for other in scene.classes)),
            marker=next(m for m in MARKERS if all(m != other.marker for other in scene.classes)),
        )
        priors = _scaled([category.prior for category in scene.classes], 1 - newcomer.prior)
        classes = [replace(c, prior=prior) for c, prior in zip(scene.classes, priors, strict=True)]
        actions = [
            replace(action, loss=(*action.loss, 1.0 if scene.decides_class(i) else max(action.loss)))
            for i, action in enumerate(scene.actions)
        ]
        rows: list[tuple[int | None, Action]] = list(enumerate(actions))
        if scene.tied:
            rows.insert(count, (None, Action(zero_one_rows(count + 1)[count])))
        return rearranged(state.with_ui(typed_priors=()), rows, classes=(*classes, newcomer))


def _emptiest_place(scene: Scene) -> tuple[float, float]:
    shown = min(scene.dimension, 2)
    corner, spans = np.array([scene.window.x[0], scene.window.y[0]]), np.array(scene.window.spans)
    candidates = np.stack(np.meshgrid(*[np.linspace(0.2, 0.8, 7)] * 2), axis=-1).reshape(-1, 2)
    taken = (np.array([category.mean[:shown] for category in scene.classes]) - corner[:shown]) / spans[:shown]
    room = np.linalg.norm(candidates[:, None, :shown] - taken, axis=-1).min(axis=1)
    # A slight pull to the centre keeps newcomers out of the corners, near enough to overlap the others.
    x, y = corner + spans * candidates[(room - 0.7 * np.linalg.norm(candidates - 0.5, axis=1)).argmax()]
    return float(x), float(y)


class RemoveClass(Edit, frozen=True):
    index: Index

    def apply(self, state: State) -> State:
        scene = state.scene
        rest = without(scene.classes, self.index)
        priors = _scaled([category.prior for category in rest], 1)
        classes = tuple(replace(c, prior=prior) for c, prior in zip(rest, priors, strict=True))
        gone = scene.classes[self.index].marker
        rows = [
            (i, replace(a, loss=without(a.loss, self.index), former=None if a.former == gone else a.former))
            for i, a in enumerate(scene.actions)
            if not (scene.tied and i == self.index)
        ]
        return rearranged(state.with_ui(open_class=None, typed_priors=()), rows, classes=classes)


def rearranged(state: State, rows: Sequence[tuple[int | None, Action]], **changes: Any) -> State:
    """Each action comes with the place it had, if any, so that its label, the pair and the slider follow."""
    old, sources = state.scene, [i for i, _ in rows]
    typed = dict(enumerate(old.labels.regions))
    regions = tuple("" if i is None else typed.get(i, "") for i in sources)
    pair = sorted(sources.index(i) for i in old.pair if i in sources)
    scene = replace(
        old,
        actions=tuple(action for _, action in rows),
        labels=replace(old.labels, regions=regions if any(regions) else ()),
        pair=tuple(pair) if len(pair) == 2 else (0, 1),
        **changes,
    )
    (row, column), markers = state.ui.loss, [category.marker for category in scene.classes]
    truth = old.classes[column].marker if column < len(old.classes) else None
    loss = (sources.index(row), markers.index(truth)) if row in sources and truth in markers else (0, 1)
    return replace(state.with_ui(loss=loss), scene=scene)


class MovePrior(Edit, frozen=True):
    """P(ω_1), as the horizontal axis of a chart."""

    value: Point = (0, 0)

    def apply(self, state: State) -> State:
        return SetPrior(0, min(max(0.0, round(self.value[0], 3)), 1)).apply(state)
