import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2, ncx2, norm

from bayes_core import Gaussian, Problem, linear_rule, log_ratio_tails, ratio_rule, two_class_confusion
from tests.core.examples import (
    REFERENCE,
    build,
    haykin,
    mapped,
    random_cov,
    random_problem,
    refused,
    rotation,
    unit_pair,
)
from tests.core.integrals.precise_tails import precise_tail

TWO_BY_TWO = [entry for entry in REFERENCE if build(**entry).loss.shape == (2, 2)]


@pytest.mark.parametrize("entry", TWO_BY_TWO, ids=lambda entry: entry["name"])
def test_reference_problems(entry):
    problem = build(**entry)
    confusion = two_class_confusion(problem)
    if "confusion" in entry:
        assert_allclose(confusion, entry["confusion"], rtol=0, atol=1e-11 + entry["uncertainty"])
    else:
        assert_allclose(np.diag(confusion[::-1]) @ problem.priors, entry["error"], rtol=0, atol=1e-11)


def awkward_cov(rng):
    turn = rotation(rng, 2)
    return turn * (rng.choice([1, 0.5, 1e-3]) / np.array([1, rng.choice([2, 30, 1000])])) ** 2 @ turn.T


@pytest.mark.parametrize("seed", range(12))
def test_needles_specks_and_near_degenerate_conics_against_high_precision(seed):
    rng = np.random.default_rng(seed)
    covs, along = [awkward_cov(rng) for _ in range(3)], rng.normal(size=2)
    covs[1] = [covs[1], covs[0] + np.outer(along, along), covs[0] + 1e-7 * covs[1]][seed % 3]
    means = rng.normal(size=(3, 2)) * rng.choice([1, 3, 12]) @ np.linalg.cholesky(covs[0]).T
    units = 10 ** rng.uniform(-8, 8, 2)
    classes = mapped(build(means, covs), np.diag(units), 1e4 * units).classes
    threshold = rng.normal() * (seed % 3 < 2)
    for truth in classes:
        below, above = log_ratio_tails(Problem(classes[:2]), threshold, truth)
        expected = precise_tail(*classes[:2], threshold, truth, 1 if above < below else -1)
        assert abs(min(below, above) - expected) < min(1e-10, 1e-7 * expected + 1e-107)
        assert_allclose(below + above, 1, rtol=1e-15)


@pytest.mark.parametrize("size", [1, 2, 3, 50, 300])
@pytest.mark.parametrize("variance", [1e-6, 0.7, 4])
def test_concentric_spheres_follow_chi_square_into_both_tails(size, variance):
    problem = build([np.zeros(size)] * 2, [np.eye(size), variance * np.eye(size)])
    radii = np.concatenate([chi2.isf([1e-100, 1e-30, 1e-5, 0.4], size), chi2.ppf([0.4, 1e-3], size)])
    if size >= 50:
        radii = np.append(radii, chi2.ppf([1e-30, 1e-100], size))
    for truth, scale in zip(problem.classes, [1, variance], strict=True):
        thresholds = (size * np.log(variance) + scale * radii * (1 / variance - 1)) / 2
        inside, outside = log_ratio_tails(problem, thresholds, truth)[:: 1 if variance < 1 else -1]
        assert_allclose([inside, outside], [chi2.cdf(radii, size), chi2.sf(radii, size)], rtol=1e-8)


@pytest.mark.parametrize("size", [1, 2, 50])
@pytest.mark.parametrize("distance", [1, 8, 40])
def test_offset_spheres_follow_non_central_chi_square_in_any_coordinates(size, distance):
    problem = build([np.zeros(size), distance * np.eye(size)[0]], [np.eye(size), 2 * np.eye(size)])
    radius_squared = 2 * (distance**2 + size * np.log(2))
    expected = [
        ncx2.sf(radius_squared, size, distance**2),
        ncx2.cdf(radius_squared / 2, size, 2 * distance**2),
    ]
    moved = mapped(problem, random_cov(np.random.default_rng(0), size), 100)
    assert_allclose(np.diag(two_class_confusion(moved)[::-1]), expected, rtol=1e-8)


def test_well_separated_classes_keep_their_digits():
    assert_allclose(two_class_confusion(build([0, 42], [1, 1]))[1, 0], norm.sf(21), rtol=1e-12)
    assert_allclose(two_class_confusion(build([0, 42], [1, 1 + 1e-12]))[1, 0], norm.sf(21), rtol=1e-8)


def test_barely_different_classes():
    confusion = two_class_confusion(build([[0, 0]] * 2, [np.eye(2), (1 + 1e-12) * np.eye(2)]))
    assert_allclose(confusion[1], np.exp(-1), rtol=1e-10)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("variances", "priors", "first_action"),
    [([4, 1], [1 / 3, 2 / 3], 0), ([0.25, 1], [2 / 3, 1 / 3], 1), ([4, 4], [0.2, 0.8], 0), ([1, 1], None, 1)],
)
def test_a_double_line_a_point_or_a_tie_leaves_one_action(seed, variances, priors, first_action):
    problem = build([[0, 0]] * 2, [np.eye(2), np.diag(variances)], priors)
    moved = mapped(problem, np.random.default_rng(seed).normal(size=(2, 2)), 5)
    assert_array_equal(two_class_confusion(moved)[0], [first_action] * 2)


@pytest.mark.parametrize("size", [1, 3, 20])
def test_another_problems_rule_agrees_with_sampling(size):
    rng = np.random.default_rng(size)
    problem, rule = random_problem(rng, size), random_problem(rng, size, loss=[[2, 0], [1, 3]])
    shares = [rule.decide(each.colour(rng.normal(size=(50_000, size)))).mean() for each in problem.classes]
    assert_allclose(two_class_confusion(problem, rule)[1], shares, atol=0.009)


@pytest.mark.parametrize("size", [2, 3, 6])
def test_a_copy_of_the_rule_scores_like_the_rule_however_stretched(size):
    rng = np.random.default_rng(size)
    for _ in range(10):
        turn, variances = rotation(rng, size), np.append(rng.uniform(0.3, 3, size - 1), 1e-12)
        means, covs = (
            rng.normal(size=(2, size)),
            [turn * rng.uniform(0.5, 2, size) @ turn.T, np.diag(variances)],
        )
        problem, rule = build(means, covs), build(means, covs)
        assert_allclose(two_class_confusion(problem, rule), two_class_confusion(problem), rtol=1e-7)


@pytest.mark.parametrize("problem", [unit_pair(), haykin()])
def test_thresholds_of_any_size_and_shape(problem):
    below, above = log_ratio_tails(
        problem, [[-np.inf, -1e300, -1e9], [1e9, 1e300, np.inf]], problem.classes[0]
    )
    assert_array_equal([below, 1 - above], [[[0] * 3, [1] * 3]] * 2)
    assert log_ratio_tails(problem, [], problem.classes[0])[0].shape == (0,)


@pytest.mark.parametrize("distance", [1e3, 1e10, 1e60])
def test_classes_too_far_apart_to_confuse(distance):
    assert_array_equal(two_class_confusion(build([0, distance], [1, 2])), np.eye(2))


@pytest.mark.parametrize("units", [[1, 1], [1e-9, 1e-9], [1e8, 1e-8]])
@pytest.mark.parametrize("w0", [0, 1e-17, -0.7, 6])
def test_a_linear_rule_decides_and_scores_as_its_line(units, w0):
    rng = np.random.default_rng(0)
    problem, w = mapped(random_problem(rng), np.diag(units), 0), rng.normal(size=2) / units
    rule, x = linear_rule(w, w0), 5 * rng.normal(size=(500, 2)) * units
    assert_array_equal(rule.decide(x), x @ w + w0 < 0)
    expected = [norm.cdf(0, w @ each.mean + w0, np.sqrt(w @ each.cov @ w)) for each in problem.classes]
    assert_allclose(two_class_confusion(problem, rule)[1], expected, rtol=1e-10)


def test_a_linear_rule_keeps_its_line_and_may_be_constant():
    assert_array_equal(linear_rule(-2, 3).decide([[1], [1.5], [2]]), [0, 0, 1])
    assert [linear_rule([0, 0], w0).decide([1, 2]) for w0 in (-1, 0, 1)] == [1, 0, 0]


@pytest.mark.parametrize("threshold", [-np.inf, -3, 0, 650, 5e5, np.inf])
def test_a_ratio_rule_holds_any_threshold(threshold):
    problem = build([[0, 0], [1, 0]], [np.eye(2), 1e-6 * np.eye(2)])
    expected = [log_ratio_tails(problem, threshold, each)[0] for each in problem.classes]
    assert_allclose(two_class_confusion(problem, ratio_rule(problem, threshold))[1], expected, rtol=1e-9)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: two_class_confusion(build([0, 1, 2], [1, 1, 1])), "needs_two_classes"),
        (lambda: two_class_confusion(haykin(), unit_pair(loss=np.ones((3, 2)))), "needs_two_by_two"),
        (lambda: two_class_confusion(haykin(), linear_rule(1, 0)), "mixed_dimensions"),
        (lambda: log_ratio_tails(haykin(), np.nan, haykin().classes[0]), "not_finite"),
        (lambda: log_ratio_tails(haykin(), 0, Gaussian(0, 1)), "wrong_shape"),
        (lambda: linear_rule([1, np.nan], 0), "not_finite"),
        (lambda: linear_rule([1, 1], [0, 0]), "wrong_shape"),
        (lambda: ratio_rule(haykin(), np.nan), "not_finite"),
        (lambda: ratio_rule(haykin(), [0, 1]), "wrong_shape"),
    ],
)
def test_refusals(call, code):
    with refused(code):
        call()
