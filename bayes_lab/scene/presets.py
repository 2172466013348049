"""Scenes worth starting from. Each is named by the text "presets.<name>"."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayes_core import Gaussian, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Layer, Scene, Window
from bayes_lab.scene.shape_edits import with_clear_handles

_PLAIN: tuple[Layer, ...] = ("regions", "boundaries", "ellipses", "probe")
_I = np.eye(2)
_THREE = [
    Gaussian([-2, 0], [[1, 0.3], [0.3, 0.6]]),
    Gaussian([2, 1], [[2, -0.8], [-0.8, 1]]),
    Gaussian([0, -2], [[0.4, 0], [0, 1.5]]),
]
_THREE_WINDOW = Window((-5, 5.5), (-5, 3.7))
_SIX = [
    Gaussian([-3.2, 1.8], [[0.9, 0.3], [0.3, 0.6]]),
    Gaussian([0, 2.6], [[1.1, -0.2], [-0.2, 0.4]]),
    Gaussian([3.1, 1.2], [[0.5, 0.2], [0.2, 1]]),
    Gaussian([2.2, -2], [[1, 0.4], [0.4, 0.6]]),
    Gaussian([-2.2, -1.9], [[0.9, -0.4], [-0.4, 0.8]]),
    Gaussian([0, 0], [[0.5, 0], [0, 0.4]]),
]
_SIX_LOSS = [
    [0, 1, 2, 3, 1, 2],
    [2, 0, 1, 2, 3, 1],
    [3, 2, 0, 1, 2, 1],
    [2, 3, 2, 0, 1, 2],
    [1, 2, 3, 2, 0, 1],
    [1, 2, 2, 1, 2, 0],
]


def sharing(cov: ArrayLike, means: Sequence[ArrayLike]) -> list[Gaussian]:
    return [Gaussian(mean, cov) for mean in means]


_SCENES: dict[str, Scene] = {
    "overview": scene_of(
        Problem(
            [
                Gaussian([-1.6, -0.3], [[0.6, 0.25], [0.25, 1.5]]),
                Gaussian([1.7, 0.5], [[1.7, -0.6], [-0.6, 0.7]]),
            ],
            [0.4, 0.6],
        ),
        window=Window((-5, 5.4), (-3.6, 3.6)),
        probe=(0.2, -0.9),
    ),
    "case-1": scene_of(
        Problem(sharing(_I, [(-1.8, -0.8), (1.8, 0.8)]), [0.75, 0.25]),
        case=1,
        probe=(0.5, -1.8),
        layers=(*_PLAIN, "normal"),
    ),
    "case-2": scene_of(
        Problem(sharing([[1, 0.8], [0.8, 1]], [(-1.5, 0), (1.5, 0)])),
        case=2,
        probe=(1, 2.2),
        layers=(*_PLAIN, "normal"),
    ),
    "beyond-the-mean": scene_of(
        Problem(sharing(_I, [(-1, 0), (1, 0)]), [0.95, 0.05]), case=1, probe=(2.2, -1.2)
    ),
    "duda-example-1": scene_of(
        Problem([Gaussian([3, 6], np.diag([0.5, 2])), Gaussian([3, -2], 2 * _I)]), probe=(5.5, 2)
    ),
    "haykin": scene_of(Problem([Gaussian([0, 0], _I), Gaussian([2, 0], 4 * _I)]), probe=(1.5, -2.6)),
    "crossing-lines": scene_of(
        Problem([Gaussian([0, 0], np.diag([2, 0.5])), Gaussian([0, 0], np.diag([0.5, 2]))]), probe=(2.4, 1.6)
    ),
    "three-classes": scene_of(Problem(_THREE, [0.3, 0.4, 0.3]), window=_THREE_WINDOW, probe=(0.4, -0.3)),
    "no-region": scene_of(
        Problem(sharing(_I, [(-1, 0), (0, 0), (1, 0)]), [0.4, 0.2, 0.4]), case=1, probe=(0.4, -1.4)
    ),
    "voronoi": scene_of(
        Problem(sharing(0.3 * _I, [density.mean for density in _SIX])),
        case=1,
        probe=(1.3, 1),
        window=Window((-5.5, 5.5), (-4, 4.3)),
    ),
    "unequal-losses": scene_of(
        Problem(sharing(_I, [(-1, 0), (1, 0)]), loss=[[0, 10], [1, 0]]),
        case=1,
        probe=(-0.5, -2.3),
        layers=(*_PLAIN, "minimum_error"),
    ),
    "reject": scene_of(
        Problem(_THREE, [0.3, 0.4, 0.3], [*(1 - np.eye(3)), [0.1] * 3]),
        action_names=["reject"],
        window=_THREE_WINDOW,
        probe=(0.4, -0.3),
    ),
    "brake": scene_of(
        Problem(_THREE, [0.8, 0.15, 0.05], [[0, 5, 50], [1, 0, 0]]),
        names=["shadow", "debris", "pedestrian"],
        action_names=["drive on", "brake"],
        window=_THREE_WINDOW,
        probe=(0.4, -0.3),
    ),
    "six-classes": scene_of(
        Problem(_SIX, loss=_SIX_LOSS), window=Window((-6, 6), (-4.4, 4.6)), probe=(1.3, 1)
    ),
    "three-features": scene_of(
        Problem(
            [
                Gaussian([-1, 0, 1], [[1, 0.3, 0], [0.3, 0.6, 0], [0, 0, 0.4]]),
                Gaussian([1, 0.5, -1], [[1.8, 0, 0.4], [0, 1.5, 0], [0.4, 0, 1.2]]),
            ]
        ),
        probe=(1, -2, 1.5),
    ),
}
PRESETS = {name: with_clear_handles(scene) for name, scene in _SCENES.items()}
