"""Numbers that are easy to work with by hand, and scenes to show them in."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bayes_core import Gaussian, Problem
from bayes_core.arrays import Floats
from bayes_lab.scene.build import fitted_window, scene_of
from bayes_lab.scene.model import Case, Matrix, Scene
from bayes_lab.views.practice.dice import Dice

EQUAL = (0.5, 0.5)
LIKELIHOODS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
# Their determinants are 1, 2 or 4, so their inverses are short decimals.
_CORRELATED = ((2, 1, 1), (1, 1, 2), (3, 1, 1), (1, 1, 3), (2, 2, 4), (4, 2, 2), (3, 2, 2), (2, 2, 3))
_SPREAD = 0.5


def decimal_priors(dice: Dice) -> tuple[float, float]:
    tenths = dice.pick((1, 2, 3, 4, 6, 7, 8, 9))
    return tenths / 10, (10 - tenths) / 10


def simple_odds(dice: Dice) -> tuple[float, float]:
    """Priors whose ratio has the logarithm ±ln 2, ±ln 3 or ±ln 4."""
    first, second = dice.several((1, dice.pick((2, 3, 4))), 2)
    return first / (first + second), second / (first + second)


def two_means(dice: Dice) -> Floats:
    """Whole numbers, which differ in both features."""
    first = np.array([dice.pick(range(-2, 3)), dice.pick(range(-2, 3))], dtype=float)
    step = [
        dice.pick((-1, 1)) * size for size in dice.several(dice.pick(((2, 2), (2, 4), (1, 2), (1, 3))), 2)
    ]
    return np.array([first, first + step])


def correlated(dice: Dice) -> Matrix:
    first, cross, second = dice.pick(_CORRELATED)
    cross *= dice.pick((-1, 1))
    return (first, cross), (cross, second)


def gaussian_scene(problem: Problem, probe: Sequence[float] | None = None, case: Case = 3) -> Scene:
    """The probe shows only where the exercise has an observation."""
    window = fitted_window(problem, 3 if problem.dimension == 1 else 2.2)
    for axis, place in zip("xy", probe or (), strict=False):
        low, high = getattr(window, axis)
        window = replace(window, **{axis: (min(low, place - 0.5), max(high, place + 0.5))})
    return scene_of(
        problem,
        case=case,
        probe=probe,
        window=window,
        layers=("regions", "boundaries", "ellipses") + (() if probe is None else ("probe",)),
        action_names=["reject"],
    )


def likelihood_scene(
    likelihoods: Sequence[float], priors: Sequence[float], loss: Matrix | None = None
) -> Scene:
    """Densities that have these heights at x = 0. The third is narrower, to stand clear of the first."""
    classes = []
    for likelihood, side, spread in zip(likelihoods, (-1, 1, -1), (_SPREAD, _SPREAD, 0.3), strict=False):
        sigmas = math.sqrt(-2 * math.log(likelihood * spread * math.sqrt(2 * math.pi)))
        classes.append(Gaussian(side * spread * sigmas, spread**2))
    return gaussian_scene(Problem(classes, priors, loss), [0])
