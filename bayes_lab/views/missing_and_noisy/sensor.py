"""A sensor that blurs or loses one of two features, as the lesson on that subject keeps it in a scene."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

import numpy as np
from msgspec.structs import replace

from bayes_core import Gaussian, Problem, noisy_posterior
from bayes_core.arrays import Floats
from bayes_lab.scene.build import fitted_window
from bayes_lab.scene.model import Labels, Scene, Share, as_matrix
from bayes_lab.scene.settings import Settings
from bayes_lab.views.missing_and_noisy.noise_laws import Laplace, Uniform

Shape = Literal["gaussian", "uniform", "laplace"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
_LAWS: dict[Shape, type[Uniform | Laplace]] = {"uniform": Uniform, "laplace": Laplace}

# The noise slider runs from 0 to 1, and has this variance halfway along.
_MIDDLE, _POWER = 3.0, 1.5


def variance_at(level: float) -> float:
    """A round variance for each place on the slider, from 0 to infinity."""
    return float(f"{_MIDDLE * (level / (1 - level)) ** _POWER:.2g}") if level < 1 else math.inf


def level_of(variance: float) -> float:
    return float(1 - 1 / (1 + (variance / _MIDDLE) ** (1 / _POWER)))


class SensorSettings(Settings, frozen=True):
    """``feature`` is the bad one, and ``noise`` the place on the slider."""

    page = "missing-and-noisy"

    feature: Literal[0, 1] = 0
    noise: Share = 0.0
    shape: Shape = "gaussian"


@dataclass(frozen=True)
class Sensor:
    """Noise of this variance is added to feature ``bad``. An infinite variance loses the feature."""

    bad: int
    variance: float = math.inf
    shape: Shape = "gaussian"

    @classmethod
    def of(cls, scene: Scene) -> "Sensor":
        settings = SensorSettings.of(scene)
        return cls(settings.feature, variance_at(round(settings.noise, 2)))

    @property
    def good(self) -> int:
        return 1 - self.bad

    @property
    def lost(self) -> bool:
        return self.variance == math.inf

    def seen(self, problem: Problem) -> Problem:
        """The problem that the readings pose, if the noise is Gaussian. It still has both features."""
        return _seen(problem, self.bad, self.variance)

    def posed(self, scene: Scene) -> Scene:
        """The readings' problem as a scene of its own: swollen classes, or the good feature alone."""
        kept = [self.good] if self.lost else [0, 1]
        seen = marginal(scene.problem, self.good) if self.lost else self.seen(scene.problem)
        classes = tuple(
            replace(category, mean=tuple(density.mean.tolist()), cov=as_matrix(density.cov))
            for category, density in zip(scene.classes, seen.classes, strict=True)
        )
        probe = tuple(scene.probe[k] for k in kept)
        posed = replace(scene, classes=classes, probe=probe, case=3, settings={})
        if not self.lost:
            return posed
        return replace(posed, window=fitted_window(seen), labels=Labels(features=(f"x_{{{self.good + 1}}}",)))

    def posterior(self, problem: Problem, reading: tuple[float, ...]) -> Floats:
        if self.shape == "gaussian" or not 0 < self.variance < math.inf:
            return self.seen(problem).posterior(reading)
        return noisy_posterior(problem, reading, self.bad, _LAWS[self.shape](self.scale))

    def weights(self, noise: Floats) -> Floats:
        """The density of the noise, as a share of its peak."""
        if not 0 < self.variance < math.inf:
            return np.asarray(self.lost | (noise == 0), dtype=float)
        if self.shape == "gaussian":
            return np.exp(-(noise**2) / (2 * self.variance))
        logs = _LAWS[self.shape](self.scale).logpdf(np.append(noise, 0))
        return np.asarray(np.exp(logs[:-1] - logs[-1]))

    @property
    def scale(self) -> float:
        """The usual parameter of the shape: σ, the half-width a, or Laplace's b."""
        return math.sqrt(self.variance * {"gaussian": 1, "uniform": 3, "laplace": 0.5}[self.shape])


@lru_cache(maxsize=64)
def marginal(problem: Problem, feature: int) -> Problem:
    return problem.marginal([feature])


@lru_cache(maxsize=256)
def _seen(problem: Problem, bad: int, variance: float) -> Problem:
    spoiled = np.arange(2) == bad
    if variance < math.inf:
        return problem.with_noise(np.diag(spoiled * variance)) if variance else problem
    # A reading with one density under every class says nothing, so only the other feature decides.
    blank = problem.classes[0]
    classes = [
        Gaussian(
            np.where(spoiled, blank.mean, density.mean),
            np.diag(np.where(spoiled, blank.cov.diagonal(), density.cov.diagonal())),
        )
        for density in problem.classes
    ]
    return Problem(classes, problem.priors, problem.loss)
