"""The page's views, and the steps that show them."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import Problem, evaluate, linear_rule
from bayes_lab.board import results
from bayes_lab.board.board import Board, Panel, Part, group
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.board.names import action_colour, action_name, in_action_colour, in_class_colour
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.controls import panel, slider
from bayes_lab.panels.equation import kind_name
from bayes_lab.panels.losses import loss_slider, losses_panel
from bayes_lab.panels.probe import posterior_bars, risk_bars
from bayes_lab.panels.readouts import figures, table
from bayes_lab.panels.worked import balance, givens_with, least_conditional_risk, risk_formula, rule_formulas
from bayes_lab.plots.plane import draw_rival, plane
from bayes_lab.plots.rows import abscissae, curve_rows, curves, thresholds, within
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.loss_edits import SetActionLoss, SetLoss
from bayes_lab.scene.model import CLASS_COLOURS, Layer, Scene, Window
from bayes_lab.scene.presets import sharing
from bayes_lab.text.digits import as_tex, fixed, number, percent, tex, tex_factor
from bayes_lab.text.maths import Formula, mathml
from bayes_lab.views.minimum_risk.calculator import calculator
from bayes_lab.views.minimum_risk.homework import RiskSettings, homework_scene
from bayes_lab.views.minimum_risk.own_threshold import own_threshold

_WINDOW = Window((-5.0, 5.0), equal=False)
_RULE: tuple[Layer, ...] = ("regions", "boundaries", "minimum_error")


def _driving(problem: Problem, names: Sequence[str], window: Window, probe: Sequence[float]) -> Scene:
    """Driving on takes the first class's colour, and braking the second's."""
    scene = scene_of(
        problem, names=names, action_names=["drive on", "brake"], tied=False, window=window, probe=probe
    )
    actions = tuple(replace(action, colour=CLASS_COLOURS[i]) for i, action in enumerate(scene.actions))
    return replace(scene, actions=actions)


def _road(loss: Sequence[Sequence[float]] = ((0, 10), (1, 0)), probe: float = -0.7) -> Scene:
    scene = _driving(Problem(sharing(1, [-1, 1]), loss=loss), ["clear", "obstacle"], _WINDOW, [probe])
    return replace(scene, layers=scene.layers.union(_RULE))


def _matrix(ctx: Context) -> dict[str, Part]:
    return {"losses": losses_panel(ctx, growable=False)}


def _price(ctx: Context, control: Panel) -> dict[str, Part]:
    return {"losses": panel("losses", ctx.t("controls.losses"), control)}


def _risks(ctx: Context) -> list[Formula]:
    return [risk_formula(ctx, i) for i in range(len(ctx.scene.actions))]


def _at_probe(ctx: Context) -> Panel:
    return group("div.bar-charts", posterior_bars(ctx), risk_bars(ctx))


def _losses(ctx: Context) -> Board:
    problem, t = ctx.scene.problem, ctx.t
    place = float(np.clip(RiskSettings.of(ctx.scene).threshold, *ctx.scene.window.x))
    rule = linear_rule([-1], place)
    own = results.exact(ctx, rule=rule)
    joint = own.values.confusion * problem.priors
    numbers = figures(
        ("misses", t("minimum-risk.misses"), own.probability(joint[0, 1])),
        ("false-alarms", t("minimum-risk.stops"), own.probability(joint[1, 0])),
        ("risk", t("minimum-risk.own"), own.risk),
    )
    terms = [
        in_class_colour(
            ctx, j, rf"{tex_factor(ctx.scene.actions[i].loss[j])}\times {as_tex(own.probability(share))}"
        )
        for (i, j), share in np.ndenumerate(joint)
        if i != j or problem.loss[i, j]
    ]
    general = r"R = \textstyle\sum_{i,j} \lambda_{ij}\,P(\alpha_i, \omega_j)"
    working = Formula(
        rf"{general} \qquad = {' + '.join(terms)} = {as_tex(own.risk)}", t("worked.overall_risk")
    )
    plot, givens = own_threshold(ctx, place, rule), givens_with(ctx, f"x^* = {tex(place)}")
    return Board(plot, _matrix(ctx), numbers, [working], _PRICES, rule=rule, givens=givens)


def _brake(ctx: Context) -> Board:
    start, x = _ROAD.problem, _ROAD.probe
    facts = _PRICES | {
        "clear": fixed(100 * start.posterior(x)[0], 0),
        "drive": fixed(start.conditional_risk(x)[0], 2),
        "brake": fixed(start.conditional_risk(x)[1], 2),
    }
    if not ctx.answered:
        return Board(curve_rows(ctx, ["joint", "posterior"], handles=[], layers=["probe"]), facts=facts)
    plot = curve_rows(ctx, ["joint", "posterior"], layers=["regions", "boundaries", "probe"])
    return Board(plot, {}, _at_probe(ctx), [*_risks(ctx), least_conditional_risk(ctx)], facts)


def _curves(ctx: Context) -> Board:
    plot = curve_rows(ctx, ["joint", "posterior", "risk"])
    return Board(plot, _matrix(ctx), _at_probe(ctx), [*_risks(ctx), least_conditional_risk(ctx)])


def _threshold(ctx: Context) -> Board:
    plot = curve_rows(ctx, ["likelihood", "ratio"], layers=_RULE)
    return Board(plot, _matrix(ctx) | {"priors": priors_panel(ctx)}, None, rule_formulas(ctx))


def _tradeoff(ctx: Context) -> Board:
    start, t = _ROAD.problem, ctx.t
    before, after = evaluate(start, rule=results.minimum_error(start)), evaluate(start)
    facts = _PRICES | {
        "error_before": percent(before.error or 0),
        "error_after": percent(after.error or 0),
        "risk_before": fixed(before.risk, 4),
        "risk_after": fixed(after.risk, 4),
    }
    if not ctx.answered:
        return Board(curve_rows(ctx, ["joint"], handles=[], layers=[*_RULE, "errors"]), facts=facts)
    rules = {"least_error": results.minimum_error(ctx.scene.problem), "least_risk": None}
    scores = {name: results.exact(ctx, rule=rule) for name, rule in rules.items()}
    rows = ([t(f"minimum-risk.{name}"), score.error, score.risk] for name, score in scores.items())
    numbers = table([t("summary.error"), t("summary.risk")], rows, "rules")
    plot = curve_rows(ctx, ["joint"], layers=[*_RULE, "errors"])
    return Board(
        plot, _price(ctx, loss_slider(ctx, 0, 1, t("minimum-risk.crash"))), numbers, rule_formulas(ctx), facts
    )


def _error_and_risk(ctx: Context) -> list[tuple[str, Markup, Markup]]:
    exact = results.exact(ctx)
    return [("error", ctx.t("summary.error"), exact.error), ("risk", ctx.t("summary.risk"), exact.risk)]


def _zero_one(ctx: Context) -> Board:
    plot = curve_rows(ctx, ["posterior", "risk"], layers=[*_RULE, "probe"])
    control = slider(ctx.t("minimum-risk.crash"), SetLoss(0, 1), ctx.scene.actions[0].loss[1], 1, 2.5, 0.02)
    return Board(plot, _price(ctx, control), figures(*_error_and_risk(ctx)), _risks(ctx))


def _differences(ctx: Context) -> Board:
    crash, stop = _SURCHARGED.problem.loss[:, 1]
    facts = {"extra": number(stop), "crash": number(crash), "place": number(thresholds(_ROAD.problem)[0])}
    layers: list[Layer] = ["regions", "boundaries"]
    if not ctx.answered:
        return Board(curve_rows(ctx, ["joint", "risk"], handles=[], layers=layers), facts=facts)
    plot, problem = curve_rows(ctx, ["joint", "risk"], layers=layers), ctx.scene.problem
    axes, avoidable = plot.axes[1], problem.loss - problem.loss.min(axis=0)
    x = abscissae(axes, problem)
    for i, curve in enumerate(avoidable @ curves(problem, "posterior", x).T):
        axes.curve(x, within(axes, curve), action_colour(ctx, i), width=1.5, dash="dash")
    return Board(plot, _matrix(ctx), None, rule_formulas(ctx), facts)


def _reject(ctx: Context) -> Board:
    scene, t, exact = ctx.scene, ctx.t, results.exact(ctx)
    cost = scene.actions[2].loss[0]
    label = [action_name(ctx, 2), " ", mathml(r"\lambda_r")]
    control = slider(label, SetActionLoss(2), cost, 0, 0.7, 0.01)
    rejected = "rejected", t("minimum-risk.rejected"), exact.probability(exact.values.shares[2])
    reject = in_action_colour(ctx, 2, rf"R(\alpha_3\mid x) = \lambda_r = {tex(cost)}")
    working = Formula(
        rf"{reject} \qquad \max_j P(\omega_j\mid x) < 1 - \lambda_r = {tex(1 - cost)}",
        t("minimum-risk.reject_when"),
    )
    plot = curve_rows(ctx, ["joint", "risk"], layers=["regions", "boundaries", "errors"])
    return Board(plot, _price(ctx, control), figures(rejected, *_error_and_risk(ctx)), [working])


def _three(ctx: Context) -> Board:
    problem = ctx.scene.problem
    facts = {name: number(_HAZARDS.problem.loss[0, j]) for j, name in ((1, "debris"), (2, "pedestrian"))}
    if not ctx.answered:
        return Board(plane(ctx, handles=[], layers=["ellipses"]), facts=facts)
    plot = plane(ctx, handles=["means"], layers=["regions", "boundaries", "ellipses"])
    for j in (1, 2):
        alone = Problem(problem.classes, problem.priors, problem.loss * np.isin(range(3), (0, j)))
        draw_rival(plot.axes[0], alone, ctx.scene.classes[j].colour, 1.6)
    caption = ctx.t("worked.boundary", kind=kind_name(ctx, results.boundary(problem, 0, 1).kind))
    working = Formula(f"{balance(ctx, 0, 1)} = 0", caption)
    return Board(plot, _matrix(ctx), None, [working], facts)


_ROAD = _road()
_PRICES = {"crash": number(_ROAD.problem.loss[0, 1]), "stop": number(_ROAD.problem.loss[1, 0])}
_SURCHARGED = _road([[0, 12], [1, 2]])
_DOUBTING = scene_of(
    Problem(sharing(1, [-1, 1]), loss=[[0.0, 1.0], [1.0, 0.0], [0.2, 0.2]]),
    names=["clear", "obstacle"],
    action_names=["reject"],
    window=_WINDOW,
)
_HAZARDS = _driving(
    Problem(
        sharing(np.eye(2), [(-1.4, 0), (0.3, 1.5), (1, -1.5)]), [0.8, 0.15, 0.05], [[0, 5, 50], [1, 0, 0]]
    ),
    ["shadow", "debris", "pedestrian"],
    Window((-4.2, 3.8), (-3.6, 3.6)),
    (-0.5, 0),
)

PAGE = lesson(
    "minimum-risk",
    [
        Step("losses", _ROAD, _losses),
        Step("brake", _ROAD, _brake, Question(("drive", "brake", "either"), "brake")),
        Step("curves", _road([[0, 4], [1, 0]], probe=0.2), _curves),
        Step("threshold", _ROAD, _threshold),
        Step(
            "tradeoff",
            _road([[0, 1], [1, 0]]),
            _tradeoff,
            Question(("rises", "same", "falls"), "rises", _ROAD),
        ),
        Step("zero-one", _road([[0, 2.5], [1, 0]], probe=0.5), _zero_one),
        Step("differences", _ROAD, _differences, Question(("left", "stays", "right"), "stays", _SURCHARGED)),
        Step("reject", _DOUBTING, _reject),
        Step("three", _HAZARDS, _three, Question(("line", "conic", "neither"), "neither")),
        Step("calculator", homework_scene([0.2, 0.4], [0.9, 0.1], [[0, 6], [1, 0]]), calculator, free=True),
    ],
    then="gaussian-cases",
    settings=RiskSettings,
)
