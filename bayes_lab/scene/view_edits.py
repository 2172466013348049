"""Edits to how a problem is looked at: window, layers, probe, the pair in focus."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bayes_lab.scene.build import fitted_window
from bayes_lab.scene.edit import Edit, Typed, typed_or
from bayes_lab.scene.model import Layer, Limits, Scene, Window, check_sizes
from bayes_lab.scene.shape_edits import Point, dragged_to, snapped, typed_vector


class MoveProbe(Edit, frozen=True):
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        return replace(scene, probe=dragged_to(scene, scene.probe, self.value))


class TypeProbe(Edit, frozen=True):
    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        return replace(scene, probe=typed_vector(self.value, scene.probe))


class SetLayer(Edit, frozen=True):
    layer: Layer
    value: bool = True

    def change(self, scene: Scene) -> Scene:
        return replace(
            scene, layers=scene.layers | {self.layer} if self.value else scene.layers - {self.layer}
        )


class ChoosePair(Edit, frozen=True):
    value: Annotated[str, Meta(pattern=r"\A[0-9]{2}\Z")] = "01"

    @property
    def by_place(self) -> bool:
        return True

    def change(self, scene: Scene) -> Scene:
        return replace(scene, pair=(int(self.value[0]), int(self.value[1])))


class TurnCamera(Edit, frozen=True):
    value: tuple[float, float, float] | None = None

    def change(self, scene: Scene) -> Scene:
        camera = self.value and tuple(round(part, 3) + 0.0 for part in self.value)
        return replace(scene, camera=camera)


class Reseed(Edit, frozen=True):
    def change(self, scene: Scene) -> Scene:
        return replace(scene, seed=(scene.seed + 1) % 2**32)


class MoveWindow(Edit, frozen=True):
    """Pan and zoom: ``value`` is (scale, dx, dy), and each limit v becomes scale · v + d."""

    value: tuple[Annotated[float, Meta(ge=1e-6, le=1e6)], float, float] = (1, 0, 0)

    def change(self, scene: Scene) -> Scene:
        scale, dx, dy = self.value
        check_sizes(dx, dy, largest=1e18)

        def moved(limits: Limits, shift: float) -> Limits:
            span = scale * (limits[1] - limits[0])
            return snapped(scale * limits[0] + shift, span / 10), snapped(
                scale * limits[1] + shift, span / 10
            )

        window = scene.window
        y = moved(window.y, dy) if scene.dimension > 1 else window.y
        return replace(scene, window=replace(window, x=moved(window.x, dx), y=y))


class Zoom(Edit, frozen=True):
    scale: Annotated[float, Meta(ge=0.1, le=10)]

    def change(self, scene: Scene) -> Scene:
        dx, dy = ((1 - self.scale) * sum(limits) / 2 for limits in (scene.window.x, scene.window.y))
        return MoveWindow((self.scale, dx, dy)).change(scene)


class FitWindow(Edit, frozen=True):
    def change(self, scene: Scene) -> Scene:
        return replace(scene, window=fitted_window(scene.problem))


class TypeWindow(Edit, frozen=True):
    """Fields "x0", "x1", "y0", "y1" over the limits on show, which the plot then keeps exactly."""

    x: Limits
    y: Limits
    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        x = typed_or(self.value, "x0", self.x[0]), typed_or(self.value, "x1", self.x[1])
        y = typed_or(self.value, "y0", self.y[0]), typed_or(self.value, "y1", self.y[1])
        return replace(scene, window=Window(x, y, equal=scene.window.equal, fill=False))


class SetEqualScale(Edit, frozen=True):
    value: bool = True

    def change(self, scene: Scene) -> Scene:
        return replace(scene, window=replace(scene.window, equal=self.value))
