"""Edits that slide one number of a covariance, and the whitening of a scene."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_core.arrays import Floats
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.form_edits import in_case
from bayes_lab.scene.model import LARGEST, Scene, Share, as_matrix, check_sizes
from bayes_lab.scene.settings import Settings
from bayes_lab.scene.shape_edits import MoveMean, Point, with_covariance
from bayes_lab.scene.state import Index

Positive = Annotated[float, Meta(gt=0, le=LARGEST)]


class SlideSharedSpread(Edit, frozen=True):
    """The σ of case 1."""

    value: Positive = 1.0

    def change(self, scene: Scene) -> Scene:
        cov = as_matrix(float(f"{self.value**2:.12g}") * np.eye(scene.dimension))
        return with_covariance(in_case(scene, 1), 0, cov)


class SlideSharedCorrelation(Edit, frozen=True):
    """The correlation of the first two features in case 2."""

    value: Annotated[float, Meta(gt=-1, lt=1)] = 0.0

    def change(self, scene: Scene) -> Scene:
        shared = in_case(_with_two_features(scene), 2)
        cov = np.array(shared.classes[0].cov)
        cov[0, 1] = cov[1, 0] = self.value * math.sqrt(cov[0, 0] * cov[1, 1])
        return with_covariance(shared, 0, as_matrix(cov))


class MoveWhitenedMean(Edit, frozen=True):
    """``value`` is where the mean is to appear in the whitened picture."""

    index: Index
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        check_sizes(*self.value)
        x, y = np.linalg.solve(whitener(_with_two_features(scene)), self.value).tolist()
        return MoveMean(self.index, (x, y)).change(scene)


class CaseSettings(Settings, frozen=True):
    page = "gaussian-cases"

    whitening: Share = 0.0


def whitener(scene: Scene) -> Floats:
    """Σ^(-t/2), which stretches along Σ's own axes without turning them. t is the whitening share."""
    variances, axes = np.linalg.eigh(scene.classes[0].density.cov)
    stretches = np.maximum(variances, 1e-16 * variances.max()) ** (-CaseSettings.of(scene).whitening / 2)
    return np.asarray(axes * stretches @ axes.T)


def whitened(scene: Scene) -> Scene:
    """The same problem in the coordinates y = Σ^(-t/2) x."""
    matrix = whitener(scene)
    classes = tuple(
        replace(c, mean=tuple((matrix @ c.mean).tolist()), cov=as_matrix(matrix @ c.density.cov @ matrix))
        for c in scene.classes
    )
    return replace(scene, classes=classes, case=3)


def _with_two_features(scene: Scene) -> Scene:
    if scene.dimension != 2:
        raise InputError("feature_count", "this edit needs two features")
    return scene
