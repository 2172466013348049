"""Uniform and Laplace noise about 0, with the methods that ``noisy_posterior`` asks of a distribution."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats


@dataclass(frozen=True)
class Uniform:
    half_width: float

    def logpdf(self, n: Floats) -> Floats:
        return np.where(np.abs(n) <= self.half_width, -math.log(2 * self.half_width), -np.inf)

    def cdf(self, n: ArrayLike) -> Floats:
        return np.asarray(np.clip(np.add(n, self.half_width) / (2 * self.half_width), 0, 1))

    def sf(self, n: ArrayLike) -> Floats:
        return self.cdf(np.negative(n))

    def ppf(self, p: Floats) -> Floats:
        return self.half_width * (2 * p - 1)


@dataclass(frozen=True)
class Laplace:
    scale: float

    def logpdf(self, n: Floats) -> Floats:
        return np.asarray(-np.abs(n) / self.scale - math.log(2 * self.scale))

    def cdf(self, n: ArrayLike) -> Floats:
        tail = np.exp(-np.abs(n) / self.scale) / 2
        return np.where(np.less(n, 0), tail, 1 - tail)

    def sf(self, n: ArrayLike) -> Floats:
        return self.cdf(np.negative(n))

    def ppf(self, p: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return np.asarray(np.copysign(self.scale * np.log(2 * np.minimum(p, 1 - p)), p - 0.5))
