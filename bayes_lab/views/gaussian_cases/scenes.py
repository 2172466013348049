"""The scenes of the lesson on the three Gaussian cases."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bayes_core import Gaussian, Problem, covariance_case
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Layer, Scene, Window
from bayes_lab.scene.presets import PRESETS, sharing
from bayes_lab.scene.shape_edits import with_class, with_clear_handles
from bayes_lab.views.gaussian_cases.edits import SlideSharedSpread

_I = np.eye(2)
_PLAIN: frozenset[Layer] = frozenset({"regions", "boundaries", "ellipses"})
_PROBED: frozenset[Layer] = frozenset({"regions", "boundaries", "probe"})


def _opposite(cov: ArrayLike, mean: Sequence[float], prior: float = 0.5, height: float = 3.3) -> Scene:
    """Two classes with one covariance, on either side of the origin. ``mean`` is the second's."""
    problem = Problem(sharing(cov, [0 - np.array(mean), mean]), [prior, round(1 - prior, 12)])
    window = Window((-1.4 * height, 1.4 * height), (-height, height))
    return scene_of(problem, case=covariance_case(problem), window=window, layers=_PLAIN | {"normal"})


GENERAL = scene_of(
    Problem(
        [Gaussian([-1.6, -0.3], [[0.5, 0.2], [0.2, 0.9]]), Gaussian([1.7, 0.5], [[2, -0.6], [-0.6, 1.2]])],
        [0.4, 0.6],
    ),
    window=Window((-5.4, 5.4), (-3.6, 3.6)),
    probe=(0.2, -1.6),
)
NEAREST = replace(_opposite(_I, (1.8, 0.8)), layers=_PROBED, probe=(-0.9, 1))
SLANTED = _opposite(1.5 * _I, (2, 0.9), height=3.6)
LOPSIDED = _opposite(1.5 * _I, (2, 0.9), 0.98, 3.6)
SHARP = _opposite(0.25 * _I, (1.5, 0), 0.85, 4.2)
BLURRED = _opposite(4 * _I, (1.5, 0), 0.85, 4.2)
ROUND = replace(_opposite(_I, (1, 0), height=2.5), case=2)
CORRELATED = _opposite([[1, 0.8], [0.8, 1]], (1, 0), height=2.5)
MISLEADING = replace(_opposite([[1, 0.8], [0.8, 1]], (1.2, 0)), layers=_PROBED, probe=(0.6, 1.7))
STRETCHED = _opposite([[2.4, 1.1], [1.1, 0.9]], (1.6, -0.2), height=3.9)
MANY = replace(SlideSharedSpread(1.3).change(PRESETS["voronoi"]), layers=_PLAIN - {"ellipses"})
_WIDE = Window((-5, 7), (-4.3, 4.3))
EQUAL = scene_of(Problem(sharing(_I, [(0, 0), (2, 0)])), window=_WIDE, layers=_PLAIN)
UNEQUAL = with_clear_handles(with_class(EQUAL, 1, cov=((4.0, 0.0), (0.0, 4.0))))
EXAMPLE = replace(PRESETS["duda-example-1"], window=Window((-3, 9), (-5.3, 9.5)), layers=_PLAIN)
