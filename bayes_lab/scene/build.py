"""Making a Scene from a Problem, and a window that suits it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from bayes_core import Problem
from bayes_lab.scene.decoding import decode
from bayes_lab.scene.migrations import from_parameters
from bayes_lab.scene.model import (
    ACTION_COLOURS,
    CLASS_COLOURS,
    MARKERS,
    MAX_CLASSES,
    Action,
    Case,
    Category,
    Labels,
    Layer,
    Scene,
    Window,
    as_matrix,
)
from bayes_lab.scene.settings import Settings

# Features whose ranges differ by more than this are taken to be in different units.
_UNLIKE_UNITS = 8.0


def scene_of(
    problem: Problem,
    *,
    names: Sequence[str] = (),
    action_names: Sequence[str] = (),
    tied: bool | None = None,
    case: Case = 3,
    window: Window | None = None,
    probe: Sequence[float] | None = None,
    layers: Iterable[Layer] = ("regions", "boundaries", "ellipses", "probe"),
    labels: Labels | None = None,
    settings: Settings | None = None,
) -> Scene:
    """``action_names`` name the actions that are not tied to a class, in order."""
    count = len(problem.classes)
    tied = len(problem.loss) >= count if tied is None else tied
    classes = tuple(
        Category(
            mean=tuple(density.mean.tolist()),
            cov=as_matrix(density.cov),
            prior=float(problem.priors[j]),
            colour=CLASS_COLOURS[j % MAX_CLASSES],
            marker=MARKERS[j % MAX_CLASSES],
            name=names[j] if j < len(names) else "",
        )
        for j, density in enumerate(problem.classes)
    )
    rows = as_matrix(problem.loss)
    own = count if tied else 0
    extras = (
        Action(row, action_names[k] if k < len(action_names) else "", ACTION_COLOURS[k % len(ACTION_COLOURS)])
        for k, row in enumerate(rows[own:])
    )
    centre = np.mean([category.mean for category in classes], axis=0).tolist()
    scene = Scene(
        version=2,
        classes=classes,
        actions=(*map(Action, rows[:own]), *extras),
        probe=tuple(map(float, centre if probe is None else probe)),
        tied=tied,
        case=case,
        window=window or fitted_window(problem),
        layers=frozenset(layers),
        labels=labels or Labels(),
    )
    return settings.on(scene) if settings else scene


def kept_in_view(scene: Scene, index: int) -> Scene:
    """Fit the window if class ``index`` has been typed out of it, or down to a speck."""
    density, window = scene.classes[index].density, scene.window
    spreads = np.sqrt(density.cov.diagonal())
    shown = (
        low <= mean - spread and mean + spread <= high and spread > (high - low) / 200
        for (low, high), mean, spread in zip((window.x, window.y), density.mean, spreads, strict=False)
    )
    # Limits that the user typed are theirs.
    return scene if all(shown) or not window.fill else replace(scene, window=fitted_window(scene.problem))


def fitted_window(problem: Problem, sigmas: float = 3) -> Window:
    """So many standard deviations around every class. Axes with like ranges share a scale."""
    means = np.array([density.mean for density in problem.classes])
    reach = sigmas * np.sqrt([density.cov.diagonal() for density in problem.classes])
    low, high = (means - reach).min(axis=0), (means + reach).max(axis=0)
    spans = np.maximum(high - low, 1e-7 * np.abs(low))
    limits = []
    for middle, span in zip((low + high) / 2, spans, strict=True):
        decimals = 1 - int(np.floor(np.log10(span)))
        limits.append((round(float(middle - span / 2), decimals), round(float(middle + span / 2), decimals)))
    if problem.dimension == 1:
        return Window(limits[0], equal=False)
    unlike = max(spans[:2]) / min(spans[:2])
    return Window(limits[0], limits[1], equal=bool(unlike < _UNLIKE_UNITS))


def scene_from(
    problem: Problem,
    *,
    names: Sequence[str] = (),
    colours: Sequence[str] = (),
    markers: Sequence[str] = (),
    action_names: Sequence[str] = (),
    action_colours: Sequence[str] = (),
    tied: bool | None = None,
    parameters: Mapping[str, float] | None = None,
    **fields: Any,
) -> Scene:
    """A Problem and how it is shown.

    The lists go by class, or by the actions that are not tied to a class. ``fields`` are those of a saved
    scene: window, layers, labels, probe, case, seed, pair, camera and settings, or format 1's
    ``parameters``.
    """
    plain = scene_of(
        problem,
        names=names,
        action_names=action_names,
        tied=tied,
        layers=("regions", "boundaries", "ellipses"),
    )
    scene = msgspec.to_builtins(plain)
    extras = scene["actions"][len(plain.classes) if plain.tied else 0 :]
    for items, field, values in (
        (scene["classes"], "colour", colours),
        (scene["classes"], "marker", markers),
        (extras, "colour", action_colours),
    ):
        for item, value in zip(items, values, strict=False):
            item[field] = value
    scene |= from_parameters(parameters or {}, len(plain.actions))
    # Through JSON, so that every field is checked as a file's would be. NumPy's values become plain ones.
    return decode(msgspec.json.encode(scene | fields, enc_hook=lambda value: value.tolist()), Scene)
