"""The page's views, and the steps that show them."""

import math
from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from bayes_core import Gaussian, Problem, evaluate, hyperplane
from bayes_lab.board import results
from bayes_lab.board.board import Board, Part, Readout, group
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.board.names import action_name, in_class_colour
from bayes_lab.drawing.plot import Plot
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import case_switch, priors_panel
from bayes_lab.panels.controls import slider
from bayes_lab.panels.equation import boundary_formulas
from bayes_lab.panels.readouts import class_tag, figures, table
from bayes_lab.panels.sentence import tilt_of
from bayes_lab.panels.summary import headline
from bayes_lab.panels.worked import hyperplane_formulas
from bayes_lab.plots.plane import plane
from bayes_lab.text.digits import fixed, number, percent, tex_matrix
from bayes_lab.text.maths import Formula
from bayes_lab.text.symbols import MU, SIGMA
from bayes_lab.views.gaussian_cases import scenes
from bayes_lab.views.gaussian_cases.cancelling import (
    decimal,
    distance_equation,
    distance_formulas,
    expanded_formulas,
    term_formulas,
)
from bayes_lab.views.gaussian_cases.constructions import draw_distances, draw_unbiased, label_midpoint
from bayes_lab.views.gaussian_cases.edits import CaseSettings, SlideSharedCorrelation, SlideSharedSpread
from bayes_lab.views.gaussian_cases.flat_boundary import flat_figures, shift_formulas
from bayes_lab.views.gaussian_cases.whitening import whitening


def _terms(ctx: Context) -> Board:
    controls: dict[str, Part] = {"case": case_switch(ctx), "priors": priors_panel(ctx)}
    return Board(plane(ctx), controls, figures(_decision(ctx)), term_formulas(ctx))


def _decision(ctx: Context) -> Readout:
    return Readout(
        "decision",
        ctx.t("controls.probe"),
        action_name(ctx, int(ctx.scene.problem.decide(ctx.scene.probe))),
    )


def _measured(ctx: Context) -> Plot:
    plot = plane(ctx)
    with plot.axes[0].underneath():
        draw_distances(ctx, plot.axes[0])
    return plot


def _nearest(ctx: Context) -> Board:
    return Board(_measured(ctx), {}, figures(_decision(ctx)), distance_formulas(ctx))


def _linear(ctx: Context) -> Board:
    return Board(plane(ctx), {}, None, [*expanded_formulas(ctx), *hyperplane_formulas(ctx)])


def _shifted(ctx: Context, controls: Mapping[str, Part], facts: dict[str, Markup]) -> Board:
    if not ctx.answered:
        return Board(plane(ctx, handles=[]), facts=facts)
    plot = plane(ctx, handles=["means"])
    with plot.axes[0].underneath():
        draw_unbiased(ctx, plot.axes[0])
    label_midpoint(ctx, plot.axes[0])
    return Board(plot, controls, flat_figures(ctx), [*hyperplane_formulas(ctx), *shift_formulas(ctx)], facts)


def _priors(ctx: Context) -> Board:
    facts = {"prior": number(scenes.LOPSIDED.classes[0].prior)}
    return _shifted(ctx, {"priors": priors_panel(ctx)}, facts)


def _spread(ctx: Context) -> Board:
    facts = {"prior": number(scenes.SHARP.classes[0].prior)}
    for name, scene in (("sharp", scenes.SHARP), ("blurred", scenes.BLURRED)):
        found = hyperplane(scene.problem)
        assert found is not None
        facts |= {
            name: number(math.sqrt(scene.classes[0].cov[0][0])),
            f"{name}_shift": number(found.x0[0], 3),
        }
    sigma = math.sqrt(ctx.scene.classes[0].cov[0][0])
    control = slider(ctx.t("gaussian-cases.sigma"), SlideSharedSpread(), sigma, 0.2, 2.5, 0.01)
    return _shifted(ctx, {"shared_spread": control, "priors": priors_panel(ctx)}, facts)


def _tilt(ctx: Context) -> Board:
    if not ctx.answered:
        return Board(plane(ctx, handles=[]), facts=_TILT_FACTS)
    (xx, xy), (_, yy) = ctx.scene.classes[0].cov
    rho = xy / math.sqrt(xx * yy)
    control = slider(
        ctx.t("gaussian-cases.rho"), SlideSharedCorrelation(), rho, -0.95, 0.95, 0.01, shown=fixed(rho, 2)
    )
    formulas = [*expanded_formulas(ctx), *hyperplane_formulas(ctx)]
    return Board(plane(ctx), {"correlation": control}, flat_figures(ctx), formulas, _TILT_FACTS)


def _mahalanobis(ctx: Context) -> Board:
    x, t = ctx.scene.probe, ctx.t
    rows = (
        (class_tag(ctx, j), fixed(math.dist(x, c.mean), 3), fixed(float(c.density.mahalanobis(x)), 3))
        for j, c in enumerate(ctx.scene.classes)
    )
    distances = table([t("gaussian-cases.euclidean"), t("probe.distance")], rows, "distance")
    numbers, start = group("div.stack", distances, figures(_decision(ctx))), ctx.step.scene
    facts = {"ruler": fixed(math.dist(start.probe, start.classes[1].mean), 2)}
    return Board(_measured(ctx), {}, numbers, distance_formulas(ctx), facts)


def _voronoi(ctx: Context) -> Board:
    plot = plane(ctx)
    with plot.axes[0].underneath():
        draw_unbiased(ctx, plot.axes[0])
    starts = (
        in_class_colour(ctx, j, decimal(value))
        for j, value in enumerate(ctx.scene.problem.rule.log_priors.tolist())
    )
    listed = r" \qquad ".join([r"\ln P(\omega_j) =", *starts])
    formulas = [distance_equation(ctx), Formula(listed, ctx.t("gaussian-cases.bonus"))]
    return Board(plot, {"priors": priors_panel(ctx)}, None, formulas)


def _curved(ctx: Context, facts: dict[str, Markup]) -> Board:
    formulas = [*expanded_formulas(ctx), *boundary_formulas(ctx)]
    return Board(plane(ctx), {"priors": priors_panel(ctx)}, headline(ctx, risk=False), formulas, facts)


def _quadratic(ctx: Context) -> Board:
    facts = {"radius": number(results.boundary(scenes.UNEQUAL.problem).radius or 0)}
    return _curved(ctx, facts) if ctx.answered else Board(plane(ctx, handles=[]), facts=facts)


def _example(ctx: Context) -> Board:
    problem = scenes.EXAMPLE.problem
    vertex = results.boundary(problem).vertex
    assert vertex is not None
    facts = {"vertex": number(vertex[1])}
    if ctx.answered:
        board = _curved(ctx, facts)
    else:
        given = (
            in_class_colour(ctx, j, _parameters(j, density)) for j, density in enumerate(problem.classes)
        )
        board = Board(
            plane(ctx, handles=[], layers=["ellipses"]), {}, None, [Formula(r" \qquad ".join(given))], facts
        )
    assert board.plot is not None
    label_midpoint(ctx, board.plot.axes[0], marked=True)
    return board


def _parameters(j: int, density: Gaussian) -> str:
    mean = tex_matrix(density.mean[:, None])
    return rf"{MU}_{j + 1} = {mean} \quad {SIGMA}_{j + 1} = {tex_matrix(density.cov)}"


def _tilt_facts(before: Problem, after: Problem) -> dict[str, Markup]:
    found, (first, second) = hyperplane(after), after.classes
    assert found is not None
    errors = {name: percent(evaluate(p).error or 0) for name, p in (("before", before), ("after", after))}
    angle = fixed(tilt_of(found.w, np.subtract(first.mean, second.mean)), 1)
    return errors | {"angle": angle, "rho": number(first.cov[0, 1])}


_TILT_FACTS = _tilt_facts(scenes.ROUND.problem, scenes.CORRELATED.problem)

PAGE = lesson(
    "gaussian-cases",
    [
        Step("terms", scenes.GENERAL, _terms),
        Step("nearest", scenes.NEAREST, _nearest),
        Step("linear", scenes.SLANTED, _linear),
        Step(
            "priors",
            scenes.SLANTED,
            _priors,
            Question(("turns", "first", "second"), "second", scenes.LOPSIDED),
        ),
        Step(
            "spread", scenes.SHARP, _spread, Question(("further", "stays", "back"), "further", scenes.BLURRED)
        ),
        Step("tilt", scenes.ROUND, _tilt, Question(("better", "worse", "same"), "better", scenes.CORRELATED)),
        Step("mahalanobis", scenes.MISLEADING, _mahalanobis),
        Step("whitening", scenes.STRETCHED, whitening),
        Step("voronoi", scenes.MANY, _voronoi),
        Step(
            "quadratic",
            scenes.EQUAL,
            _quadratic,
            Question(("line", "narrow", "wide"), "narrow", scenes.UNEQUAL),
        ),
        Step("example", scenes.EXAMPLE, _example, Question(("through", "above", "below"), "below")),
    ],
    then="quadrics",
    settings=CaseSettings,
)
