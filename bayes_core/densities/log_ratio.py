"""The log-likelihood ratio of two Gaussians, in the frame where both covariances are diagonal."""

import numpy as np

from bayes_core.arrays import ROUNDING, Floats
from bayes_core.densities.gaussian import Gaussian


class LogRatio:
    """h(x) = ln p_1(x) - ln p_2(x) = ½ Σ_k [y_k² - (y_k - δ_k)² / v_k - ln v_k], with y = T (x - μ_2).

    In y the second density is N(0, I) and the first is N(δ, diag v). ``frame`` is T, ``unframe`` its
    inverse, ``shift`` δ, ``variance`` v, and ``excess`` is v - 1 with all its digits.
    """

    __slots__ = ("excess", "first", "frame", "log_variance", "second", "shift", "unframe", "variance")

    def __init__(self, first: Gaussian, second: Gaussian) -> None:
        self.first, self.second = first, second
        whitener = second.whitener
        difference = whitener @ (first.cov - second.cov) @ whitener.T
        self.excess: Floats
        self.variance: Floats
        self.log_variance: Floats
        # Subtracting first keeps the digits of a v near 1; singular values keep those of a tiny v.
        if np.vdot(difference, difference) < 0.25:
            self.excess, turn = np.linalg.eigh(difference)
            self.variance = 1 + self.excess
            self.log_variance = np.log1p(self.excess)
        else:
            turn, spread, _ = np.linalg.svd(whitener @ first.factor)
            self.variance = spread * spread
            self.excess = self.variance - 1
            self.log_variance = np.log(self.variance)
        self.frame: Floats = turn.T @ whitener
        self.unframe: Floats = second.factor @ turn
        self.shift: Floats = self.frame @ (first.mean - second.mean)

    def variance_noise(self) -> Floats:
        """How far rounding in the covariances can move each v_k, as a fraction of it."""
        size = np.abs(self.frame)
        first = size @ np.sqrt(self.first.cov.diagonal())
        second = size @ np.sqrt(self.second.cov.diagonal())
        solver = np.sqrt(self.variance.max() / self.variance)
        return np.asarray(ROUNDING * (first**2 / self.variance + second**2 + solver))

    def shift_noise(self) -> Floats:
        """How far rounding in the means can move each δ_k."""
        first, second = self.first.mean, self.second.mean
        size = np.where(first == second, 0, np.abs(first) + np.abs(second))
        return np.asarray(ROUNDING / 8 * (np.abs(self.frame) @ size))
