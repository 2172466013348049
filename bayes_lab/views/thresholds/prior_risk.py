"""The Bayes risk of two classes against the prior, and the straight line of one fixed rule."""

from functools import lru_cache

import numpy as np

from bayes_core import Gaussian, Problem, bayes_risk, least_favourable_prior
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.results import DRAWING_TOLERANCE
from bayes_lab.drawing.axes import Axes
from bayes_lab.plots.paired import ACCENT, UNIT, Pair
from bayes_lab.plots.rows import round_up, within
from bayes_lab.scene.class_edits import MovePrior
from bayes_lab.scene.model import Matrix, Scene
from bayes_lab.views.thresholds.operating import rule_picture

# Closer at the ends, where the curve is steepest.
_PRIORS = np.sin(np.linspace(0, np.pi / 2, 49)) ** 2
_LABELLED = 11
# Room above the curve for the ends of a tilted line.
_HEADROOM = 2.4


def prior_pair(ctx: Context, *, movable: bool = True) -> tuple[Pair, Axes]:
    """The scene's Bayes rule, and beside it the curve with a dot at the scene's own prior."""
    scene, t = ctx.scene, ctx.t
    pair = Pair(ctx, lambda part: rule_picture(part, scene.problem, alarms=False), "prior_risk")
    low = min(float(ctx.settled.problem.loss.min()), 0)
    top = low + round_up(_HEADROOM * (float(_curve(*_stakes(ctx.settled)).max()) - low))
    axes = pair.chart(UNIT, (low, top), t("thresholds.prior_axis"), t("thresholds.risk_axis"))
    curve = within(axes, _curve(*_stakes(scene)))
    axes.curve(_PRIORS, curve, width=2.4)["name"] = "bayes risk"
    flank = _PRIORS[_LABELLED], max(curve[_LABELLED], low + 30 * axes.pixel[1])
    axes.labels([flank], [t("thresholds.bayes_risk")], anchor="bottom right", offset=(2, -4), size=0.95)
    at = scene.classes[0].prior, min(results.exact(ctx).values.risk, top)
    axes.marks([at])
    if movable:
        axes.slide("design", at, MovePrior(), t.plain("handles.design"))
    return pair, axes


def class_risks(ctx: Context) -> list[float]:
    """The risk of the scene's Bayes rule when the class is ω_1, and when it is ω_2."""
    risks: list[float] = (results.exact(ctx).values.confusion * ctx.scene.problem.loss).sum(axis=0).tolist()
    return risks


def draw_fixed_rule(ctx: Context, axes: Axes) -> None:
    first, second = class_risks(ctx)
    axes.curve([0, 1], [second, first], ACCENT)["name"] = "fixed rule"


def hardest(scene: Scene) -> tuple[float, float]:
    """The least favourable P(ω_1), and the Bayes risk there."""
    return _hardest(*_stakes(scene))


def _stakes(scene: Scene) -> tuple[tuple[Gaussian, ...], Matrix]:
    """All but the priors, so that dragging a prior finds the curve ready."""
    return scene.problem.classes, tuple(action.loss for action in scene.actions)


@lru_cache(maxsize=64)
def _curve(classes: tuple[Gaussian, ...], loss: Matrix) -> Floats:
    return bayes_risk(Problem(classes, loss=loss), _PRIORS, tolerance=DRAWING_TOLERANCE)


@lru_cache(maxsize=64)
def _hardest(classes: tuple[Gaussian, ...], loss: Matrix) -> tuple[float, float]:
    problem = Problem(classes, loss=loss)
    prior = least_favourable_prior(problem)
    return prior, float(bayes_risk(problem, prior))
