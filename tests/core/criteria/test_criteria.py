import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import f as fisher
from scipy.stats import norm

from bayes_core import (
    Problem,
    bayes_risk,
    evaluate,
    least_favourable_prior,
    minimax,
    neyman_pearson,
    roc,
    two_class_confusion,
)
from tests.core.examples import build, example_1, haykin, random_problem, refused, unit_pair

IDENTICAL = build([[1, 2]] * 2, [[[2, 1], [1, 2]]] * 2)
CONCENTRIC = build([[0, 0]] * 2, [np.eye(2), 4 * np.eye(2)])
PAIRS = {
    "line": unit_pair(),
    "parabola": example_1(),
    "circle": haykin(),
    "two points": build([0, 0], [4, 1]),
    "speck": build([[0, 0], [1, 0]], [np.eye(2), 1e-6 * np.eye(2)]),
    "far apart": build([0, 60], [1, 2]),
    "close": build([0, 1e-5], [1, 1 + 1e-5]),
    "alike but for rounding": build([0, 0], [1, 1 + 3e-14]),
    "a hair apart": build([0, 1e-10], [1, 1]),
    "fifty features": random_problem(np.random.default_rng(0), 50),
    "identical": IDENTICAL,
}
LOSSES = {
    "zero-one": None,
    "uneven": [[0, 10], [1, 0]],
    "full": [[1, 6], [4, 2]],
    "reversed": [[3, 0], [1, 2]],
    "first class always worse": [[5, 2], [6, 0]],
    "second class always worse": [[0, 6], [2, 5]],
    "second action never worse": [[2, 9], [2, 1]],
    "one action": [[1, 2]],
    "cheap reject": [[0, 1], [1, 0], [0.1, 0.1]],
    "five actions, one useless": [[1, 2], [6, 0], [4, 4], [0, 9], [3, 0.5]],
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("cap", [0, 1e-4, 0.05, 0.9, 1])
def test_neyman_pearson_uses_all_of_its_cap_and_no_more(name, cap):
    false_alarm = two_class_confusion(PAIRS[name], neyman_pearson(PAIRS[name], cap))[1, 0]
    assert cap * (1 - 1e-6) <= false_alarm <= cap


def test_neyman_pearson_against_closed_forms():
    for cap in (1e-60, 0.05, 0.7):
        for problem, hit in [
            (unit_pair(), norm.sf(norm.isf(cap) - 2)),
            (CONCENTRIC, cap**0.25),
            (IDENTICAL, cap),
        ]:
            assert_allclose(two_class_confusion(problem, neyman_pearson(problem, cap))[1], [cap, hit], 1e-9)


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_the_minimax_rules_worst_risk_is_the_greatest_bayes_risk(name, loss):
    problem = Problem(PAIRS[name].classes, [0.9, 0.1], loss)
    worst = (evaluate(problem, rule=minimax(problem)).confusion * problem.loss).sum(axis=0).max()
    assert_allclose(bayes_risk(problem, least_favourable_prior(problem)), worst, rtol=1e-7)
    assert bayes_risk(problem, np.linspace(0, 1, 41)).max() <= worst * (1 + 1e-7)


def test_symmetric_classes_are_worst_at_equal_priors():
    assert (
        least_favourable_prior(unit_pair([0.9, 0.1]))
        == least_favourable_prior(build([0, 500], [1, 1]))
        == 0.5
    )
    assert minimax(haykin()).priors[0] == least_favourable_prior(haykin())


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_bayes_risk_is_the_risk_of_each_priors_own_rule(loss):
    priors = [0, 0.01, 0.4, 0.8, 1]
    problems = [Problem(haykin().classes, [prior, 1 - prior], loss) for prior in priors]
    expected = [evaluate(each).risk for each in problems]
    assert_allclose(bayes_risk(problems[0], priors), expected)


def test_roc_against_closed_forms():
    line, circle = roc(unit_pair()), roc(CONCENTRIC)
    assert_allclose(line.hit, norm.sf(norm.isf(line.false_alarm) - 2), atol=1e-9)
    assert_allclose(circle.hit, circle.false_alarm**0.25)
    assert_allclose([line.area, circle.area, roc(IDENTICAL).area], [norm.cdf(2**0.5), 0.8, 0.5])
    assert_allclose(
        roc(build([np.zeros(50)] * 2, [np.eye(50), 1.5 * np.eye(50)])).area, fisher.cdf(1.5, 50, 50)
    )
    assert_allclose(roc(haykin(), 0).hit, two_class_confusion(haykin())[1, 1])


@pytest.mark.parametrize("name", PAIRS)
def test_the_roc_curve_is_smooth_enough_to_give_its_own_area(name):
    curve = roc(PAIRS[name])
    points = np.array([curve.false_alarm, curve.hit])
    assert_array_equal(points[:, [0, -1]], [[0, 1], [0, 1]])
    assert np.diff(points).min() > -1e-9
    assert -1e-8 < curve.area - np.trapezoid(curve.hit, curve.false_alarm) < 3e-4


def test_refusals():
    three = build([0, 1, 2], [1, 1, 1])
    for call in (roc, minimax, lambda each: neyman_pearson(each, 0.1), lambda each: bayes_risk(each, 0.5)):
        with refused("needs_two_classes"):
            call(three)
    with refused("needs_two_by_two"):
        neyman_pearson(unit_pair(loss=[[0, 1]]), 0.1)
    with refused("bad_tolerance"):
        roc(haykin(), tolerance=0)
    for cap, code in [
        (-0.1, "not_fraction"),
        (2, "not_fraction"),
        (np.nan, "not_finite"),
        ([0, 1], "wrong_shape"),
    ]:
        with refused(code, argument="max_error"):
            neyman_pearson(haykin(), cap)
