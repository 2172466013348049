"""Which table, columns, classes and model are in use. The scene holds them, so undo restores them."""

from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from bayes_core.estimation import CovarianceModel
from bayes_lab.scene.settings import Session, Settings
from bayes_lab.scene.state import Short
from bayes_lab.tables.limits import MAX_COLUMNS
from bayes_lab.views.your_data.dataset import OFFERED, Classes, Dataset

Column = Annotated[int, Meta(ge=0, lt=MAX_COLUMNS)]
Offered = tuple[Annotated[int, Meta(ge=0, lt=OFFERED)], ...]
Example = Literal["penguins", "iris"]
Number = Annotated[int, Meta(ge=0, lt=2**32)]
View = Literal["fit", "models", "learning"]
Truth = Literal["similar", "unlike", "round", "table"]


class TableSettings(Settings, frozen=True):
    """The table is the ``example``, unless there is an ``upload``, whose number that is."""

    page = "your-data"

    example: Example = "penguins"
    upload: Number | None = None
    x: Column = 0
    y: Column = 0
    label: Column = 0
    classes: Offered = ()
    model: CovarianceModel = "full"
    view: View = "fit"
    truth: Truth = "similar"


class TableSession(Session, frozen=True):
    owner: Short = ""
    """The tab's secret token, without which an upload's number means nothing."""


class Choice(NamedTuple):
    x: int
    y: int
    classes: Classes
    model: CovarianceModel = "full"

    @classmethod
    def of(cls, settings: TableSettings, dataset: Dataset) -> Self:
        """Held to what the table has, because a link may carry any numbers."""
        x = settings.x if settings.x in dataset.numeric else dataset.numeric[0]
        others = [k for k in dataset.numeric if k != x]
        classes = Classes(min(settings.label, len(dataset.headings) - 1), settings.classes)
        return cls(x, settings.y if settings.y in others else others[0], classes, settings.model)

    def into(self, settings: TableSettings) -> TableSettings:
        label, used = self.classes
        return replace(settings, x=self.x, y=self.y, label=label, classes=used, model=self.model)
