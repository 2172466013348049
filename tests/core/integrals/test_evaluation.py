import math

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import ndtr, owens_t

from bayes_core import Problem, evaluate, linear_rule
from tests.core import awkward
from tests.core.awkward import FAMILIES, any_loss, awkward_problem
from tests.core.examples import REFERENCE, build, haykin, mapped, random_problem, refused, rotation, unit_pair

EYE = np.eye(2)
each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)


@pytest.mark.parametrize("tolerance", [1e-6, 1e-8])
@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["name"])
def test_reference_problems(case, tolerance):
    result = evaluate(build(**case), tolerance=tolerance)
    assert result.tolerance == tolerance
    if "confusion" in case:
        assert result.confusion == pytest.approx(np.array(case["confusion"]), abs=tolerance)
        assert result.risk == pytest.approx(case["risk"], abs=tolerance * np.max(case["loss"] or 1))
    else:
        assert result.error == pytest.approx(case["error"], rel=1e-6, abs=0)


@each_family
def test_columns_sum_to_one_and_an_affine_map_changes_nothing(family):
    for seed in range(8):
        problem, rng = awkward_problem(family, seed), np.random.default_rng(seed)
        units = 2.0 ** rng.integers(-30, 30, size=2)
        # Ties between round numbers survive only a map that rounds nothing.
        matrix = units[:, None] * [[[1, 1], [0, 1]], [[0, -1], [2, 1]]][seed % 2]
        result, moved = evaluate(problem), evaluate(mapped(problem, matrix, units * [4, -8]))
        assert result.confusion.sum(axis=0) == pytest.approx(1, abs=1e-8)
        assert moved.confusion == pytest.approx(result.confusion, abs=1e-8)
        assert result.tolerance == 1e-8


@pytest.mark.parametrize(
    ("family", "seed"),
    [
        pytest.param(awkward.ordinary, 15, id="a stretch that covers probes but no sample"),
        pytest.param(awkward.vanishing, 39, id="a margin that turns twice between probes"),
        pytest.param(awkward.specks, 179, id="three ties on the flank of a speck"),
        pytest.param(awkward.needles, 75, id="three ties on the flank of a needle"),
        pytest.param(awkward.needles, 551, id="a shallow dip in a rising margin"),
        pytest.param(awkward.needles, 1333, id="a bump beside a probe"),
        pytest.param(awkward.distant, 13, id="a strip that fades away"),
        pytest.param(awkward.needles, 267, id="a border that doubles back between two nodes"),
        pytest.param(awkward.needles, 1072, id="a sliver that one direction misses"),
        pytest.param(awkward.needles, 1129, id="a long island between two lines"),
        pytest.param(awkward.needles, 1185, id="a near miss just before a tie"),
    ],
)
def test_hard_shapes_give_one_answer_from_any_direction(family, seed):
    problem = awkward_problem(family, seed)
    result, turned = evaluate(problem), evaluate(mapped(problem, np.array([[0, 1], [-2, 0]]), 0))
    assert turned.confusion == pytest.approx(result.confusion, abs=1e-8)
    assert turned.tolerance == result.tolerance == 1e-8


@each_family
def test_relabelling_changes_nothing_and_no_other_rule_has_lower_risk(family):
    for seed in range(5):
        problem, rng = awkward_problem(family, seed), np.random.default_rng(seed)
        result, slack = evaluate(problem), 1e-7 * np.abs(problem.loss).max()
        actions, order = (rng.permutation(size) for size in problem.loss.shape)
        relabelled = Problem(
            [problem.classes[j] for j in order], problem.priors[order], problem.loss[:, order]
        )
        assert evaluate(relabelled).confusion == pytest.approx(result.confusion[:, order], abs=1e-8)
        reordered = Problem(problem.classes, problem.priors, problem.loss[actions])
        assert evaluate(reordered).risk == pytest.approx(result.risk, abs=slack)
        priors = problem.priors * rng.uniform(0.9, 1.1, len(order))
        rival = Problem(problem.classes, priors / priors.sum(), problem.loss)
        assert evaluate(problem, rule=rival).risk >= result.risk - slack


def assert_sampling_agrees(problem, rule, rng, count=20_000):
    confusion = evaluate(problem, rule=rule).confusion
    for density, exact in zip(problem.classes, confusion.T, strict=True):
        decided = rule.decide(density.colour(rng.normal(size=(count, problem.dimension))))
        counted = np.bincount(decided, minlength=len(exact))
        assert (np.abs(counted - count * exact) <= 5 * np.sqrt(count * exact * (1 - exact)) + 3).all()


@each_family
def test_sampling_agrees(family):
    for seed in range(3):
        problem = awkward_problem(family, seed)
        assert_sampling_agrees(problem, problem, np.random.default_rng(seed))


@pytest.mark.parametrize(
    ("size", "classes", "rule_classes"), [(1, 3, 8), (2, 4, 3), (2, 2, 5), (2, 5, 2), (6, 3, 2)]
)
def test_sampling_agrees_under_another_problems_rule(size, classes, rule_classes):
    rng = np.random.default_rng(size + classes)
    for _ in range(3):
        rule = random_problem(rng, size, rule_classes, loss=any_loss(rng, rule_classes))
        assert_sampling_agrees(
            random_problem(rng, size, classes, loss=rng.random((len(rule.loss), classes))), rule, rng
        )


def test_a_second_feature_that_tells_nothing_changes_nothing():
    rng = np.random.default_rng(5)
    for count in rng.integers(3, 9, size=12):
        line = random_problem(rng, 1, count, loss=any_loss(rng, count))
        means, covs = zip(*(([c.mean[0], 0], np.diag([c.cov[0, 0], 1])) for c in line.classes), strict=True)
        plane = mapped(build(means, covs, line.priors, line.loss), rotation(rng, 2), 0)
        assert evaluate(plane).confusion == pytest.approx(evaluate(line).confusion, abs=1e-8)


@pytest.mark.parametrize("tolerance", [1e-6, 1e-8, 1e-10])
def test_a_triple_point_against_owens_function(tolerance):
    angles = 2 * np.pi * np.arange(3) / 3
    problem = build(np.array([np.cos(angles), np.sin(angles)]).T, [EYE] * 3)
    half_gap = math.sqrt(3) / 2
    error = ndtr(-half_gap) + 2 * owens_t(half_gap, 1 / math.sqrt(3))
    expected = np.where(np.eye(3), 1 - error, error / 2)
    assert evaluate(problem, tolerance=tolerance).confusion == pytest.approx(expected, abs=tolerance)


def test_four_regions_at_a_point():
    problem = build([[1, 1], [1, -1], [-1, 1], [-1, -1]], [EYE] * 4)
    one_feature = np.array([[ndtr(1), ndtr(-1)], [ndtr(-1), ndtr(1)]])
    assert evaluate(problem).confusion == pytest.approx(np.kron(one_feature, one_feature), abs=1e-8)


def test_nested_classes_each_a_thousand_times_smaller():
    variances = np.array([1e-6, 1, 1e6])
    squares = 2 * math.log(1e6) / -np.diff(1 / variances)
    beyond = np.exp(-np.array([0, *squares, math.inf])[:, None] / (2 * variances))
    problem = build([[1e5, -1e5]] * 3, [variance * EYE for variance in variances])
    assert evaluate(problem).confusion == pytest.approx(-np.diff(beyond, axis=0), abs=1e-8)


@pytest.mark.parametrize("size", [1, 2, 40])
@pytest.mark.parametrize("distance", [7.5, 21])
def test_tiny_errors_keep_six_digits_with_or_without_reject(size, distance):
    mean = np.full(size, distance / math.sqrt(size))
    classes = [-mean, mean], [np.eye(size)] * 2
    assert evaluate(build(*classes)).error == pytest.approx(ndtr(-distance), rel=1e-6, abs=0)
    shift = math.log(9) / (2 * distance)
    wrong, unsure = ndtr(-distance - shift), ndtr(-distance + shift)
    result = evaluate(build(*classes, loss=[[0, 1], [1, 0], [0.1, 0.1]]))
    assert result.confusion[:, 0] == pytest.approx([1, wrong, unsure - wrong], rel=1e-6, abs=0)
    assert result.error == pytest.approx(wrong, rel=1e-6, abs=0)


def test_reject_between_spheres_in_high_dimension():
    problem = build([np.zeros(30)] * 2, [np.eye(30), 2 * np.eye(30)], loss=[[0, 1], [1, 0], [0.2, 0.2]])
    squares = 4 * (15 * math.log(2) + np.log([[1 / 4], [4]]))
    inner, outer = stats.chi2(30).cdf(squares / [1, 2])
    assert evaluate(problem).confusion == pytest.approx(
        np.array([inner, 1 - outer, outer - inner]), abs=1e-10
    )


def test_risk_error_and_shares_follow_from_the_confusion():
    result = evaluate(
        unit_pair([0.25, 0.75], [[-1, 4], [2, 0], [9, 9]]), rule=unit_pair(loss=[[0, 1], [1, 0], [1, 1]])
    )
    right, wrong = ndtr(1), ndtr(-1)
    assert result.risk == pytest.approx(0.25 * (2 * wrong - right) + 3 * wrong)
    assert result.error == pytest.approx(wrong)
    assert result.shares == pytest.approx([0.25 * right + 0.75 * wrong, 0.25 * wrong + 0.75 * right, 0])
    assert evaluate(build([0, 1, 2], [1, 1, 1], loss=[[0, 1, 5], [1, 0, 0]])).error is None


def test_a_class_of_prior_zero_or_a_twin_still_has_its_column():
    result = evaluate(build([[-1, 0], [1, 0], [1, 0], [3, 0]], [EYE] * 4, [0.4, 0.4, 0.2, 0]))
    assert result.confusion[0] == pytest.approx(ndtr([1, -1, -1, -3]), abs=1e-8)
    assert not result.confusion[2:].any()


@pytest.mark.parametrize("gap", [1e-6, 1e-9, 1e-12, 1e-14])
def test_nearly_identical_classes_still_share_their_region(gap):
    result = evaluate(build([[0, gap], [0, -gap], [2, 0]], [EYE] * 3))
    expected = [ndtr(1) / 2, ndtr(1) / 2, ndtr(-1)]
    assert result.confusion[:, 0] == pytest.approx(expected, abs=1e-7 + gap)


@pytest.mark.parametrize("gap", [1e-10, 1e-12])
def test_nearly_identical_classes_that_cancel_against_a_third(gap):
    result = evaluate(build([[0, gap], [0, -gap], [7, 0]], [EYE] * 3, loss=[[0, 1, 0], [1, 0, 1]]))
    # The second action is taken where p_2 - p_1, about -2 gap y p_1, exceeds p_3.
    expected, _ = integrate.quad(lambda y: stats.norm.pdf(y) * ndtr(3.5 + math.log(2 * gap * y) / 7), 0, 10)
    assert abs(result.confusion[1, 0] - expected) < result.tolerance < 1e-2


def test_minimum_error_under_unequal_losses():
    costly = unit_pair(loss=[[0, 10], [1, 0]])
    best, plain = evaluate(costly), evaluate(costly, rule=unit_pair())
    assert [best.error, best.risk, plain.error, plain.risk] == pytest.approx(
        [0.2879, 0.3587, 0.1587, 0.8726], abs=5e-5
    )


@pytest.mark.parametrize("size", [1, 2, 5])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_learners_own_line_or_threshold(size, classes):
    rng = np.random.default_rng(size)
    problem = random_problem(rng, size, classes, loss=rng.random((2, classes)))
    w, w0 = rng.normal(size=size), rng.normal()
    first = [ndtr((w @ each.mean + w0) / math.sqrt(w @ each.cov @ w)) for each in problem.classes]
    result = evaluate(problem, rule=linear_rule(w, w0))
    assert result.confusion[0] == pytest.approx(first, abs=1e-10)
    assert result.risk == pytest.approx(
        problem.priors @ (first * problem.loss[0] + (1 - np.array(first)) * problem.loss[1])
    )


def test_refusals():
    with refused("no_exact_integral", classes=3, dimension=3):
        evaluate(build(np.eye(3), [np.eye(3)] * 3))
    with refused("mixed_dimensions"):
        evaluate(haykin(), rule=build([0, 1], [1, 1]))
    with refused("mixed_actions", rule=3, problem=2):
        evaluate(haykin(), rule=unit_pair(loss=[[0, 1], [1, 0], [0.2, 0.2]]))
    for tolerance in (0, 1e-11, 1, math.nan):
        with refused("bad_tolerance"):
            evaluate(haykin(), tolerance=tolerance)
