"""Leaving out the points that a polyline does not need."""

import numpy as np
from numpy.typing import NDArray

from bayes_core.arrays import Floats, Indices


def simplify(points: NDArray[np.complex128], slack: Floats, ends: Indices) -> NDArray[np.bool_]:
    """Which points to keep so that each other one is within its ``slack`` of what is left.

    ``points`` (x + iy) holds many polylines in a row, whose last points are at ``ends``. This is the
    Douglas-Peucker method, splitting all chords at once. A negative slack keeps a point.
    """
    keep = slack < 0
    keep[ends] = keep[ends[:-1] + 1] = keep[0] = True
    while True:
        kept = np.flatnonzero(keep)
        lengths = kept[1:] - kept[:-1]
        start = points[kept[:-1]]
        chord = points[kept[1:]] - start
        size = np.abs(chord)
        local = (points[:-1] - start.repeat(lengths)) * np.where(size > 0, chord.conj() / size, 1).repeat(
            lengths
        )
        beyond = np.maximum(np.maximum(-local.real, local.real - size.repeat(lengths)), 0)
        distance = beyond * beyond + local.imag * local.imag
        strays = np.logical_or.reduceat(distance > slack[:-1] * slack[:-1], kept[:-1])
        if not strays.any():
            return keep
        farthest = np.where(strays, np.maximum.reduceat(distance, kept[:-1]), -1)
        keep[:-1] |= distance == farthest.repeat(lengths)
