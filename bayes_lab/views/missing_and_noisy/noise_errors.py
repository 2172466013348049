"""The exact error of each way of meeting noise, against the amount of noise."""

from functools import lru_cache

import numpy as np

from bayes_core import Problem, evaluate
from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.drawing.axes import Dash, Handle
from bayes_lab.drawing.plot import Plot
from bayes_lab.views.missing_and_noisy.sensor import Sensor, level_of, variance_at

# By the name of each way, in the order they are shown.
WAYS: dict[str, tuple[str, Dash]] = {
    "clean": ("#5b6370", "dot"),
    "allowed": ("#008a68", "solid"),
    "ignored": ("#cf2f25", "dash"),
    "missing": ("#9440c4", "dot"),
}
# Each label's place along the axis, the place where its curve has the label's height, and its side.
_LABELS = {
    "clean": (0.98, 0.98, "top left"),
    "allowed": (0.98, 0.68, "bottom left"),
    "ignored": (0.88, 0.88, "top left"),
    "missing": (0.02, 0.02, "top right"),
}
_TICKS = (0, 0.3, 1, 3, 10, 30, 100)
_LEVELS = np.r_[0:0.9:0.03, 0.9:1.001:0.01].round(2)
# In variances of the widest class. With more noise than this, no digit on show would change.
_DROWNED = 1e16


def contests(problem: Problem, sensor: Sensor) -> dict[str, tuple[Problem, Problem | None]]:
    """For each way, the problem that the readings pose, and the rule used if it is not the best for it."""
    seen = sensor.seen(problem)
    widest = max(float(density.cov[sensor.bad, sensor.bad]) for density in problem.classes)
    readings = Sensor(sensor.bad, _DROWNED * widest).seen(problem) if sensor.lost else seen
    return {
        "clean": (problem, None),
        "allowed": (seen, None),
        "ignored": (readings, problem),
        "missing": (Sensor(sensor.bad).seen(problem), None),
    }


@lru_cache(maxsize=256)
def _percentages(problem: Problem, sensor: Sensor) -> list[float]:
    return [100 * (evaluate(truth, rule).error or 0) for truth, rule in contests(problem, sensor).values()]


@lru_cache(maxsize=16)
def _curves(problem: Problem, bad: int) -> Floats:
    return np.array([_percentages(problem, Sensor(bad, variance_at(level))) for level in _LEVELS.tolist()]).T


def noise_errors(ctx: Context) -> Plot:
    scene, t, sensor = ctx.scene, ctx.t, Sensor.of(ctx.scene)
    plot = ctx.plot("main", t.plain("plots.noise_errors"))
    curves = _curves(scene.problem, sensor.bad)
    top = 5 * (float(curves.max()) // 5 + 1)
    axes = plot.add_axes((0, 1), (0, top), t("missing-and-noisy.variance_axis"), t("sampling.axis_error"))
    axes.x_options |= {"tickvals": [*map(level_of, _TICKS), 1], "ticktext": [*map(str, _TICKS), "∞"]}
    places = [*(level_of(variance_at(level)) for level in _LEVELS[:-1].tolist()), 1]
    for (colour, dash), curve in zip(WAYS.values(), curves, strict=True):
        axes.curve(places, curve, colour, width=2.4, dash=dash)
    colours = [colour for colour, _ in WAYS.values()]
    for name, colour, curve in zip(WAYS, colours, curves, strict=True):
        place, source, anchor = _LABELS[name]
        at, lift = (place, np.interp(source, places, curve)), 4 if anchor.startswith("top") else -4
        axes.labels([at], [t(f"missing-and-noisy.ways.{name}")], colour, anchor=anchor, offset=(0, lift))
    level = level_of(sensor.variance)
    axes.verticals([level], width=1.2)
    axes.marks([(level, error) for error in _percentages(scene.problem, sensor)], colours)
    label = t.plain("controls.noise")
    axes.handles.append(
        Handle("noise", (level, 0.93 * top), MoveSetting("noise", 2), label, ctx.look.ink, "probe", "x")
    )
    return plot
