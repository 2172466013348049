"""Problems that several test files share."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from bayes_core import Gaussian, InputError, Problem

REFERENCE = json.loads((Path(__file__).parents[1] / "reference" / "problems.json").read_text("utf-8"))


def build(means, covs, priors=None, loss=None, **_):
    return Problem(map(Gaussian, means, covs), priors, loss)


def example_1():
    """Duda, Hart and Stork, chapter 2."""
    return build([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)])


def haykin():
    return build([[0, 0], [2, 0]], [np.eye(2), 4 * np.eye(2)])


def unit_pair(priors=None, loss=None):
    return build([[-1, 0], [1, 0]], [np.eye(2)] * 2, priors, loss)


def rotation(rng, size):
    return np.linalg.qr(rng.normal(size=(size, size)))[0]


def random_cov(rng, size):
    turn = rotation(rng, size)
    return turn * rng.uniform(0.3, 3, size) @ turn.T


def random_problem(rng, size=2, classes=2, case=3, loss=None):
    shared = rng.uniform(0.5, 2) * np.eye(size) if case == 1 else random_cov(rng, size)
    covs = [random_cov(rng, size) if case == 3 else shared for _ in range(classes)]
    return build(rng.normal(size=(classes, size)), covs, rng.dirichlet(np.full(classes, 3)), loss)


def mapped(problem, matrix, offset):
    """The same problem in the coordinates matrix @ x + offset."""
    classes = [
        Gaussian(matrix @ each.mean + offset, matrix @ each.cov @ matrix.T) for each in problem.classes
    ]
    return Problem(classes, problem.priors, problem.loss)


@contextmanager
def refused(code, **fields):
    with pytest.raises(InputError) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.fields[name] for name in fields} == fields
