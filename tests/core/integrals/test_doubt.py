"""Where rounding spoils a result, its tolerance says so."""

from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest

from bayes_core import evaluate
from tests.core.awkward import awkward_problem, needles
from tests.core.examples import build, mapped

THIRDS = [1 / 3] * 3
# For a gap g: means, variances, priors and losses on a line.
NEAR_COPIES = {
    "against a third class": lambda g: ([g, -g, 6], [1, 1, 1], THIRDS, [[0, 1, 0], [1, 0, 1]]),
    "against a narrow class": lambda g: ([0, 0, 1], [1 + g, 1, 0.01], THIRDS, [[0, 1, 0], [1, 0, 1]]),
    "all but cancelled": lambda g: ([g, -g, 6], [1, 1, 1], THIRDS, [[0, 1 + 1e-7, 0], [1, 0, 1]]),
    "against their priors": lambda g: ([g, -g, 3], [1, 1, 1], [0.3 + g, 0.3, 0.4 - g], 1 - np.eye(3)),
    "by themselves": lambda g: ([g, -g, 3], [1, 1, 1], THIRDS, 1 - np.eye(3)),
    "to second order": lambda g: ([g, -g, 0], [1, 1, 1], THIRDS, [[0, 0, 2], [1, 1, 0]]),
    "with a reject": lambda g: ([g, -g], [1, 1], [0.5, 0.5], [[0, 1], [1, 0], [0.5 - g / 2] * 2]),
    "two by two": lambda g: ([g, -g], [1, 1], [0.3, 0.7], [[0, 3], [7 + 14 * g, 0]]),
}


def precise_confusion(problem):
    """Bisection between the points of a grid, with 50 digits."""
    with mp.workdps(50):
        laws = [(mp.mpf(each.mean[0]), mp.sqrt(each.cov[0, 0])) for each in problem.classes]

        def decide(x):
            joints = [
                prior * mp.npdf(x, *law) for prior, law in zip(problem.priors.tolist(), laws, strict=True)
            ]
            risks = [mp.fdot(row, joints) for row in problem.loss.tolist()]
            return risks.index(min(risks))

        grid = [(mp.mpf(x), decide(x)) for x in np.linspace(-9.01, 15, 161).tolist()]
        cuts = [(-mp.inf, grid[0][1])]
        for (low, before), (high, after) in pairwise(grid):
            if before != after:
                for _ in range(45):
                    middle = (low + high) / 2
                    low, high = (middle, high) if decide(middle) == before else (low, middle)
                cuts.append((low, after))
        confusion = np.zeros(problem.loss.shape)
        for (low, action), (high, _) in pairwise([*cuts, (mp.inf, None)]):
            confusion[action] += [float(mp.ncdf(high, *law) - mp.ncdf(low, *law)) for law in laws]
    return confusion


def with_idle_feature(line):
    means, covs = zip(*(([c.mean[0], 0], np.diag([c.cov[0, 0], 1])) for c in line.classes), strict=True)
    return build(means, covs, line.priors, line.loss)


@pytest.mark.parametrize("gap", [1e-2, 1e-5, 1e-8, 1e-10, 1e-12, 1e-14])
@pytest.mark.parametrize("name", NEAR_COPIES)
def test_near_copies_are_within_their_tolerance(name, gap):
    line = build(*NEAR_COPIES[name](gap))
    expected = precise_confusion(line)
    for result in (evaluate(line), evaluate(with_idle_feature(line))):
        assert np.abs(result.confusion - expected).max() <= result.tolerance
        assert result.tolerance == 1e-8 or (gap < 1e-2 and name != "two by two")


@pytest.mark.parametrize("power", [8, 14, 18, 20])
@pytest.mark.parametrize("count", [2, 3])
def test_thin_classes_are_within_their_tolerance(count, power):
    """The map rounds nothing, so the answer stays that of the round classes."""
    covs = [[[3, 1], [1, 2]], [[5, -1], [-1, 1]], [[1, 0], [0, 3]]]
    problem = build([[0, 0], [2, 1], [-1, 2]][:count], covs[:count])
    thin = evaluate(mapped(problem, np.array([[1, 0], [1, 2.0**-power]]), 0))
    assert np.abs(thin.confusion - evaluate(problem, tolerance=1e-10).confusion).max() <= thin.tolerance
    assert (thin.tolerance == 1e-8) == (power == 8)


def test_an_island_that_a_quick_sweep_misses_is_within_its_tolerance():
    problem = awkward_problem(needles, 1129)
    quick = evaluate(mapped(problem, np.array([[0, 1], [1, 0]]), 0), tolerance=1e-6)
    assert np.abs(quick.confusion - evaluate(problem).confusion).max() <= quick.tolerance <= 1e-3
