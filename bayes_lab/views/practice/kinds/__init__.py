"""The kinds of exercise, in the order of a set.

A seed must go on giving the same set, so a change to what a kind draws, or to its slips, breaks old links.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bayes_lab.views.practice.dice import Dice
from bayes_lab.views.practice.exercise import Exercise
from bayes_lab.views.practice.kinds import boundaries, deciding, discriminants, losses, unseen


class Recipe(NamedTuple):
    """``draw`` gives None for numbers that would make a poor exercise, and is then asked again."""

    draw: Callable[[Dice], Exercise | None]
    equations: tuple[int, ...]


KINDS = {
    "posterior": Recipe(deciding.posterior, (1,)),
    "discriminants": Recipe(deciding.three_forms, (2, 3, 4)),
    "risk": Recipe(losses.least_risk, (5, 6)),
    "reject": Recipe(losses.reject, (5, 6)),
    "threshold": Recipe(losses.threshold, (6, 7)),
    "gaussian": Recipe(discriminants.general, (7,)),
    "nearest": Recipe(discriminants.spherical, (8,)),
    "spherical": Recipe(boundaries.spherical, (9,)),
    "mahalanobis": Recipe(discriminants.shared, (10,)),
    "shared": Recipe(boundaries.shared, (11,)),
    "conic": Recipe(boundaries.conic, (12,)),
    "missing": Recipe(unseen.missing, (13,)),
    "noisy": Recipe(unseen.noisy, (14,)),
}


@lru_cache(maxsize=512)
def exercise_of(kind: str, seed: int) -> Exercise:
    dice = Dice(seed, kind)
    while True:
        exercise = KINDS[kind].draw(dice)
        if exercise and exercise.tells_slips_apart():
            return exercise
