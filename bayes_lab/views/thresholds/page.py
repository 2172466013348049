"""The page's views, and the steps that show them."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core import Gaussian, Problem, d_prime
from bayes_core.arrays import Floats
from bayes_core.densities.standard_normal import normal_cdf, normal_quantile
from bayes_lab.board import results
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.board.names import in_class_colour
from bayes_lab.drawing.axes import Axes
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import case_switch, priors_panel
from bayes_lab.panels.readouts import figures
from bayes_lab.plots.paired import UNIT
from bayes_lab.plots.rows import curve_rows
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Case, Scene, Window
from bayes_lab.text.digits import as_tex, fixed, number, tex, tex_factor
from bayes_lab.text.maths import Formula
from bayes_lab.views.thresholds import choosing_a_point as choosing
from bayes_lab.views.thresholds.edits import RocSettings, drawn_roc, operating_rule
from bayes_lab.views.thresholds.operating import (
    draw_bayes_point,
    draw_chance,
    operated_pair,
    roc_pair,
    roc_titles,
)
from bayes_lab.views.thresholds.rates import area_figure, d_prime_figure, rate, rate_figures, roc_area

# Where two clinics cut the same test, whose means are at ±1, and so their (false alarms, hits).
_CLINICS = normal_cdf(np.array([-1, 1]) - np.array([[0.5], [-0.5]]))


def _patients(
    means: Sequence[float] = (-1, 1),
    spreads: Sequence[float] = (1, 1),
    *,
    ill: float = 0.5,
    miss: float = 1,
    case: Case = 3,
    reach: float = 4.5,
    false_alarm: float = 0.1,
) -> Scene:
    classes = map(Gaussian, means, np.square(spreads))
    problem = Problem(classes, [round(1 - ill, 12), ill], [(0.0, miss), (1.0, 0.0)])
    window = Window((-reach, reach), equal=False)
    return scene_of(
        problem, names=["healthy", "ill"], case=case, window=window, settings=RocSettings(false_alarm)
    )


def _two_tests(*, ill: float = 0.5, miss: float = 1, false_alarm: float = 0.1) -> Scene:
    classes = Gaussian([-1, -0.4], [[0.8, 0.3], [0.3, 0.7]]), Gaussian([0.9, 0.6], [[1.5, -0.5], [-0.5, 2]])
    problem = Problem(classes, [round(1 - ill, 12), ill], [(0.0, miss), (1.0, 0.0)])
    window = Window((-4, 4), (-4, 4))
    return scene_of(problem, window=window, settings=RocSettings(false_alarm))


def _point(ctx: Context) -> Board:
    rule = operating_rule(ctx.scene)
    integrals = (
        in_class_colour(ctx, j, rf"{symbol} = \int_{{R_2}} p(x\mid\omega_{j + 1})\,dx = {as_tex(value)}")
        for j, (symbol, value) in enumerate(
            [("F", rate(ctx, rule, "false_alarm")), ("H", rate(ctx, rule, "hit"))]
        )
    )
    return Board(
        operated_pair(ctx)[0].plot,
        numbers=figures(*rate_figures(ctx, rule, "false_alarm", "hit", "miss")),
        formulas=[Formula(r" \qquad ".join(integrals))],
        rule=rule,
    )


def _clinics(ctx: Context) -> Board:
    names = "false_a", "hit_a", "false_b", "hit_b"
    facts = {name: fixed(100 * value, 0) for name, value in zip(names, _CLINICS.ravel(), strict=True)}
    facts["distance"] = number(normal_quantile(_CLINICS[0, 1]) - normal_quantile(_CLINICS[0, 0]))
    if not ctx.answered:
        plot = ctx.plot("main", ctx.t.plain("plots.clinics"))
        axes = plot.add_axes(UNIT, UNIT, *roc_titles(ctx), scale="exact")
        draw_chance(ctx, axes)
        _draw_clinics(ctx, axes)
        return Board(plot, facts=facts)
    (pair, axes), rule = operated_pair(ctx), operating_rule(ctx.scene)
    _draw_clinics(ctx, axes)
    numbers = figures(*rate_figures(ctx, rule, "false_alarm", "hit"), d_prime_figure(ctx))
    return Board(pair.plot, {}, numbers, [_d_prime_formula(ctx, rule)], facts, rule=rule)


def _draw_clinics(ctx: Context, axes: Axes) -> None:
    axes.marks(_CLINICS, ctx.look.muted, "square", size=11)
    axes.labels(_CLINICS, ["A", "B"], anchor="bottom right", offset=(8, -6))


def _d_prime_formula(ctx: Context, rule: Problem) -> Formula:
    working, distance = (
        r"d' = \frac{|\mu_2-\mu_1|}{\sigma} = \Phi^{-1}(H) - \Phi^{-1}(F)",
        d_prime(ctx.scene.problem),
    )
    if distance is None:
        return Formula(r"\sigma_1 \ne \sigma_2")
    quiet, alarm = results.exact(ctx, rule=rule).values.confusion
    # From the smaller tail, which keeps its digits.
    low, high = (
        round(normal_quantile(p) if p < q else -normal_quantile(q), 9)
        for p, q in zip(alarm, quiet, strict=True)
    )
    terms = f" = {tex(high)} - {tex_factor(low)}" if math.isfinite(high - low) else ""
    return Formula(rf"{working} \qquad {terms} = {as_tex(fixed(distance))}")


def _area(ctx: Context) -> Board:
    distance = d_prime(ctx.scene.problem)
    closed = "" if distance is None else rf"= \Phi({as_tex(fixed(distance))}/\sqrt{{2}})"
    working = rf"A = \int_0^1 H\,dF \qquad {closed} = {as_tex(roc_area(ctx))}"
    return Board(
        operated_pair(ctx, area=True)[0].plot,
        numbers=figures(area_figure(ctx), d_prime_figure(ctx)),
        formulas=[Formula(working)],
        rule=operating_rule(ctx.scene),
    )


def _widths(ctx: Context) -> Board:
    facts = {"times": number(math.sqrt(_WIDER.classes[1].cov[0][0] / _WIDER.classes[0].cov[0][0]))}
    facts["area"] = fixed(drawn_roc(_WIDER.problem.classes).area, 2)
    if not ctx.answered:
        return Board(curve_rows(ctx, ["likelihood"], handles=[], layers=[]), facts=facts)
    pair, axes = operated_pair(ctx, area=True)
    points, area = _one_cut(ctx.scene.problem)
    axes.lines([points], ctx.look.muted, width=1.7, dash="dash")
    numbers = figures(area_figure(ctx), ("one-cut", ctx.t("thresholds.one_cut"), fixed(area, 4)))
    rule = operating_rule(ctx.scene)
    return Board(pair.plot, {}, numbers, [choosing.ratio_formula(rule, ctx.scene)], facts, rule=rule)


def _one_cut(problem: Problem) -> tuple[Floats, float]:
    """The curve, and its area, of the rules that raise an alarm on ω_2's side of a single threshold."""
    means, spreads = np.array([(each.mean[0], each.factor[0, 0]) for each in problem.classes]).T
    cuts = np.sort(means + spreads * np.linspace(-4.5, 4.5, 41)[:, None], axis=None)
    side = 1 if means[1] >= means[0] else -1
    area = normal_cdf(abs(means[1] - means[0]) / math.hypot(*spreads))
    return normal_cdf(side * (means - cuts[:, None]) / spreads), float(area)


def _plane(ctx: Context) -> Board:
    rule = operating_rule(ctx.scene)
    numbers = figures(*rate_figures(ctx, rule, "false_alarm", "hit"), area_figure(ctx), d_prime_figure(ctx))
    formulas = [choosing.ratio_formula(rule, ctx.scene)]
    return Board(
        operated_pair(ctx, area=True)[0].plot, {"case": case_switch(ctx)}, numbers, formulas, rule=rule
    )


def _rarer(ctx: Context) -> Board:
    pair, axes = roc_pair(ctx, ctx.scene.problem)
    draw_bayes_point(ctx, axes)
    facts = {"prior": number(_RARER.classes[1].prior)}
    for name, scene in (("before", _EVEN), ("after", _RARER)):
        facts[name] = fixed(100 * results.exact(ctx, scene.problem).values.confusion[1, 1], 0)
    if not ctx.answered:
        return Board(pair.plot, facts=facts)
    numbers = figures(*rate_figures(ctx, None, "false_alarm", "hit"), area_figure(ctx))
    return Board(
        pair.plot,
        {"priors": priors_panel(ctx)},
        numbers,
        [choosing.slope_formula(ctx, losses=not ctx.scene.zero_one)],
        facts,
    )


_WIDER = _patients((0, 0), (1, 3), reach=8.0, false_alarm=0.1)
_EVEN, _RARER = _patients(), _patients(ill=0.1)

PAGE = lesson(
    "thresholds",
    [
        Step("point", _patients(case=1, false_alarm=0.1), _point),
        Step("clinics", _patients(case=1, false_alarm=0.16), _clinics, Question(("a", "b", "same"), "same")),
        Step("area", _patients((-0.7, 0.7), false_alarm=0.2), _area),
        Step("widths", _WIDER, _widths, Question(("above", "crossing", "diagonal"), "above")),
        Step("plane", _two_tests(false_alarm=0.1), _plane),
        Step("rarer", _EVEN, _rarer, Question(("sinks", "up", "down"), "down", _RARER)),
        Step("risk", _patients((-0.8, 0.8), ill=0.2, miss=6, false_alarm=0.05), choosing.least_risk),
        Step("neyman-pearson", _two_tests(false_alarm=0.05), choosing.capped),
        Step(
            "drift",
            _patients(ill=0.2),
            choosing.drift,
            Question(("curve", "line", "level"), "line"),
        ),
        Step("minimax", _two_tests(ill=0.17, miss=3), choosing.least_worst),
        Step("own", _two_tests(ill=0.3, miss=2, false_alarm=0.02), choosing.own_problem),
    ],
    then="error-bounds",
    settings=RocSettings,
)
