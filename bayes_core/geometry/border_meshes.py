"""The decision surfaces of a problem with three features, as meshes inside a box."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bayes_core.arrays import Floats
from bayes_core.deciding.cases import Quadratic
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.geometry.kinds import Kind
from bayes_core.geometry.mesh import Mesh, level_set
from bayes_core.geometry.surfaces import Boundary, boundary

# Nothing changes sides at these.
_NO_SURFACE = (Kind.EMPTY, Kind.EVERYWHERE, Kind.POINT, Kind.LINE, Kind.DOUBLE_PLANE)
# In log odds: two surfaces this close are one and the same.
_COINCIDENT = 1e-7
_NEAR_CENTRE = np.array([-1 / 2, -1 / 4, -1 / 10, 1 / 10, 1 / 4, 1 / 2])


class BorderMesh(NamedTuple):
    """A surface between two ``actions``, the curves where it ends, and ``wires`` that show its shape."""

    actions: tuple[int, int]
    mesh: Mesh
    rim: list[Floats]
    wires: list[Floats]


def border_meshes(
    problem: Problem, centre: Floats, reach: Floats, *, cells: int = 32, wires: int = 8
) -> list[BorderMesh]:
    """Each pair's surface, where no third action does better, within ``reach`` of ``centre`` on each axis.

    ``cells`` and ``wires`` say about how many of each go across the box.
    """
    # In the cube from -1 to 1, neither the features' units nor their origin costs any digits.
    classes = [Gaussian((c.mean - centre) / reach, c.cov / np.outer(reach, reach)) for c in problem.classes]
    cubed = Problem(classes, problem.priors, problem.loss)
    found, tracer = [], _Tracer(cubed, cells)
    for pair in combinations(range(len(problem.loss)), 2):
        for whole, shape in tracer.surfaces(pair):
            mesh = _in_use(cubed, pair, _in_cube(whole))
            if len(mesh.faces):
                curves = (mesh.rim(), _wires(mesh, shape, wires))
                rim, lines = ([path * reach + centre for path in paths] for paths in curves)
                found.append(BorderMesh(pair, Mesh(mesh.points * reach + centre, mesh.faces), rim, lines))
    return found


class _Principal(NamedTuple):
    """A quadric along its own axes, the rows of ``frame``: Σ (a_k u_k² + b_k u_k) + c."""

    frame: Floats
    a: Floats
    b: Floats
    c: float

    @property
    def middle(self) -> Floats:
        return np.asarray(np.divide(-self.b, 2 * self.a, out=np.zeros(3), where=self.a != 0))


class _Tracer:
    """Traces whole surfaces in the cube. Those that are no quadric share one grid and its likelihoods."""

    def __init__(self, problem: Problem, cells: int) -> None:
        self._problem, self._cells = problem, cells

    def surfaces(self, pair: tuple[int, int]) -> Iterator[tuple[Mesh, _Principal]]:
        problem, found = self._problem, boundary(self._problem, *pair)
        if found.kind == Kind.CURVE:
            (grid, evidence), gains = self._sampled, problem.rule.gains(*pair)
            mesh = level_set(
                lambda x: _advantage(gains, problem.evidence(x)), grid, _advantage(gains, evidence)
            )
            yield mesh, _Principal(np.eye(3), np.zeros(3), np.zeros(3), 0)
        elif found.kind not in _NO_SURFACE:
            for shape in _factors(found):
                field = Quadratic(np.diag(shape.a), shape.b, shape.c)
                grid = _grid(_lines_along(shape, k, self._cells) for k in range(3))
                mesh = level_set(field, grid, field(grid).ravel())
                yield Mesh(mesh.points @ shape.frame, mesh.faces), shape

    @cached_property
    def _sampled(self) -> tuple[Floats, Floats]:
        grid = _grid(_lines_across_classes(self._problem, k, self._cells) for k in range(3))
        return grid, np.asfortranarray(self._problem.evidence(grid.reshape(-1, 3)))


def _grid(lines: Iterable[Floats]) -> Floats:
    return np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1)


def _factors(found: Boundary) -> Iterator[_Principal]:
    """Two planes are traced one by one, which keeps the line where they cross sharp."""
    assert found.equation is not None and found.eigenvalues is not None
    if found.planes is None:
        frame = np.linalg.eigh(found.equation.W)[1].T
        yield _Principal(frame, found.eigenvalues, frame @ found.equation.w, found.equation.w0)
    for plane in found.planes or ():
        # The second axis is level, or failing that runs along another edge of the box.
        edges = np.eye(3)[[2, 0]] if np.abs(plane.w[:2]).max() > 1e-6 else np.eye(3)[:2]
        frame = np.linalg.qr(np.vstack([plane.w, edges]).T)[0].T
        yield _Principal(frame, np.zeros(3), np.array([frame[0] @ plane.w, 0, 0]), -float(plane.w @ plane.x0))


def _lines_along(shape: _Principal, k: int, cells: int) -> Floats:
    """With a line through the centre, the quadric is monotonic in every cell, so no thin part is lost."""
    high = float(np.abs(shape.frame[k]).sum())
    low, middle, curved = -high, shape.middle[k], shape.a != 0
    if curved[k] and (shape.a * shape.a[k] >= 0).all():
        # The other squares can only narrow the surface, so the grid need reach no further than this.
        level = shape.c + shape.b @ shape.middle / 2
        widest = np.sqrt(max(0, -level / shape.a[k] + 2 * np.abs(shape.b[~curved] / shape.a[k]).sum()))
        if abs(middle) - widest < high and widest > 0:
            low, high = max(low, middle - widest), min(high, middle + widest)
    lines, step = _even(low, high, cells)
    if not (curved[k] and low < middle < high):
        return lines
    lines = np.append(lines, lines[-1] + step) - (lines[0] - middle) % step
    saddle = shape.a.min() < 0 < shape.a.max()
    return np.union1d(lines, middle + step * _NEAR_CENTRE) if saddle else lines


def _lines_across_classes(problem: Problem, k: int, cells: int) -> Floats:
    """Even lines, and more across any class too small for them."""
    lines, step = _even(-1, 1, cells)
    spreads = [(density.mean[k], np.sqrt(density.cov[k, k])) for density in problem.classes]
    small = [(mean, spread) for mean, spread in spreads if spread < step / 2]
    # The grid grows as the cube of their number, so many small classes get fewer each.
    sigmas = np.linspace(-5, 5, 7 if len(small) < 3 else 3) if len(small) < 6 else np.zeros(1)
    fine = [mean + spread * sigmas for mean, spread in small]
    return np.unique(np.concatenate([lines, *fine]))


def _even(low: float, high: float, cells: int) -> tuple[Floats, float]:
    """With more than a cell to spare at each end, since a level set stops short of the outermost."""
    step = (high - low) / cells
    return low + step * (np.arange(cells + 4) - 1.5), step


def _advantage(gains: Floats, evidence: Floats) -> Floats:
    """The log of the odds for one action against another. Some class must favour each."""
    sides = []
    for own in (gains, -gains):
        terms = evidence.T[own > 0] + np.log(own[own > 0])[:, None]
        top = terms.max(axis=0)
        # Far smaller terms add nothing, and are slow to underflow.
        sides.append(top + np.log(np.exp(np.maximum(terms - top, -40)).sum(axis=0)))
    return np.asarray(sides[0] - sides[1])


def _in_use(problem: Problem, pair: tuple[int, int], mesh: Mesh) -> Mesh:
    """Where the pair beats all other actions. Of surfaces that coincide, the first pair's is kept."""
    for k in range(len(problem.loss)):
        if k in pair or not len(mesh.faces):
            continue
        gains = problem.rule.gains(pair[0], k)
        if gains.min() < 0 < gains.max():
            values = _advantage(gains, problem.evidence(mesh.points))
        else:
            values = np.full(len(mesh.points), np.sign(gains.sum()))
        if np.abs(values).max() < _COINCIDENT or not problem.rule.gains(pair[1], k).any():
            values = np.full(len(mesh.points), k - pair[1], dtype=np.float64)
        mesh = mesh.clipped(values)
    return mesh


def _in_cube(mesh: Mesh) -> Mesh:
    for wall in np.vstack([np.eye(3), -np.eye(3)]):
        mesh = mesh.clipped(1 - mesh.points @ wall)
    return mesh


def _wires(mesh: Mesh, shape: _Principal, count: int) -> list[Floats]:
    """Parallels and meridians where the sections are ellipses, and otherwise a square net."""
    u, a = mesh.points @ shape.frame.T, shape.a
    rounds = [(p, q) for p, q in combinations(range(3), 2) if a[p] * a[q] > 0]
    if not rounds:
        facing = np.abs(mesh.normals() @ shape.frame.T).sum(axis=0).argmax()
        levels = (np.arange(-count, count) + 0.5) * 2 / count
        cuts = [u[:, k] - level for k in range(3) if k != facing for level in levels]
    else:
        p, q = min(rounds, key=lambda axes: round(abs(np.log(a[axes[0]] / a[axes[1]])), 6))
        height, (x, y) = u[:, 3 - p - q], ((u - shape.middle) * np.sqrt(np.abs(a))).T[[p, q]]
        cuts = [height - level for level in np.linspace(height.min(), height.max(), count + 1)[1:-1]]
        angles = np.linspace(0, np.pi, count * 3 // 4, endpoint=False)
        cuts += [x * np.sin(angle) - y * np.cos(angle) for angle in angles]
    return [path for values in cuts if values.min() < 0 < values.max() for path in mesh.section(values)]
