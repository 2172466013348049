"""A decision problem: Gaussian classes, their priors and a loss matrix."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.arrays import Floats, Indices, check_indices, points, wrong_shape
from bayes_core.deciding.rule import BayesRule, DiscriminantForm
from bayes_core.densities.gaussian import Gaussian
from bayes_core.digits import tex
from bayes_core.errors import InputError
from bayes_core.notation import displayed, matrix

# Points are taken in blocks whose temporaries stay in the processor's cache.
_BLOCK_VALUES = 1 << 15
# Below this log-likelihood, subtracting two of them would cost a posterior more than 1e-12.
_FAR = -1e4
# A problem's numbers are given, not computed, so a notebook shows more digits of them than of a result.
_given = partial(tex, digits=6)


class Problem:
    """Classes ω_j with priors (equal by default) and losses ``loss[action][class]`` (0-1 by default).

    Methods take points ``x`` of shape (..., d), and put classes or actions on the last axis.
    """

    __slots__ = ("classes", "rule")

    def __init__(
        self, classes: Iterable[Gaussian], priors: ArrayLike | None = None, loss: ArrayLike | None = None
    ) -> None:
        self.classes = tuple(classes) if isinstance(classes, Iterable) else ()
        count = len(self.classes)
        if count < 2 or not all(isinstance(density, Gaussian) for density in self.classes):
            raise InputError(
                "bad_classes", "classes is not a list of two or more Gaussians; give one Gaussian per class"
            )
        dimensions = [density.dimension for density in self.classes]
        if len(set(dimensions)) > 1:
            raise InputError(
                "mixed_dimensions",
                f"classes have dimensions {dimensions}; give them all the same features",
                dimensions=str(dimensions),
            )
        self.rule = BayesRule(np.full(count, 1 / count) if priors is None else priors)
        if self.priors.size != count:
            raise wrong_shape("priors", self.priors, f"({count},)")
        if loss is not None:
            self.rule = BayesRule(self.priors, loss)

    def __repr__(self) -> str:
        return f"Problem({list(self.classes)}, priors={self.priors.tolist()}, loss={self.loss.tolist()})"

    def _repr_latex_(self) -> str:
        x = r"\mathbf{x}" if self.dimension > 1 else "x"
        classes = [
            [
                rf"{x} \mid \omega_{{{j}}} \sim \mathcal{{N}}"
                rf"\left({matrix(density.mean, _given)},\ {matrix(density.cov, _given)}\right)",
                rf"P(\omega_{{{j}}}) = {_given(prior)}",
            ]
            for j, (density, prior) in enumerate(zip(self.classes, self.priors.tolist(), strict=True), 1)
        ]
        return displayed([*classes, [rf"[\lambda_{{ij}}] = {matrix(self.loss, _given)}"]])

    @property
    def dimension(self) -> int:
        return self.classes[0].dimension

    @property
    def priors(self) -> Floats:
        return self.rule.priors

    @property
    def loss(self) -> Floats:
        return self.rule.loss

    def log_likelihood(self, x: ArrayLike) -> Floats:
        """ln p(x|ω_j)."""
        return self._by_block(x, self._log_likelihoods)

    def evidence(self, x: ArrayLike) -> Floats:
        """ln p(x|ω_j) less a constant per point, chosen so that differences keep their digits far away."""
        return self._by_block(x, self._evidence)

    def likelihood_ratio(self, x: ArrayLike, i: int = 0, j: int = 1) -> Floats:
        """l(x) = p(x|ω_i) / p(x|ω_j). ``rule.ratio_test()`` gives its threshold."""
        check_indices(i, j, len(self.classes))
        with np.errstate(over="ignore"):
            return self._by_block(x, lambda rows: np.exp(_log_ratio(self.classes[i], self.classes[j], rows)))

    def discriminant(self, x: ArrayLike, form: DiscriminantForm = "log") -> Floats:
        """g_j(x) as the "posterior" (equation 2), the "joint" (3) or its "log" (4 and 7)."""
        if form == "posterior":
            return self.posterior(x)
        return self.rule.discriminant(self.log_likelihood(x), form)

    def posterior(self, x: ArrayLike) -> Floats:
        """P(ω_j|x), equation 1."""
        return self._by_block(x, lambda rows: self.rule.posterior(self._evidence(rows)))

    def conditional_risk(self, x: ArrayLike) -> Floats:
        """R(α_i|x), equation 5."""
        return self._by_block(x, lambda rows: self.rule.conditional_risk(self._evidence(rows)))

    def decide(self, x: ArrayLike) -> Indices:
        """The index of the action of least risk, equation 6. A tie goes to the first."""
        return self._by_block(x, lambda rows: self.rule.decide(self._evidence(rows)))

    def marginal(self, features: Sequence[int]) -> "Problem":
        """The problem on the ``features`` kept, equation 13."""
        return Problem([density.marginal(features) for density in self.classes], self.priors, self.loss)

    def with_noise(self, cov: ArrayLike) -> "Problem":
        """The problem seen through additive Gaussian noise, equation 14. ``cov`` may be singular."""
        return Problem([density.with_noise(cov) for density in self.classes], self.priors, self.loss)

    def _by_block(self, x: ArrayLike, function: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        array = points(x, self.dimension)
        rows = array.reshape(-1, self.dimension)
        step = max(256, _BLOCK_VALUES // max(self.dimension, len(self.classes)))
        first = function(rows[:step]).T
        # Blocks come with each class's values together, and interleaving them would cost more than the rest.
        result = np.empty((*first.shape[:-1], len(rows)), dtype=first.dtype)
        result[..., :step] = first
        for start in range(step, len(rows), step):
            result[..., start : start + step] = function(rows[start : start + step]).T
        return result.T.reshape(array.shape[:-1] + first.shape[:-1])[()]

    def _log_likelihoods(self, rows: Floats) -> Floats:
        columns = np.ascontiguousarray(rows.T)
        values = np.empty((len(self.classes), len(rows)))
        for value, density in zip(values, self.classes, strict=True):
            z = density.whitener @ (columns - density.mean[:, None])
            np.einsum("in,in->n", z, z, out=value)
            value *= -0.5
            value += density.log_peak
        return values.T

    def _evidence(self, rows: Floats) -> Floats:
        """Log-likelihoods up to a constant per point, which keep their differences far from every mean."""
        values = self._log_likelihoods(rows)
        g = values.T + self.rule.log_priors[:, None]
        far = np.flatnonzero(g.max(axis=0) < _FAR)
        if far.size:
            likeliest = g[:, far].argmax(axis=0)
            for index in np.unique(likeliest):
                chosen = far[likeliest == index]
                for column, density in enumerate(self.classes):
                    values[chosen, column] = _log_ratio(density, self.classes[index], rows[chosen])
        return values


def _log_ratio(a: Gaussian, b: Gaussian, rows: Floats) -> Floats:
    """ln p_a(x) - ln p_b(x). Shared terms cancel exactly in ‖z_a‖² - ‖z_b‖² = (z_a - z_b)·(z_a + z_b)."""
    if a.log_det < b.log_det:
        # Offsets from the narrower density's mean keep their digits where that density matters.
        return -_log_ratio(b, a, rows)
    offset = rows - b.mean
    z_b = offset @ b.whitener.T
    gap = offset @ (a.whitener - b.whitener).T + a.whitener @ (b.mean - a.mean)
    return np.asarray(0.5 * (b.log_det - a.log_det - np.einsum("ni,ni->n", gap, gap + 2 * z_b)))
