import numpy as np
import pytest
from numpy.testing import assert_allclose

from bayes_core import (
    bhattacharyya_bound,
    bhattacharyya_distance,
    chernoff_bound,
    chernoff_curve,
    chernoff_exponent,
    d_prime,
    two_class_confusion,
)
from tests.core.examples import build, example_1, haykin, random_problem, refused, unit_pair


def textbook_parts(problem, beta):
    first, second = problem.classes
    blend, gap = (1 - beta) * first.cov + beta * second.cov, second.mean - first.mean
    log_dets = [np.linalg.slogdet(cov)[1] for cov in (blend, first.cov, second.cov)]
    return beta * (1 - beta) / 2 * gap @ np.linalg.solve(blend, gap), np.dot(
        [1, beta - 1, -beta], log_dets
    ) / 2


def test_example_1():
    assert_allclose(
        [bhattacharyya_bound(example_1()), chernoff_bound(example_1())], [0.0081910, 0.0081899], atol=5e-8
    )


def test_the_curve_is_the_integral_that_defines_it():
    problem, x = build([0, 1], [1, 5], [0.3, 0.7]), np.linspace(-30, 30, 601)
    first, second = problem.discriminant(x[:, None], "joint").T
    assert_allclose(chernoff_curve(problem, 0.2), np.trapezoid(first**0.2 * second**0.8, x))


@pytest.mark.parametrize("size", [1, 2, 50])
@pytest.mark.parametrize("seed", range(3))
def test_bounds_match_the_textbook_and_lie_above_the_error(size, seed):
    problem, betas = random_problem(np.random.default_rng(seed), size), np.linspace(0, 1, 11)
    p1, p2 = problem.priors
    curve = [p1**beta * p2 ** (1 - beta) * np.exp(-sum(textbook_parts(problem, beta))) for beta in betas]
    assert_allclose(chernoff_curve(problem, betas), curve)
    assert_allclose(bhattacharyya_distance(problem), textbook_parts(problem, 0.5))
    assert_allclose(
        bhattacharyya_bound(problem), np.sqrt(p1 * p2) * np.exp(-bhattacharyya_distance(problem).total)
    )
    assert_allclose(chernoff_bound(problem), chernoff_curve(problem, np.linspace(0, 1, 20_001)).min())
    error = np.diag(two_class_confusion(problem)[::-1]) @ problem.priors
    assert error <= chernoff_bound(problem) <= bhattacharyya_bound(problem)


@pytest.mark.parametrize(
    ("priors", "bound", "exponent"),
    [([0.5, 0.5], 0.5, 0.5), ([0.2, 0.8], 0.2, 1), ([0.8, 0.2], 0.2, 0), ([0, 1], 0, 0.5)],
)
def test_identical_classes_are_bounded_by_the_smaller_prior(priors, bound, exponent):
    problem = build([0, 0], [1, 1], priors)
    assert_allclose([chernoff_bound(problem), chernoff_exponent(problem)], [bound, exponent])


def test_d_prime_needs_one_covariance():
    assert d_prime(build([1, 7], [4, 4])) == 3
    assert d_prime(haykin()) is None


def test_refusals():
    for function in (bhattacharyya_bound, bhattacharyya_distance, chernoff_bound, d_prime):
        with refused("needs_two_classes", count=3):
            function(build([0, 1, 2], [1, 1, 1]))
    with refused("not_fraction", argument="exponent"):
        chernoff_curve(unit_pair(), [0.5, 1.5])
