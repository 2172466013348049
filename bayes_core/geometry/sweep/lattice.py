"""The vertical lines that a sweep starts from: enough to meet whatever shape the classes make."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations

from bayes_core.geometry.sweep.contest import Stakes
from bayes_core.geometry.sweep.plane import Bell

# No round number, so that a symmetric problem puts no line exactly on a vertical border.
_SHIFT = 0.0137035999
_REACH = 6.0


def first_lines(
    stakes: Stakes, bells: list[Bell], others: Iterable[Bell], spacing: float, thin: float
) -> list[float]:
    """Lines ``spacing`` apart, and closer across narrow ``bells``, their crossings and narrow ``others``."""
    spans = [(bell.x0, bell.x_curvature**-0.5) for bell in (*bells, *others)]
    spans += _needle_crossings(bells)
    count = int(1 / spacing) + 1
    # Whole numbers over powers of two, so that overlapping spans share their lines.
    places = set(map(float, range(-count, count + 1)))
    for centre, spread in spans:
        if 1.5 * spread < spacing and abs(centre) < 1 + _REACH * spread:
            step = 2.0 ** math.floor(math.log2(1.5 * max(spread, thin) / spacing))
            low, high = ((centre - _SHIFT + side * spread) / spacing / step for side in (-_REACH, _REACH))
            places.update([step * k for k in range(round(low), round(high) + 1)])
    lines = [place * spacing + _SHIFT for place in places]
    if stakes.all_conics:
        lines += _small_conics(stakes, bells, spacing, thin)
    return [-1.0, *sorted({x for x in lines if -1 < x < 1}), 1.0]


def _needle_crossings(bells: list[Bell]) -> Iterator[tuple[float, float]]:
    """The x and spread of each overlap of two classes that is much narrower than either."""
    for first, second in combinations(bells, 2):
        x, y, curvature = _level_point(first, second, 1)
        if curvature > 16 * max(first.x_curvature, second.x_curvature) and abs(y) < 2:
            yield x, curvature**-0.5


def _small_conics(stakes: Stakes, bells: list[Bell], spacing: float, thin: float) -> Iterator[float]:
    """The x of the centre of each ellipse, or hyperbola's waist, that could fit between two lines."""
    for a, b in combinations(range(len(stakes.actions)), 2):
        [(j, first_excess)], [(k, second_excess)] = stakes.sums[a][b], stakes.sums[b][a]
        x, y, curvature = _level_point(bells[j], bells[k], -1)
        level = first_excess + _height(bells[j], x, y) - second_excess - _height(bells[k], x, y)
        if abs(y) < 1 and 2 * abs(level) < abs(curvature) * spacing**2:
            yield x + min(thin, 1e-4 * abs(curvature) ** -0.5)


def _level_point(first: Bell, second: Bell, sign: int) -> tuple[float, float, float]:
    """x and y where g_first + sign g_second is level, and how sharply its ridge bends in x; or NaN."""
    xx, xy, yy = first.xx + sign * second.xx, first.xy + sign * second.xy, first.yy + sign * second.yy
    det = xx * yy - xy * xy
    if not (det and yy):
        return math.nan, math.nan, math.nan
    dx, dy = second.x0 - first.x0, second.y0 - first.y0
    pull_x, pull_y = sign * (second.xx * dx + second.xy * dy), sign * (second.xy * dx + second.yy * dy)
    return (
        first.x0 + (yy * pull_x - xy * pull_y) / det,
        first.y0 + (xx * pull_y - xy * pull_x) / det,
        det / yy,
    )


def _height(bell: Bell, x: float, y: float) -> float:
    across = x - bell.x0
    along = y - bell.y0 - bell.tilt * across
    return bell.peak - 0.5 * (bell.x_curvature * across * across + bell.yy * along * along)
