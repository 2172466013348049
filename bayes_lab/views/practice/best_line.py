"""The least risk that any straight boundary between two classes in the plane can have."""

import math
from functools import lru_cache

import numpy as np

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_core.densities.standard_normal import normal_cdf

_DIRECTIONS, _ZOOMS = 360, 4


@lru_cache(maxsize=16)
def best_line_risk(problem: Problem) -> float:
    """Directions are tried all the way round, and then ever more finely about the best one."""
    best, reach = 0.0, math.pi
    for _ in range(_ZOOMS):
        angles = best + np.linspace(-reach, reach, _DIRECTIONS + 1)
        risks = _least_risks(problem, angles)
        best, reach = angles[risks.argmin()], 2 * reach / _DIRECTIONS
    return float(risks.min())


def _least_risks(problem: Problem, angles: Floats) -> Floats:
    """Along each direction, the risk of the best cut that has the first action below it."""
    first, second = problem.classes
    # In the first class's own units, where it is N(0, 1) along every direction.
    directions = np.column_stack([np.cos(angles), np.sin(angles)]) @ first.whitener
    mean, spread = directions @ (second.mean - first.mean), np.hypot(*(directions @ second.factor).T)
    costs_below, costs_above = problem.loss * problem.priors
    stakes = costs_below - costs_above
    # The risk is level where the two weighted densities meet: a t² - 2 mean t + c = 0.
    with np.errstate(all="ignore"):
        a, c = 1 - spread**2, mean**2 + 2 * spread**2 * np.log(-spread * stakes[0] / stakes[1])
        q = mean + np.copysign(np.sqrt(mean**2 - a * c), mean)
        # Where they never meet, the best cut is at either end.
        cuts = np.array([q / a, c / q, np.full_like(q, -np.inf), np.full_like(q, np.inf)])
        z = np.stack([cuts, (cuts - mean) / spread], axis=-1)
    return np.asarray(np.nanmin(normal_cdf(z) @ costs_below + normal_cdf(-z) @ costs_above, axis=0))
