"""Which columns, classes and model are in use. A scene's parameters hold them, so undo restores them."""

from typing import NamedTuple, Self

from bayes_core.estimation import CovarianceModel
from bayes_lab.scene.model import Scene
from bayes_lab.views.your_data.dataset import OFFERED, Classes, Dataset
from bayes_lab.views.your_data.sample import MODELS


class Choice(NamedTuple):
    x: int
    y: int
    classes: Classes
    model: CovarianceModel = "full"

    @classmethod
    def of(cls, scene: Scene, dataset: Dataset) -> Self:
        """Held to what the table has, because a link may carry any numbers."""
        x, y = (whole_parameter(scene, name, len(dataset.headings)) for name in "xy")
        x = x if x in dataset.numeric else dataset.numeric[0]
        y = y if y in dataset.numeric and y != x else next(k for k in dataset.numeric if k != x)
        classes = Classes(
            whole_parameter(scene, "label", len(dataset.headings)),
            whole_parameter(scene, "classes", 2**OFFERED),
        )
        return cls(x, y, classes, MODELS[whole_parameter(scene, "model", len(MODELS))])

    @property
    def parameters(self) -> dict[str, float]:
        numbers = self.x, self.y, *self.classes, MODELS.index(self.model)
        return dict(zip(("x", "y", "label", "classes", "model"), map(float, numbers), strict=True))


def whole_parameter(scene: Scene, name: str, count: int) -> int:
    return int(scene.parameter(name, 0, 0, count - 1))
