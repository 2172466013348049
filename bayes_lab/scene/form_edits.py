"""Edits to the form of a problem: its case and its number of features. Going back restores what they drop."""

from typing import Literal

import numpy as np
from msgspec.structs import replace

from bayes_core import InputError, Problem
from bayes_lab.scene.build import fitted_window
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Case, Category, Scene, as_matrix
from bayes_lab.scene.state import Aside, State


def in_case(scene: Scene, case: Case) -> Scene:
    """A stricter case replaces the covariances by their average."""
    if case >= scene.case:
        return replace(scene, case=case)
    average = np.mean([category.cov for category in scene.classes], axis=0)
    if case == 1:
        average = average.diagonal().mean() * np.eye(scene.dimension)
    cov = tuple(tuple(float(f"{entry:.15g}") for entry in row) for row in average)
    return replace(scene, case=case, classes=tuple(replace(c, cov=cov) for c in scene.classes))


class SetCase(Edit, frozen=True):
    """The earlier covariances come back, unless the user has since changed the one that replaced them."""

    case: Case

    def apply(self, state: State) -> State:
        freed = _freed(state)
        fullest = _with_features_of(state.aside.fullest or freed, freed)
        fullest = replace(fullest, case=max(fullest.case, self.case))
        return _showing(state, in_case(freed, self.case), fullest)


class SetFeatures(Edit, frozen=True):
    """Drop the last features, or bring them back, or else add ones on which all the classes are alike."""

    count: Literal[1, 2, 3]

    def apply(self, state: State) -> State:
        scene = state.scene
        if self.count == scene.dimension:
            return state
        fullest = _with_features_of(state.aside.fullest or scene, _freed(state))
        shown = _resized(_with_features_of(in_case(fullest, scene.case), scene), self.count)
        if self.count == fullest.dimension:
            shown = replace(shown, window=fullest.window)
        return _showing(state, shown, _resized(fullest, max(fullest.dimension, self.count)))


def _showing(state: State, scene: Scene, fullest: Scene) -> State:
    whole = (scene.case, scene.dimension) == (fullest.case, fullest.dimension)
    return replace(state, scene=scene, aside=Aside() if whole else Aside(fullest, scene.classes[0].cov))


def _freed(state: State) -> Scene:
    """The scene with the covariances that a stricter case replaced."""
    scene, fullest = state.scene, state.aside.fullest
    if not fullest or scene.case >= fullest.case or scene.classes[0].cov != state.aside.shared:
        return scene
    earlier = _counterparts(scene, _resized(fullest, scene.dimension))
    classes = (replace(c, cov=e.cov, turn=e.turn) if e else c for c, e in earlier)
    # A class that has come since then has a covariance of its own.
    return replace(scene, case=fullest.case if all(e for _, e in earlier) else 3, classes=tuple(classes))


def _counterparts(scene: Scene, earlier: Scene) -> list[tuple[Category, Category | None]]:
    by_marker = {category.marker: category for category in earlier.classes}
    return [(category, by_marker.get(category.marker)) for category in scene.classes]


def _resized(scene: Scene, count: int) -> Scene:
    if count == scene.dimension:
        return scene
    kept = min(count, scene.dimension)
    padding = (0.0,) * (count - kept)
    variance = scene.classes[0].cov[0][0] if scene.case == 1 else 1.0
    classes = []
    for category in scene.classes:
        cov = variance * np.eye(count)
        cov[:kept, :kept] = category.density.cov[:kept, :kept]
        classes.append(replace(category, mean=category.mean[:kept] + padding, cov=as_matrix(cov)))
    window = fitted_window(Problem([category.density for category in classes]))
    return replace(
        scene, classes=tuple(classes), probe=scene.probe[:kept] + padding, window=window, camera=None
    )


def _with_features_of(richer: Scene, scene: Scene) -> Scene:
    if richer.dimension <= scene.dimension:
        return scene
    kept, padded = scene.dimension, _resized(scene, richer.dimension)
    classes = [_regained(c, earlier, kept) if earlier else c for c, earlier in _counterparts(padded, richer)]
    if scene.case < 3:
        shared = padded.classes[0].cov if scene.case == 1 else classes[0].cov
        classes = [replace(category, cov=shared) for category in classes]
    whole = replace(
        padded, classes=tuple(classes), probe=scene.probe + richer.probe[kept:], camera=richer.camera
    )
    unmoved = [(c.mean, c.cov) for c in classes] == [(c.mean, c.cov) for c in richer.classes]
    return replace(whole, window=richer.window if unmoved else fitted_window(whole.problem))


def _regained(category: Category, earlier: Category, kept: int) -> Category:
    """With the dropped means, variances and, if they still make a covariance, correlations."""
    cov, head, mean = np.array(earlier.cov), np.array(category.cov)[:kept, :kept], category.mean[:kept]
    stretch = np.sqrt(head.diagonal() / cov.diagonal()[:kept])
    cov[:kept, :kept] = head
    cov[kept:, :kept] *= stretch
    cov[:kept, kept:] = cov[kept:, :kept].T
    try:
        return replace(category, mean=mean + earlier.mean[kept:], cov=as_matrix(cov))
    except InputError:
        cov[kept:, :kept] = cov[:kept, kept:] = 0
        return replace(category, mean=mean + earlier.mean[kept:], cov=as_matrix(cov))
