import math

import mpmath
import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import ndtr

from bayes_core import Gaussian, Problem
from bayes_lab.views.practice.best_line import best_line_risk
from bayes_lab.views.practice.own_line import ROUNDS


def seeded(seed):
    rng = np.random.default_rng(seed)
    classes = [Gaussian(rng.normal(size=2), a @ a.T + 0.05 * np.eye(2)) for a in rng.normal(size=(2, 2, 2))]
    return Problem(
        classes, rng.dirichlet([4, 4]), rng.random((2, 2)) + 2 * np.eye(2)[:: 1 if seed % 3 else -1]
    )


@pytest.mark.parametrize("problem", [*(scene.problem for scene in ROUNDS.values()), *map(seeded, range(8))])
def test_it_is_the_best_that_scipy_finds_from_many_starts(problem):
    def risk(line):
        w = np.array([math.cos(line[0]), math.sin(line[0])])
        z = np.array([(line[1] - w @ each.mean) / math.sqrt(w @ each.cov @ w) for each in problem.classes])
        return (ndtr(z) * problem.loss[0] + ndtr(-z) * problem.loss[1]) @ problem.priors

    starts = [(angle, offset) for angle in range(6) for offset in (-2, 0, 2)]
    found = min(minimize(risk, start, method="SLSQP", tol=1e-14).fun for start in starts)
    assert best_line_risk(problem) == pytest.approx(found, abs=1e-10)


@pytest.mark.parametrize("gap", [0, 1, 8, 40])
def test_with_one_covariance_it_is_the_bayes_error_however_small(gap):
    first = Gaussian([5, -1], [[1, 0.999], [0.999, 1]])
    problem = Problem([first, Gaussian(first.colour([0.6 * gap, 0.8 * gap]), first.cov)])
    assert best_line_risk(problem) == pytest.approx(float(mpmath.ncdf(-gap / 2)), rel=1e-10, abs=0)


def test_an_action_that_is_always_better_is_always_taken():
    problem = Problem(ROUNDS["line-curve"].problem.classes, loss=[[3, 4], [1, 2]])
    assert best_line_risk(problem) == 1.5
