"""The app's scenes and plots outside the app."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from bayes_core import Problem
from bayes_lab.export.sheet import Sheet
from bayes_lab.export.style import Paper, Style
from bayes_lab.navigation import GoToStep, check_fits, opening_state
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.link import decode
from bayes_lab.scene.model import Layer, Scene
from bayes_lab.site import HOME, page_named
from bayes_lab.texts import best_language

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

PLAIN_LAYERS: tuple[Layer, ...] = ("regions", "boundaries", "ellipses")


def scene_from(
    problem: Problem,
    *,
    names: Sequence[str] = (),
    colours: Sequence[str] = (),
    markers: Sequence[str] = (),
    action_names: Sequence[str] = (),
    action_colours: Sequence[str] = (),
    tied: bool | None = None,
    **fields: Any,
) -> Scene:
    """A Problem and how it is shown.

    The lists go by class, or by the actions that are not tied to a class. ``fields`` are those of a saved
    scene: window, layers, labels, probe, case, seed and parameters.
    """
    plain = scene_of(problem, names=names, action_names=action_names, tied=tied, layers=PLAIN_LAYERS)
    scene = msgspec.to_builtins(plain)
    extras = scene["actions"][len(plain.classes) if plain.tied else 0 :]
    for items, field, values in (
        (scene["classes"], "colour", colours),
        (scene["classes"], "marker", markers),
        (extras, "colour", action_colours),
    ):
        for item, value in zip(items, values, strict=False):
            item[field] = value
    # Through JSON, so that every field is checked as a file's would be. NumPy's values become plain ones.
    return decode(msgspec.json.encode(scene | fields, enc_hook=lambda value: value.tolist()), Scene)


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
    drawn = Sheet(state, Style(Paper((width, height), scale), grey=grey), plot).figure()
    return Figure(drawn["data"], drawn["layout"] | {"template": "none"})
