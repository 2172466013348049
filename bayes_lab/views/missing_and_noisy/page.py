"""The page's views, and the steps that show them."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from bayes_core import evaluate
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.drawing.plot import Plot
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.worked import givens_with
from bayes_lab.plots.plane import draw_plane, plane
from bayes_lab.plots.rows import thresholds
from bayes_lab.scene.model import Scene
from bayes_lab.text.digits import as_tex, fixed, number, percent, tex
from bayes_lab.text.maths import Formula
from bayes_lab.views.missing_and_noisy.margins import (
    draw_marginals,
    draw_posteriors,
    draw_reading,
    draw_slice,
    tallest,
    with_strips,
)
from bayes_lab.views.missing_and_noisy.noise_errors import WAYS, contests, noise_errors
from bayes_lab.views.missing_and_noisy.panels import (
    error_bars,
    feature_switch,
    integral_formula,
    marginal_formula,
    noise_controls,
    noise_formula,
    ordering_formula,
    posterior_splits,
    shape_switch,
    swollen_formula,
)
from bayes_lab.views.missing_and_noisy.readings import (
    SHAPING,
    blurred_plane,
    draw_best,
    draw_blind,
    draw_rule,
    draw_swollen,
    hidden_plane,
)
from bayes_lab.views.missing_and_noisy.scenes import (
    APART,
    CORRELATED,
    LOPSIDED,
    ROUND,
    SHIFTED,
    TRUSTING,
    UNLIKE,
    sensed,
)
from bayes_lab.views.missing_and_noisy.sensor import SHAPES, Sensor, SensorSettings, marginal


def _lost(ctx: Context) -> Sensor:
    return Sensor(Sensor.of(ctx.scene).bad)


def _sensing(view: Callable[[Context], Board], *, lost: bool = False) -> Callable[[Context], Board]:
    """The problem on screen is the one that the readings pose. Without a feature it has only one."""

    def sensing(ctx: Context) -> Board:
        board = view(ctx)
        sensor = _lost(ctx) if lost else Sensor.of(ctx.settled)
        noise = rf"\sigma_n^2 = {tex(sensor.variance)} \quad (x_{sensor.bad + 1})"
        return dataclasses.replace(
            board,
            scene=ctx.reused("posed", lambda: sensor.posed(ctx.settled)),
            givens=() if lost else givens_with(ctx, noise),
        )

    return sensing


def _line(ctx: Context) -> Board:
    sensor = _lost(ctx)
    numbers = posterior_splits(ctx, {"integrated": sensor.posterior(ctx.scene.problem, ctx.scene.probe)})
    controls = feature_switch(ctx, "hidden") | {"priors": priors_panel(ctx)}
    return Board(hidden_plane(ctx, sensor), controls, numbers, [integral_formula(ctx, sensor)])


def _marginal(ctx: Context) -> Board:
    sensor = _lost(ctx)
    plot = hidden_plane(ctx, sensor, sliced=False)
    draw_rule(ctx, plot.axes[0], sensor)
    numbers = error_bars(ctx, sensor, ("clean", "missing"))
    return Board(plot, feature_switch(ctx, "hidden"), numbers, [marginal_formula(ctx, sensor.good)])


def _filled(scene: Scene, bad: int) -> list[float]:
    """The probe, with its lost feature set to that feature's mean over all classes."""
    mean = scene.problem.priors @ [category.mean for category in scene.classes]
    return [round(float(mean[k]), 12) if k == bad else value for k, value in enumerate(scene.probe)]


def _fill(ctx: Context) -> Board:
    guess, t = _filled(APART, 0), ctx.t
    facts = {
        "reading": number(guess[1]),
        "mean": number(guess[0]),
        "wrong": fixed(APART.problem.posterior(guess)[0], 3),
        "right": fixed(Sensor(0).posterior(APART.problem, APART.probe)[0], 3),
    }
    scene, sensor, shown = ctx.scene, _lost(ctx), ctx.answered
    wanted = {
        sensor.bad: (t("missing-and-noisy.slice"), tallest(ctx.settled.problem)),
        sensor.good: (t("missing-and-noisy.posterior"), 1.05),
    }
    plot, strips = with_strips(ctx, wanted if shown else {})
    axes, point = plot.axes[0], _filled(scene, sensor.bad)
    draw_plane(ctx, axes, handles=["means"] if shown else [], layers=["regions", "boundaries", "ellipses"])
    draw_reading(ctx, axes, sensor.good, movable=shown)
    axes.marks([point], symbol="x", size=14)
    axes.labels([point], [t("missing-and-noisy.cross")], anchor="bottom right", offset=(6, -6))
    guessed, caveat = replace(scene, probe=tuple(point)), t("carried.both_features")
    if not shown:
        return Board(plot, facts=facts, scene=guessed, caveat=caveat)
    draw_slice(ctx, strips[sensor.bad], sensor)
    strips[sensor.bad].rule(point[sensor.bad], ctx.look.muted, 1.8, "dash")
    draw_posteriors(ctx, strips[sensor.good], point[sensor.bad])
    right, wrong = sensor.posterior(scene.problem, scene.probe), scene.problem.posterior(point)
    numbers = posterior_splits(ctx, {"integrated": right, "filled": wrong})
    shortcut = (
        rf"P(\omega_1\mid x_1 = {tex(point[0])},\ x_2 = {tex(point[1])}) = {as_tex(fixed(wrong[0], 4))}"
    )
    formulas = [integral_formula(ctx, sensor), Formula(shortcut)]
    return Board(plot, feature_switch(ctx, "hidden"), numbers, formulas, facts, scene=guessed, caveat=caveat)


def _useless(ctx: Context) -> Board:
    start, sensor = CORRELATED.problem, _lost(ctx)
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
    if not ctx.answered:
        draw_plane(ctx, plot.axes[0], handles=[], layers=["ellipses"])
        return Board(plot, facts=facts)
    draw_plane(ctx, plot.axes[0], handles=SHAPING, layers=["ellipses"])
    draw_rule(ctx, plot.axes[0], sensor)
    draw_best(ctx, plot.axes[0], sensor)
    numbers = error_bars(ctx, sensor, ("clean", "missing"))
    return Board(plot, feature_switch(ctx, "hidden"), numbers, [marginal_formula(ctx, sensor.good)], facts)


def _between(ctx: Context, sensor: Sensor, plot: Plot) -> Board:
    """The noisy posterior beside its two limits."""
    sensors = {"exact": Sensor(sensor.bad, 0), "ways.allowed": sensor, "ways.missing": Sensor(sensor.bad)}
    posteriors = {name: each.posterior(ctx.scene.problem, ctx.scene.probe) for name, each in sensors.items()}
    numbers = posterior_splits(ctx, posteriors, "ways.allowed")
    return Board(plot, noise_controls(ctx), numbers, [integral_formula(ctx, sensor)])


def _noise(ctx: Context) -> Board:
    sensor = Sensor.of(ctx.scene)
    return _between(ctx, sensor, blurred_plane(ctx, sensor))


def _shift(ctx: Context) -> Board:
    sensor, start = Sensor.of(ctx.scene), Sensor.of(SHIFTED)
    before, after = (
        thresholds(each.marginal([0]))[0] for each in (SHIFTED.problem, start.seen(SHIFTED.problem))
    )
    facts = {
        "prior": number(SHIFTED.classes[0].prior),
        "variance": number(start.variance),
        "before": fixed(before),
        "after": fixed(after),
    }
    if not ctx.answered:
        plot = plane(ctx, handles=[], layers=["regions", "boundaries", "ellipses"])
        return Board(plot, facts=facts, rule=ctx.scene.problem if sensor.variance else None)
    plot = plane(ctx, handles=["means"], layers=["ellipses"])
    draw_swollen(ctx, plot.axes[0], sensor)
    draw_rule(ctx, plot.axes[0], sensor)
    draw_best(ctx, plot.axes[0], sensor)
    controls = noise_controls(ctx) | {"priors": priors_panel(ctx)}
    return Board(plot, controls, None, [swollen_formula(ctx, sensor)], facts)


def _limit(ctx: Context) -> Board:
    sensor = Sensor.of(ctx.scene)
    plot = blurred_plane(ctx, sensor, bare=True)
    axes = plot.axes[0]
    draw_swollen(ctx, axes, sensor, "solid")
    draw_rule(ctx, axes, sensor)
    draw_blind(ctx, axes, sensor)
    draw_best(ctx, axes, sensor)
    return _between(ctx, sensor, plot)


def _shapes(ctx: Context) -> Board:
    scene = ctx.scene
    sensors = [dataclasses.replace(Sensor.of(scene), shape=shape) for shape in SHAPES]
    sensor = sensors[SHAPES.index(SensorSettings.of(scene).shape)]
    posteriors = {f"shape.{each.shape}": each.posterior(scene.problem, scene.probe) for each in sensors}
    return Board(
        blurred_plane(ctx, sensor),
        shape_switch(ctx, sensor) | noise_controls(ctx),
        posterior_splits(ctx, posteriors, f"shape.{sensor.shape}"),
        [noise_formula(sensor), integral_formula(ctx, sensor)],
        caveat=None if sensor.shape == "gaussian" else ctx.t("carried.noise_shape"),
    )


def _ignore(ctx: Context) -> Board:
    start, sensor = Sensor.of(TRUSTING), Sensor.of(ctx.scene)
    facts = {
        name: percent(evaluate(*pair).error or 0) for name, pair in contests(TRUSTING.problem, start).items()
    }
    facts["variance"] = number(start.variance)
    if not ctx.answered:
        plot = plane(ctx, handles=[], layers=["regions", "boundaries", "ellipses"])
        draw_swollen(ctx, plot.axes[0], sensor)
        return Board(plot, facts=facts, rule=ctx.scene.problem)
    return Board(
        noise_errors(ctx),
        noise_controls(ctx),
        error_bars(ctx, sensor),
        [ordering_formula(ctx, sensor)],
        facts,
    )


def _errors(ctx: Context) -> Board:
    sensor, plot = Sensor.of(ctx.scene), plane(ctx, handles=SHAPING, layers=["ellipses"])
    draw_swollen(ctx, plot.axes[0], sensor)
    draw_rule(ctx, plot.axes[0], sensor, WAYS["ignored"][0])
    draw_blind(ctx, plot.axes[0], sensor)
    draw_best(ctx, plot.axes[0], sensor, WAYS["allowed"][0])
    controls = noise_controls(ctx) | {"priors": priors_panel(ctx)}
    return Board(plot, controls, error_bars(ctx, sensor), [swollen_formula(ctx, sensor)])


PAGE = lesson(
    "missing-and-noisy",
    [
        Step("line", sensed(UNLIKE, (0, -0.2)), _sensing(_line, lost=True)),
        Step("marginal", sensed(UNLIKE, (0.5, -1.3)), _sensing(_marginal, lost=True)),
        Step("fill", APART, _fill, Question(("first", "even", "second"), "first")),
        Step(
            "useless",
            CORRELATED,
            _sensing(_useless, lost=True),
            Question(("same", "little", "triples"), "triples"),
        ),
        Step("noise", sensed(UNLIKE, (0.6, -0.4), noise=0.33), _sensing(_noise)),
        Step(
            "shift",
            sensed(LOPSIDED, SHIFTED.probe, reach=5.5),
            _sensing(_shift),
            Question(("stays", "rare", "middle"), "rare", SHIFTED),
        ),
        Step("limit", sensed(ROUND, (1.2, -1), noise=0.33), _sensing(_limit)),
        Step("shapes", sensed(UNLIKE, (0.8, -0.5), noise=0.43, shape="uniform"), _sensing(_shapes)),
        Step("ignore", TRUSTING, _sensing(_ignore), Question(("keep", "drop", "same"), "drop")),
        Step("errors", sensed(UNLIKE, (0, 0), noise=0.5), _sensing(_errors)),
    ],
    settings=SensorSettings,
)
