import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.integrate import quad_vec
from scipy.special import expit

from bayes_core import hyperplane, noisy_posterior
from tests.core.examples import build, haykin, random_problem, refused, unit_pair


def by_integration(problem, x, feature, weight, points=None):
    """Equation 14 as written, or 13 when ``weight`` is constant."""
    densities = [stats.multivariate_normal(each.mean, each.cov) for each in problem.classes]

    def integrand(true_value):
        point = np.where(np.arange(len(x)) == feature, true_value, x)
        return np.array([each.pdf(point) for each in densities]) * problem.priors * weight(true_value)

    joint = quad_vec(integrand, -20, 20, epsrel=1e-10, points=points)[0]
    return joint / joint.sum()


@pytest.mark.parametrize("size", [2, 4])
def test_marginal_and_with_noise_against_equations_13_and_14(size):
    rng = np.random.default_rng(size)
    problem, x = random_problem(rng, size, classes=3), rng.normal(size=size)
    kept = [0, *range(size - 1, 1, -1)]
    missing = by_integration(problem, x, 1, lambda _: 1)
    noisy = by_integration(problem, x, 1, lambda true_value: np.exp(-((x[1] - true_value) ** 2) / 4))
    assert_allclose(problem.marginal(kept).posterior(x[kept]), missing)
    assert_allclose(problem.with_noise(np.diag(2 * np.eye(size)[1])).posterior(x), noisy)
    assert_allclose(problem.with_noise(np.diag(1e20 * np.eye(size)[1])).posterior(x), missing)


def test_filling_in_the_mean_and_ignoring_noise_both_mislead():
    problem = build([[-3, 0], [3, 1]], [np.eye(2)] * 2, [0.4, 0.6])
    assert_allclose(
        [problem.marginal([1]).posterior(-1)[0], problem.posterior([0.6, -1])[0]], [0.749, 0.075], atol=5e-4
    )
    clean = unit_pair([0.8, 0.2])
    crossings = [hyperplane(each).x0[0] for each in (clean, clean.with_noise(np.diag([3, 0])))]
    assert_allclose(crossings, [0.693, 2.773], atol=5e-4)


@pytest.mark.parametrize(
    ("noise", "corners"),
    [
        (stats.uniform(-0.5, 2), [-0.5, 1.5]),
        (stats.laplace(0.3, 0.7), [0.3]),
        (stats.norm(0.4, 2), []),
        (stats.t(1.5), []),
        (stats.expon(-1), [-1]),
        (stats.triang(0.2, -1, 3), [-1, -0.4, 2]),
        (stats.rv_histogram(([1, 0, 3], [-2, -1, 0, 1]), density=False)(), [-2, -1, 0, 1]),
    ],
)
def test_any_noise_density_against_equation_14(noise, corners):
    rng = np.random.default_rng(0)
    problem, x = random_problem(rng, 3, classes=3), rng.normal(size=3)
    expected = by_integration(problem, x, 1, lambda true: noise.pdf(x[1] - true), x[1] - np.array(corners))
    assert_allclose(noisy_posterior(problem, x, 1, noise), expected, rtol=0, atol=1e-9)


def faddeeva(z):
    return (mpmath.exp(z * z) * mpmath.erfc(z)).real


# Each noise of scale b, and its convolution with N(0, s²) at r, up to a factor that does not involve r or s.
CLOSED_FORMS = {
    "uniform": (
        lambda b: stats.uniform(-b, 2 * b),
        lambda r, s, b: mpmath.ncdf((b - abs(r)) / s) - mpmath.ncdf((-b - abs(r)) / s),
    ),
    "laplace": (
        lambda b: stats.laplace(0, b),
        lambda r, s, b: sum(
            mpmath.exp((s / b) ** 2 / 2 + u / b) * mpmath.ncdf(-s / b - u / s) for u in (r, -r)
        ),
    ),
    "normal by another name": (
        lambda b: stats.gennorm(2, 0, b * 2**0.5),
        lambda r, s, b: mpmath.npdf(r, 0, mpmath.hypot(s, b)),
    ),
    "cauchy": (lambda b: stats.cauchy(0, b), lambda r, s, b: faddeeva((b - 1j * r) / s / mpmath.sqrt(2)) / s),
    "gamma with a pole": (
        lambda b: stats.gamma(0.25, 0, b),
        lambda r, s, b: (
            mpmath.exp((s / b - r / s) ** 2 / 4 - (r / s) ** 2 / 2)
            * mpmath.pcfd(-0.25, s / b - r / s)
            / s**0.75
        ),
    ),
}


@pytest.mark.parametrize("name", CLOSED_FORMS)
@pytest.mark.parametrize("scale", [1e-10, 1e-2, 1, 1e3, 1e10])
def test_narrow_and_wide_noise_near_and_far(name, scale):
    noise, convolution = CLOSED_FORMS[name]
    for x, means, spreads in [(0.3, [0, 1], [0.05, 2]), (60, [0, 0.01], [1, 1]), (-3000, [0, 1e-4], [1, 1])]:
        with mpmath.workdps(60):
            first, second = (
                convolution(mpmath.mpf(x) - mean, mpmath.mpf(spread), mpmath.mpf(scale))
                for mean, spread in zip(means, spreads, strict=True)
            )
            expected = float(first / (first + second))
        problem = build(means, np.square(spreads))
        assert noisy_posterior(problem, x, 0, noise(scale))[0] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("noise", [stats.uniform(-1, 2), stats.laplace(), stats.cauchy(), stats.gennorm(2)])
def test_a_far_reading_of_a_useless_feature_leaves_the_good_one_to_decide(noise):
    x = np.stack(np.meshgrid(np.linspace(-2, 2, 9), [0, 40, -1e6, 1e12]), axis=-1)
    assert_allclose(noisy_posterior(unit_pair(), x, 1, noise)[..., 1], expit(2 * x[..., 0]), atol=1e-9)


@pytest.mark.parametrize(
    "noise", [None, 0.5, stats.poisson(1), stats.norm(0, 0), stats.laplace([0, 1]), stats.t]
)
def test_what_is_not_one_continuous_distribution_is_refused(noise):
    with refused("bad_noise"):
        noisy_posterior(haykin(), [0, 0], 0, noise)


def test_other_refusals():
    with refused("bad_features", last=1):
        noisy_posterior(haykin(), [0, 0], 2, stats.laplace())
    with refused("beyond_noise"):
        noisy_posterior(haykin(), [5000, 0], 0, stats.hypsecant())
