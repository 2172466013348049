"""Lesson 3: the three covariance cases of Gaussian classes. Equations 7 to 12."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import Gaussian, Problem, covariance_case, evaluate, hyperplane
from bayes_lab import results
from bayes_lab.context import Context
from bayes_lab.lesson import lesson
from bayes_lab.markup.digits import fixed, number, percent, tex, tex_matrix
from bayes_lab.markup.html import Content, el
from bayes_lab.markup.maths import Formula
from bayes_lab.names import action_name, in_class_colour, symbol
from bayes_lab.page import Board, Question, Step, answered
from bayes_lab.panels.cancelling import (
    MU,
    SIGMA,
    T,
    X,
    decimal,
    distance_equation,
    distance_formulas,
    expanded_formulas,
    term_formulas,
)
from bayes_lab.panels.classes import case_switch, priors_panel
from bayes_lab.panels.controls import slider
from bayes_lab.panels.equation import boundary_formulas, cleaned
from bayes_lab.panels.readouts import class_tag, figures, table
from bayes_lab.panels.sentence import tilt_of
from bayes_lab.panels.summary import headline
from bayes_lab.panels.worked import hyperplane_formulas
from bayes_lab.plots.classes import mean_handle, samples_of
from bayes_lab.plots.constructions import draw_distances, draw_grid, draw_unbiased, label_midpoint
from bayes_lab.plots.plane import draw_plane, plane, plane_axes
from bayes_lab.plots.plot import Plot
from bayes_lab.scene import case_scenes as scenes
from bayes_lab.scene.covariance_sliders import (
    MoveWhitenedMean,
    SlideSharedCorrelation,
    SlideSharedSpread,
    whitened,
    whitener,
    whitening_share,
)
from bayes_lab.scene.view_edits import SetParameter


def _terms(ctx: Context) -> Board:
    controls = {"case": case_switch(ctx), "priors": priors_panel(ctx)}
    return Board(plane(ctx), controls, figures(_decision(ctx)), term_formulas(ctx))


def _decision(ctx: Context) -> tuple[str, Content, Content]:
    return (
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


def _geometry(ctx: Context) -> Markup:
    problem, t = ctx.scene.problem, ctx.t
    found = hyperplane(problem)
    angle = shift = Markup("—")
    if found is not None:
        first, second = (density.mean for density in problem.classes)
        angle = fixed(90 - tilt_of(found.w, first - second), 1) + "°"
        shift = fixed(math.dist(found.x0, (first + second) / 2), 3)
    return figures(
        ("angle", t("gaussian-cases.angle"), angle),
        ("shift", t("gaussian-cases.shift"), shift),
        ("error", t("summary.error"), results.exact(ctx).error),
    )


def _shifted(ctx: Context, controls: dict[str, Markup], facts: dict[str, Markup]) -> Board:
    if not answered(ctx):
        return Board(plane(ctx, handles=[]), facts=facts)
    plot = plane(ctx, handles=["means"])
    with plot.axes[0].underneath():
        draw_unbiased(ctx, plot.axes[0])
    label_midpoint(ctx, plot.axes[0])
    return Board(plot, controls, _geometry(ctx), [*hyperplane_formulas(ctx), *_shift_formula(ctx)], facts)


def _shift_formula(ctx: Context) -> Sequence[Formula]:
    scene = ctx.scene
    gap = math.dist(scene.classes[0].mean, scene.classes[1].mean)
    if not (scene.zero_one and gap and covariance_case(scene.problem) == 1):
        return []
    variance, (first, second) = scene.classes[0].cov[0][0], scene.problem.rule.log_priors
    names = "}{".join(in_class_colour(ctx, j, rf"P(\omega_{j + 1})") for j in (0, 1))
    priors = "}{".join(in_class_colour(ctx, j, tex(scene.classes[j].prior)) for j in (0, 1))
    latex = (
        rf"\frac{{\sigma^2}}{{\lVert{MU}_1 - {MU}_2\rVert}}\ln\frac{{{names}}} "
        rf"= \frac{{{tex(variance)}}}{{{tex(gap)}}}\ln\frac{{{priors}}} "
        rf"= {tex(variance / gap * (first - second))}"
    )
    return [Formula(latex, ctx.t("gaussian-cases.towards"))]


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
    if not answered(ctx):
        return Board(plane(ctx, handles=[]), facts=_TILT_FACTS)
    (xx, xy), (_, yy) = ctx.scene.classes[0].cov
    rho = xy / math.sqrt(xx * yy)
    control = slider(
        ctx.t("gaussian-cases.rho"), SlideSharedCorrelation(), rho, -0.95, 0.95, 0.01, shown=fixed(rho, 2)
    )
    formulas = [*expanded_formulas(ctx), *hyperplane_formulas(ctx)]
    return Board(plane(ctx), {"correlation": control}, _geometry(ctx), formulas, _TILT_FACTS)


def _mahalanobis(ctx: Context) -> Board:
    x, t = ctx.scene.probe, ctx.t
    rows = (
        (class_tag(ctx, j), fixed(math.dist(x, c.mean), 3), fixed(float(c.density.mahalanobis(x)), 3))
        for j, c in enumerate(ctx.scene.classes)
    )
    distances = table([t("gaussian-cases.euclidean"), t("probe.distance")], rows, "distance")
    return Board(
        _measured(ctx), {}, el("div.stack", distances, figures(_decision(ctx))), distance_formulas(ctx)
    )


def _whitening(ctx: Context) -> Board:
    share, matrix = whitening_share(ctx.scene), whitener(ctx.scene)
    seen = dataclasses.replace(ctx, state=replace(ctx.state, scene=whitened(ctx.scene)))
    plot = ctx.plot("main", ctx.t.plain("plots.plane"))
    axes = plane_axes(ctx, plot)
    for k, options in enumerate((axes.x_options, axes.y_options)):
        options["title"]["text"] = str(symbol("y", k))
    draw_grid(ctx, axes, matrix)
    for j, (category, points) in enumerate(zip(seen.scene.classes, samples_of(ctx.scene), strict=True)):
        axes.marks(points[:45] @ matrix, category.colour, category.marker, size=5, opacity=0.55)
        x, y = category.mean
        axes.handles.append(replace(mean_handle(ctx, j, (x, y)), edit=MoveWhitenedMean(j)))
    draw_plane(seen, axes, handles=[])

    cov = seen.scene.classes[0].density.cov
    latex = (
        rf"\mathbf{{y}} = {SIGMA}^{{-t/2}}{X} = {tex_matrix(cleaned(matrix, matrix.max()))}{X} \qquad "
        rf"{SIGMA}_y = {SIGMA}^{{1-t}} = {tex_matrix(cleaned(cov, cov.max()))}"
    )
    control = slider(
        ctx.t("gaussian-cases.share"), SetParameter("whitening"), share, 0, 1, 0.01, shown=fixed(share, 2)
    )
    gap = f"({X}-{MU}_j)"
    equality = rf"{gap}{T}{SIGMA}^{{-1}}{gap} = \lVert{SIGMA}^{{-1/2}}{gap}\rVert^2"
    formulas = [Formula(latex), Formula(equality, ctx.t("gaussian-cases.ten_to_eight"))]
    return Board(plot, {"whitening": control, "priors": priors_panel(ctx)}, _geometry(seen), formulas)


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
    return _curved(ctx, facts) if answered(ctx) else Board(plane(ctx, handles=[]), facts=facts)


def _example(ctx: Context) -> Board:
    problem = scenes.EXAMPLE.problem
    vertex = results.boundary(problem).vertex
    assert vertex is not None
    facts = {"vertex": number(vertex[1])}
    if answered(ctx):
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
            "spread", scenes.SHARP, _spread, Question(("stays", "back", "further"), "further", scenes.BLURRED)
        ),
        Step("tilt", scenes.ROUND, _tilt, Question(("same", "worse", "better"), "better", scenes.CORRELATED)),
        Step("mahalanobis", scenes.MISLEADING, _mahalanobis),
        Step("whitening", scenes.STRETCHED, _whitening),
        Step("voronoi", scenes.MANY, _voronoi),
        Step(
            "quadratic",
            scenes.EQUAL,
            _quadratic,
            Question(("line", "narrow", "wide"), "narrow", scenes.UNEQUAL),
        ),
        Step("example", scenes.EXAMPLE, _example, Question(("through", "above", "below"), "below")),
    ],
)
