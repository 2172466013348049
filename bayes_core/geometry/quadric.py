"""The surface h(x) = t of a log-likelihood ratio, with what is only rounding noise taken out."""

import numpy as np

from bayes_core.arrays import ROUNDING, Floats
from bayes_core.deciding.cases import Quadratic
from bayes_core.densities.log_ratio import LogRatio
from bayes_core.geometry.kinds import Kind, quadric_kind

# Bounds on rounding are pessimistic. No term above these fractions of its fellows is put down to it.
_MOST_NOISE = 1e-3
_MOST_LEAK = 1e-6


class Quadric:
    """h(x) - t = uᵀW u + slopeᵀu + level, with u = x - ``anchor``.

    Whether a term is zero is judged in the ratio's own frame, which no change of units or origin alters.
    ``slope`` is zero unless the surface is a hyperplane or parabolic; otherwise ``anchor`` is a centre.
    """

    def __init__(self, ratio: LogRatio, log_threshold: float) -> None:
        self._ratio, self._log_threshold = ratio, log_threshold
        variance, shift = ratio.variance, ratio.shift
        noise, shift_noise = ratio.variance_noise(), ratio.shift_noise()
        curved = np.abs(ratio.excess) > noise * variance
        self._curvature_noise = noise / 2
        self.rank = int(curved.sum())
        reach = curved / np.where(curved, ratio.excess, 1)
        vertex = -shift * reach
        tilt = shift * ~curved
        if self.rank:
            # Rounding turns the frame slightly, which leaks the shift into the flat directions.
            leak = np.sqrt(noise) * (np.abs(vertex) @ np.sqrt(noise * np.maximum(variance, 1)))
            tilt[np.abs(tilt) <= shift_noise + np.minimum(leak, _MOST_LEAK * np.abs(shift).max())] = 0
        self.sloped = bool(tilt.any())
        self._log_variance = float(ratio.log_variance @ curved)
        self.level = 0.5 * float(shift @ vertex - tilt @ tilt - self._log_variance) - log_threshold
        level_noise = (
            0.5 * (noise @ (curved + variance * vertex**2))
            + shift_noise @ (np.abs(vertex) + shift_noise * np.abs(reach))
            + ROUNDING * (abs(log_threshold) + np.abs(shift) @ np.abs(vertex))
        )
        if not self.sloped and abs(self.level) <= level_noise:
            self.level = 0.0
        self.anchor: Floats = ratio.second.mean + ratio.unframe @ vertex
        self.slope: Floats = tilt @ ratio.frame
        self._shift = shift * curved + tilt
        self._curvature = 0.5 * curved * ratio.excess / variance
        self._positive = int((self._curvature > 0).sum())
        W = (ratio.frame.T * self._curvature) @ ratio.frame
        sharpness = np.sqrt(ratio.first.precision.diagonal() + ratio.second.precision.diagonal())
        scale = sharpness * sharpness[:, None]
        self._noise = scale * min(ROUNDING / 8, _MOST_NOISE * np.abs(W / scale).max())
        self.W = _denoised((W + W.T) / 2, self._noise)

    @property
    def kind(self) -> Kind:
        size = len(self.W)
        level = None if self.sloped else self.level
        kind = quadric_kind(size, self._positive, self.rank - self._positive, level)
        if kind in (Kind.ELLIPSE, Kind.ELLIPSOID):
            uneven = np.abs(self.W - self.W[0, 0] * np.eye(size))
            if (uneven <= 4 * (self._noise + self._noise[0, 0])).all():
                return Kind.CIRCLE if size == 2 else Kind.SPHERE
        return kind

    @property
    def touching_side(self) -> int:
        """The sign of h - t if it reaches 0 without crossing, as at a point or a double line; else 0."""
        if self.sloped or self.level or 0 < self._positive < self.rank:
            return 0
        return 1 if self._positive == self.rank else -1

    def principal_axes(self) -> tuple[Floats, Floats]:
        """W's eigenvalues, exactly 0 in the flat directions, and its eigenvectors as rows."""
        vectors = np.linalg.eigh(self.W)[1]
        # From W's factors, an eigenvalue keeps its sign even when it is 1e-16 of another.
        values = self._curvature @ (self._ratio.frame @ vectors) ** 2
        values[np.argsort(np.abs(values))[: values.size - self.rank]] = 0
        largest = vectors[np.abs(vectors).argmax(axis=0), np.arange(values.size)]
        return values, (vectors * np.sign(largest)).T + 0.0

    def equation(self) -> tuple[Quadratic, Quadratic]:
        """h(x) - t multiplied out, and how far rounding may have moved each coefficient.

        It is expanded from μ_2, since a near-parabola's centre is far away.
        """
        ratio, mean = self._ratio, self._ratio.second.mean
        pull = self._shift / ratio.variance
        distance = float(self._shift @ pull)
        gradient_noise = ROUNDING / 8 * np.sqrt(distance * ratio.first.precision.diagonal())
        gradient = _denoised(pull @ ratio.frame, gradient_noise)
        bend_noise = (self._noise * (self.W != 0)) @ np.abs(mean)
        w = _denoised(gradient - 2 * self.W @ mean, gradient_noise + 2 * bend_noise)
        terms = np.array([-distance / 2, -self._log_variance / 2, -self._log_threshold, -gradient @ mean])
        w0 = terms.sum() + mean @ self.W @ mean
        size = np.abs(terms).sum() + np.abs(gradient) @ np.abs(mean) + self.rank
        w0 = _denoised(w0, ROUNDING / 8 * size + bend_noise @ np.abs(mean))
        frame = np.abs(ratio.frame)
        unsure = (frame.T * self._curvature_noise) @ frame * (self.W != 0)
        bend = unsure @ np.abs(mean)
        doubt = Quadratic(unsure, gradient_noise + 2 * bend, ROUNDING / 8 * size + bend @ np.abs(mean))
        return Quadratic(self.W, w, float(w0)), doubt


def _denoised(values: Floats, noise: Floats) -> Floats:
    return np.where(np.abs(values) <= noise, 0.0, values)
