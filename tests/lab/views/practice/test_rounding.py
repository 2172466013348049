"""Each exercise is worked again from its givens, as by a student who keeps two places at every step."""

import math
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from scipy import stats

from bayes_lab.views.practice.kinds import KINDS, exercise_of
from bayes_lab.views.practice.marking import marks
from tests.lab.views.practice.givens import Given, typed

SEEDS = range(120)


@np.vectorize
def r(value):
    return float(Decimal(f"{value:.10f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def ln(value):
    return r(np.log(value))


# Each yields, for one way of working after another, the values of the parts that have a sum in them.


def posterior(given):
    yield {2: np.sort(r(given.posteriors))[:2].sum()}
    yield {2: 1 - r(given.posteriors).max()}


def discriminants(given):
    yield {2: ln(given.each("p(x")[0]) + ln(given.priors[0])}


def risk(given):
    first, second = r(given.posteriors)
    for shares in ([first, second], [first, 1 - first]):
        yield dict(enumerate(given["[lambda_ij]"] @ shares))


def reject(given):
    (_, miss), (alarm, _), (fee, _) = given["[lambda_ij]"]
    yield {0: fee * r(1 / alarm), 1: 1 - fee * r(1 / miss)}


def threshold(given):
    (_, miss), (alarm, _) = given["[lambda_ij]"]
    means, variance = given.each("mu_"), given["sigma"] ** 2
    gap = np.ptp(means)
    for first, second in (given.priors, r(given.priors)):
        for theta in (r(second * miss / (first * alarm)), r(r(second / first) * r(miss / alarm))):
            yield {0: theta, 1: means.mean() - r(variance / gap) * ln(theta)}
            yield {0: theta, 1: means.mean() - ln(theta) / r(gap / variance)}


def gaussian(given):
    variances = np.array([np.diag(cov) for cov in given.covs])
    halves = r(((given["x"] - given.each("mu_")) ** 2 / variances).sum(axis=1) / 2)
    for priors, pi in ((given.priors, math.pi), (r(given.priors), 3.14)):
        yield dict(enumerate(ln(priors) - halves - ln(2 * pi) - r(ln(variances.prod(axis=1)) / 2)))


def nearest(given):
    halves = r(((given["x"] - given.each("mu_")) ** 2).sum(axis=1) / (2 * given["sigma"] ** 2))
    for priors in (given.priors, r(given.priors)):
        yield dict(enumerate(ln(priors) - halves))


def plane(given):
    means = given.each("mu_")
    gap = means[0] - means[1]
    share = 1 / (gap @ np.linalg.solve(given.covs[0], gap))
    for log in (ln(np.divide(*given.priors)), np.subtract(*ln(r(given.priors)))):
        for steps in (r(share) * log, r(r(share) * log), r(share * log)):
            yield {1: means.mean(axis=0) - steps * gap}


def mahalanobis(given):
    offsets = given["x"] - given.each("mu_")
    yield dict(enumerate((r(offsets @ r(np.linalg.inv(given["Sigma"]))) * offsets).sum(axis=1)))


def conic(given):
    first, second = (r(-0.5 / np.diag(cov)) for cov in given.covs)
    yield dict(enumerate(first - second))


def on_a_line(x, means, variance, priors):
    first, second = r((x - means) ** 2 / (2 * variance))
    for log_ratio in (second - first, r(np.diff((x - means) ** 2)[0] / (2 * variance))):
        yield log_ratio, 1 / (1 + r(r(priors[1] / priors[0]) * r(math.exp(-log_ratio))))
        odds = r(r(math.exp(log_ratio)) * r(priors[0] / priors[1]))
        yield log_ratio, odds / (1 + odds)
    joints = r(stats.norm.pdf(x, means, math.sqrt(variance))) * priors
    if joints.all():
        yield second - first, joints[0] / joints.sum()


def missing(given):
    k = 0 if "x_1" in given.values else 1
    for values in on_a_line(given[f"x_{k + 1}"], given.each("mu_")[:, k], given["Sigma"][k, k], given.priors):
        yield dict(enumerate(values))


def noisy(given):
    variance = given["sigma"] ** 2 + given["sigma_n"] ** 2
    for _, share in on_a_line(given["x_b"], given.each("mu_"), variance, given.priors):
        yield {1: share}


def routes(kind, exercise):
    for found in globals()["plane" if kind in ("spherical", "shared") else kind](Given(exercise)):
        yield [
            tuple(np.ravel(r(found[k]))) if k in found else answer
            for k, answer in enumerate(exercise.answers)
        ]


def verdicts(exercise, values):
    return {mark.verdict for mark in marks(exercise, typed(values))}


def slipped(exercise):
    """The whole answer that each slip leads to, where it is not the right one."""
    for values in exercise.slips.values():
        whole = [value or answer for value, answer in zip(values, exercise.answers, strict=True)]
        if whole != list(exercise.answers) and any(isinstance(value, tuple) for value in values):
            yield whole


@pytest.mark.parametrize("kind", KINDS)
def test_two_places_are_enough_on_the_way(kind):
    for seed in SEEDS:
        exercise = exercise_of(kind, seed)
        for values in routes(kind, exercise):
            assert verdicts(exercise, values) == {"right"}, (seed, values)


@pytest.mark.parametrize("kind", KINDS)
def test_no_slip_passes_for_rounding(kind):
    for seed in SEEDS:
        exercise = exercise_of(kind, seed)
        for values in slipped(exercise):
            found = marks(exercise, typed(values, 3))
            for part, value, answer, mark in zip(
                exercise.parts, values, exercise.answers, found, strict=True
            ):
                assert part.distance(value, answer) < 1.1 or mark.verdict == "wrong", (seed, values)
            assert "wrong" in verdicts(exercise, values), (seed, values)


def test_only_what_rounding_gives_is_let_through():
    """The posteriors 5/32 and 27/32 round to 0.16 and 0.84, and the losses are 5 and 8."""
    exercise = exercise_of("risk", 42)
    found = {
        entry: marks(exercise, ["4.2", entry, ""])[1].verdict for entry in ("1.22", "1.25", "1.28", "1.31")
    }
    assert found == {"1.22": "wrong", "1.25": "right", "1.28": "right", "1.31": "wrong"}
