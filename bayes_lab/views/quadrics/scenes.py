"""A scene for each kind of boundary, named by its Kind."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bayes_core import Gaussian, Kind, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Layer, Scene, Window
from bayes_lab.scene.shape_edits import with_clear_handles

_WINDOW = Window((-6, 6), (-4.4, 4.4))
_LAYERS: tuple[Layer, ...] = ("regions", "boundaries", "ellipses")
_ORIGIN = (0, 0, 0)


def two_classes(
    first: tuple[Sequence[float], ArrayLike],
    second: tuple[Sequence[float], ArrayLike],
    priors: Sequence[float] = (0.5, 0.5),
    window: Window = _WINDOW,
) -> Scene:
    """Each class is its mean, and its covariance or just the diagonal of it."""
    classes = [Gaussian(mean, cov if np.ndim(cov) == 2 else np.diag(cov)) for mean, cov in (first, second)]
    return with_clear_handles(scene_of(Problem(classes, priors), window=window, layers=_LAYERS))


def pinched(prior: float) -> Scene:
    """A cone if the first class's prior is a half: one sheet above that, and two below."""
    return two_classes((_ORIGIN, (0.5, 0.5, 4)), (_ORIGIN, (1, 1, 1)), (prior, 1 - prior))


def _two_against_one() -> Scene:
    classes = [Gaussian([-1.9, -0.5], np.diag([0.8, 1])), Gaussian([0, 0], np.diag([5, 4]))]
    classes.append(Gaussian([1.7, 0.5], np.diag([0.9, 0.5])))
    problem = Problem(classes, [0.35, 0.3, 0.35], [[0, 1, 0], [1, 0, 1]])
    scene = scene_of(problem, action_names=["ω₁ or ω₃", "ω₂"], window=_WINDOW, layers=_LAYERS)
    actions = (replace(action, colour=scene.classes[i].colour) for i, action in enumerate(scene.actions))
    return replace(scene, actions=tuple(actions))


CONICS: dict[Kind, Scene] = {
    Kind.CIRCLE: two_classes(((-1, 0), (0.5, 0.5)), ((1.5, 0), (2, 2))),
    Kind.ELLIPSE: two_classes(((-1, 0), [[0.8, 0.35], [0.35, 0.4]]), ((1.5, -0.5), (2.5, 2))),
    Kind.PARABOLA: two_classes(((1.5, 0), (1, 0.4)), ((-1.5, 0), (1, 2.5))),
    Kind.HYPERBOLA: two_classes(((-0.5, 0), (0.4, 2)), ((1, 0), (2.5, 0.7))),
    Kind.LINE: two_classes(((-1.8, -0.6), (1, 1.5)), ((1.8, 0.6), (1, 1.5))),
    Kind.PARALLEL_LINES: two_classes(((-0.6, 0), (0.5, 1.5)), ((1, 0), (4, 1.5))),
    Kind.CROSSING_LINES: two_classes(((0, 0), (2.5, 0.6)), ((0, 0), (0.6, 2.5))),
    Kind.DOUBLE_LINE: two_classes(((0, 0), (1, 1.5)), ((0, 0), (4, 1.5)), (1 / 3, 2 / 3)),
    Kind.POINT: two_classes(((0, 0), (0.75, 0.75)), ((0, 0), (3, 3)), (0.2, 0.8)),
    Kind.EMPTY: two_classes(((-0.6, 0), (0.75, 0.75)), ((0.4, 0), (3, 3)), (0.1, 0.9)),
    Kind.EVERYWHERE: two_classes(((0, 0), (2, 1)), ((0, 0), (2, 1))),
    Kind.CURVE: _two_against_one(),
}

QUADRICS: dict[Kind, Scene] = {
    Kind.SPHERE: two_classes(((-0.5, 0, 0), (1, 1, 1)), ((1, 0, 0), (2.5, 2.5, 2.5))),
    Kind.ELLIPSOID: two_classes(((-0.4, 0, 0), (1.1, 0.4, 0.3)), ((0.6, 0, 0), (2, 2, 2))),
    Kind.ELLIPTIC_CYLINDER: two_classes(((-0.6, 0, 0), (0.5, 0.4, 1.5)), ((1, 0, 0), (2, 2, 1.5))),
    Kind.ELLIPTIC_PARABOLOID: two_classes(((0, 0, 1.2), (0.4, 0.4, 1)), ((0, 0, -1.2), (2, 2, 1))),
    Kind.HYPERBOLOID_OF_ONE_SHEET: two_classes((_ORIGIN, (0.5, 0.5, 2.5)), (_ORIGIN, (2, 2, 1))),
    Kind.CONE: pinched(0.5),
    Kind.HYPERBOLOID_OF_TWO_SHEETS: pinched(0.25),
    Kind.HYPERBOLIC_PARABOLOID: two_classes(((0, 0, 1.5), (0.6, 1.5, 0.8)), ((0, 0, -1.5), (1.5, 0.6, 0.8))),
    Kind.PLANE: two_classes(((-1.8, 0, -0.6), (0.7, 0.7, 1)), ((1.8, 0, 0.6), (0.7, 0.7, 1))),
    Kind.PARALLEL_PLANES: two_classes(((0, 0, -0.3), (1.5, 1.5, 0.4)), ((0, 0, 0.5), (1.5, 1.5, 3))),
    Kind.CROSSING_PLANES: two_classes((_ORIGIN, (2, 1, 0.4)), (_ORIGIN, (0.4, 1, 2))),
    Kind.HYPERBOLIC_CYLINDER: two_classes((_ORIGIN, (0.4, 1, 2)), (_ORIGIN, (2.5, 1, 0.9))),
}
