"""Finding each class's label a place beside its mean that no boundary crosses."""

import numpy as np

from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes

# In order of preference, as the label's side of the mean: upper left first.
_SIDES = np.array([(-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1.7), (0, -1.7), (-1.25, 0), (1.25, 0)])
_OUTLINE = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, 1)])
_GAP_PIXELS = 8
_HANDLE_PIXELS = 6


def label_places(ctx: Context, axes: Axes, *, bounded: bool) -> Floats:
    """The labels' centres. Each keeps in view, off handles and labels and, if ``bounded``, in one region."""
    classes, pixel = ctx.scene.classes, np.multiply(axes.pixel, ctx.look.scale)
    means = np.array([category.mean for category in classes])
    halves = np.array([(13 + half_width(ctx.t.name(category.name)), 12) for category in classes])
    centres = means[:, None] + _SIDES * (halves[:, None] + _GAP_PIXELS) * pixel
    outlines = centres[:, :, None] + _OUTLINE * (halves * pixel)[:, None, None]
    low, high = np.transpose([axes.xlim, axes.ylim])
    faults = 8 * ((outlines < low) | (outlines > high)).any(axis=(2, 3))
    if bounded:
        decisions = ctx.scene.problem.decide(outlines)
        faults += 4 * (decisions != decisions[..., :1]).any(axis=2)
        faults += ctx.scene.tied * (decisions[..., 0] != np.arange(len(classes))[:, None])
    marks = np.array([*means, *(handle.at for handle in axes.handles)])
    gaps = np.abs(centres[:, :, None] - marks) / pixel - halves[:, None, None]
    faults += 2 * (np.linalg.norm(gaps.clip(0), axis=3) < _HANDLE_PIXELS).any(axis=2)
    places = np.empty_like(means)
    for j, own in enumerate(centres):
        overlaps = (np.abs(own[:, None] - places[:j]) < (halves[j] + halves[:j]) * pixel).all(axis=2)
        places[j] = own[(faults[j] + 6 * overlaps.any(axis=1)).argmin()]
    return places


def half_width(name: str) -> float:
    """In pixels, roughly. A Chinese character is twice as wide as a letter."""
    return sum(10 if ord(char) > 0x2E7F else 4.4 for char in name) + 2.5 * bool(name)
