"""The app's plot outside the app."""

from typing import TYPE_CHECKING

from bayes_core import Problem
from bayes_lab.context import Context
from bayes_lab.plots.look import Look
from bayes_lab.plots.picture import picture
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import State
from bayes_lab.texts import best_language

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def figure(
    subject: Problem | Scene, *, width: int = 800, height: int = 560, language: str = "en"
) -> "Figure":
    """The playground's plot of a Problem or a Scene, without handles, as a Plotly Figure."""
    from plotly.graph_objects import (
        Figure,  # The app sends plain dictionaries, and need not wait for this import.
    )

    scene = (
        subject
        if isinstance(subject, Scene)
        else scene_of(subject, layers=("regions", "boundaries", "ellipses"))
    )
    look = Look(interactive=False)
    plot = picture(Context(State(scene, language=best_language([language])), look, {"main": (width, height)}))
    return Figure(plot.data(), plot.layout() | {"template": "none", "paper_bgcolor": look.ground})
