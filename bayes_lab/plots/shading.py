"""Smooth quantities over the plane, as nested polygons: they stay on the fast path and export as vectors."""

from itertools import combinations
from typing import cast

import numpy as np
from contourpy import FillType, LineType, contour_generator

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes

POSTERIOR_LEVELS = (0.6, 0.75, 0.9, 0.99)
_RISK_LEVELS = (0.03, 0.12, 0.3, 0.55, 0.8)
_RISK_COLOUR = "#b3123c"
_CELL_PIXELS = 9


def draw_posterior(ctx: Context, axes: Axes) -> None:
    """The likeliest class's colour, under a pale wash for each level that its posterior fails to reach."""
    problem = results.minimum_error(ctx.scene.problem)
    regions = results.partition(problem, axes.xlim, axes.ylim).regions
    for category, rings in zip(ctx.scene.classes, regions, strict=True):
        axes.areas(rings, category.colour, 0.22 if ctx.look.dark else 0.32)
    x, y, posterior = _posterior_grid(axes, problem)
    # Log odds are nearly quadratic, so they interpolate far better than posteriors, which saturate.
    clipped = posterior.clip(1e-15, 1 - 1e-15)
    odds = [
        contour_generator(x, y, z, fill_type=FillType.OuterOffset) for z in np.log(clipped / (1 - clipped))
    ]
    (left, right), (bottom, top) = axes.xlim, axes.ylim
    window = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    for level in POSTERIOR_LEVELS:
        sure = [ring for each in odds for ring in _rings(each.filled(np.log(level / (1 - level)), np.inf))]
        # Running against the window's outline makes each a hole in the wash.
        wash = [np.array(window), *(ring[::-1] for ring in sure)]
        axes.areas(wash, ctx.look.ground, 0.24 if ctx.look.dark else 0.36)["name"] = "posterior wash"


def draw_risk_density(ctx: Context, axes: Axes) -> None:
    """p(x) R(α(x)|x), whose integral is the risk; under 0-1 loss it is the density of errors."""
    problem = ctx.scene.problem
    x, y = _grid(axes, problem, _CELL_PIXELS * 0.6)
    log_joint = problem.discriminant(np.stack(np.meshgrid(x, y), axis=-1))
    density = (np.exp(log_joint - log_joint.max()) @ (problem.loss - min(problem.loss.min(), 0)).T).min(
        axis=-1
    )
    peak = density.max()
    contours = contour_generator(x, y, np.log(density / (peak or 1) + 1e-300), fill_type=FillType.OuterOffset)
    for level in _RISK_LEVELS:
        axes.areas(_rings(contours.filled(np.log(level), np.inf)), _RISK_COLOUR, 0.13)


def sketched_surfaces(axes: Axes, problem: Problem) -> list[Floats]:
    """Every pair of actions' surface from a grid, for a drag: tracing all 36 would take too long."""
    x, y = _grid(axes, problem, 1.5 * _CELL_PIXELS)
    evidence = problem.evidence(np.stack(np.meshgrid(x, y), axis=-1))
    likelihoods = np.exp(evidence - evidence.max(axis=-1, keepdims=True))
    paths: list[object] = []
    for pair in combinations(range(len(problem.loss)), 2):
        gains = problem.rule.gains(*pair)
        # The logarithm of what speaks for an action over what speaks against it is nearly quadratic.
        with np.errstate(divide="ignore", invalid="ignore"):
            odds = np.log(likelihoods @ gains.clip(min=0)) - np.log(likelihoods @ -gains.clip(max=0))
        paths += contour_generator(x, y, odds, line_type=LineType.Separate).lines(0)
    return cast(list[Floats], paths)


def _posterior_grid(axes: Axes, problem: Problem) -> tuple[Floats, Floats, Floats]:
    x, y = _grid(axes, problem, _CELL_PIXELS)
    return x, y, np.moveaxis(problem.posterior(np.stack(np.meshgrid(x, y), axis=-1)), -1, 0)


def _grid(axes: Axes, problem: Problem, cell: float) -> list[Floats]:
    """Even lines, and more across any class too small for them."""
    lines = []
    for k, (low, high) in enumerate((axes.xlim, axes.ylim)):
        even, step = np.linspace(low, high, int(min(axes.box[2 + k] / cell, 240)) + 2, retstep=True)
        spreads = [(density.mean[k], np.sqrt(density.cov[k, k])) for density in problem.classes]
        fine = [mean + spread * np.linspace(-6, 6, 31) for mean, spread in spreads if spread < 2 * step]
        lines.append(np.unique(np.concatenate([even, *fine]).clip(low, high)))
    return lines


def _rings(filled: tuple) -> list[Floats]:  # type: ignore[type-arg]
    return [ring for points, offsets in zip(*filled, strict=True) for ring in np.split(points, offsets[1:-1])]
