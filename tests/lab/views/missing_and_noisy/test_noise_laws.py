import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from bayes_core import Gaussian, Problem, noisy_posterior
from bayes_lab.views.missing_and_noisy.noise_laws import Laplace, Uniform
from bayes_lab.views.missing_and_noisy.sensor import SHAPES, Sensor

PAIR = Problem([Gaussian([0, 0], np.eye(2)), Gaussian([2, 0], np.diag([0.25, 1]))])
SCIPYS = {
    "gaussian": stats.norm(0, 3**0.5),
    "uniform": stats.uniform(-3, 6),
    "laplace": stats.laplace(0, 1.5**0.5),
}
PLACES = np.array([-800, -40, -3, -2.9, -0.4, 0, 1, 3, 3.1, 40, 800])


@pytest.mark.parametrize(("own", "shape"), [(Uniform(3), "uniform"), (Laplace(1.5**0.5), "laplace")])
def test_each_method_agrees_with_scipy(own, shape):
    for method, at in {"logpdf": PLACES, "cdf": PLACES, "sf": PLACES, "ppf": np.linspace(0, 1, 9)}.items():
        assert_allclose(getattr(own, method)(at), getattr(SCIPYS[shape], method)(at), rtol=1e-13)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sensor_has_the_weights_and_posterior_of_its_shape(shape):
    sensor, law = Sensor(0, 3, shape), SCIPYS[shape]
    assert_allclose(sensor.weights(PLACES), law.pdf(PLACES) / law.pdf(0), rtol=1e-12)
    for x in (-30, 0.7, 4, 30):
        assert_allclose(sensor.posterior(PAIR, (x, 0)), noisy_posterior(PAIR, [x, 0], 0, law), rtol=1e-9)


@pytest.mark.parametrize("x", [-9, 1, 12])
@pytest.mark.parametrize("size", [0.01, 1, 30])
def test_the_posteriors_match_their_closed_forms(x, size):
    def uniform(r, s):
        return mpmath.ncdf((size - abs(r)) / s) - mpmath.ncdf((-size - abs(r)) / s)

    def laplace(r, s):
        sides = (mpmath.exp(-u / size) * mpmath.ncdf(u / s - s / size) for u in (r, -r))
        return mpmath.exp((s / size) ** 2 / 2) * sum(sides)

    for law, likelihood in ((Uniform, uniform), (Laplace, laplace)):
        with mpmath.workdps(50):
            both = [likelihood(mpmath.mpf(x - mean), mpmath.mpf(s)) for mean, s in ((0, 1), (2, 0.5))]
            exact = [float(each / sum(both)) for each in both]
        assert_allclose(noisy_posterior(PAIR, [x, 0], 0, law(size)), exact, rtol=1e-8)
