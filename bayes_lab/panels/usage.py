"""Where two actions tie is a boundary only if no third does better there."""

from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from bayes_core import Kind, Problem
from bayes_core.arrays import Floats
from bayes_core.geometry.border_meshes import border_meshes
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.plots.plane import plane_axes
from bayes_lab.plots.space import box_around, meshes_of
from bayes_lab.scene.model import Limits, Window

Usage = Literal["whole", "part", "unused"]
Pair = tuple[int, int]


def changes(problem: Problem) -> list[tuple[float, Pair]]:
    """Each place along one feature where the decision changes, with the actions to its left and right."""
    spans = sorted((low, action) for action, own in enumerate(results.intervals(problem)) for low, _ in own)
    return [(place, (left, right)) for (_, left), (place, right) in pairwise(spans)]


def usage(ctx: Context) -> Usage | None:
    """How much of the chosen pair's surface is a boundary, on the line or in and around the picture.

    None if there is no third action, or no surface.
    """
    problem, pair = ctx.scene.problem, ctx.scene.pair
    if len(problem.loss) == 2 or results.boundary(problem, *pair).kind in (Kind.EMPTY, Kind.EVERYWHERE):
        return None
    if problem.dimension == 1:
        used = sum(set(sides) == set(pair) for _, sides in changes(problem))
        return "unused" if not used else "part" if used < len(changes(_alone(problem, pair))) else "whole"
    if problem.dimension == 3:
        # The 3-D picture follows a drag only on release.
        return _in_box(ctx.settled.problem, pair)
    axes = plane_axes(ctx, ctx.plot("main", ""))
    seen = _in_window(problem, pair, axes.xlim, axes.ylim)
    # What holds all around the window holds for a picture of any shape, and so for exports too.
    around = _around(ctx.scene.window)
    return (
        seen
        if seen == "part"
        else ctx.reused("pair in use", lambda: _in_window(problem, pair, *around), seen)
    )


def _around(window: Window) -> list[Limits]:
    reaches = [2 * max(window.spans)] * 2 if window.equal else window.spans
    middles = sum(window.x) / 2, sum(window.y) / 2
    return [(middle - reach, middle + reach) for middle, reach in zip(middles, reaches, strict=True)]


@lru_cache(maxsize=16)
def _in_window(problem: Problem, pair: Pair, xlim: Limits, ylim: Limits) -> Usage:
    used = [each.points for each in results.partition(problem, xlim, ylim).borders if each.actions == pair]
    if not used:
        return "unused"
    # A border that stops short of the edge has met a third region, which spares tracing the whole surface.
    ends = [end for points in used if (points[0] != points[-1]).any() for end in points[[0, -1]].tolist()]
    if any(x not in xlim and y not in ylim for x, y in ends):
        return "part"
    whole = results.partition(_alone(problem, pair), xlim, ylim).borders
    return _share(problem, pair, [each.points for each in whole])


@lru_cache(maxsize=16)
def _in_box(problem: Problem, pair: Pair) -> Usage:
    if all(each.actions != pair for each in meshes_of(problem)):
        return "unused"
    whole = border_meshes(_alone(problem, pair), *box_around(problem), cells=18, wires=1)
    return _share(problem, pair, [each.mesh.points for each in whole])


def _share(problem: Problem, pair: Pair, surface: list[Floats]) -> Usage:
    return "whole" if all(np.isin(problem.decide(points), pair).all() for points in surface) else "part"


@lru_cache(maxsize=16)
def _alone(problem: Problem, pair: Pair) -> Problem:
    return Problem(problem.classes, problem.priors, problem.loss[list(pair)])
