"""The slider that takes a boundary through the parabola."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bayes_lab.scene.edit import Edit, item
from bayes_lab.scene.model import LARGEST, Scene, as_matrix
from bayes_lab.scene.shape_edits import with_covariance
from bayes_lab.scene.state import Index


class SlideVariance(Edit, frozen=True):
    """One class's variance of the first feature. Its correlations stay as they are."""

    index: Index
    value: Annotated[float, Meta(gt=0, le=LARGEST)] = 1.0

    def change(self, scene: Scene) -> Scene:
        cov = np.array(item(scene.classes, self.index).cov)
        cov[0] = cov[:, 0] = cov[0] * math.sqrt(self.value / cov[0, 0])
        cov[0, 0] = self.value
        return with_covariance(replace(scene, case=3), self.index, as_matrix(cov))
