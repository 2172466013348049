"""One plain sentence on what the picture shows. A surprise comes before the ordinary."""

import math

import numpy as np
from markupsafe import Markup

from bayes_core import Boundary, Kind, covariance_case
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_name, class_name
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.rows import visible_spans
from bayes_lab.plots.space import box_around, meshes_of
from bayes_lab.text.digits import number

_NO_AREA = (Kind.EMPTY, Kind.DOUBLE_POINT, Kind.DOUBLE_LINE, Kind.DOUBLE_PLANE)
_HARDLY_EVER = 1e-5


def sentence(ctx: Context, plot: Plot) -> Markup:
    if results.exact_if_possible(ctx) is None:
        return ctx.t("sentences.no_exact")
    if len(ctx.scene.actions) > 2:
        return _surprise(ctx, plot) or _among_many(ctx)
    found = results.boundary(ctx.scene.problem, 0, 1)
    if found.kind == Kind.EVERYWHERE:
        return ctx.t("sentences.tie", action=action_name(ctx, 0))
    curved = found.eigenvalues is not None and found.eigenvalues.any()
    if found.kind in _NO_AREA or (found.kind in (Kind.POINT, Kind.LINE) and curved):
        winner = int(results.exact(ctx).values.shares.argmax())
        return ctx.t("sentences.always", winner=action_name(ctx, winner), loser=action_name(ctx, 1 - winner))
    return _surprise(ctx, plot) or _between_two(ctx, found)


def _surprise(ctx: Context, plot: Plot) -> Markup | None:
    scene, seen = ctx.scene, _actions_in_view(ctx, plot)
    if len(seen) == 1:
        key = "out_of_box" if scene.dimension == 3 else "out_of_view"
        return ctx.t(f"sentences.{key}", action=action_name(ctx, seen[0]))
    for i, share in enumerate(results.exact(ctx).values.shares):
        if share < _HARDLY_EVER and i not in seen:
            return ctx.t("sentences.no_region", action=action_name(ctx, i))
    if scene.tied:
        means = [category.mean for category in scene.classes]
        for j, risks in enumerate(scene.problem.conditional_risk(means)):
            decision = int(risks.argmin())
            # A mean on the boundary has not been passed, and a shared mean has to go to one class.
            if not math.isclose(risks[j], risks[decision]) and means.count(means[j]) == 1:
                return ctx.t(
                    "sentences.past_mean", name=class_name(ctx, j), action=action_name(ctx, decision)
                )
    return None


def _actions_in_view(ctx: Context, plot: Plot) -> list[int]:
    problem = ctx.scene.problem
    if problem.dimension == 3:
        # The 3-D picture follows a drag only on release.
        shown = ctx.settled.problem
        bordering = {action for border in meshes_of(shown) for action in border.actions}
        return sorted(bordering) or [int(shown.decide(box_around(shown)[0]))]
    axes = plot.axes[0]
    if problem.dimension == 1:
        return [i for i, spans in enumerate(results.intervals(problem)) if visible_spans(axes, spans)]
    return [i for i, rings in enumerate(results.partition(problem, axes.xlim, axes.ylim).regions) if rings]


def _among_many(ctx: Context) -> Markup:
    scene = ctx.scene
    if scene.tied and len(scene.actions) > len(scene.classes):
        exact, extra = results.exact(ctx), len(scene.classes)
        return ctx.t(
            "sentences.extra",
            action=action_name(ctx, extra),
            share=exact.probability(exact.values.shares[extra]),
        )
    if not scene.zero_one:
        return ctx.t("sentences.least_risk")
    if scene.dimension == 1:
        return ctx.t("sentences.highest_curve")
    return ctx.t("sentences.conic_pieces" if covariance_case(scene.problem) == 3 else "sentences.convex")


def _between_two(ctx: Context, found: Boundary) -> Markup:
    if found.classes is None or found.eigenvalues is None or found.equation is None:
        return ctx.t("sentences.mixture")
    values, (first, second) = found.eigenvalues, found.classes
    if not values.any():
        return _flat(ctx, found.equation.w, found.classes, found.log_threshold or 0)
    if values.min() < 0 < values.max():
        return ctx.t(
            "sentences.saddle",
            first=class_name(ctx, min(found.classes)),
            second=class_name(ctx, max(found.classes)),
        )
    wide, narrow = (first, second) if values.max() > 0 else (second, first)
    key = "two_sides" if ctx.scene.dimension == 1 else "closed" if values.all() else "open"
    return ctx.t(f"sentences.{key}", wide=class_name(ctx, wide), narrow=class_name(ctx, narrow))


def tilt_of(w: np.ndarray, gap: np.ndarray) -> float:
    """How many degrees a flat boundary, with normal ``w``, is from square to the ``gap`` between means."""
    return math.degrees(math.acos(min(1, abs(w @ gap) / (np.linalg.norm(w) * np.linalg.norm(gap)))))


def _one_scale(ctx: Context) -> bool:
    """Whether an angle between features is the angle that the picture shows."""
    scene = ctx.scene
    return not np.ptp(box_around(scene.problem)[1]) if scene.dimension == 3 else scene.window.equal


def _flat(ctx: Context, w: np.ndarray, classes: tuple[int, int], log_threshold: float) -> Markup:
    gap = np.subtract(ctx.scene.classes[classes[0]].mean, ctx.scene.classes[classes[1]].mean)
    tilt = tilt_of(w, gap)
    if tilt > 0.05 and _one_scale(ctx):
        return ctx.t("sentences.tilted", angle=number(tilt, 3))
    if abs(log_threshold) < 1e-12:
        return ctx.t("sentences.midway")
    return ctx.t("sentences.shifted", name=class_name(ctx, classes[0] if log_threshold > 0 else classes[1]))
