"""A rule picked from the ROC curve. The scene holds its false-alarm rate, which suits any two classes."""

from functools import lru_cache

import numpy as np

from bayes_core import Gaussian, InputError, Problem, Roc, log_ratio_tails, neyman_pearson, roc
from bayes_lab.board.results import DRAWING_TOLERANCE
from bayes_lab.scene.edit import Edit, Typed, typed_or
from bayes_lab.scene.model import Scene, Share, check_sizes
from bayes_lab.scene.settings import Settings
from bayes_lab.scene.shape_edits import Point, dragged_to


class RocSettings(Settings, frozen=True):
    """``actual`` is the prior that holds in use, when it is not the one that the rule was made for."""

    page = "thresholds"

    false_alarm: Share = 0.1
    actual: Share = 0.3


def operating_rule(scene: Scene) -> Problem:
    return _rule(scene.problem.classes, RocSettings.of(scene).false_alarm)


@lru_cache(maxsize=64)
def _rule(classes: tuple[Gaussian, ...], false_alarm: float) -> Problem:
    return neyman_pearson(Problem(classes), false_alarm)


@lru_cache(maxsize=64)
def drawn_roc(classes: tuple[Gaussian, ...]) -> Roc:
    return roc(Problem(classes), tolerance=DRAWING_TOLERANCE)


class MoveOperatingPoint(Edit, frozen=True):
    """To the point of the ROC curve that is nearest the pointer."""

    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        check_sizes(*self.value)
        curve = drawn_roc(scene.problem.classes)
        points = curve.false_alarm + 1j * curve.hit
        steps, offsets = np.diff(points), complex(*self.value) - points[:-1]
        shares = ((offsets * steps.conj()).real / (np.abs(steps) ** 2 + 1e-300)).clip(0, 1)
        nearest = np.abs(offsets - shares * steps).argmin()
        rate = (points[nearest] + shares[nearest] * steps[nearest]).real
        # The curve is concave, so three significant digits place the point within a pixel or so.
        return RocSettings.put(scene, false_alarm=float(f"{rate:.3g}"))


class TypeCap(Edit, frozen=True):
    """The field "cap" holds the false-alarm rate."""

    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        cap = typed_or(self.value, "cap", RocSettings.of(scene).false_alarm)
        if not 0 <= cap <= 1:
            raise InputError("cap_range", "a cap must lie from 0 to 1")
        return RocSettings.put(scene, false_alarm=cap)


class MoveCut(Edit, frozen=True):
    """To the likelihood-ratio rule whose boundary passes through the pointer."""

    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        check_sizes(*self.value, largest=1e12)
        problem = scene.problem
        first, second, *_ = problem.evidence(dragged_to(scene, scene.probe, self.value))
        rate, _ = log_ratio_tails(problem, first - second, problem.classes[0])
        return RocSettings.put(scene, false_alarm=min(float(rate), 1))
