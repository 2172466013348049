"""Edits to the Gaussians' means and covariances."""

import math
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.scene.build import kept_in_view
from bayes_lab.scene.edit import Edit, Typed, item, put, typed_or
from bayes_lab.scene.ellipse import HANDLE_SIGMAS, Ellipse
from bayes_lab.scene.model import Matrix, Scene, Vector, as_matrix, check_sizes
from bayes_lab.scene.state import Index, State

Point = tuple[float, float]

_LONGEST_RATIO = 1000.0
# In window heights: about a pixel, and far beyond the edge.
_SHORTEST_DRAG, _LONGEST_DRAG = 1e-3, 10.0
_HANDLE_ROOM = 0.06


def snapped(value: float, span: float) -> float:
    """The roundest number within a pixel or so, when ``span`` fills the plot."""
    check_sizes(value, span, largest=1e24)
    return round(value, -math.floor(math.log10(span / 400))) + 0.0


def dragged_to(scene: Scene, current: Vector, pointer: Point) -> Vector:
    """``current`` with the features that are on the plot's axes moved to the pointer."""
    spans = scene.window.units if scene.dimension > 1 else scene.window.spans[:1]
    return (*map(snapped, pointer, spans), *current[len(spans) :])


def with_class(scene: Scene, index: int, **changes: Any) -> Scene:
    return replace(scene, classes=put(scene.classes, index, replace(item(scene.classes, index), **changes)))


def with_covariance(scene: Scene, index: int, cov: Matrix, **changes: Any) -> Scene:
    """Cases 1 and 2 give every class the new covariance."""
    if scene.case == 3:
        return with_class(scene, index, cov=cov, **changes)
    return replace(scene, classes=tuple(replace(category, cov=cov, **changes) for category in scene.classes))


def with_clear_handles(scene: Scene) -> Scene:
    """The same problem, with each class's axis handles a quarter turn on until they cover no other handle."""
    if scene.dimension != 2:
        return scene
    units = scene.window.units
    taken = [np.array(category.mean) for category in scene.classes]
    for j, category in enumerate(scene.classes):
        for quarters in range(4):
            turned = replace(category, turn=round(category.turn + quarters * math.pi / 2, 6))
            ends = [np.add(turned.mean, Ellipse.of(turned, units).handle_offset(k, units)) for k in (0, 1)]
            if all(math.hypot(*(end - other) / units) > _HANDLE_ROOM for end in ends for other in taken):
                scene, taken = with_class(scene, j, turn=turned.turn), taken + ends
                break
    return scene


def _spherical(variance: float, dimension: int) -> Matrix:
    return as_matrix(variance * np.eye(dimension))


class MoveMean(Edit, frozen=True):
    index: Index
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        mean = dragged_to(scene, item(scene.classes, self.index).mean, self.value)
        return with_class(scene, self.index, mean=mean)


class MoveAxis(Edit, frozen=True):
    """Stretch and turn an ellipse by the end of one axis; the other keeps its length and stays square."""

    index: Index
    axis: Literal[0, 1]
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        check_sizes(*self.value, largest=1e12)
        category = item(scene.classes, self.index)
        if scene.dimension != 2:
            raise InputError("feature_count", "an ellipse's axes need two features")
        units = scene.window.units
        dx, dy = ((self.value[k] - category.mean[k]) / units[k] for k in (0, 1))
        spread = min(max(math.hypot(dx, dy) / HANDLE_SIGMAS, _SHORTEST_DRAG), _LONGEST_DRAG)
        turn = round(math.atan2(dy, dx) - self.axis * math.pi / 2, 6)
        if scene.case == 1:
            c, s = math.cos(turn + self.axis * math.pi / 2), math.sin(turn + self.axis * math.pi / 2)
            variance = spread**2 * ((c * units[0]) ** 2 + (s * units[1]) ** 2)
            return with_covariance(scene, self.index, _spherical(float(f"{variance:.3g}"), 2), turn=turn)
        other = Ellipse.of(category, units).spreads[1 - self.axis]
        spread = min(max(spread, other / _LONGEST_RATIO), other * _LONGEST_RATIO)
        ellipse = Ellipse(turn, (other, spread) if self.axis else (spread, other))
        return with_covariance(scene, self.index, ellipse.covariance(units), turn=turn)


class MoveSpread(Edit, frozen=True):
    """Widen a 1-D density by the point one standard deviation from its mean."""

    index: Index
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        span = scene.window.spans[0]
        reach = self.value[0] - item(scene.classes, self.index).mean[0]
        spread = snapped(min(max(reach, span / 200), span * _LONGEST_DRAG), span)
        return with_covariance(scene, self.index, _spherical(float(f"{spread**2:.12g}"), scene.dimension))


class _TypeShape(Edit, frozen=True):
    """Unlike a drag, typing can take a class anywhere, so the window follows it."""

    index: Index
    value: Typed = {}

    def apply(self, state: State) -> State:
        return replace(state, scene=kept_in_view(self.change(state.scene), self.index))


class TypeMean(_TypeShape, frozen=True):
    """Fields "0", "1", "2"."""

    def change(self, scene: Scene) -> Scene:
        return with_class(
            scene, self.index, mean=typed_vector(self.value, item(scene.classes, self.index).mean)
        )


def typed_vector(fields: Typed, current: Vector) -> Vector:
    return tuple(typed_or(fields, str(k), entry) for k, entry in enumerate(current))


class TypeCovariance(_TypeShape, frozen=True):
    """Fields "00", "01", ... An entry typed on one side of the diagonal alone is mirrored."""

    def change(self, scene: Scene) -> Scene:
        fields = {name[::-1]: text for name, text in self.value.items()} | self.value
        old = item(scene.classes, self.index).cov
        if scene.case == 1:
            return with_covariance(scene, self.index, _spherical(typed_or(fields, "00", old[0][0]), len(old)))
        cov = [
            [typed_or(fields, f"{i}{j}", entry) for j, entry in enumerate(row)] for i, row in enumerate(old)
        ]
        return with_covariance(scene, self.index, tuple(map(tuple, cov)))


class TypeSpreads(_TypeShape, frozen=True):
    """Standard deviations in fields "00", "11", "22" and correlations in "01", "02", "12"."""

    def change(self, scene: Scene) -> Scene:
        old = item(scene.classes, self.index).density.cov
        size = len(old)
        old_spreads = np.sqrt(old.diagonal())
        spreads = [typed_or(self.value, f"{k}{k}", old_spreads[k]) for k in range(size)]
        check_sizes(*spreads)
        if min(spreads) <= 0:
            raise InputError("spread_not_positive", "a standard deviation must be above 0")
        if scene.case == 1:
            return with_covariance(scene, self.index, _spherical(float(f"{spreads[0] ** 2:.15g}"), size))
        cov = np.diag([spreads[k] ** 2 for k in range(size)])
        for i, j in zip(*np.triu_indices(size, 1), strict=True):
            rho = typed_or(self.value, f"{i}{j}", old[i, j] / (old_spreads[i] * old_spreads[j]))
            if abs(rho) >= 1:
                raise InputError("correlation_range", "a correlation must lie strictly between -1 and 1")
            cov[i, j] = cov[j, i] = rho * spreads[i] * spreads[j]
        # Fifteen digits undo the rounding of squares and roots: σ = √2 gives a variance of exactly 2.
        return with_covariance(
            scene, self.index, tuple(tuple(float(f"{v:.15g}") for v in row) for row in cov)
        )
