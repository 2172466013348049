"""The page's views, and the steps that show them."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core import Gaussian, Problem, linear_rule
from bayes_lab.board import results
from bayes_lab.board.board import Board, group
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.board.names import in_class_colour
from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.drawing.axes import Axes, between, circle
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.equation import boundary_formulas
from bayes_lab.panels.probe import posterior_bars
from bayes_lab.panels.readouts import figures
from bayes_lab.panels.summary import headline
from bayes_lab.panels.worked import givens_with, largest_posterior, posterior_formula, rule_formulas
from bayes_lab.plots.plane import plane
from bayes_lab.plots.rows import (
    curve_rows,
    curves,
    draw_bands,
    draw_error_areas,
    draw_thresholds,
    stretches,
    thresholds,
)
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Scene, Window
from bayes_lab.scene.presets import PRESETS, sharing
from bayes_lab.scene.settings import Settings
from bayes_lab.text.digits import as_tex, fixed, from_log, number, percent, tex
from bayes_lab.text.html import el
from bayes_lab.text.maths import Formula

_EXCESS = "#7a1fa2"
_LEVELS = 6


class ErrorSettings(Settings, frozen=True):
    page = "minimum-error"

    threshold: float = 1.4


def _patients(ill: float, *, spread: float = 1, probe: float = 1.3) -> Scene:
    problem = Problem([Gaussian(-1, 1), Gaussian(1, spread**2)], [round(1 - ill, 12), ill])
    return scene_of(problem, names=["healthy", "ill"], window=Window((-5, 5), equal=False), probe=[probe])


def _three(priors: Sequence[float]) -> Scene:
    return scene_of(
        Problem(sharing(1, [-1, 0, 1]), priors), window=Window((-4.5, 4.5), equal=False), probe=[0]
    )


def _at_probe(ctx: Context, name: str, values: Sequence[str]) -> str:
    """``name`` has a J where the class's number goes."""
    named = (in_class_colour(ctx, j, name.replace("J", str(j + 1))) for j in range(len(values)))
    return r" \qquad ".join(f"{label} = {value}" for label, value in zip(named, values, strict=True))


def _densities(ctx: Context) -> Board:
    x = ctx.scene.probe
    heights = [as_tex(from_log(value)) for value in ctx.scene.problem.log_likelihood(x).tolist()]
    working = rf"x = {tex(x[0])} \qquad " + _at_probe(ctx, r"p(x\mid\omega_J)", heights)
    return Board(curve_rows(ctx, ["likelihood"], layers=["probe"]), formulas=[Formula(working)])


def _posteriors(ctx: Context) -> Board:
    return Board(
        curve_rows(ctx, ["likelihood", "joint", "posterior"]),
        {"priors": priors_panel(ctx)},
        posterior_bars(ctx),
        [posterior_formula(ctx, 1), largest_posterior(ctx)],
    )


def _rare(ctx: Context) -> Board:
    start = _RARE.problem
    facts = {"prior": number(100 * start.priors[1]), "posterior": percent(start.posterior([1])[1])}
    if not ctx.answered:
        return Board(curve_rows(ctx, ["likelihood"], handles=[], layers=["probe"]), facts=facts)
    plot = curve_rows(ctx, ["likelihood", "joint", "posterior"])
    return Board(plot, {"priors": priors_panel(ctx)}, None, [posterior_formula(ctx, 1)], facts)


def _threshold(ctx: Context) -> Board:
    problem, t = ctx.scene.problem, ctx.t
    place = float(np.clip(ErrorSettings.of(ctx.scene).threshold, *ctx.scene.window.x))
    rule = linear_rule([-1], place)
    plot = curve_rows(ctx, ["joint"], layers=[])
    axes = plot.axes[0]
    with axes.telling():
        with axes.underneath():
            draw_bands(ctx, axes, rule)
            draw_error_areas(ctx, axes, rule)
            _draw_excess(axes, problem, rule)
        axes.verticals(thresholds(problem), ctx.look.muted, width=1.5, dash="dash")
        draw_thresholds(axes, rule)
        at = place, 0.93 * axes.ylim[1]
        axes.slide("threshold", at, MoveSetting("threshold"), t.plain("handles.threshold"))

    own, best = results.exact(ctx, rule=rule), results.exact(ctx)
    excess = max((own.values.error or 0) - (best.values.error or 0), 0)
    avoidable = el("span", percent(excess, 2 * own.values.tolerance), style=f"color:{ctx.look.text(_EXCESS)}")
    numbers = figures(
        ("error", t("minimum-error.own"), own.error),
        ("least-error", t("minimum-error.least"), best.error),
        ("excess", t("minimum-error.avoidable"), avoidable),
    )
    areas = [own.values.confusion[1 - j, j] * problem.priors[j] for j in (0, 1)]
    integrals = (
        in_class_colour(ctx, j, rf"\int_{{R_{2 - j}}} p(x\mid\omega_{j + 1})P(\omega_{j + 1})\,dx")
        for j in (0, 1)
    )
    sizes = (
        in_class_colour(ctx, j, as_tex(percent(area, own.values.doubt(area)))) for j, area in enumerate(areas)
    )
    error = rf"P(\text{{{t.plain('minimum-error.error')}}})"
    working = rf"{error} \qquad = {' + '.join(integrals)} \qquad = {' + '.join(sizes)}"
    formulas = [Formula(working, t("minimum-error.integral"))]
    givens = givens_with(ctx, f"x^* = {tex(place)}")
    return Board(plot, {"priors": priors_panel(ctx)}, numbers, formulas, rule=rule, givens=givens)


def _draw_excess(axes: Axes, problem: Problem, rule: Problem) -> None:
    """Between the two curves, wherever ``rule`` goes with the lower one."""
    own, best = results.intervals(rule), results.intervals(problem)
    overlaps = [
        (max(a[0], b[0]), min(a[1], b[1])) for action in (0, 1) for a in own[action] for b in best[1 - action]
    ]
    parts = stretches(axes, problem, overlaps)
    axes.areas([between(x, *curves(problem, "joint", x).T) for x in parts], _EXCESS, 0.6)


def _ratio(ctx: Context) -> Board:
    problem, x = ctx.scene.problem, ctx.scene.probe
    first, second = problem.log_likelihood(x).tolist()
    threshold = problem.rule.ratio_test().threshold
    numbers = figures(
        ("ratio", ctx.t("minimum-error.at_probe"), from_log(first - second)),
        ("threshold", ctx.t("minimum-error.theta"), "—" if threshold is None else number(threshold)),
    )
    return Board(
        curve_rows(ctx, ["likelihood", "ratio"]), {"priors": priors_panel(ctx)}, numbers, rule_formulas(ctx)
    )


def _beyond(ctx: Context) -> Board:
    facts = {
        "prior": number(_LOPSIDED.classes[0].prior),
        "place": number(thresholds(_LOPSIDED.problem)[0], 5),
    }
    if not ctx.answered:
        return Board(curve_rows(ctx, ["joint"], handles=[], layers=["regions", "boundaries"]), facts=facts)
    plot = curve_rows(ctx, ["joint"], layers=["regions", "boundaries", "errors"])
    return Board(plot, {"priors": priors_panel(ctx)}, None, boundary_formulas(ctx), facts)


def _discriminants(ctx: Context) -> Board:
    problem, x = ctx.scene.problem, ctx.scene.probe
    forms = (
        (2, r"P(\omega_j\mid x)", [fixed(g, 4) for g in problem.discriminant(x, "posterior")]),
        (3, r"p(x\mid\omega_j)\,P(\omega_j)", [from_log(g) for g in problem.discriminant(x)]),
        (4, r"\ln p(x\mid\omega_j) + \ln P(\omega_j)", [number(g) for g in problem.discriminant(x)]),
    )
    formulas = [
        Formula(
            rf"g_j = {form} \qquad " + _at_probe(ctx, "g_J", [as_tex(g) for g in values]), number=equation
        )
        for equation, form, values in forms
    ]
    return Board(
        curve_rows(ctx, ["posterior", "joint", "log"]), {"priors": priors_panel(ctx)}, None, formulas
    )


def _straight(ctx: Context) -> Board:
    problem = ctx.scene.problem
    plot = plane(ctx, handles=["means"], layers=["regions", "boundaries"])
    # Both classes are cut at the same heights, so matching contours cross on the boundary.
    peaks = [density.log_peak for density in problem.classes] + problem.rule.log_priors
    levels = problem.classes[0].log_peak + math.log(0.5) - np.linspace(0.8, 3.8, _LEVELS) ** 2 / 2
    with plot.axes[0].underneath():
        for category, peak in zip(ctx.scene.classes, peaks, strict=True):
            rings = [
                category.density.colour(math.sqrt(2 * (peak - level)) * circle(91))
                for level in levels
                if level < peak
            ]
            plot.axes[0].lines(rings, category.colour, width=1.3)
    equal = " = ".join(
        in_class_colour(ctx, j, rf"p(\mathbf{{x}}\mid\omega_{j + 1})P(\omega_{j + 1})") for j in (0, 1)
    )
    return Board(plot, {"priors": priors_panel(ctx)}, None, [Formula(equal), *boundary_formulas(ctx)])


def _middle(ctx: Context) -> Board:
    facts = {"middle": number(_SQUEEZED.classes[1].prior), "outer": number(_SQUEEZED.classes[0].prior)}
    facts["peak"] = fixed(_SQUEEZED.problem.posterior([0])[1], 2)
    if not ctx.answered:
        return Board(curve_rows(ctx, ["likelihood"], handles=[], layers=[]), facts=facts)
    return Board(curve_rows(ctx), {"priors": priors_panel(ctx)}, None, [posterior_formula(ctx, 1)], facts)


def _plane(ctx: Context) -> Board:
    best = int(ctx.scene.problem.posterior(ctx.scene.probe).argmax())
    numbers = group("div.stack", headline(ctx, kind=False, risk=False), posterior_bars(ctx))
    return Board(plane(ctx), {"priors": priors_panel(ctx)}, numbers, [posterior_formula(ctx, best)])


_RARE = _patients(0.01, probe=1)
_LOPSIDED = _patients(0.1)
_SQUEEZED = _three([0.4, 0.2, 0.4])
_FLAT = scene_of(
    Problem(sharing([[1, 0.3], [0.3, 0.7]], [(-1.6, -0.2), (1.6, 0.2)])),
    case=2,
    window=Window((-5.6, 5.6), (-3.6, 3.6)),
)

PAGE = lesson(
    "minimum-error",
    [
        Step("densities", _patients(0.5), _densities),
        Step("posteriors", _patients(0.3), _posteriors),
        Step("rare", _RARE, _rare, Question(("likely", "even", "unlikely"), "unlikely")),
        Step("threshold", _patients(0.4), _threshold),
        Step("ratio", _patients(0.3, spread=1.3), _ratio),
        Step("beyond", _patients(0.5), _beyond, Question(("past", "between", "stays"), "past", _LOPSIDED)),
        Step("discriminants", _patients(0.4, spread=1.3, probe=1.2), _discriminants),
        Step("middle", _SQUEEZED, _middle, Question(("wide", "none", "narrow"), "none")),
        Step("straight", _FLAT, _straight),
        Step("plane", PRESETS["three-classes"], _plane),
    ],
    then="minimum-risk",
    settings=ErrorSettings,
)
