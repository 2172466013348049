"""Lesson 5: deciding when a feature is lost or blurred. Equations 13 and 14."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from bayes_core import Gaussian, Problem, evaluate
from bayes_lab.context import Context
from bayes_lab.lesson import lesson
from bayes_lab.markup.digits import as_tex, fixed, number, percent, tex
from bayes_lab.markup.maths import Formula
from bayes_lab.page import Board, Question, Step, answered
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.sensor import (
    error_bars,
    feature_switch,
    integral_formula,
    marginal_formula,
    noise_controls,
    noise_formula,
    posterior_splits,
    shape_switch,
    swollen_formula,
)
from bayes_lab.plots.axes import Axes
from bayes_lab.plots.classes import HandleKind
from bayes_lab.plots.line import thresholds
from bayes_lab.plots.margins import (
    draw_doubt,
    draw_marginals,
    draw_posteriors,
    draw_reading,
    draw_slice,
    tallest,
    with_strips,
)
from bayes_lab.plots.noise_errors import WAYS, contests, noise_errors
from bayes_lab.plots.plane import borders, draw_boundary, draw_ellipses, draw_plane, draw_regions, plane
from bayes_lab.plots.plot import Plot
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Scene, Window
from bayes_lab.scene.presets import sharing
from bayes_lab.sensor import SHAPES, Sensor, marginal

_SHAPING: tuple[HandleKind, ...] = ("means", "shapes")
# Wide enough that an ellipse crosses the window as two parallel lines, which is its limit.
_LONGEST = 1e6


def _scene(problem: Problem, probe: Sequence[float], *, reach: float = 5, **parameters: float) -> Scene:
    return scene_of(problem, window=Window((-reach, reach), (-3.2, 3.2)), probe=probe, parameters=parameters)


def _lost(ctx: Context) -> Sensor:
    return Sensor(Sensor.of(ctx.scene).bad)


def _draw_rule(ctx: Context, axes: Axes, sensor: Sensor, colour: str | None = None) -> None:
    """The regions for this sensor's readings, and dashed, the boundary for a perfect one."""
    if not ctx.veiled:
        with axes.underneath():
            draw_regions(ctx, axes, sensor.seen(ctx.scene.problem))
        axes.lines(borders(axes, ctx.scene.problem), colour or ctx.look.muted, width=1.8, dash="dash")


def _draw_swollen(ctx: Context, axes: Axes, sensor: Sensor) -> None:
    swollen = Sensor(sensor.bad, min(sensor.variance, _LONGEST)).seen(ctx.scene.problem)
    draw_ellipses(ctx, axes, swollen.classes, dash="dot")


def _draw_boundary(ctx: Context, axes: Axes, sensor: Sensor, colour: str | None = None) -> None:
    if not ctx.veiled:
        draw_boundary(axes, sensor.seen(ctx.scene.problem), colour)


def _hidden(ctx: Context, *, sliced: bool = True) -> Plot:
    """The reading as a line, with the good feature's marginals and the slice along the lost one."""
    sensor, settled, t = _lost(ctx), ctx.settled.problem, ctx.t
    wanted = {sensor.good: (t("missing-and-noisy.marginals"), tallest(marginal(settled, sensor.good)))}
    if sliced:
        wanted[sensor.bad] = t("missing-and-noisy.slice"), tallest(settled)
    plot, strips = with_strips(ctx, wanted)
    draw_plane(ctx, plot.axes[0], handles=_SHAPING, layers=["ellipses"])
    draw_reading(ctx, plot.axes[0], sensor.good)
    draw_marginals(ctx, strips[sensor.good])
    if sliced:
        draw_slice(ctx, strips[sensor.bad], sensor)
    return plot


def _line(ctx: Context) -> Board:
    sensor = _lost(ctx)
    numbers = posterior_splits(ctx, {"ways.missing": sensor.posterior(ctx.scene.problem, ctx.scene.probe)})
    controls = feature_switch(ctx, "hidden") | {"priors": priors_panel(ctx)}
    return Board(_hidden(ctx), controls, numbers, [integral_formula(ctx, sensor)])


def _marginal(ctx: Context) -> Board:
    sensor, plot = _lost(ctx), _hidden(ctx, sliced=False)
    _draw_rule(ctx, plot.axes[0], sensor)
    numbers = error_bars(ctx, sensor, ("clean", "missing"))
    return Board(plot, feature_switch(ctx, "hidden"), numbers, [marginal_formula(ctx, sensor.good)])


def _filled(scene: Scene, bad: int) -> list[float]:
    """The probe, with its lost feature set to that feature's mean over all classes."""
    mean = scene.problem.priors @ [category.mean for category in scene.classes]
    return [round(float(mean[k]), 12) if k == bad else value for k, value in enumerate(scene.probe)]


def _fill(ctx: Context) -> Board:
    guess, t = _filled(_APART, 0), ctx.t
    facts = {
        "reading": number(guess[1]),
        "mean": number(guess[0]),
        "wrong": fixed(_APART.problem.posterior(guess)[0], 3),
        "right": fixed(Sensor(0).posterior(_APART.problem, _APART.probe)[0], 3),
    }
    scene, sensor, shown = ctx.scene, _lost(ctx), answered(ctx)
    wanted = {
        sensor.bad: (t("missing-and-noisy.slice"), tallest(ctx.settled.problem)),
        sensor.good: (t("missing-and-noisy.posterior"), 1.05),
    }
    plot, strips = with_strips(ctx, wanted if shown else {})
    axes, point = plot.axes[0], _filled(scene, sensor.bad)
    draw_plane(ctx, axes, handles=["means"] if shown else [], layers=["regions", "boundaries", "ellipses"])
    draw_reading(ctx, axes, sensor.good, movable=shown)
    axes.marks([point], symbol="x", size=14)
    axes.labels([point], [t("missing-and-noisy.filled")], anchor="bottom right", offset=(6, -6))
    if not shown:
        return Board(plot, facts=facts)
    draw_slice(ctx, strips[sensor.bad], sensor)
    strips[sensor.bad].rule(point[sensor.bad], ctx.look.muted, 1.8, "dash")
    draw_posteriors(ctx, strips[sensor.good], point[sensor.bad])
    right, wrong = sensor.posterior(scene.problem, scene.probe), scene.problem.posterior(point)
    numbers = posterior_splits(ctx, {"integrated": right, "filled": wrong})
    shortcut = (
        rf"P(\omega_1\mid x_1 = {tex(point[0])},\ x_2 = {tex(point[1])}) = {as_tex(fixed(wrong[0], 4))}"
    )
    formulas = [integral_formula(ctx, sensor), Formula(shortcut)]
    return Board(plot, feature_switch(ctx, "hidden"), numbers, formulas, facts)


def _useless(ctx: Context) -> Board:
    start, sensor = _CORRELATED.problem, _lost(ctx)
    facts = {
        "both": percent(evaluate(start).error or 0),
        "one": percent(evaluate(start.marginal([0])).error or 0),
    }
    wanted = {
        k: (ctx.t("missing-and-noisy.marginals"), tallest(marginal(ctx.settled.problem, k))) for k in (0, 1)
    }
    plot, strips = with_strips(ctx, wanted)
    for strip in strips.values():
        draw_marginals(ctx, strip, reading=False)
    if not answered(ctx):
        draw_plane(ctx, plot.axes[0], handles=[], layers=["ellipses"])
        return Board(plot, facts=facts)
    draw_plane(ctx, plot.axes[0], handles=_SHAPING, layers=["ellipses"])
    _draw_rule(ctx, plot.axes[0], sensor)
    _draw_boundary(ctx, plot.axes[0], sensor)
    numbers = error_bars(ctx, sensor, ("clean", "missing"))
    return Board(plot, feature_switch(ctx, "hidden"), numbers, [marginal_formula(ctx, sensor.good)], facts)


def _blurred(ctx: Context, sensor: Sensor) -> Plot:
    """The reading as a point, with the integrand of 14 along the noisy feature."""
    wanted = {sensor.bad: (ctx.t("missing-and-noisy.integrand"), tallest(ctx.settled.problem))}
    plot, strips = with_strips(ctx, wanted)
    draw_doubt(ctx, plot.axes[0], sensor)
    draw_plane(ctx, plot.axes[0], layers=["ellipses", "probe"])
    draw_slice(ctx, strips[sensor.bad], sensor, weighted=True)
    return plot


def _between(ctx: Context, sensor: Sensor) -> Board:
    """The noisy posterior between its two limits."""
    sensors = {"exact": Sensor(sensor.bad, 0), "ways.allowed": sensor, "ways.missing": Sensor(sensor.bad)}
    posteriors = {name: each.posterior(ctx.scene.problem, ctx.scene.probe) for name, each in sensors.items()}
    numbers = posterior_splits(ctx, posteriors, "ways.allowed")
    return Board(_blurred(ctx, sensor), noise_controls(ctx), numbers, [integral_formula(ctx, sensor)])


def _noise(ctx: Context) -> Board:
    return _between(ctx, Sensor.of(ctx.scene))


def _shift(ctx: Context) -> Board:
    sensor, start = Sensor.of(ctx.scene), Sensor.of(_SHIFTED)
    before, after = (
        thresholds(each.marginal([0]))[0] for each in (_SHIFTED.problem, start.seen(_SHIFTED.problem))
    )
    facts = {
        "prior": number(_SHIFTED.classes[0].prior),
        "variance": number(start.variance),
        "before": fixed(before),
        "after": fixed(after),
    }
    if not answered(ctx):
        return Board(plane(ctx, handles=[], layers=["regions", "boundaries", "ellipses"]), facts=facts)
    plot = plane(ctx, handles=["means"], layers=["ellipses"])
    _draw_swollen(ctx, plot.axes[0], sensor)
    _draw_rule(ctx, plot.axes[0], sensor)
    _draw_boundary(ctx, plot.axes[0], sensor)
    controls = noise_controls(ctx) | {"priors": priors_panel(ctx)}
    return Board(plot, controls, None, [swollen_formula(ctx, sensor)], facts)


def _limit(ctx: Context) -> Board:
    sensor = Sensor.of(ctx.scene)
    board = _between(ctx, sensor)
    axes = ctx.plots["main"].axes[0]
    _draw_swollen(ctx, axes, sensor)
    _draw_rule(ctx, axes, sensor)
    _draw_blind(ctx, axes, sensor)
    _draw_boundary(ctx, axes, sensor)
    return board


def _draw_blind(ctx: Context, axes: Axes, sensor: Sensor) -> None:
    if not ctx.veiled:
        colour, dash = WAYS["missing"]
        axes.lines(borders(axes, Sensor(sensor.bad).seen(ctx.scene.problem)), colour, width=2.4, dash=dash)


def _shapes(ctx: Context) -> Board:
    scene = ctx.scene
    sensors = [dataclasses.replace(Sensor.of(scene), shape=shape) for shape in SHAPES]
    sensor = sensors[round(scene.parameter("shape", 0, 0, len(SHAPES) - 1))]
    posteriors = {f"shape.{each.shape}": each.posterior(scene.problem, scene.probe) for each in sensors}
    return Board(
        _blurred(ctx, sensor),
        shape_switch(ctx, sensor) | noise_controls(ctx),
        posterior_splits(ctx, posteriors, f"shape.{sensor.shape}"),
        [noise_formula(sensor), integral_formula(ctx, sensor)],
    )


def _ignore(ctx: Context) -> Board:
    start, sensor = Sensor.of(_TRUSTING), Sensor.of(ctx.scene)
    facts = {
        name: percent(evaluate(*pair).error or 0) for name, pair in contests(_TRUSTING.problem, start).items()
    }
    facts["variance"] = number(start.variance)
    if not answered(ctx):
        plot = plane(ctx, handles=[], layers=["regions", "boundaries", "ellipses"])
        _draw_swollen(ctx, plot.axes[0], sensor)
        return Board(plot, facts=facts)
    return Board(noise_errors(ctx), noise_controls(ctx), error_bars(ctx, sensor), facts=facts)


def _errors(ctx: Context) -> Board:
    sensor, plot = Sensor.of(ctx.scene), plane(ctx, handles=_SHAPING, layers=["ellipses"])
    _draw_swollen(ctx, plot.axes[0], sensor)
    _draw_rule(ctx, plot.axes[0], sensor, WAYS["ignored"][0])
    _draw_blind(ctx, plot.axes[0], sensor)
    _draw_boundary(ctx, plot.axes[0], sensor, WAYS["allowed"][0])
    controls = noise_controls(ctx) | {"priors": priors_panel(ctx)}
    return Board(plot, controls, error_bars(ctx, sensor), [swollen_formula(ctx, sensor)])


_UNLIKE = Problem(
    [Gaussian([-1.5, -0.7], [[1, 0.4], [0.4, 0.8]]), Gaussian([1.5, 0.7], [[1.2, -0.3], [-0.3, 0.7]])]
)
_ROUND = Problem(sharing(0.7 * np.eye(2), [(-1.6, -0.7), (1.6, 0.7)]))
_APART = _scene(Problem(sharing(np.eye(2), [(-3, 0), (3, 1)]), [0.4, 0.6]), (0.6, -1), reach=5.6)
_CORRELATED = scene_of(
    Problem(sharing([[1, 0.8], [0.8, 1]], [(-1, 0), (1, 0)])),
    case=2,
    window=Window((-4, 4), (-2.6, 2.6)),
    parameters={"feature": 1},
)
_LOPSIDED = Problem(sharing(np.eye(2), [(-1, 0), (1, 0)]), [0.8, 0.2])
_SHIFTED = _scene(_LOPSIDED, (1.8, -1.5), reach=5.5, noise=0.5)
_TRUSTING = _scene(_ROUND, (0, 0), noise=0.69)

PAGE = lesson(
    "missing-and-noisy",
    [
        Step("line", _scene(_UNLIKE, (0, -0.2)), _line),
        Step("marginal", _scene(_UNLIKE, (0.5, -1.3)), _marginal),
        Step("fill", _APART, _fill, Question(("second", "even", "first"), "first")),
        Step("useless", _CORRELATED, _useless, Question(("same", "little", "triples"), "triples")),
        Step("noise", _scene(_UNLIKE, (0.6, -0.4), noise=0.33), _noise),
        Step(
            "shift",
            _scene(_LOPSIDED, _SHIFTED.probe, reach=5.5),
            _shift,
            Question(("stays", "middle", "rare"), "rare", _SHIFTED),
        ),
        Step("limit", _scene(_ROUND, (1.2, -1), noise=0.33), _limit),
        Step("shapes", _scene(_UNLIKE, (1.6, -0.5), noise=0.43, shape=1), _shapes),
        Step("ignore", _TRUSTING, _ignore, Question(("keep", "same", "drop"), "drop")),
        Step("errors", _scene(_UNLIKE, (0, 0), noise=0.5), _errors),
    ],
)
