"""The page's views, and the steps that show them."""

import math
from typing import Any

import numpy as np
from markupsafe import Markup

from bayes_core import Gaussian, Problem, bhattacharyya_distance, chernoff_curve
from bayes_core.criteria.bounds import chernoff_distance
from bayes_lab.board.board import Board, Part, Readout
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.board.page_edits import SetSetting
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import case_switch, classes_panel, priors_panel
from bayes_lab.panels.controls import slider
from bayes_lab.panels.readouts import figures
from bayes_lab.plots.paired import ACCENT
from bayes_lab.plots.plane import plane
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Case, Scene, Window
from bayes_lab.text.digits import as_tex, fixed, number, tex
from bayes_lab.text.maths import Formula, coloured
from bayes_lab.views.error_bounds import many_features
from bayes_lab.views.error_bounds.chernoff import (
    COVARIANCE_COLOUR,
    MEAN_COLOUR,
    BoundSettings,
    bounds_of,
    exponent_pair,
    least_error,
    overlap,
    parts_pair,
    probability,
)
from bayes_lab.views.error_bounds.many_features import error_symbol


def _one_feature(
    gap: float, spread: float = 1, prior: float = 0.5, *, case: Case = 3, **settings: Any
) -> Scene:
    problem = Problem([Gaussian(-gap / 2, 1), Gaussian(gap / 2, spread**2)], [prior, round(1 - prior, 12)])
    window = Window((-gap / 2 - 2 - 1.2 * spread, gap / 2 + 1 + 2.2 * spread), equal=False)
    return scene_of(problem, case=case, window=window, settings=BoundSettings(**settings))


def _blend(ctx: Context) -> Board:
    numbers = figures(_exact(ctx), _own_bound(ctx))
    sides = r"\int\min(a,b)\,dx", coloured(ctx.look.text(ACCENT), r"\int a^{\beta}\,b^{1-\beta}\,dx")
    formulas = [
        Formula(r"a = p(x\mid\omega_1)P(\omega_1) \qquad b = p(x\mid\omega_2)P(\omega_2)"),
        Formula(rf"{error_symbol(ctx)} = {sides[0]} \qquad \le {sides[1]} = {as_tex(_bound_at(ctx))}"),
    ]
    return Board(overlap(ctx, BoundSettings.of(ctx.scene).exponent), _exponent_slider(ctx), numbers, formulas)


def _chernoff(ctx: Context) -> Board:
    numbers = figures(_own_bound(ctx), *_three(ctx)[::-1])
    return Board(exponent_pair(ctx).plot, _exponent_slider(ctx), numbers, [_chernoff_formula(ctx)])


def _half(ctx: Context) -> Board:
    found = bounds_of(_UNEVEN.problem)
    facts = {
        "prior": number(_UNEVEN.classes[0].prior),
        "exponent": fixed(found.exponent, 2),
        "chernoff": probability(found.chernoff),
        "bhattacharyya": probability(found.bhattacharyya),
    }
    plot = exponent_pair(ctx).plot
    if not ctx.answered:
        return Board(plot, facts=facts)
    best = "best-exponent", ctx.t("error-bounds.best_exponent"), fixed(bounds_of(ctx.scene.problem).exponent)
    numbers = figures(best, *_three(ctx)[1:])
    return Board(plot, {"priors": priors_panel(ctx)}, numbers, [_chernoff_formula(ctx)], facts)


def _parts(ctx: Context) -> Board:
    controls: dict[str, Part] = {"case": case_switch(ctx), "classes": classes_panel(ctx, growable=False)}
    return Board(parts_pair(ctx).plot, controls, figures(*_three(ctx)), _parts_formulas(ctx))


def _loose(ctx: Context) -> Board:
    found, exact = bounds_of(_TEXTBOOK.problem), least_error(ctx, _TEXTBOOK)
    facts = {
        "bound": probability(found.bhattacharyya),
        "error": exact.error,
        "times": number(found.bhattacharyya / (exact.values.error or 0), 2),
    }
    if not ctx.answered:
        return Board(plane(ctx, handles=[], layers=["regions", "boundaries", "ellipses"]), facts=facts)
    return Board(parts_pair(ctx).plot, {}, figures(*_three(ctx)), _parts_formulas(ctx), facts)


def _chernoff_formula(ctx: Context) -> Formula:
    beta, (first, second) = BoundSettings.of(ctx.scene).exponent, ctx.scene.problem.priors
    distance = float(np.sum(chernoff_distance(ctx.scene.problem, beta)))
    general = r"P(\omega_1)^{\beta}\,P(\omega_2)^{1-\beta}\,e^{-k(\beta)}"
    powers = r"\times ".join(
        f"({tex(prior)})^{{{as_tex(fixed(power, 2))}}}"
        for prior, power in [(first, beta), (second, 1 - beta)]
    )
    sizes = rf"{powers}\times e^{{-{as_tex(fixed(distance))}}} = {as_tex(_bound_at(ctx))}"
    return Formula(rf"{error_symbol(ctx)} \le {general} \qquad = {sizes}")


def _parts_formulas(ctx: Context) -> list[Formula]:
    problem, gap = ctx.scene.problem, r"(\boldsymbol{\mu}_2-\boldsymbol{\mu}_1)"
    distance, sigma = bhattacharyya_distance(problem), r"\boldsymbol{\Sigma}"
    general = (
        rf"\frac{{1}}{{8}}{gap}^{{\mathrm{{T}}}}{sigma}^{{-1}}{gap}",
        rf"\frac{{1}}{{2}}\ln\frac{{|{sigma}|}}{{\sqrt{{|{sigma}_1|\,|{sigma}_2|}}}}",
    )
    inks = [ctx.look.text(colour) for colour in (MEAN_COLOUR, COVARIANCE_COLOUR)]
    terms = r" \qquad +\,".join(map(coloured, inks, general))
    sizes = " + ".join(map(coloured, inks, (as_tex(fixed(part)) for part in distance)))
    factors = rf"{tex(math.sqrt(problem.priors.prod()))}\,e^{{-{as_tex(fixed(distance.total))}}}"
    bound = rf"\sqrt{{P(\omega_1)P(\omega_2)}}\,e^{{-k(1/2)}} \qquad = {factors}"
    return [
        Formula(rf"k(1/2) = {terms} \qquad = {sizes}"),
        Formula(
            rf"{error_symbol(ctx)} \le {bound} = {as_tex(probability(bounds_of(problem).bhattacharyya))}"
        ),
    ]


def _three(ctx: Context) -> list[Readout]:
    found, t = bounds_of(ctx.scene.problem), ctx.t
    return [
        _exact(ctx),
        Readout("chernoff", t("error-bounds.chernoff"), probability(found.chernoff)),
        Readout("bhattacharyya", t("error-bounds.bhattacharyya"), probability(found.bhattacharyya)),
    ]


def _exact(ctx: Context) -> Readout:
    return Readout("error", ctx.t("error-bounds.exact"), least_error(ctx).error)


def _own_bound(ctx: Context) -> Readout:
    return Readout("bound", ctx.t("error-bounds.own"), _bound_at(ctx))


def _bound_at(ctx: Context) -> Markup:
    return probability(float(chernoff_curve(ctx.scene.problem, BoundSettings.of(ctx.scene).exponent)))


def _exponent_slider(ctx: Context) -> dict[str, Part]:
    beta, colour = BoundSettings.of(ctx.scene).exponent, ctx.look.line(ACCENT)
    control = slider(ctx.t("controls.exponent"), SetSetting("exponent"), beta, 0, 1, 0.01, colour=colour)
    return {"exponent": control}


_UNEVEN = _one_feature(2.4, prior=0.85)
_CROSSED = scene_of(
    Problem(
        [Gaussian([-1.3, -0.2], [[2.2, 1.2], [1.2, 1]]), Gaussian([1.2, 0.2], [[0.6, -0.7], [-0.7, 2.4]])]
    ),
    window=Window((-4.6, 4), (-4, 4)),
)
# Example 1 of Duda, Hart and Stork, chapter 2.
_TEXTBOOK = scene_of(
    Problem([Gaussian([3, 6], np.diag([0.5, 2])), Gaussian([3, -2], 2 * np.eye(2))]),
    window=Window((-3, 9), (-6, 10)),
)

PAGE = lesson(
    "error-bounds",
    [
        Step("blend", _one_feature(2.4), _blend),
        Step("tightest", _one_feature(4.4, 2.8, exponent=0.85), _chernoff),
        Step("half", _one_feature(2.4), _half, Question(("stays", "up", "down"), "down", _UNEVEN)),
        Step("parts", _CROSSED, _parts),
        Step("loose", _TEXTBOOK, _loose, Question(("close", "quarter", "tiny"), "quarter")),
        Step(
            "weak",
            _one_feature(1, case=1, count=50),
            many_features.weak,
            Question(("fifth", "twentieth", "thousandth"), "thousandth"),
        ),
        Step("slopes", _one_feature(1.6, 3, count=20), many_features.slopes),
        Step(
            "echoes",
            _one_feature(1, case=1, count=50, correlation=0.2),
            many_features.echoes,
            Question(("five", "ten", "forty"), "five"),
        ),
    ],
    settings=BoundSettings,
)
