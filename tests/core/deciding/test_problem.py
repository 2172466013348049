import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from bayes_core import Gaussian, Problem, coefficients, covariance_case, distance_discriminant
from tests.core.examples import build, mapped, random_problem, refused, rotation, unit_pair


def equation_7(problem, x):
    return np.array(
        [
            -0.5 * (x - each.mean) @ np.linalg.inv(each.cov) @ (x - each.mean)
            - len(x) / 2 * np.log(2 * np.pi)
            - 0.5 * np.log(np.linalg.det(each.cov))
            + np.log(prior)
            for each, prior in zip(problem.classes, problem.priors, strict=True)
        ]
    )


@pytest.mark.parametrize("size", [1, 2, 5])
def test_equation_7_and_what_follows_from_it(size):
    rng = np.random.default_rng(size)
    problem = random_problem(rng, size, classes=3, loss=rng.random((4, 3)))
    x = rng.normal(size=(40, size))
    g = np.array([equation_7(problem, point) for point in x])
    posterior = np.exp(g) / np.exp(g).sum(axis=1, keepdims=True)
    likelihood = np.exp(g) / problem.priors
    assert_allclose(problem.discriminant(x), g)
    assert_allclose(problem.discriminant(x, "joint"), np.exp(g))
    assert_allclose(problem.discriminant(x, "posterior"), posterior)
    assert_allclose(problem.likelihood_ratio(x, 2, 0), likelihood[:, 2] / likelihood[:, 0])
    assert_allclose(problem.conditional_risk(x), posterior @ problem.loss.T)
    assert_array_equal(problem.decide(x), (posterior @ problem.loss.T).argmin(axis=1))


@pytest.mark.parametrize("case", [1, 2, 3])
def test_equations_8_to_12_as_written(case):
    rng = np.random.default_rng(case)
    problem, x = random_problem(rng, 3, classes=4, case=case), rng.normal(size=3)
    assert covariance_case(problem) == case
    for j, g in enumerate(coefficients(problem)):
        mu, cov, log_prior = problem.classes[j].mean, problem.classes[j].cov, np.log(problem.priors[j])
        inverse = np.linalg.inv(cov)
        if case == 1:
            distance = -sum((x - mu) ** 2) / (2 * cov[0, 0]) + log_prior
            W, w, w0 = 0, mu / cov[0, 0], -mu @ mu / (2 * cov[0, 0]) + log_prior
        elif case == 2:
            distance = -0.5 * (x - mu) @ inverse @ (x - mu) + log_prior
            W, w, w0 = 0, inverse @ mu, -0.5 * mu @ inverse @ mu + log_prior
        else:
            W, w = -0.5 * inverse, inverse @ mu
            w0 = -0.5 * mu @ inverse @ mu - 0.5 * np.log(np.linalg.det(cov)) + log_prior
        if case < 3:
            assert_allclose(distance_discriminant(problem, x)[j], distance)
        assert_allclose(g.W, W)
        assert_allclose(g.w, w)
        assert_allclose(g.w0, w0)
    assert_allclose(np.diff([g(x) for g in coefficients(problem)]), np.diff(equation_7(problem, x)))


def test_the_case_is_told_from_the_numbers():
    means, identity = [[0, 0], [1, 1]], np.eye(2)
    assert covariance_case(build(means, [identity, 1.0001 * identity])) == 3
    assert covariance_case(build(means, [1e-20 * identity, 2e-20 * identity])) == 3
    assert covariance_case(build(means, [np.diag([1e-20, 2e-20])] * 2)) == 2
    assert covariance_case(mapped(unit_pair(), 1e6 * rotation(np.random.default_rng(0), 2), 0)) == 1


def test_posteriors_survive_underflow():
    problem = build([[-1, 0], [1, 0]], [0.01 * np.eye(2)] * 2)
    assert_array_equal(problem.posterior([0, 5]), [0.5, 0.5])
    assert_allclose(problem.posterior([0.001, 1e12]), expit([-0.2, 0.2]))
    assert_array_equal(problem.decide([[-1e-3, 1e12], [1e-3, 1e12]]), [0, 1])


def test_any_shape_of_points_is_kept():
    problem = unit_pair()
    x = np.random.default_rng(0).normal(size=(3, 20_000, 2))
    assert_allclose(problem.posterior(x)[..., 1], expit(2 * x[..., 0]))
    assert problem.decide([0.5, 0]).shape == ()
    assert problem.posterior(np.empty((0, 2))).shape == (0, 2)
    assert problem.decide(np.empty((0, 2))).shape == (0,)


def test_the_likelier_explanation_need_not_be_the_likelier_class():
    assert unit_pair([0.99, 0.01]).posterior([1, 0])[1] == pytest.approx(0.069, abs=5e-4)


def test_a_class_may_have_no_region():
    problem = build([-1, 0, 1], [1, 1, 1], [0.4, 0.2, 0.4])
    assert set(problem.decide(np.linspace(-5, 5, 1001)[:, None])) == {0, 2}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: Problem([Gaussian(0, 1)]), "bad_classes"),
        (lambda: Problem([0, 1]), "bad_classes"),
        (lambda: Problem([Gaussian(0, 1), Gaussian([0, 0], np.eye(2))]), "mixed_dimensions"),
        (lambda: unit_pair([0.5, 0.3, 0.2]), "wrong_shape"),
        (lambda: unit_pair().posterior([0, 0, 0]), "wrong_shape"),
        (lambda: unit_pair().decide([0, np.inf]), "not_finite"),
        (lambda: unit_pair().likelihood_ratio([0, 0], 0, 2), "bad_index"),
        (lambda: distance_discriminant(build([0, 1], [1, 2]), 0), "needs_shared_covariance"),
    ],
)
def test_refusals(call, code):
    with refused(code):
        call()


def test_importing_the_library_loads_nothing_heavy():
    script = "import sys, bayes_core; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=Path(__file__).parents[3])
    assert not {"scipy", "streamlit", "plotly", "pandas"} & set(loaded.split())
