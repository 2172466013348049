"""Finding each class's label a clear place at the edge of its cloud of points."""

import numpy as np

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.scene.model import Limits, Vector
from bayes_lab.views.your_data.steady import steady
from bayes_lab.views.your_data.study import Study

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SIGMAS = np.array([1.2, 2.15, 2.9])
_CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
_POINTS_TRIED = 300
# Pixels at the top, for the window's buttons or a model's name.
_HEADROOM = 42


@steady
def clear_places(
    ctx: Context, study: Study, problem: Problem, limits: tuple[Limits, Limits], step: Vector, widths: Vector
) -> Floats:
    """The labels' centres: in view, in their own regions if they can be, and over the fewest points.

    ``step`` is the size of a pixel along each axis, and ``widths`` are half of each label's, in pixels.
    """
    pixel = np.multiply(step, ctx.look.scale)
    low, high = np.transpose(limits)
    x, y = np.vstack(study.sample.drawn(_POINTS_TRIED)).T
    halves = np.array([(width, 12) for width in widths]) * pixel
    places = np.empty_like(halves)
    for j, (density, half) in enumerate(zip(problem.classes, halves, strict=True)):
        outward = _DIRECTIONS @ density.whitener * pixel
        aside = half * outward / np.abs(outward).max(axis=1, keepdims=True)
        centres = density.colour(_SIGMAS[:, None, None] * _DIRECTIONS) + aside
        centres = centres.reshape(-1, 2).clip(low + 1.2 * half, high - 1.2 * half)
        covered = (np.abs(centres[:, :1] - x) < 1.1 * half[0]) & (np.abs(centres[:, 1:] - y) < 1.2 * half[1])
        astray = (problem.decide(centres[:, None] + _CORNERS * half) != j).sum(axis=1)
        overlaps = (np.abs(centres[:, None] - places[:j]) < half + halves[:j]).all(axis=2).any(axis=1)
        overlaps |= centres[:, 1] + half[1] > high[1] - _HEADROOM * pixel[1]
        # Off the ellipses, and then as near the mean as may be.
        cost = covered.sum(axis=1) + 2 * astray + 50 * overlaps + np.repeat([1.5, 0, 0], len(_ANGLES))
        places[j] = centres[(cost + np.linalg.norm((centres - density.mean) / pixel, axis=1) / 100).argmin()]
    inside = [((low <= each.mean) & (each.mean <= high)).all() for each in problem.classes]
    return np.where(np.c_[inside], places, np.nan)
