"""The stage in a notebook's cell. Only ``model`` imports anywidget, which is optional."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bayes_core import Problem
from bayes_lab.hosts.widget.opening import opening_state
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import HOME

if TYPE_CHECKING:
    from bayes_lab.hosts.widget.model import Widget


def widget(
    subject: Problem | Scene | None = None,
    *,
    page: str = HOME,
    step: str = "",
    controls: Sequence[str] | None = None,
    height: int = 480,
    language: str = "en",
) -> "Widget":
    """A page's draggable picture of a Problem or a Scene, or else of the step's own, for a notebook.

    ``controls`` names those beside the plot, and ``height`` is in pixels. The result's ``problem`` follows
    the user's changes, and can be observed and set.
    """
    if find_spec("anywidget") is None:
        raise ModuleNotFoundError(
            "bayes_lab.widget needs anywidget, which the extra bayes-lab[notebook] brings. "
            "Run `pip install anywidget`, then restart Jupyter.",
            name="anywidget",
        )
    from bayes_lab.hosts.widget.model import Widget

    return Widget(opening_state(subject, page, step, controls, language), height)
