"""The app's scenes and plots outside the app."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bayes_core import Problem
from bayes_lab.board.navigation import GoToStep, check_fits, opening_state
from bayes_lab.board.site import HOME, page_named
from bayes_lab.export.printout import Printout
from bayes_lab.export.style import Paper, Style
from bayes_lab.scene.build import scene_from, scene_of
from bayes_lab.scene.model import Scene
from bayes_lab.text.catalogue import best_language

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def figure(
    subject: Problem | Scene,
    *,
    page: str = HOME,
    step: str = "",
    plot: str = "",
    choices: Mapping[str, str] | None = None,
    ghost: Problem | None = None,
    width: int = 800,
    height: int = 560,
    scale: float = 1,
    grey: bool = False,
    language: str = "en",
) -> "Figure":
    """The plot that a page draws for a Problem or a Scene, without handles, as a Plotly Figure.

    ``choices`` are the page's open tabs and given answers, ``ghost`` has a boundary to show dashed for
    comparison, and ``scale`` multiplies text sizes and line widths.
    """
    # The app sends plain dictionaries, and need not wait for this import.
    from plotly.graph_objects import Figure

    shown = page_named(page)
    state = GoToStep(page, step).apply(opening_state(shown)) if step else opening_state(shown)
    state = replace(
        state,
        scene=subject if isinstance(subject, Scene) else scene_from(subject),
        language=best_language([language]),
        ui=dict(choices or {}),
        ghost=ghost and scene_of(ghost),
    )
    check_fits(shown, state)
    drawn = Printout(state, Style(Paper((width, height), scale), grey=grey), plot).figure()
    return Figure(drawn["data"], drawn["layout"] | {"template": "none"})
