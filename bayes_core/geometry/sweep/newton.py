"""Homing in on one corner, where three actions tie, or one turning point, where a border is vertical.

Both solve two equations u = v = 0: two margins, or a margin's y-derivative and the margin. A scene has
few such points, so plain floats are quicker here than arrays.
"""

from itertools import combinations
from math import copysign, exp, hypot, log, sqrt

from bayes_core.geometry.sweep.contest import Stakes
from bayes_core.geometry.sweep.plane import Bell

_MOST_STEPS = 12
# Borders that miss each other by a smaller margin are taken to cross.
_TOUCHING = 1e-10

# A value and its derivatives by x, y, xx, xy and yy.
Jet = tuple[float, float, float, float, float, float]


class Solver:
    def __init__(self, stakes: Stakes, bells: list[Bell], precision: float) -> None:
        self._sums, self._bells, self._precision = stakes.sums, bells, precision
        self._regret: list[list[float]] = stakes.regret.tolist()

    def solve(
        self, actions: tuple[int, int, int], x: float, y: float, aim: float, leash: float
    ) -> tuple[float, float] | None:
        """For ``actions`` a, b, c: a turning point of the border of a and b if c is a, else their corner.

        The search starts at (x, y), prefers the solution nearer x = ``aim``, and strays at most ``leash``.
        """
        for step in range(_MOST_STEPS):
            u, v = self._equations(actions, x, y)
            steps, exists = _steps(u, v)
            if not steps:
                return None
            dx, dy = steps[0]
            if not step and hypot(*steps[-1]) < 3 * hypot(dx, dy) + 2 * abs(aim - x):
                _, dx, dy = min((abs(x + each[0] - aim), *each) for each in steps)
            x, y = x + dx, y + dy
            if not (abs(x - aim) < leash and abs(y) < 1.5):
                return None
            # The next step would be about this one squared, in units of the margin's own length.
            if (dx * dx + dy * dy) * (10 + hypot(v[1], v[2]) + sqrt(abs(v[5]))) < self._precision / 16:
                return (x, y) if exists else None
            if step > 3 and not exists:
                return None
        return None

    def partner(self, actions: tuple[int, int, int], x: float, y: float) -> tuple[float, float] | None:
        """Roughly where the same equations hold again, as at the other end of a lens."""
        steps, _ = _steps(*self._equations(actions, x, y))
        return (x + steps[1][0], y + steps[1][1]) if len(steps) > 1 and hypot(*steps[1]) < 1 else None

    def doubling_back(self, actions: tuple[int, int, int], x: float, y: float) -> list[tuple[int, int]]:
        """The borders at a corner that do not keep its ``actions`` in order from the bottom up."""
        if actions[0] == actions[2]:
            return []
        classes = self._classes(x, y)
        return [(a, b) for a, b in combinations(actions, 2) if self._margin(classes, a, b)[2] <= 0]

    def intruder(self, actions: tuple[int, int, int], x: float, y: float) -> int | None:
        """An action that clearly beats ``actions`` where they tie."""
        g = [jet[0] for jet in self._classes(x, y)]
        largest = max(g)
        weights = [exp(each - largest) for each in g]
        risks = [sum(map(float.__mul__, row, weights)) for row in self._regret]
        least = min(risks)
        return risks.index(least) if least < (1 - 1e-6) * min(risks[each] for each in actions) else None

    def _equations(self, actions: tuple[int, int, int], x: float, y: float) -> tuple[Jet, Jet]:
        (a, b, c), classes = actions, self._classes(x, y)
        v = self._margin(classes, c, b)
        return (v[2], v[4], v[5], 0.0, 0.0, 0.0) if a == c else self._margin(classes, a, b), v

    def _classes(self, x: float, y: float) -> list[Jet]:
        jets = []
        for peak, x0, y0, tilt, x_curvature, xx, xy, yy in self._bells:
            across = x0 - x
            along = y0 - y - tilt * across
            pull, g_y = x_curvature * across, yy * along
            jets.append((peak - 0.5 * (pull * across + g_y * along), pull - tilt * g_y, g_y, -xx, -xy, -yy))
        return jets

    def _margin(self, classes: list[Jet], a: int, b: int) -> Jet:
        p, p_x, p_y, p_xx, p_xy, p_yy = _log_sum(classes, self._sums[a][b])
        q, q_x, q_y, q_xx, q_xy, q_yy = _log_sum(classes, self._sums[b][a])
        return p - q, p_x - q_x, p_y - q_y, p_xx - q_xx, p_xy - q_xy, p_yy - q_yy


def _log_sum(classes: list[Jet], terms: list[tuple[int, float]]) -> Jet:
    """Adds the terms one at a time: derivatives mix by their shares, and second ones gain a covariance."""
    j, log_excess = terms[0]
    s, s_x, s_y, s_xx, s_xy, s_yy = classes[j]
    s += log_excess
    for j, log_excess in terms[1:]:
        g, g_x, g_y, g_xx, g_xy, g_yy = classes[j]
        lead = g + log_excess - s
        if lead < -36:
            continue
        if lead > 36:
            s, s_x, s_y, s_xx, s_xy, s_yy = g + log_excess, g_x, g_y, g_xx, g_xy, g_yy
            continue
        ratio = exp(lead)
        old = 1 / (1 + ratio)
        new, d_x, d_y = ratio * old, g_x - s_x, g_y - s_y
        s, s_x, s_y = s - log(old), s_x + new * d_x, s_y + new * d_y
        s_xx += new * (g_xx - s_xx + old * d_x * d_x)
        s_xy += new * (g_xy - s_xy + old * d_x * d_y)
        s_yy += new * (g_yy - s_yy + old * d_y * d_y)
    return s, s_x, s_y, s_xx, s_xy, s_yy


def _steps(first: Jet, second: Jet) -> tuple[list[tuple[float, float]], bool]:
    """Follow u = 0 to second order: the steps to v's roots, nearest first, or else to its closest approach.

    Also says whether there is a root.
    """
    (u, u_x, u_y, u_xx, u_xy, u_yy), (v, v_x, v_y, v_xx, v_xy, v_yy) = first, second
    steepness = hypot(u_x, u_y)
    if not steepness:
        return [], False
    n_x, n_y = u_x / steepness, u_y / steepness
    xx, xy, yy = n_x * n_x, n_x * n_y, n_y * n_y
    # On u = 0, a move s along (-n_y, n_x) goes with a move of offset + sag s² along n.
    offset = -u / steepness
    sag = (u_xy * xy - 0.5 * (u_xx * yy + u_yy * xx)) / steepness
    v_n, v_nn = v_x * n_x + v_y * n_y, v_xx * xx + 2 * v_xy * xy + v_yy * yy
    constant = v + offset * (v_n + 0.5 * offset * v_nn)
    linear = v_y * n_x - v_x * n_y + offset * ((v_yy - v_xx) * xy + v_xy * (xx - yy))
    quadratic = 0.5 * (v_xx * yy + v_yy * xx) - v_xy * xy + (v_n + offset * v_nn) * sag
    discriminant = linear * linear - 4 * quadratic * constant
    if discriminant > 0:
        q = -0.5 * (linear + copysign(sqrt(discriminant), linear))
        moves = [constant / q, q / quadratic] if quadratic else [constant / q]
    else:
        moves = [-0.5 * linear / quadratic] if quadratic else []
    steps = [((n := offset + sag * s * s) * n_x - s * n_y, n * n_y + s * n_x) for s in moves]
    return steps, discriminant > -_TOUCHING * abs(quadratic)
