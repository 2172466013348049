import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from bayes_core import Gaussian, InputError
from tests.core.examples import random_cov, refused


@pytest.mark.parametrize("size", [1, 2, 7])
def test_density_and_distance_match_their_definitions(size):
    rng = np.random.default_rng(size)
    mean, cov, x = rng.normal(size=size), random_cov(rng, size), rng.normal(size=(5, size))
    density = Gaussian(mean, cov)
    assert_allclose(density.log_density(x), multivariate_normal(mean, cov).logpdf(x))
    assert_allclose(density.precision, np.linalg.inv(cov))
    assert_allclose(density.mahalanobis(x) ** 2, [gap @ np.linalg.inv(cov) @ gap for gap in x - mean])
    assert_allclose(density.colour(density.whiten(x)), x)


def test_bare_numbers_make_a_one_dimensional_density():
    assert Gaussian(1, 4).mahalanobis(5) == 2


def test_units_do_not_make_a_covariance_singular():
    assert_allclose(Gaussian([0, 0], [[1e-20, 0.5], [0.5, 1e20]]).log_det, np.log(0.75))


def test_a_checked_density_cannot_be_changed_through_its_arrays():
    mean = np.zeros(2)
    density = Gaussian(mean, np.eye(2))
    mean[0] = 5
    assert density.mean[0] == 0
    with pytest.raises(ValueError, match="read-only"):
        density.cov[0, 0] = -1


@pytest.mark.parametrize(
    ("mean", "cov", "code", "argument"),
    [
        ([0, 0], [[1, 1], [1, 1]], "singular", "cov"),
        ([0, 0], [[0, 0], [0, 1]], "singular", "cov"),
        ([0, 0], [[1, 2], [2, 1]], "indefinite", "cov"),
        ([0, 0], [[-1e-30, 0], [0, 1]], "indefinite", "cov"),
        ([0, 0], [[1e-300, 1e300], [1e300, 1e-300]], "indefinite", "cov"),
        ([0, 0], [[1, 0.5], [0.2, 1]], "asymmetric", "cov"),
        ([0, np.nan], np.eye(2), "not_finite", "mean"),
        ([0, 0], [[np.inf, 0], [0, 1]], "not_finite", "cov"),
        ([0, 0], np.eye(3), "wrong_shape", "cov"),
        ([[0, 0]], np.eye(2), "wrong_shape", "mean"),
        ([], [], "wrong_shape", "mean"),
        ([0, 0], [[1, 0], [1]], "not_numbers", "cov"),
        (["a", 0], np.eye(2), "not_numbers", "mean"),
        ([1j, 0], np.eye(2), "not_numbers", "mean"),
    ],
)
def test_refusals_name_the_cause_and_the_argument(mean, cov, code, argument):
    with refused(code, argument=argument):
        Gaussian(mean, cov)


@pytest.mark.parametrize("features", [[], [2], [-1], [0, 0], [0.5], [True], 0, [[0], [0, 1]]])
def test_marginal_refuses_bad_features(features):
    with refused("bad_features"):
        Gaussian([0, 0], np.eye(2)).marginal(features)


@pytest.mark.parametrize("cov", [[[1, 0], [0, -1]], [[0, 1e-9], [1e-9, 1]], [[0, 1e-20], [1e-20, 0]]])
def test_noise_may_not_be_indefinite(cov):
    with refused("indefinite"):
        Gaussian([0, 0], 1e-20 * np.eye(2)).with_noise(cov)


def test_an_error_is_a_value_error_that_survives_pickling():
    error = pickle.loads(pickle.dumps(InputError("code", "words", argument="x")))
    assert isinstance(error, ValueError)
    assert (error.code, str(error), error.fields) == ("code", "words", {"argument": "x"})
