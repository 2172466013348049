import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bayes_core import BayesRule, RatioTest
from tests.core.examples import refused


@pytest.mark.parametrize("seed", range(5))
def test_equations_1_to_6_as_written(seed):
    rng = np.random.default_rng(seed)
    priors, loss, likelihoods = rng.dirichlet(np.ones(4)), rng.normal(size=(5, 4)), rng.random((200, 4))
    joint = likelihoods * priors
    posterior = joint / joint.sum(axis=1, keepdims=True)
    risk = np.array([[sum(loss[i] * row) for i in range(5)] for row in posterior])
    rule, logs = BayesRule(priors, loss), np.log(likelihoods)
    assert_allclose(rule.posterior(logs), posterior)
    assert_allclose(rule.discriminant(logs, "posterior"), posterior)
    assert_allclose(rule.discriminant(logs, "joint"), joint)
    assert_allclose(rule.discriminant(logs, "log"), np.log(likelihoods) + np.log(priors))
    assert_allclose(rule.conditional_risk(logs), risk)
    assert_array_equal(rule.decide(logs), risk.argmin(axis=1))
    assert_array_equal(BayesRule(priors).decide(logs), posterior.argmax(axis=1))


def test_the_worked_example_with_losses():
    rule, logs = BayesRule([0.9, 0.1], [[0, 6], [1, 0]]), np.log([0.2, 0.4])
    assert_allclose(rule.posterior(logs), [9 / 11, 2 / 11])
    assert_allclose(rule.conditional_risk(logs), [12 / 11, 9 / 11])
    assert rule.decide(logs) == 1


@pytest.mark.parametrize(
    ("priors", "loss", "expected"),
    [
        ([0.25, 0.75], None, RatioTest("above", 3)),
        ([0.25, 0.75], [[1, 5], [3, 1]], RatioTest("above", 6)),
        ([0.25, 0.75], [[1, 0], [0, 1]], RatioTest("below", 3)),
        ([0.25, 0.75], [[0, 0], [1, 0]], RatioTest("always")),
        ([0.25, 0.75], [[1, 1], [1, 1]], RatioTest("always")),
        ([0.25, 0.75], [[1, 1], [1, 0]], RatioTest("never")),
        ([0, 1], None, RatioTest("never")),
    ],
)
def test_the_ratio_test_has_the_form_that_holds(priors, loss, expected):
    rule = BayesRule(priors, loss)
    assert rule.ratio_test() == expected
    ratios = np.array([0.01, 2.9, 3.1, 5.9, 6.1, 100])
    threshold = expected.threshold or 0
    first = {"above": ratios > threshold, "below": ratios < threshold, "always": True, "never": False}
    assert_array_equal(rule.decide(np.log(np.c_[ratios, np.ones(6)])) == 0, first[expected.side])


def test_a_tie_goes_to_the_first_action():
    assert BayesRule([0.2, 0.4, 0.4]).decide([0, 0, 0]) == 1
    assert BayesRule([0.9, 0.1], [[0, 9], [1, 0]]).decide([0, 0]) == 0


def test_a_large_shared_loss_does_not_hide_the_deciding_one():
    rule = BayesRule([1 / 3] * 3, [[1e20, 0, 1], [1e20, 1, 0], [2e20, 0, 0]])
    assert_array_equal(rule.decide([[0, -2000, -2001], [0, -2001, -2000]]), [0, 1])


def test_priors_may_be_zero_or_sum_to_one_only_after_rounding():
    assert_allclose(BayesRule([0.7, 0.2, 0.1]).posterior([0, 0, 0]), [0.7, 0.2, 0.1])
    assert_array_equal(BayesRule([0, 1]).posterior([0, -1e6]), [0, 1])


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: BayesRule([0.5, 0.6]), "prior_sum"),
        (lambda: BayesRule([1e308, 1e308]), "prior_sum"),
        (lambda: BayesRule([-0.5, 1.5]), "negative_prior"),
        (lambda: BayesRule([0.5, np.nan]), "not_finite"),
        (lambda: BayesRule([0.5, 0.5], [[0, 1, 2]]), "wrong_shape"),
        (lambda: BayesRule([0.5, 0.5], [[0, np.inf], [1, 0]]), "not_finite"),
        (lambda: BayesRule([0.5, 0.5]).posterior([0, 0, 0]), "wrong_shape"),
        (lambda: BayesRule([0.5, 0.5]).posterior([0, np.nan]), "not_finite"),
        (lambda: BayesRule([1, 0]).decide([-np.inf, 0]), "impossible_observation"),
        (lambda: BayesRule([0.5, 0.5]).discriminant([0, 0], "square"), "unknown_form"),
        (lambda: BayesRule([0.5, 0.3, 0.2]).ratio_test(), "needs_two_by_two"),
    ],
)
def test_refusals(call, code):
    with refused(code):
        call()
