"""Learning curves: each model's true error when it is fitted to n points drawn from a known problem."""

import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache
from numpy.typing import ArrayLike

from bayes_core import Gaussian, Problem, evaluate
from bayes_core.arrays import Floats
from bayes_core.estimation import Moments, fit_moments
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Scene
from bayes_lab.views.your_data.choice import Truth
from bayes_lab.views.your_data.sample import MODELS
from bayes_lab.views.your_data.uploads import HOURS

# Points per class. Three is the fewest from which a class has a covariance of its own.
SIZES = (3, 4, 6, 10, 20, 50, 100, 300)
# Well below the noise that is left after averaging.
_TOLERANCE = 1e-5


def _truth(gap: float, first: ArrayLike, second: ArrayLike) -> Scene:
    return scene_of(Problem([Gaussian([-gap, 0], first), Gaussian([gap, 0], second)]))


TRUTHS: dict[Truth, Scene] = {
    "similar": _truth(0.9, [[1, 0.55], [0.55, 0.9]], [[1.5, 0.35], [0.35, 0.35]]),
    "unlike": _truth(0.6, [[1.5, 1.2], [1.2, 1.5]], [[1.5, -1.2], [-1.2, 1.5]]),
    "round": _truth(1, np.eye(2), np.eye(2)),
}

_lock = threading.Lock()
# A whole class asks for the same curves, and so shares the work.
_trials: TTLCache[tuple[object, ...], list[Floats]] = TTLCache(256, HOURS * 3600)


class Curves(NamedTuple):
    """``mean`` and its standard error have the shape (models, sizes)."""

    mean: Floats
    standard_error: Floats
    trials: int


def trials_wanted(truth: Scene) -> int:
    """Fewer for more classes, whose exact error takes longer."""
    return {2: 120, 3: 40}.get(len(truth.classes), 20)


def trial(truth: Problem, seed: int, number: int) -> Floats:
    """One draw, whose first n points of each class are the sample of size n. The priors are known."""
    random = np.random.default_rng([seed, number])
    groups = [each.colour(random.standard_normal((SIZES[-1], truth.dimension))).T for each in truth.classes]
    errors = np.empty((len(MODELS), len(SIZES)))
    for k, size in enumerate(SIZES):
        moments = [Moments.of(group[:, :size]) for group in groups]
        for m, model in enumerate(MODELS):
            rule = Problem(fit_moments(range(len(groups)), moments, model).classes, truth.priors)
            errors[m, k] = evaluate(truth, rule, tolerance=_TOLERANCE).error
    return errors


def run_trials(truth: Scene, seed: int) -> Iterator[int]:
    """Yields how many are done, until there are enough."""
    problem, done = Problem(truth.problem.classes, truth.problem.priors), _done(truth, seed)
    while (number := len(done)) < trials_wanted(truth):
        errors = trial(problem, seed, number)
        with _lock:
            if len(done) == number:
                done.append(errors)
        yield len(done)


def curves(truth: Scene, seed: int) -> Curves | None:
    errors = np.array(_done(truth, seed).copy())
    if len(errors) < 2:
        return None
    return Curves(errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors)), len(errors))


def _done(truth: Scene, seed: int) -> list[Floats]:
    key = (seed, *((each.mean, each.cov, each.prior) for each in truth.classes))
    with _lock:
        _trials[key] = done = _trials.get(key, [])
    return done
