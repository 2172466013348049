"""The rows over one model's regions or over all four, and the learning curves."""

import numpy as np
from markupsafe import Markup

from bayes_core import InputError, Problem
from bayes_core.arrays import Floats
from bayes_core.estimation import CovarianceModel
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_label, feature_label, symbol
from bayes_lab.drawing.axes import Axes, between, circle
from bayes_lab.drawing.labels import COVERING, OVERLAPPING, half_sizes, place_labels
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.classes import CLASS_LABEL_SIZE
from bayes_lab.plots.plane import draw_boundary, draw_ellipses, draw_regions, plane_axes
from bayes_lab.plots.region_labels import draw_region_labels
from bayes_lab.scene.model import CLASS_COLOURS, MARKERS
from bayes_lab.text.digits import percent
from bayes_lab.text.html import join
from bayes_lab.views.your_data.learning import SIZES, Curves
from bayes_lab.views.your_data.sample import DRAWN_SMALL, MODELS
from bayes_lab.views.your_data.study import Study, rule_of

# Not the first classes' colours, which are on screen beside them.
MODEL_COLOURS = dict(zip(MODELS, (CLASS_COLOURS[k] for k in (6, 2, 4, 3)), strict=True))
MODEL_MARKERS = dict(zip(MODELS, MARKERS, strict=False))
_CROWD = 500
_ROOMY_PIXELS, _POINTS_TRIED = 500, 300
# Kept free at the top, for the window's buttons or a model's name.
_HEADROOM_PIXELS = 42
_DIRECTIONS, _SIGMAS = circle(17)[:-1], np.array([1.2, 2.15, 2.9])


def fit_plot(ctx: Context, study: Study) -> Plot:
    plot = ctx.plot("main", ctx.t.plain("your-data.plots.fit"))
    axes = plane_axes(ctx, plot)
    _draw_model(ctx, axes, study.sample.drawn(), ctx.scene.problem, size=1)
    if "region_labels" in ctx.visible(ctx.scene.layers):
        draw_region_labels(ctx, axes, numbered=True)
    _name_classes(ctx, axes, study)
    return plot


def _name_classes(ctx: Context, axes: Axes, study: Study) -> None:
    """Smaller as room runs out, and at last by their symbols, so that no name lies over another class."""
    classes = ctx.scene.classes
    size = CLASS_LABEL_SIZE if len(classes) <= 4 and axes.box.width > _ROOMY_PIXELS * ctx.look.scale else 1
    labels = [class_label(ctx, j) for j in range(len(classes))]
    if 5 * half_sizes(axes, labels, size)[:, 0].max() > np.ptp(axes.xlim):
        labels = [symbol("ω", j) for j in range(len(classes))]
    halves, limits = half_sizes(axes, labels, size), (axes.xlim, axes.ylim)
    places = ctx.reused("class names", lambda: _around_clouds(ctx, axes, study, halves), limits)
    axes.labels(places, labels, [each.colour for each in classes], size=size)


def _around_clouds(ctx: Context, axes: Axes, study: Study, halves: Floats) -> Floats:
    """Over few points, off the ellipses, and then as near the mean as may be."""
    problem, pixel = ctx.settled.problem, np.multiply(axes.pixel, ctx.look.scale)
    low, high = np.transpose([axes.xlim, axes.ylim])
    rings = []
    for density, half in zip(problem.classes, halves, strict=True):
        outward = _DIRECTIONS @ density.whitener * pixel
        aside = half * outward / np.abs(outward).max(axis=1, keepdims=True)
        ring = density.colour(_SIGMAS[:, None, None] * _DIRECTIONS) + aside
        rings.append(ring.reshape(-1, 2).clip(low + 1.2 * half, high - 1.2 * half))
    centres, means = np.array(rings), np.array([density.mean for density in problem.classes])
    far = np.linalg.norm((centres - means[:, None]) / pixel, axis=2) / 100
    costs = COVERING * (far + np.repeat([1.5, 0, 0], len(_DIRECTIONS)))
    costs += OVERLAPPING * (centres[..., 1] + halves[:, 1:] > high[1] - _HEADROOM_PIXELS * pixel[1])
    marks = np.vstack(study.sample.drawn(_POINTS_TRIED))
    places = place_labels(
        axes, centres, halves, costs, marks=marks, decide=problem.decide, homes=range(len(means))
    )
    return np.where(((low <= means) & (means <= high)).all(axis=1, keepdims=True), places, np.nan)


def models_plot(ctx: Context, study: Study) -> Plot:
    plot = ctx.plot("main", ctx.t.plain("your-data.plots.models"))
    window, rule, drawn = ctx.scene.window, rule_of(ctx.scene), study.sample.drawn(DRAWN_SMALL)
    for place, model in enumerate(MODELS):
        lower, right = divmod(place, 2)
        # The upper row has no ticks or titles below it, and so needs less height for the same box.
        split = 0.5 - 1.3 * ctx.look.text_size / plot.size[1]
        axes = plot.add_axes(
            window.x,
            window.y,
            feature_label(ctx, 0) if lower else None,
            None if right else feature_label(ctx, 1),
            cell=_cell(ctx, plot, right, split if lower else 0, 1 if lower else split),
            scale="fill" if window.equal else "free",
            pans="xy",
        )
        try:
            _draw_model(ctx, axes, drawn, study.sample.problem(model, rule), size=0.7)
        except InputError:
            _draw_points(ctx, axes, drawn, size=0.7)
        if model == study.choice.model:
            _name_classes(ctx, axes, study)
        corner = [axes.xlim[0], axes.ylim[1]]
        name = Markup("<b>{}</b>").format(model_name(ctx, model))
        axes.labels([corner], [name], anchor="bottom right", offset=(7, -3), size=1)
    return plot


def _cell(
    ctx: Context, plot: Plot, right: int, top: float, bottom: float
) -> tuple[float, float, float, float]:
    """The right column has no use for its left margin, so the cells overlap by most of it."""
    overlap = 2 * ctx.look.text_size / plot.size[0]
    return (0.5 - overlap, top, 1, bottom) if right else (0, top, 0.5 + overlap, bottom)


def model_name(ctx: Context, model: CovarianceModel) -> Markup:
    return ctx.t(f"your-data.models.{model}")


def _draw_model(ctx: Context, axes: Axes, drawn: list[Floats], problem: Problem, size: float) -> None:
    """The means go unmarked, since they would pass for rows."""
    layers = ctx.visible(ctx.scene.layers)
    if "regions" in layers:
        draw_regions(ctx, axes, problem)
    _draw_points(ctx, axes, drawn, size)
    if "ellipses" in layers:
        draw_ellipses(ctx, axes, problem.classes)
    if not ctx.hiding:
        wrong = [points[problem.decide(points) != j] for j, points in enumerate(drawn)]
        ring = size * _point_size(drawn) * 1.85
        rings = axes.marks(np.vstack(wrong), symbol="circle-open", size=ring, opacity=0.8)
        rings["marker"]["line"]["width"] = ring / 11 * ctx.look.scale
        rings["name"] = "misclassified"
    draw_boundary(axes, problem, width=2.2 * size)


def _draw_points(ctx: Context, axes: Axes, drawn: list[Floats], size: float) -> None:
    for category, points in zip(ctx.scene.classes, drawn, strict=True):
        axes.marks(points, category.colour, category.marker, size=size * _point_size(drawn), opacity=0.7)


def _point_size(drawn: list[Floats]) -> float:
    return 4.5 if sum(map(len, drawn)) > _CROWD else 6.5


def learning_plot(ctx: Context, bayes_error: float, curves: Curves | None) -> Plot:
    """Each curve has a band of one standard error."""
    t = ctx.t
    plot = ctx.plot("main", t.plain("your-data.plots.learning"))
    floor = 100 * bayes_error
    height = max(100 * float(curves.mean.max()) - floor, 1e-3) if curves else 15
    span = np.log10([SIZES[0] / 1.15, SIZES[-1] * 1.15]).tolist()
    axes = plot.add_axes(
        (span[0], span[1]),
        (floor - 0.15 * height, floor + 1.12 * height),
        t("your-data.learning.size"),
        t("your-data.learning.error"),
        log="x",
    )
    axes.x_options |= {"tickvals": SIZES, "ticktext": list(map(str, SIZES))}
    axes.curve(10 ** np.array(span), [floor, floor], width=1.5, dash="dash")
    words = join(t("your-data.learning.bayes"), " ", percent(bayes_error, 1e-8))
    axes.labels([(SIZES[0], floor)], [words], anchor="bottom right", offset=(0, -4), size=1)
    if curves:
        for m, model in enumerate(MODELS):
            _draw_curve(ctx, axes, model, 100 * curves.mean[m], 100 * curves.standard_error[m])
    return plot


def _draw_curve(
    ctx: Context, axes: Axes, model: CovarianceModel, mean: np.ndarray, spread: np.ndarray
) -> None:
    colour, marker = MODEL_COLOURS[model], MODEL_MARKERS[model]
    with axes.underneath():
        axes.areas([between(SIZES, mean + spread, mean - spread)], colour)
    axes.curve(SIZES, mean, colour)
    # The curves meet at both ends, so their names go in the corner that they leave empty.
    em, (across, up) = ctx.look.text_size, axes.pixel
    key = 10 ** (axes.xlim[1] - 7.5 * em * across), axes.ylim[1] - (1.3 + 1.5 * MODELS.index(model)) * em * up
    axes.marks([*zip(SIZES, mean, strict=True), key], colour, marker, size=9)
    words_at = key[0] * 10 ** (0.7 * em * across), key[1]
    axes.labels([words_at], [model_name(ctx, model)], colour, anchor="middle right", size=1)
