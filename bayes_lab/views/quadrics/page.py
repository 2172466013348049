"""The page's views, and the steps that show them."""

import dataclasses
from collections.abc import Collection

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import Kind
from bayes_lab.board import results
from bayes_lab.board.board import Board, Part, group
from bayes_lab.board.context import Context, Question, Step
from bayes_lab.drawing.plot import Plot
from bayes_lab.layouts.lesson import lesson
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.controls import segments, slider, switch
from bayes_lab.panels.equation import boundary_formulas, kind_name
from bayes_lab.panels.summary import headline
from bayes_lab.panels.worked import rule_formulas
from bayes_lab.plots.classes import ALL_HANDLES, HandleKind
from bayes_lab.plots.picture import picture
from bayes_lab.plots.plane import plane
from bayes_lab.plots.space import space
from bayes_lab.scene.model import Window
from bayes_lab.scene.view_edits import SetLayer, TurnCamera
from bayes_lab.text.digits import fixed, number
from bayes_lab.text.html import el
from bayes_lab.text.maths import Formula
from bayes_lab.views.quadrics.edits import SlideVariance
from bayes_lab.views.quadrics.eigenvalues import draw_eigenvectors, eigenvalue_formulas, reason
from bayes_lab.views.quadrics.scenes import CONICS, QUADRICS, pinched, two_classes
from bayes_lab.views.quadrics.thumbnails import gallery, preset_name, touching

_CAMERAS = {"corner": None, "x1": (1, 0, 0), "x2": (0, -1, 0), "x3": (0, -0.005, 1)}

_TILTED = two_classes(((-0.9, 0.2), [[0.6, 0.45], [0.45, 1.9]]), ((1.3, 0.2), [[2.4, -0.6], [-0.6, 0.8]]))
_CONCENTRIC = two_classes(((0, 0), (1, 1)), ((0, 0), (4, 4)))
_CROSSED = two_classes(((0, 0), (2, 1)), ((0, 0), (1, 2)), window=Window((-4.6, 4.6), (-3.4, 3.4)))
_CLOSED = two_classes(((0, 0), (1, 0.5)), ((-3, 0), (2.4, 2.5)), window=Window((-11, 11), (-5, 5)))
_OPENED = SlideVariance(1, 1).change(_CLOSED)
# Without the ellipsoids, which would hide the waist.
_WAISTED, _SPLIT = (replace(pinched(prior), layers=_CLOSED.layers - {"ellipses"}) for prior in (0.75, 0.25))


def _conic(ctx: Context, handles: Collection[HandleKind] = ALL_HANDLES) -> Plot:
    plot = plane(ctx, handles=handles)
    axes = plot.axes[0]
    lines, points = touching(results.boundary(ctx.scene.problem), 10 * max(ctx.scene.window.spans))
    with axes.underneath(), axes.telling():
        draw_eigenvectors(ctx, axes)
    with axes.telling():
        axes.lines(lines, width=2.4, dash="dot")
        axes.marks(points, size=8)
    return plot


def _formulas(ctx: Context) -> list[Formula]:
    return [*(eigenvalue_formulas(ctx) or rule_formulas(ctx)), *boundary_formulas(ctx)]


def _eigenvalues(ctx: Context) -> Board:
    return Board(_conic(ctx), {"priors": priors_panel(ctx)}, reason(ctx), _formulas(ctx))


def _guessed(ctx: Context) -> Board:
    if not ctx.answered:
        return Board(plane(ctx, handles=[], layers=["ellipses", "samples"]))
    return Board(_conic(ctx), {"priors": priors_panel(ctx)}, headline(ctx, risk=False), _formulas(ctx))


def _same_mean(ctx: Context) -> Board:
    problem = _CONCENTRIC.problem
    facts = {
        "radius": number(results.boundary(problem).radius or 0),
        "error": results.exact(ctx, problem).error,
    }
    return dataclasses.replace(_guessed(ctx), facts=facts)


def _parabola(ctx: Context) -> Board:
    if not ctx.answered:
        return Board(plane(ctx, handles=[]))
    match, variance = (category.cov[0][0] for category in ctx.scene.classes)
    kind = results.boundary(ctx.scene.problem).kind
    stops = (
        (kind_name(ctx, stop), SlideVariance(1, match * times), kind == stop)
        for stop, times in ((Kind.HYPERBOLA, 0.3), (Kind.PARABOLA, 1), (Kind.ELLIPSE, 2.4))
    )
    # Coarse enough that the slider has a pixel for every step, and so for the parabola's.
    track = slider(
        ctx.t("quadrics.variance"), SlideVariance(1), variance, 0.2, 2.6, 0.02, shown=fixed(variance, 2)
    )
    control = group("div.stack", track, segments(ctx.t.plain("controls.variance"), stops))
    return Board(_conic(ctx, ["means"]), {"variance": control}, None, _formulas(ctx))


def _gallery(ctx: Context) -> Board:
    plot = _conic(ctx) if ctx.scene.dimension == 2 else picture(ctx)
    return Board(plot, {"gallery": gallery(ctx, CONICS)}, reason(ctx), _formulas(ctx))


def _turned(ctx: Context) -> tuple[Plot, Markup]:
    """The 3-D picture, and buttons that turn it without a pointer."""
    views = (
        (el("span", ctx.t(f"quadrics.views.{name}")), TurnCamera(camera), camera == ctx.scene.camera)
        for name, camera in _CAMERAS.items()
    )
    classes = switch(ctx.t("quadrics.ellipsoids"), SetLayer("ellipses"), "ellipses" in ctx.scene.layers)
    buttons = segments(ctx.t.plain("controls.view"), views, "small")
    return space(ctx), el("div.row", buttons, classes)


def _space(ctx: Context) -> Board:
    plot, views = _turned(ctx)
    return Board(plot, {"gallery": gallery(ctx, QUADRICS), "view": views}, reason(ctx), _formulas(ctx))


def _cone(ctx: Context) -> Board:
    plot, views = _turned(ctx)
    facts = {"prior": number(_WAISTED.classes[0].prior), "later": number(_WAISTED.classes[1].prior)}
    controls: dict[str, Part] = (
        {"priors": priors_panel(ctx), "view": views} if ctx.answered else {"view": views}
    )
    return Board(plot, controls, None, _formulas(ctx), facts)


PAGE = lesson(
    "quadrics",
    [
        Step("eigenvalues", _TILTED, _eigenvalues),
        Step("same-mean", _CONCENTRIC, _same_mean, Question(("circle", "line", "guess"), "circle")),
        Step("crossed", _CROSSED, _guessed, Question(("curve", "one", "two"), "two")),
        Step("parabola", _CLOSED, _parabola, Question(("shrinks", "opens", "line"), "opens", _OPENED)),
        Step("gallery", CONICS[Kind.ELLIPSE], _gallery, free=True),
        Step("space", QUADRICS[Kind.HYPERBOLOID_OF_ONE_SHEET], _space),
        Step(
            "cone",
            _WAISTED,
            _cone,
            Question(("thinner", "closes", "splits"), "splits", _SPLIT),
        ),
    ],
    then="missing-and-noisy",
    presets={preset_name(kind): scene for kind, scene in (CONICS | QUADRICS).items()},
)
