"""Choosing, among the places that a view offers for each label, one that leaves it readable."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, Indices
from bayes_lab.drawing.axes import Axes

_OUTLINE = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, 1)])
_PADDING_PIXELS, _HALF_HEIGHT_PIXELS, _CLEARANCE_PIXELS = 3, 12, 6
# What each fault costs. A view's own preferences are on the same scale.
CUT_OFF, OVERLAPPING, CROSSED, COVERING, ASTRAY = 800, 600, 40, 20, 10


@lru_cache(maxsize=512)
def text_width(text: str) -> float:
    """In ems: roughly how wide Times sets a line of a plot's text."""

    def width(char: str) -> float:
        if unicodedata.east_asian_width(char) in "WF":
            return 1
        return 0.72 if char.isupper() else 0.3 if char in " ()|,.ijlt" else 0.5

    return sum(map(width, Markup(text).striptags()))


def half_sizes(axes: Axes, texts: Sequence[Markup], size: float) -> Floats:
    """Half of each label's width and height, in data."""
    em = size * axes.look.text_size / axes.look.scale
    pixels = [(_PADDING_PIXELS + text_width(text) * em / 2, _HALF_HEIGHT_PIXELS) for text in texts]
    return np.multiply(pixels, axes.pixel) * axes.look.scale


def place_labels(
    axes: Axes,
    centres: Floats,
    halves: Floats,
    costs: ArrayLike = 0,
    *,
    marks: ArrayLike = (),
    decide: Callable[[Floats], Indices] | None = None,
    homes: Sequence[int] = (),
) -> Floats:
    """The cheapest of each label's ``centres``, of shape (labels, places, 2), and the first among equals.

    A label stays in view, off the labels before it and off ``marks``. With ``decide``, it stays within one
    region, and if it can in the one that ``homes`` gives it.
    """
    outlines = centres[:, :, None] + _OUTLINE * halves[:, None, None]
    low, high = np.transpose([axes.xlim, axes.ylim])
    total = costs + CUT_OFF * ((outlines < low) | (outlines > high)).any(axis=(2, 3))
    if decide:
        decisions = decide(outlines)
        total += CROSSED * (decisions != decisions[..., :1]).any(axis=2)
        total += ASTRAY * (decisions[..., 0] != np.c_[homes]) if homes else 0
    gaps = (np.abs(centres[:, :, None] - np.reshape(marks, (-1, 2))) - halves[:, None, None]) / axes.pixel
    total += COVERING * (np.linalg.norm(gaps.clip(0), axis=3) < _CLEARANCE_PIXELS * axes.look.scale).sum(
        axis=2
    )
    places = np.empty_like(halves)
    for j, own in enumerate(centres):
        overlaps = (np.abs(own[:, None] - places[:j]) < halves[j] + halves[:j]).all(axis=2).any(axis=1)
        places[j] = own[(total[j] + OVERLAPPING * overlaps).argmin()]
    return places
