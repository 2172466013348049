"""Seeded families of problems in the plane, from the ordinary to the nearly degenerate."""

import numpy as np

from tests.core.examples import build, random_cov, rotation

TYPED_COVS = np.array(
    [[[1, 0], [0, 1]], [[2, 0], [0, 2]], [[2, 0], [0, 1]], [[1, 0], [0, 2]], [[1, 0.5], [0.5, 1]]]
)


def ordinary(rng, count):
    covs = [random_cov(rng, 2) * rng.uniform(0.3, 1) for _ in range(count)]
    return rng.normal(size=(count, 2)) * rng.uniform(0.5, 2.5), covs, rng.dirichlet(np.full(count, 3))


def needles(rng, count):
    """Axis ratios up to 1000."""
    means, _, priors = ordinary(rng, count)
    turns = [rotation(rng, 2) for _ in means]
    return means, [turn * [1, 10 ** -rng.uniform(0, 6)] @ turn.T for turn in turns], priors


def specks(rng, count):
    """Classes up to 1000 times smaller than their neighbours."""
    means, covs, priors = ordinary(rng, count)
    return means, [cov * rng.choice([1, 1, 1e-2, 1e-4, 1e-6]) for cov in covs], priors


def distant(rng, count):
    means, covs, priors = ordinary(rng, count)
    return means, [cov * 10 ** -rng.uniform(1, 2) for cov in covs] / np.float64(10) ** rng.integers(3), priors


def typed(rng, count):
    """Round numbers: identical classes, borders that coincide or touch, four regions at a point."""
    covs = TYPED_COVS[rng.integers(rng.integers(1, 6), size=count)]
    weights = rng.integers(3, size=count) if rng.random() < 0.3 else np.ones(count)
    weights[0] = 1
    return rng.integers(-1, 2, size=(count, 2)) * rng.choice([1.0, 2.0]), covs, weights / weights.sum()


def nearly_typed(rng, count):
    means, covs, priors = typed(rng, count)
    size = 10 ** -rng.uniform(2, 6)
    covs = [cov + size * random_cov(rng, 2) * rng.integers(2) for cov in covs]
    return means + size * rng.normal(size=means.shape) * rng.integers(2), covs, priors


def vanishing(rng, count):
    """Under 0-1 loss, the first class only just wins at its mean: a tiny island, or a near-crossing."""
    means, covs, priors = ordinary(rng, count)
    means[0], covs[0] = (
        means[1],
        covs[1] * rng.choice([0.5, 2]) + rng.integers(2) * np.diag([covs[1][0, 0], 0]),
    )
    heights = np.exp(build(means, covs, priors).discriminant(means[0]))
    priors[0] *= heights[1:].max() / heights[0] * (1 + rng.choice([-1, 1]) * 10 ** -rng.uniform(1, 9))
    return means, covs, priors / priors.sum()


FAMILIES = [ordinary, needles, specks, distant, typed, nearly_typed, vanishing]


def any_loss(rng, count):
    zero_one, actions = 1 - np.eye(count), rng.integers(2, 10)
    return [
        zero_one,
        zero_one,
        np.vstack([zero_one, np.full(count, rng.choice([0.01, 0.1, 0.25, 0.4, 0.5]))]),
        zero_one * rng.uniform(0.5, 3, size=(count, count)),
        zero_one * 10 ** rng.uniform(-2, 2, size=(count, count)),
        rng.normal(size=(actions, count)),
        rng.integers(3, size=(actions, count)),
    ][rng.integers(7)]


def awkward_problem(family, seed):
    rng = np.random.default_rng([FAMILIES.index(family), seed])
    count = rng.choice([2, 3, 3, 3, 4, 4, 5, 6, 8])
    return build(*family(rng, count), any_loss(rng, count))
