"""The plane with a strip along one feature or both, for a reading whose other feature is lost or blurred."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes, Dash, Handle, Trace
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.plane import plane_axes
from bayes_lab.plots.rows import round_up
from bayes_lab.scene.edit import Edit, item, put
from bayes_lab.scene.model import Scene
from bayes_lab.scene.shape_edits import Point, dragged_to
from bayes_lab.scene.state import Index
from bayes_lab.views.missing_and_noisy.sensor import Sensor, marginal

_TOP, _RIGHT = 0.27, 0.2
# A strip with no other beside it gets so much more room.
_ALONE = 1.25
_HEADROOM = 1.05


class MoveReading(Edit, frozen=True):
    """One feature of the probe. The other stays as it is."""

    feature: Index
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        moved = item(dragged_to(scene, scene.probe, self.value), self.feature)
        return replace(scene, probe=put(scene.probe, self.feature, moved))


@dataclass(frozen=True)
class Strip:
    """Heights against one feature: above the plane for the first, and on its side for the second."""

    axes: Axes
    feature: int

    @property
    def ceiling(self) -> float:
        return (self.axes.ylim, self.axes.xlim)[self.feature][1]

    def places(self, *landmarks: ArrayLike) -> Floats:
        """Even steps along the feature, and the ``landmarks`` that are in view."""
        limits = (self.axes.xlim, self.axes.ylim)[self.feature]
        even = np.linspace(*limits, int(min(self.axes.box[2 + self.feature] / 5, 200)) + 2)
        return np.unique(np.hstack([even, *landmarks]).clip(*limits))

    def points(self, places: ArrayLike, heights: ArrayLike) -> Floats:
        return _oriented(np.column_stack([places, np.minimum(heights, 5 * self.ceiling)]), self.feature)

    def curve(self, places: Floats, heights: Floats, colour: str, width: float, dash: Dash = "solid") -> None:
        self.axes.lines([self.points(places, heights)], colour, width=width, dash=dash)

    def area(self, places: Floats, heights: Floats, colour: str, strength: float) -> Trace:
        ring = self.points(np.r_[places[0], places, places[-1]], np.r_[0, heights, 0])
        return self.axes.areas([ring], colour, strength)

    def rule(self, place: float, colour: str | None = None, width: float = 2, dash: Dash = "solid") -> None:
        self.curve(np.full(2, place), np.array([0, self.ceiling]), colour or self.axes.look.ink, width, dash)


def _oriented(points: ArrayLike, feature: int) -> Floats:
    """From (along the feature, across it) to (x, y)."""
    return np.asarray(points, dtype=float)[..., :: -1 if feature else 1]


def with_strips(ctx: Context, wanted: Mapping[int, tuple[Markup, float]]) -> tuple[Plot, dict[int, Strip]]:
    """An empty plane, ``plot.axes[0]``, and by feature a strip with this title and greatest height."""
    plot = ctx.plot("main", ctx.t.plain("plots.strips"))
    share = 1 if len(wanted) > 1 else _ALONE
    top, right = share * _TOP * (0 in wanted), 1 - share * _RIGHT * (1 in wanted)
    main = plane_axes(ctx, plot, (0, top, right, 1))
    strips = {}
    for feature, (title, height) in wanted.items():
        if feature == 0:
            axes = plot.add_axes(main.xlim, (0, height), None, title, cell=(0, 0, right, top + 0.01))
            axes.box = axes.box._replace(left=main.box.left, width=main.box.width)
        else:
            axes = plot.add_axes((0, height), main.ylim, title, None)
            left = main.box.left + main.box.width + round(0.8 * ctx.look.text_size)
            axes.box = main.box._replace(left=left, width=max(axes.box.left + axes.box.width - left, 1))
            axes.x_options["nticks"] = 3 if axes.box.width > 6 * ctx.look.text_size else 1
        strips[feature] = Strip(axes, feature)
    return plot, strips


def tallest(problem: Problem) -> float:
    """A round height above every weighted density."""
    peaks = np.exp([density.log_peak for density in problem.classes]) * problem.priors
    return round_up(_HEADROOM * peaks.max())


def _across_peaks(problem: Problem, feature: int, at: float) -> list[Floats]:
    """Places across each class's slice, so that a narrow one keeps its shape."""
    places = []
    for density in problem.classes:
        row = density.precision[feature]
        centre = density.mean[feature] - row[1 - feature] / row[feature] * (at - density.mean[1 - feature])
        places.append(centre + np.linspace(-3, 3, 25) / np.sqrt(row[feature]))
    return places


def draw_slice(ctx: Context, strip: Strip, sensor: Sensor, *, weighted: bool = False) -> None:
    """The weighted densities along the reading's line. The shaded areas are the integrals of 13 or 14."""
    scene, reading, at = ctx.scene, ctx.scene.probe[sensor.bad], ctx.scene.probe[sensor.good]
    # A hair to either side of ±scale catches the edges of uniform noise.
    offsets = np.r_[np.linspace(-3, 3, 25), np.outer([-1, 1], [1 - 1e-6, 1 + 1e-6]).ravel()]
    around = [] if sensor.lost else reading + max(sensor.scale, 1e-9) * offsets
    places = strip.places(around, *_across_peaks(scene.problem, sensor.bad, at))
    line = _oriented(np.column_stack([places, np.full_like(places, at)]), sensor.bad)
    slices, weights = scene.problem.discriminant(line, "joint").T, sensor.weights(reading - places)
    if weighted:
        strip.area(places, 0.94 * strip.ceiling * weights, ctx.look.muted, 0.1)
        strip.curve(places, 0.94 * strip.ceiling * weights, ctx.look.muted, 1.4)
    for category, heights in zip(scene.classes, slices, strict=True):
        strip.area(places, heights * weights, category.colour, 0.45)["name"] = "integral"
        strip.curve(places, heights, category.colour, 1.8)


def draw_marginals(ctx: Context, strip: Strip, *, reading: bool = True) -> None:
    """Each class's weighted density of the strip's feature alone, with a dot at the reading."""
    problem, at = marginal(ctx.scene.problem, strip.feature), ctx.scene.probe[strip.feature]
    places = strip.places(
        *(density.colour(np.linspace(-3, 3, 25)[:, None])[:, 0] for density in problem.classes)
    )
    colours = [category.colour for category in ctx.scene.classes]
    # Dashes let the first curve show through where the two coincide.
    first, second = (
        (each.mean[strip.feature], each.cov[strip.feature][strip.feature]) for each in ctx.settled.classes
    )
    alike = first == second
    for j, heights in enumerate(problem.discriminant(places[:, None], "joint").T):
        strip.curve(places, heights, colours[j], 2.2, "dash" if j and alike else "solid")
    if reading:
        strip.rule(at)
        strip.axes.marks(strip.points([at] * len(colours), problem.discriminant([at], "joint")), colours)


def draw_posteriors(ctx: Context, strip: Strip, filled: float) -> None:
    """The first class's posterior along the good feature: right, and with the other one set to ``filled``."""
    problem, colour, reading = ctx.scene.problem, ctx.scene.classes[0].colour, ctx.scene.probe[strip.feature]
    places = np.append(strip.places(), reading)
    right = marginal(problem, strip.feature).posterior(places[:, None])[:, 0]
    guessed = _oriented(np.column_stack([places, np.full_like(places, filled)]), strip.feature)
    wrong = problem.posterior(guessed)[:, 0]
    strip.curve(places[:-1], right[:-1], colour, 2.2)
    strip.curve(places[:-1], wrong[:-1], ctx.look.muted, 1.8, "dash")
    strip.rule(reading)
    dots = strip.points([reading] * 2, [right[-1], wrong[-1]])
    strip.axes.marks(dots, [colour, ctx.look.ink], ["circle", "x"], size=11)


def draw_reading(ctx: Context, axes: Axes, good: int, *, movable: bool = True) -> None:
    """All the points that agree with the good feature: a line, with a handle near its start."""
    at, (low, high) = ctx.scene.probe[good], (axes.ylim, axes.xlim)[good]
    axes.lines([_oriented([(at, low), (at, high)], good)], width=2)
    if movable:
        x, y = _oriented((at, low + 20 * axes.pixel[1 - good]), good).tolist()
        label = ctx.t.plain("handles.reading", number=good + 1)
        axes.handles.append(
            Handle("reading", (x, y), MoveReading(good), label, ctx.look.ink, "probe", "y" if good else "x")
        )


def draw_doubt(ctx: Context, axes: Axes, sensor: Sensor) -> None:
    """The line that the true point lies on, heavy within one standard deviation of the reading."""
    reading, at = ctx.scene.probe[sensor.bad], ctx.scene.probe[sensor.good]
    limits = (axes.xlim, axes.ylim)[sensor.bad]
    near = (reading + np.array([-1, 1]) * np.sqrt(sensor.variance)).clip(*limits)
    axes.lines([_oriented([(place, at) for place in limits], sensor.bad)], width=1.2, dash="dot")
    axes.lines([_oriented([(place, at) for place in near], sensor.bad)], ctx.look.muted, width=4)
