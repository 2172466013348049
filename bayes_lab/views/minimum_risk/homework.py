"""A homework problem: likelihoods at one observation, priors and losses, with no densities given.

The likelihoods are kept as a setting. The scene's classes are Gaussians chosen to have those very
likelihoods at the probe, so that the playground shows the same posteriors and risks.
"""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bayes_core import Gaussian, InputError, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.class_edits import TypePriors
from bayes_lab.scene.edit import Edit, Typed, typed_or
from bayes_lab.scene.loss_edits import TypeLosses
from bayes_lab.scene.model import MAX_ACTIONS, MAX_CLASSES, Scene
from bayes_lab.scene.settings import Settings
from bayes_lab.scene.state import State

LARGEST_LIKELIHOOD = 1e6
_WIDEST = 1e6
# A likelihood of 0 becomes a mean so many standard deviations away.
_FARTHEST = 40.0


class RiskSettings(Settings, frozen=True):
    page = "minimum-risk"

    threshold: float = 0.0
    likelihoods: tuple[Annotated[float, Meta(ge=0, le=LARGEST_LIKELIHOOD)], ...] = ()


def likelihoods_of(scene: Scene) -> list[float]:
    """A scene from elsewhere has no typed likelihoods, and gives those at its probe."""
    own = np.exp(scene.problem.log_likelihood(scene.probe)).tolist()
    typed = RiskSettings.of(scene).likelihoods
    return [*typed, *np.minimum(own[len(typed) :], LARGEST_LIKELIHOOD).tolist()][: len(own)]


def homework_scene(likelihoods: Sequence[float], priors: ArrayLike, loss: ArrayLike) -> Scene:
    if not all(0 <= value <= LARGEST_LIKELIHOOD for value in likelihoods):
        raise InputError("likelihood_range", "a likelihood must lie from 0 to a million")
    spread = float(f"{0.25 / max(*likelihoods, 0.25 / _WIDEST):.1g}")
    log_peak = Gaussian(0, spread**2).log_peak
    distances = (math.sqrt(2 * (log_peak - math.log(value))) if value else _FARTHEST for value in likelihoods)
    classes = [Gaussian((-1) ** (j + 1) * spread * far, spread**2) for j, far in enumerate(distances)]
    settings = RiskSettings(likelihoods=tuple(likelihoods))
    return scene_of(Problem(classes, priors, loss), probe=[0], settings=settings)


class TypeHomework(Edit, frozen=True):
    """Fields "likelihood0", "prior0", ... by class, and losses as for TypeLosses."""

    value: Typed = {}

    def apply(self, state: State) -> State:
        before = enumerate(likelihoods_of(state.scene))
        likelihoods = [typed_or(self.value, f"likelihood{j}", value) for j, value in before]
        priors = {name[5:]: text for name, text in self.value.items() if name.startswith("prior")}
        typed = TypeLosses(self.value).apply(TypePriors(priors).apply(state) if priors else state)
        problem = typed.scene.problem
        return replace(typed, scene=homework_scene(likelihoods, problem.priors, problem.loss))


class ResizeHomework(Edit, frozen=True):
    """New cells take 0-1 losses. Another number of classes starts again from equal priors."""

    classes: Annotated[int, Meta(ge=2, le=MAX_CLASSES)]
    actions: Annotated[int, Meta(ge=2, le=MAX_ACTIONS)]

    def apply(self, state: State) -> State:
        problem = state.scene.problem
        kept = problem.loss[: self.actions, : self.classes]
        loss = 1 - np.eye(self.actions, self.classes)
        loss[: len(kept), : kept.shape[1]] = kept
        likelihoods = (likelihoods_of(state.scene) + [0.1] * self.classes)[: self.classes]
        same = self.classes == len(problem.classes)
        priors = problem.priors if same else np.full(self.classes, 1 / self.classes)
        return replace(state.with_ui(typed_priors=()), scene=homework_scene(likelihoods, priors, loss))


class ZeroOneHomework(Edit, frozen=True):
    def change(self, scene: Scene) -> Scene:
        count = len(scene.classes)
        loss = np.vstack([1 - np.eye(count), scene.problem.loss[count:]])
        return homework_scene(likelihoods_of(scene), scene.problem.priors, loss)
