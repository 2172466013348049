"""The surface on which two actions have equal risk: its name, equation and geometry."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from bayes_core.arrays import Floats, check_indices
from bayes_core.deciding.cases import Quadratic, case_of
from bayes_core.deciding.problem import Problem
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.geometry.equations import equation_lines
from bayes_core.geometry.kinds import Kind
from bayes_core.geometry.quadric import Quadric
from bayes_core.notation import displayed


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """The points with wᵀ(x - x0) = 0."""

    w: Floats
    x0: Floats


@dataclass(frozen=True, eq=False)
class Line:
    """The line in the plane through ``point`` along the unit vector ``direction``."""

    point: Floats
    direction: Floats


@dataclass(frozen=True, eq=False)
class Boundary:
    """The surface between actions i and j. A field that does not apply to its ``kind`` is None."""

    kind: Kind
    equation: Quadratic | None = None
    """Positive where action i is better: ln[p(x|ω_a) / p(x|ω_b)] - ``log_threshold``, or a constant."""
    classes: tuple[int, int] | None = None
    """The classes (a, b) whose likelihood ratio decides; a speaks for action i."""
    log_threshold: float | None = None
    eigenvalues: Floats | None = None
    """Those of ``equation.W`` = W_a - W_b, ascending."""
    centre: Floats | None = None
    """Where centres fill a line or a plane, the one nearest to the midpoint of the means."""
    radius: float | None = None
    semi_axes: Floats | None = None
    """Along the first rows of ``axes``: those that meet the surface first, and longer before shorter."""
    axes: Floats | None = None
    """Unit directions, as rows. A parabola opens along the first."""
    vertex: Floats | None = None
    focal_length: float | None = None
    asymptotes: tuple[Line, ...] | None = None
    lines: tuple[Line, ...] | None = None
    planes: tuple[Hyperplane, ...] | None = None
    """With three features, the one or two planes that make up the surface. Each w is a unit vector."""
    points: Floats | None = None
    """The roots of a 1-D problem, ascending."""
    _doubt: Quadratic | None = field(default=None, repr=False)

    def _repr_latex_(self) -> str:
        if self.kind == Kind.EMPTY:
            return displayed([[r"\varnothing"]])
        if self.kind == Kind.EVERYWHERE:
            return displayed([["0 = 0"]])
        if self.equation is None or self._doubt is None:
            return displayed([[r"R(\alpha_i \mid \mathbf{x}) = R(\alpha_j \mid \mathbf{x})"]])
        return displayed(equation_lines(self.equation, self._doubt))


def hyperplane(problem: Problem, i: int = 0, j: int = 1) -> Hyperplane | None:
    """w and x0 of equations 9 and 11 for actions i and j, losses included. w points to action i's side.

    None unless two classes with one covariance and different means decide between the actions.
    """
    check_indices(i, j, len(problem.loss))
    contest = problem.rule.contest(i, j)
    if contest is None:
        return None
    first, second = problem.classes[contest.first], problem.classes[contest.second]
    case = case_of(first, second)
    gap = first.mean - second.mean
    z = first.whitener @ gap
    if case == 3 or z @ z == 0:
        return None
    x0 = (first.mean + second.mean) / 2 + contest.log_threshold / (z @ z) * gap
    return Hyperplane(gap if case == 1 else z @ first.whitener, x0)


def boundary(problem: Problem, i: int = 0, j: int = 1) -> Boundary:
    """The surface R(α_i|x) = R(α_j|x), whether or not a third action beats both on it."""
    check_indices(i, j, len(problem.loss))
    size = problem.dimension
    contest = problem.rule.contest(i, j)
    if contest is None:
        gains = problem.rule.gains(i, j)
        if gains.min() < 0 < gains.max():
            return Boundary(Kind.CURVE)
        sign = float(np.sign(gains.sum()))
        constant = Quadratic(np.zeros((size, size)), np.zeros(size), sign)
        return Boundary(Kind.EMPTY if sign else Kind.EVERYWHERE, constant)

    first, second = problem.classes[contest.first], problem.classes[contest.second]
    quadric = Quadric(LogRatio(first, second), contest.log_threshold)
    values, axes = quadric.principal_axes()
    equation, doubt = quadric.equation()
    found = Boundary(
        quadric.kind,
        equation,
        (contest.first, contest.second),
        contest.log_threshold,
        np.sort(values),
        _doubt=doubt,
    )
    if found.kind in (Kind.EMPTY, Kind.EVERYWHERE):
        return found
    midpoint = (first.mean + second.mean) / 2
    if not quadric.sloped:
        return _with_centre(found, quadric, values, axes, midpoint)
    if quadric.rank:
        return _with_vertex(found, quadric, values, axes)
    normal = quadric.slope
    point = midpoint - (quadric.level + normal @ (midpoint - quadric.anchor)) / (normal @ normal) * normal
    if size == 2:
        return replace(found, lines=(Line(point, _unit(np.array([-normal[1], normal[0]]))),))
    if size == 3:
        return replace(found, planes=(Hyperplane(_unit(normal), point),))
    return replace(found, points=point if size == 1 else None)


def _with_centre(found: Boundary, quadric: Quadric, values: Floats, axes: Floats, near: Floats) -> Boundary:
    """Geometry of Σ λ_k u_k² + level = 0."""
    flat = axes[values == 0]
    centre = quadric.anchor + (flat @ (near - quadric.anchor)) @ flat
    order = np.lexsort((np.abs(values), values * quadric.level > 0, values == 0))
    values, axes = values[order], axes[order]
    semi_axes = np.sqrt(np.abs(quadric.level / values[values != 0]))
    found = replace(found, centre=centre, axes=axes, semi_axes=semi_axes if quadric.level else None)
    match found.kind:
        case Kind.CIRCLE | Kind.SPHERE:
            return replace(found, radius=float(semi_axes.mean()), axes=np.eye(centre.size))
        case Kind.TWO_POINTS:
            return replace(found, points=centre + semi_axes * [-1, 1])
        case Kind.DOUBLE_POINT:
            return replace(found, points=centre)
        case Kind.DOUBLE_LINE:
            return replace(found, lines=(Line(centre, axes[1]),))
        case Kind.PARALLEL_LINES:
            step = semi_axes[0] * axes[0]
            return replace(found, lines=(Line(centre - step, axes[1]), Line(centre + step, axes[1])))
        case Kind.HYPERBOLA | Kind.CROSSING_LINES:
            along, across = axes / np.sqrt(np.abs(values))[:, None]
            pair = (Line(centre, _unit(along + across)), Line(centre, _unit(along - across)))
            return replace(found, asymptotes=pair) if quadric.level else replace(found, lines=pair)
        case Kind.DOUBLE_PLANE:
            return replace(found, planes=(Hyperplane(axes[0], centre),))
        case Kind.PARALLEL_PLANES:
            step = semi_axes[0] * axes[0]
            return replace(
                found, planes=(Hyperplane(axes[0], centre - step), Hyperplane(axes[0], centre + step))
            )
        case Kind.CROSSING_PLANES:
            first, second = axes[:2] * np.sqrt(np.abs(values[:2]))[:, None]
            normals = _unit(first + second), _unit(first - second)
            return replace(found, planes=tuple(Hyperplane(normal, centre) for normal in normals))
    return found


def _with_vertex(found: Boundary, quadric: Quadric, values: Floats, axes: Floats) -> Boundary:
    """Geometry of Σ λ_k u_k² + slopeᵀu + level = 0, by completing the squares."""
    curved = values != 0
    slopes = axes @ quadric.slope
    steps = -slopes[curved] / (2 * values[curved])
    level = quadric.level + steps @ slopes[curved] / 2
    rise = slopes[~curved] @ axes[~curved]
    vertex = quadric.anchor + steps @ axes[curved] - level / (rise @ rise) * rise
    strongest = values[np.abs(values).argmax()]
    opening = _unit(-np.sign(strongest) * rise)
    focal_length = math.hypot(*rise) / float(4 * abs(strongest)) if quadric.rank == 1 else None
    return replace(found, vertex=vertex, axes=np.vstack([opening, axes[curved]]), focal_length=focal_length)


def _unit(vector: Floats) -> Floats:
    return vector / math.hypot(*vector) + 0.0
