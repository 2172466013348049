"""The problems of the lesson on missing and noisy features."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bayes_core import Gaussian, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Scene, Window
from bayes_lab.scene.presets import sharing
from bayes_lab.views.missing_and_noisy.sensor import SensorSettings


def sensed(problem: Problem, probe: Sequence[float], *, reach: float = 4.5, **sensor: Any) -> Scene:
    window = Window((-reach, reach), (-3.2, 3.2))
    return scene_of(problem, window=window, probe=probe, settings=SensorSettings(**sensor))


UNLIKE = Problem(
    [Gaussian([-1.5, -0.7], [[1, 0.4], [0.4, 0.8]]), Gaussian([1.5, 0.7], [[1.2, -0.3], [-0.3, 0.7]])]
)
ROUND = Problem(sharing(0.7 * np.eye(2), [(-1.6, -0.7), (1.6, 0.7)]))
APART = sensed(Problem(sharing(np.eye(2), [(-3, 0), (3, 1)]), [0.4, 0.6]), (0.6, -1), reach=5.6)
CORRELATED = scene_of(
    Problem(sharing([[1, 0.8], [0.8, 1]], [(-1, 0), (1, 0)])),
    case=2,
    window=Window((-4, 4), (-2.6, 2.6)),
    settings=SensorSettings(feature=1),
)
LOPSIDED = Problem(sharing(np.eye(2), [(-1, 0), (1, 0)]), [0.8, 0.2])
SHIFTED = sensed(LOPSIDED, (1.8, -1.5), reach=5.5, noise=0.5)
TRUSTING = sensed(ROUND, (0, 0), noise=0.69)
