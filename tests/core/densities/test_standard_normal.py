import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import ndtr, ndtri

from bayes_core.densities.standard_normal import normal_cdf, normal_quantile


def singly(z):
    return np.array([normal_cdf(each) for each in z])


# A long array is worked out by another method than a short one.
both_ways = pytest.mark.parametrize("cdf", [normal_cdf, singly])


@both_ways
def test_the_cdf_keeps_its_relative_accuracy_down_to_the_least_floats(cdf):
    z = np.random.default_rng(0).uniform(-37.49, 9, 3000)
    with mpmath.workdps(40):
        exact = np.array([float(mpmath.ncdf(each)) for each in z])
    # Rounding z itself moves Φ by z² units in the last place.
    assert (np.abs(cdf(z) / exact - 1) < 2.3e-16 * (4 + z * z)).all()
    assert_allclose(cdf(z), ndtr(z), rtol=5e-13)


@both_ways
def test_the_cdf_rises_from_0_to_1_but_for_its_last_bit(cdf):
    values = cdf(np.linspace(-40, 10, 50_001))
    assert (np.diff(values) >= -np.spacing(values[1:])).all()
    ends = np.tile([-np.inf, -1e308, -40, 0, 9, 1e308, np.inf, np.nan], 100)
    assert_array_equal(cdf(ends), np.tile([0, 0, 0, 0.5, 1, 1, 1, np.nan], 100))


@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3), (20, 30, 4)])
def test_the_cdf_keeps_the_shape_and_leaves_its_argument_alone(shape):
    z = np.random.default_rng(1).normal(size=shape).T
    before = z.copy()
    assert_allclose(normal_cdf(z), ndtr(before), rtol=1e-14, strict=True)
    assert_array_equal(z, before)


@pytest.mark.parametrize("p", [1e-300, 1e-100, 1e-20, 1e-5, 0.07, 0.3, 0.5 + 1e-12, 0.9, 1 - 1e-15])
def test_the_quantile_has_all_its_digits(p):
    z = normal_quantile(p)
    with mpmath.workdps(50):
        assert abs((mpmath.ncdf(z) - p) / mpmath.npdf(z)) < 1e-15 * abs(z)
    assert z == pytest.approx(ndtri(p), rel=2e-15, abs=0)


def test_the_quantile_is_infinite_at_its_ends():
    assert (normal_quantile(0), normal_quantile(1)) == (-math.inf, math.inf)
