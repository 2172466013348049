"""The app's scenes and plots outside the app."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from markupsafe import Markup, escape
from msgspec.structs import replace

from bayes_core import InputError, Problem
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import GoToStep
from bayes_lab.export.printout import Printout
from bayes_lab.export.style import Paper, Style
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.build import scene_from, scene_of
from bayes_lab.scene.label_edits import AXIS_PREFIX, TypeLabels
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import HOME, State
from bayes_lab.text.catalogue import best_language
from bayes_lab.text.inline import plain
from bayes_lab.views import SITE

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

    state = state_for(subject, page, step, choices or {}, language)
    state = replace(state, ghost=ghost and scene_of(ghost))
    drawn = Printout(SITE, state, Style(Paper((width, height), scale), grey=grey), plot).figure()
    return Figure(drawn["data"], drawn["layout"] | {"template": "none"})


def readouts(
    subject: Problem | Scene,
    *,
    page: str = HOME,
    step: str = "",
    choices: Mapping[str, str] | None = None,
    language: str = "en",
) -> list[tuple[str, str]]:
    """The label and the value of each number that a page shows for a Problem or a Scene, as plain text."""
    board = board_of(Context(SITE, state_for(subject, page, step, choices or {}, language)))
    return [(_text(each.label), _text(each.value)) for each in board.readouts]


def _text(words: str) -> str:
    """A power of ten keeps a mark, or 10⁻⁵ would read as a subtraction."""
    return plain(Markup(str(escape(words)).replace("<sup>−", "^<sup>−")))


def state_for(
    subject: Problem | Scene, page: str, step: str, choices: Mapping[str, str], language: str
) -> State:
    scene = subject if isinstance(subject, Scene) else scene_from(subject)
    axes = {name: text for name, text in choices.items() if name.startswith(AXIS_PREFIX)}
    if unknown := choices.keys() - axes.keys() - {"tab", "answer", "veil", "unfolded"}:
        detail = f"choices has {min(unknown)!r}; it takes tab, answer, veil and unfolded"
        raise InputError("malformed", detail, detail=detail)
    opening = SITE.page(page).opening()
    state = replace(
        GoToStep(step or opening.step).apply_on(SITE, opening).with_lecture(hidden="veil" in choices),
        scene=TypeLabels(axes).change(scene),
        answer=choices.get("answer", ""),
        tab=choices.get("tab", ""),
        language=best_language([language]),
    )
    state = state.with_ui(unfolded=frozenset(choices.get("unfolded", "").split()))
    SITE.check(state)
    return state
