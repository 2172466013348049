"""Random problems, against routes that share no code with the library's."""

from functools import partial
from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.optimize import brentq, linprog
from scipy.stats import ncx2, norm

from bayes_core import evaluate, least_favourable_prior, minimax, neyman_pearson, regions, roc
from tests.core.examples import build, mapped, random_problem, rotation

SEEDS = range(12)


class Balls:
    """N(0, I) against N(μ, v I) in disguise. The ratio is constant on spheres, whose laws SciPy has."""

    def __init__(self, seed, loss=None):
        rng = np.random.default_rng(seed)
        self.size, self.variance = rng.choice([1, 2, 3, 10, 50]), np.exp(rng.uniform(0.1, 3) / 2)
        mean = rng.normal(size=self.size) * rng.uniform(0, 2) / self.size**0.5
        self.centre = mean @ mean / (self.variance - 1) ** 2
        plain = build([0 * mean, mean], [np.eye(self.size), self.variance * np.eye(self.size)], None, loss)
        matrix = rotation(rng, self.size) * np.exp(rng.uniform(-2, 2, self.size)) * 10 ** rng.uniform(-4, 4)
        self.problem = mapped(plain, matrix, matrix @ rng.normal(size=self.size) * 100)

    def hit(self, false_alarm):
        radius = ncx2.isf(false_alarm, self.size, self.centre)
        return ncx2.sf(radius / self.variance, self.size, self.centre * self.variance)


@pytest.mark.parametrize("seed", SEEDS)
def test_neyman_pearson_and_the_roc_curve_in_any_dimension(seed):
    balls = Balls(seed)
    for cap in (1e-7, 0.03, 0.6, 0.999):
        confusion = evaluate(balls.problem, rule=neyman_pearson(balls.problem, cap)).confusion
        assert confusion[1, 0] <= cap
        assert_allclose(confusion[1], [cap, balls.hit(cap)], rtol=1e-6)
    curve, rough = roc(balls.problem), roc(balls.problem, tolerance=1e-4)
    assert_allclose(curve.hit, balls.hit(curve.false_alarm), atol=1e-7)
    assert_allclose([rough.false_alarm, rough.hit], [curve.false_alarm, curve.hit], atol=1e-4)
    area = quad(lambda z: balls.hit(norm.cdf(z)) * norm.pdf(z), -7, 7, epsabs=1e-8)[0]
    assert_allclose([curve.area, rough.area], area, atol=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_minimax_in_any_dimension(seed):
    loss = np.random.default_rng(seed).uniform([[0, 2], [2, 0]], [[2, 30], [30, 2]])
    balls = Balls(seed, loss)

    def risks(false_alarm):
        taken = np.array([false_alarm, balls.hit(false_alarm)])
        return loss[0] * (1 - taken) + loss[1] * taken

    even = brentq(lambda rate: np.subtract(*risks(rate)), 0, 1, xtol=1e-14)
    confusion = evaluate(balls.problem, rule=minimax(balls.problem)).confusion
    assert_allclose((confusion * loss).sum(axis=0), risks(even), rtol=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_rule_on_a_fine_grid_beats_minimax_under_any_losses(seed):
    rng = np.random.default_rng(seed)
    loss = rng.integers(-2, 8, (rng.integers(2, 5), 2))
    means, spreads = ([1, 1], [2, 2]) if seed % 4 == 0 else (rng.normal(size=2), rng.uniform(0.7, 2, 2))
    problem = build(means, np.square(spreads), None, loss)
    edges = np.r_[-np.inf, np.linspace(-7, 7, 300), np.inf]
    masses = np.diff(norm.cdf(edges[:, None], means, spreads), axis=0)
    # The unknowns are how often each cell takes each action, and then the worst risk.
    risks = np.einsum("cj,ij->jci", masses, loss).reshape(2, -1)
    once = np.kron(np.eye(len(masses)), np.ones(len(loss)))
    best = linprog(
        np.r_[np.zeros(risks.shape[1]), 1],
        np.c_[risks, [-1, -1]],
        [0, 0],
        np.c_[once, np.zeros(len(once))],
        np.ones(len(once)),
        [(0, 1)] * risks.shape[1] + [(None, None)],
    ).fun
    worst = (evaluate(problem, rule=minimax(problem)).confusion * loss).sum(axis=0).max()
    assert best - 3e-3 < worst < best + 1e-6


def mass_inside(rings, density):
    """By Green's theorem, where the density is standard normal."""
    total = 0
    for ring in rings:
        corners = density.whiten(ring)
        along = np.linspace(corners[:-1], corners[1:], 200)
        total += np.trapezoid(norm.cdf(along[..., 0]) * norm.pdf(along[..., 1]), along[..., 1], axis=0).sum()
    return total


@pytest.mark.parametrize("seed", range(6))
def test_the_regions_of_each_rule_hold_the_probabilities_that_it_promises(seed):
    problem = random_problem(np.random.default_rng(seed), loss=[[0, 3], [1, 0], [2, 2]][: 2 + seed % 2])
    if seed < 2:
        problem = build([[1, 0]] * 2, [problem.classes[0].cov] * 2, None, problem.loss)
    for cap in (0, 0.1, 1):
        rule = neyman_pearson(problem, cap)
        alarms = regions(rule, (-10, 10), (-10, 10))[1]
        assert_allclose(mass_inside(alarms, problem.classes[0]), cap, atol=3e-3)
        assert_allclose(evaluate(problem, rule=rule).confusion[1, 0], cap, atol=1e-8)
    first, second, *_ = regions(minimax(problem), (-10, 10), (-10, 10))
    assert_allclose(
        mass_inside(second, problem.classes[0]), 3 * mass_inside(first, problem.classes[1]), atol=6e-3
    )


def log_risk_gap(log_odds, gap, spread, loss):
    """For N(0, 1) against N(gap, spread²), by normal tails. Each row of losses takes over from the last."""
    first = second = 0
    for before, after in pairwise(loss):
        cost, gain = after[0] - before[0], before[1] - after[1]
        level = log_odds + mp.log(mp.mpf(gain) / cost)
        a, b, c = 1 / spread**2 - 1, -2 * gap / spread**2, (gap / spread) ** 2 + 2 * (mp.log(spread) - level)
        near = 2 * c / (mp.sqrt(b * b - 4 * a * c) - b)
        # Behind a narrow second class the first wins again. For the wide one, that is too far out to count.
        far = c / (a * near) if a > 0 else mp.inf
        first += cost * (mp.ncdf(-near) - mp.ncdf(-far))
        second += gain * (mp.ncdf(near, gap, spread) + mp.ncdf(-far, -gap, spread))
    return mp.log(first / second)


@pytest.mark.parametrize("loss", [[[0, 1], [1, 0]], [[0, 10], [1, 0]], [[0, 7], [0.25, 0.5], [2, 0]]])
@pytest.mark.parametrize("spread", [1, 3, 1e-3])
@pytest.mark.parametrize("distance", [20, 31, 32, 40, 1e3, 1e7])
def test_the_least_favourable_prior_where_both_risks_underflow(distance, spread, loss):
    """``distance`` is from each mean to the threshold, in its class's own deviations."""
    gap = distance * (1 + spread)
    with mp.workdps(60):
        risks = partial(log_risk_gap, gap=mp.mpf(gap), spread=mp.sqrt(spread**2), loss=loss)
        expected = float(1 / (1 + mp.exp(mp.findroot(risks, (-1, 1), tol=1e-40))))
    line = build([0, gap], [1, spread**2], loss=loss)
    plane = build([[0, 0], [gap, 0]], [np.eye(2), np.diag([spread**2, 1])], loss=loss)
    assert [least_favourable_prior(line), minimax(plane).priors[0]] == pytest.approx([expected] * 2, rel=1e-8)
