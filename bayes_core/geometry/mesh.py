"""Triangle meshes in three dimensions: tracing a level set, cutting it, and the curves on it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from bayes_core.arrays import Floats, Indices

Field = Callable[[Floats], Floats]

_CORNERS = np.array(list(product((0, 1), repeat=3)))
# The four cells around a grid edge, in order, as steps back along the other two axes.
_AROUND = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class Mesh(NamedTuple):
    """``points`` is (n, 3), and each row of ``faces`` holds the indices of one triangle's corners."""

    points: Floats
    faces: Indices

    def clipped(self, values: Floats) -> "Mesh":
        """The part where ``values``, one per point and linear over each triangle, are not negative."""
        kept = values >= 0
        if kept.all():
            return self
        (lone, second, third), cuts, ends = self._cut(values)
        near, far = (ends + len(self.points)).T
        pieces = [
            self.faces[kept[self.faces].all(axis=1)],
            np.column_stack([lone, near, far])[kept[lone]],
            np.column_stack([near, second, third])[~kept[lone]],
            np.column_stack([near, third, far])[~kept[lone]],
        ]
        used, faces = np.unique(np.vstack(pieces), return_inverse=True)
        return Mesh(np.vstack([self.points, cuts])[used], faces.reshape(-1, 3))

    def section(self, values: Floats) -> list[Floats]:
        """The polylines along which ``values`` are zero."""
        _, cuts, ends = self._cut(values)
        return [cuts[chain] for chain in _chains(ends)]

    def rim(self) -> list[Floats]:
        """The polylines along which the mesh ends."""
        keys = self._edge_keys(self.faces, np.roll(self.faces, 1, axis=1))
        edges, uses = np.unique(keys, return_counts=True)
        ends = np.column_stack(np.divmod(edges[uses == 1], len(self.points)))
        return [self.points[chain] for chain in _chains(ends)]

    def normals(self) -> Floats:
        """One for each triangle, twice as long as its area."""
        a, b, c = self.points[self.faces.T]
        return np.asarray(np.cross(b - a, c - a), dtype=np.float64)

    def _edge_keys(self, starts: Indices, ends: Indices) -> Indices:
        return np.asarray(np.minimum(starts, ends) * len(self.points) + np.maximum(starts, ends))

    def _cut(self, values: Floats) -> tuple[Indices, Floats, Indices]:
        """The corners of each triangle that zero crosses, the lone one first, and where it crosses."""
        a, b, c = (values >= 0)[self.faces.T]
        crossed = (a != b) | (b != c)
        lone = np.where(b == c, 0, np.where(a == c, 1, 2))[crossed]
        faces = np.take_along_axis(self.faces[crossed], (lone[:, None] + np.arange(3)) % 3, axis=1)
        edges, ends = np.unique(self._edge_keys(faces[:, :1], faces[:, 1:]), return_inverse=True)
        start, end = np.divmod(edges, len(self.points))
        share = (values[start] / (values[start] - values[end]))[:, None]
        return faces.T, self.points[start] * (1 - share) + self.points[end] * share, ends.reshape(-1, 2)


def level_set(field: Field, grid: Floats, values: Floats) -> Mesh:
    """Where ``field`` is zero, short of the outermost cells of a ``grid`` on which it has these ``values``.

    This is a surface net: a point in each cell that the surface crosses, and two triangles across each
    grid edge that it crosses. The points are exactly on the surface if ``field`` is quadratic.
    """
    nodes = grid.reshape(-1, 3)
    positive = (values > 0).reshape(grid.shape[:3])
    index = np.arange(values.size).reshape(positive.shape)
    strides = np.array(index.strides) // index.itemsize
    starts, ends, quads = [], [], []
    for axis in range(3):
        order = np.roll(np.arange(3), -axis)
        side, number = (array.transpose(order)[:, 1:-1, 1:-1] for array in (positive, index))
        start = number[:-1][side[:-1] != side[1:]]
        cells = start[:, None] - _AROUND @ strides[order[1:]]
        quads.append(np.where(values[start, None] > 0, cells, cells[:, ::-1]))
        starts.append(start)
        ends.append(start + strides[axis])
    start, end = np.concatenate(starts), np.concatenate(ends)
    if not start.size:
        return Mesh(np.empty((0, 3)), np.empty((0, 3), dtype=np.intp))
    crossings = _roots(field, nodes[start], nodes[end], values[start], values[end])

    cells, owner = np.unique(np.vstack(quads).ravel(), return_inverse=True)
    sums = [np.bincount(owner, column.repeat(4)) for column in crossings.T]
    middles = np.column_stack(sums) / np.bincount(owner)[:, None]
    misses, corners = field(middles), cells[:, None] + _CORNERS @ strides
    opposite = (values[corners] * np.where(misses > 0, 1, -1)[:, None]).argmin(axis=1)
    target = corners[np.arange(len(cells)), opposite]
    points = _roots(field, middles, nodes[target], misses, values[target])
    return Mesh(points, owner.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))


def _roots(field: Field, starts: Floats, ends: Floats, first: Floats, last: Floats) -> Floats:
    """The zero, on each segment, of the parabola through the field's values at its ends and its middle."""
    a = 2 * (first + last - 2 * field((starts + ends) / 2))
    b = last - first - a
    divisor = -b + np.sign(first - last) * np.sqrt(np.maximum(b * b - 4 * a * first, 0))
    share = np.divide(2 * first, divisor, out=np.zeros_like(first), where=divisor != 0)
    return np.asarray(starts + share.clip(0, 1)[:, None] * (ends - starts))


def _chains(segments: Indices) -> list[list[int]]:
    """Segments joined end to end. A loop repeats its first point."""
    neighbours = defaultdict(list)
    for start, end in segments.tolist():
        neighbours[start].append(end)
        neighbours[end].append(start)
    chains = []
    for start in sorted(neighbours, key=lambda point: len(neighbours[point]) % 2 == 0):
        while neighbours[start]:
            chain = [start]
            while neighbours[chain[-1]]:
                chain.append(neighbours[chain[-1]].pop())
                neighbours[chain[-1]].remove(chain[-2])
            chains.append(chain)
    return chains
