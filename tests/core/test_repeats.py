import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chi2, norm

from bayes_core import bhattacharyya_bound, chernoff_bound, evaluate
from bayes_core.repeats import repeat_errors
from tests.core.examples import build, random_problem, refused


def written_out(problem, count, correlation):
    among = np.full((count, count), correlation) + (1 - correlation) * np.eye(count)
    means = [np.tile(each.mean, count) for each in problem.classes]
    return build(means, [np.kron(among, each.cov) for each in problem.classes], problem.priors)


@pytest.mark.parametrize("correlation", [0, 0.3, 0.95])
@pytest.mark.parametrize(("size", "case"), [(1, 1), (1, 3), (2, 2), (2, 3)])
def test_repeats_match_the_problem_written_out_in_full(size, case, correlation):
    problem, counts = random_problem(np.random.default_rng(size), size, case=case), [1, 50, 2, 7]
    found = repeat_errors(problem, counts, correlation)
    full = [written_out(problem, count, correlation) for count in counts]
    assert_allclose(found.error, [evaluate(each).error for each in full])
    assert_allclose(found.chernoff, list(map(chernoff_bound, full)))
    assert_allclose(found.bhattacharyya, list(map(bhattacharyya_bound, full)))


def test_closed_forms():
    n = np.arange(1, 51)
    assert_allclose(repeat_errors(build([0, 3], [1, 1]), n).error, norm.cdf(-1.5 * n**0.5))
    radius = n * np.log(4) * 4 / 3
    expected = (chi2.sf(radius, n) + chi2.cdf(radius / 4, n)) / 2
    assert_allclose(repeat_errors(build([0, 0], [1, 4]), n).error, expected)


def test_what_says_nothing_adds_nothing():
    assert_allclose(repeat_errors(build([0, 0], [1, 1], [0.7, 0.3]), [1, 50]).error, 0.3)
    assert_allclose(repeat_errors(build([0, 1], [1, 2], [1, 0]), [1, 50]).error, 0)
    problem = build([0, 1], [1, 2])
    assert_allclose(repeat_errors(problem, [1, 50], 1).error, evaluate(problem).error)


@pytest.mark.parametrize("counts", [[], [0], [1.5], [201], 3])
def test_refusals(counts):
    with refused("bad_counts", most=200):
        repeat_errors(build([0, 1], [1, 1]), counts)
