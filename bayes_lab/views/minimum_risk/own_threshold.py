"""A learner's threshold on one feature, over the overall risk that each place for it would have."""

import numpy as np
from markupsafe import Markup

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_core.densities.standard_normal import normal_cdf
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.rows import (
    abscissae,
    curve_rows,
    draw_band_labels,
    draw_bands,
    draw_error_areas,
    draw_thresholds,
    round_up,
    row_axes,
    within,
)


def threshold_risks(problem: Problem, places: Floats) -> Floats:
    """The overall risk of taking the first action left of each place, and the second right of it."""
    left = normal_cdf(np.hstack([density.whiten(places[:, None]) for density in problem.classes]))
    return np.asarray((left * problem.loss[0] + (1 - left) * problem.loss[1]) @ problem.priors)


def own_threshold(ctx: Context, place: float, rule: Problem) -> Plot:
    """``rule`` is the one that changes action at ``place``."""
    problem, settled = ctx.scene.problem, ctx.settled.problem
    plot = curve_rows(ctx, ["joint"], layers=[], spare_rows=1)
    densities = plot.axes[0]
    with densities.underneath():
        draw_bands(ctx, densities, rule)
        draw_error_areas(ctx, densities, rule)

    # The cheaper of the two blind rules sets the scale, so that the dip is never flattened.
    floor = min(float(settled.loss.min(axis=0) @ settled.priors), 0)
    limits = floor, floor + round_up(3 * (float((settled.loss @ settled.priors).min()) - floor))
    axes = row_axes(ctx, plot, 1, 2, ctx.t("minimum-risk.overall") + Markup(" <i>R</i>"), limits)
    x = abscissae(axes, problem)
    draw_bands(ctx, axes, rule)
    axes.curve(x, within(axes, threshold_risks(problem, x)), width=2.4)
    for row in plot.axes:
        draw_thresholds(row, rule)
    height = min(threshold_risks(problem, np.array([place]))[0], limits[1])
    label = ctx.t.plain("handles.threshold")
    with axes.telling():
        axes.marks([(place, height)])
        axes.slide("threshold", (place, float(height)), MoveSetting("threshold"), label)
    draw_band_labels(ctx, axes, rule)
    return plot
