"""The names of decision surfaces."""

from enum import StrEnum


class Kind(StrEnum):
    """The shape of the surface between two actions. Each compares equal to its name in lower-case words."""

    EMPTY = "empty"
    EVERYWHERE = "everywhere"
    CURVE = "curve"
    POINT = "point"
    TWO_POINTS = "two points"
    DOUBLE_POINT = "double point"
    LINE = "line"
    PARALLEL_LINES = "parallel lines"
    CROSSING_LINES = "crossing lines"
    DOUBLE_LINE = "double line"
    CIRCLE = "circle"
    ELLIPSE = "ellipse"
    PARABOLA = "parabola"
    HYPERBOLA = "hyperbola"
    PLANE = "plane"
    PARALLEL_PLANES = "parallel planes"
    CROSSING_PLANES = "crossing planes"
    DOUBLE_PLANE = "double plane"
    SPHERE = "sphere"
    ELLIPSOID = "ellipsoid"
    ELLIPTIC_CYLINDER = "elliptic cylinder"
    HYPERBOLIC_CYLINDER = "hyperbolic cylinder"
    PARABOLIC_CYLINDER = "parabolic cylinder"
    ELLIPTIC_PARABOLOID = "elliptic paraboloid"
    HYPERBOLIC_PARABOLOID = "hyperbolic paraboloid"
    CONE = "cone"
    HYPERBOLOID_OF_ONE_SHEET = "hyperboloid of one sheet"
    HYPERBOLOID_OF_TWO_SHEETS = "hyperboloid of two sheets"
    HYPERPLANE = "hyperplane"
    QUADRIC = "quadric"


# Each table is keyed by (dimension, squares added, squares subtracted).
# Squares = a linear term, with the commoner sign added.
_SLOPED = {
    (1, 0, 0): Kind.POINT,
    (2, 0, 0): Kind.LINE,
    (2, 1, 0): Kind.PARABOLA,
    (3, 0, 0): Kind.PLANE,
    (3, 1, 0): Kind.PARABOLIC_CYLINDER,
    (3, 2, 0): Kind.ELLIPTIC_PARABOLOID,
    (3, 1, 1): Kind.HYPERBOLIC_PARABOLOID,
}
# Squares = 0, with the commoner sign added.
_THROUGH_CENTRE = {
    (1, 1, 0): Kind.DOUBLE_POINT,
    (2, 1, 0): Kind.DOUBLE_LINE,
    (2, 2, 0): Kind.POINT,
    (2, 1, 1): Kind.CROSSING_LINES,
    (3, 1, 0): Kind.DOUBLE_PLANE,
    (3, 2, 0): Kind.LINE,
    (3, 3, 0): Kind.POINT,
    (3, 1, 1): Kind.CROSSING_PLANES,
    (3, 2, 1): Kind.CONE,
}
# Squares = 1.
_AROUND_CENTRE = {
    (1, 1, 0): Kind.TWO_POINTS,
    (2, 1, 0): Kind.PARALLEL_LINES,
    (2, 2, 0): Kind.ELLIPSE,
    (2, 1, 1): Kind.HYPERBOLA,
    (3, 1, 0): Kind.PARALLEL_PLANES,
    (3, 2, 0): Kind.ELLIPTIC_CYLINDER,
    (3, 3, 0): Kind.ELLIPSOID,
    (3, 1, 1): Kind.HYPERBOLIC_CYLINDER,
    (3, 2, 1): Kind.HYPERBOLOID_OF_ONE_SHEET,
    (3, 1, 2): Kind.HYPERBOLOID_OF_TWO_SHEETS,
}


def quadric_kind(dimension: int, positive: int, negative: int, level: float | None) -> Kind:
    """Name the zero set of ``positive`` squares, less ``negative`` squares, plus the constant ``level``.

    A ``level`` of None stands for a linear term in a direction that has no square.
    """
    by_count = (dimension, max(positive, negative), min(positive, negative))
    curved = positive + negative > 0
    if level is None:
        return _SLOPED.get(by_count, Kind.QUADRIC if curved else Kind.HYPERPLANE)
    if level == 0:
        return _THROUGH_CENTRE.get(by_count, Kind.QUADRIC if curved else Kind.EVERYWHERE)
    added, subtracted = (positive, negative) if level < 0 else (negative, positive)
    return _AROUND_CENTRE.get((dimension, added, subtracted), Kind.QUADRIC if added else Kind.EMPTY)
