"""Equations 1 to 6: deciding from likelihoods, whatever densities they come from."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, Indices, finite_array, frozen, real_array, wrong_shape
from bayes_core.errors import InputError

DiscriminantForm = Literal["posterior", "joint", "log"]

_PRIOR_SUM_TOLERANCE = 1e-9
# Risks closer than this may differ only by terms that rounding or underflow hid.
_CLOSE_RISKS = 1e-9
_UNDERFLOW = 1e-280
_NEARLY_EVEN = 1e-4
_ROUNDING = 4 * float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class RatioTest:
    """Equation 6 for two classes: take the first action when l(x) is ``side`` the ``threshold``.

    Where one action is never worse, ``side`` says whether the first is taken "always" or "never",
    and there is no threshold.
    """

    side: Literal["above", "below", "always", "never"]
    threshold: float | None = None


class DecidingRatio(NamedTuple):
    """One action beats another where ln[p(x|ω_first) / p(x|ω_second)] exceeds ``log_threshold``."""

    first: int
    second: int
    log_threshold: float


class BayesRule:
    """Priors P(ω_j) and losses λ_ij (row: action, column: true class; 0-1 loss by default).

    Every method takes ln p(x|ω_j) with the classes on the last axis. Only ``discriminant`` depends on
    a constant added to all of a point's log-likelihoods.
    """

    __slots__ = ("log_priors", "loss", "priors")

    def __init__(self, priors: ArrayLike, loss: ArrayLike | None = None) -> None:
        self.priors = frozen(_checked_priors(priors))
        count = self.priors.size
        matrix = 1 - np.eye(count) if loss is None else finite_array(loss, "loss")
        if matrix.ndim != 2 or matrix.shape[0] == 0 or matrix.shape[1] != count:
            raise wrong_shape("loss", matrix, f"(actions, {count})")
        self.loss = frozen(matrix)
        with np.errstate(divide="ignore"):
            self.log_priors = frozen(np.log(self.priors))

    def posterior(self, log_likelihoods: ArrayLike) -> Floats:
        """Equation 1: P(ω_j|x) = p(x|ω_j) P(ω_j) / p(x)."""
        return np.moveaxis(_normalised(self._log_joint(log_likelihoods)), 0, -1)

    def discriminant(self, log_likelihoods: ArrayLike, form: DiscriminantForm = "log") -> Floats:
        """Equations 2 to 4: g_j as the "posterior", the "joint" p(x|ω_j) P(ω_j), or the joint's "log"."""
        if form == "posterior":
            return self.posterior(log_likelihoods)
        if form not in ("joint", "log"):
            raise InputError("unknown_form", f'form is {form!r}; use "posterior", "joint" or "log"')
        g = np.moveaxis(self._log_joint(log_likelihoods), 0, -1)
        return np.exp(g) if form == "joint" else g

    def conditional_risk(self, log_likelihoods: ArrayLike) -> Floats:
        """Equation 5: R(α_i|x) = Σ_j λ_ij P(ω_j|x)."""
        return self.posterior(log_likelihoods) @ self.loss.T

    def decide(self, log_likelihoods: ArrayLike) -> Indices:
        """Equation 6: the index of the action of least risk. A tie goes to the first."""
        log_joint = self._log_joint(log_likelihoods)
        g = log_joint.reshape(self.priors.size, -1)
        regret = self.loss - self.loss.min(axis=0)
        risk = regret @ _normalised(g)
        near_best = risk <= risk.min(axis=0) * (1 + _CLOSE_RISKS) + _UNDERFLOW * regret.max()
        best, contenders = np.zeros((2, g.shape[1]), dtype=np.intp)
        for action, near in enumerate(near_best):
            best += action * near
            contenders += near
        close = contenders > 1
        if close.any():
            best[close] = self._decide_by_pairs(g[:, close])
        return best.reshape(log_joint.shape[1:])[()]

    def ratio_test(self) -> RatioTest:
        """The form of l(x) > [P(ω_2) / P(ω_1)] (λ_12 - λ_22) / (λ_21 - λ_11) that holds for these losses."""
        if self.loss.shape != (2, 2):
            raise InputError(
                "needs_two_by_two",
                f"the likelihood-ratio test needs two classes and two actions, not {self.loss.shape[1]} "
                f"and {self.loss.shape[0]}; compare conditional risks instead",
            )
        # The first action wins where gain_1 p(x|ω_1) + gain_2 p(x|ω_2) >= 0.
        gain_1, gain_2 = self.gains(0, 1).tolist()
        if gain_1 >= 0 and gain_2 >= 0:
            return RatioTest("always")
        if gain_1 <= 0 and gain_2 <= 0:
            return RatioTest("never")
        return RatioTest("above" if gain_1 > 0 else "below", -gain_2 / gain_1)

    def gains(self, i: int, j: int) -> Floats:
        """(λ_jk - λ_ik) P(ω_k) for each class k: action i beats action j where Σ_k gain_k p(x|ω_k) > 0."""
        return np.asarray((self.loss[j] - self.loss[i]) * self.priors)

    def contest(self, i: int, j: int) -> DecidingRatio | None:
        """The likelihood ratio that decides for action i against action j, if a single one does."""
        gains = self.gains(i, j).tolist()
        most, least = max(gains), min(gains)
        if not least < 0 < most or len(gains) - gains.count(0) > 2:
            return None
        gap = abs(most + least) / (most - least)
        log_threshold = 0.0 if gap <= _ROUNDING else math.log(-least) - math.log(most)
        if _ROUNDING < gap < _NEARLY_EVEN:
            # Between near copies every digit of a tiny threshold moves the border.
            columns = zip(self.loss[i].tolist(), self.loss[j].tolist(), self.priors.tolist(), strict=True)
            total = sum((Fraction(b) - Fraction(a)) * Fraction(prior) for a, b, prior in columns)
            log_threshold = math.log1p(-float(total / Fraction(most)))
        return DecidingRatio(gains.index(most), gains.index(least), log_threshold)

    def _log_joint(self, log_likelihoods: ArrayLike) -> Floats:
        """ln p(x|ω_j) P(ω_j) with the classes first, where NumPy reduces over them fastest."""
        values = real_array(log_likelihoods, "log_likelihoods")
        if values.shape[-1:] != self.priors.shape:
            raise wrong_shape("log_likelihoods", values, f"(..., {self.priors.size})")
        if not (values < np.inf).all():
            raise InputError(
                "not_finite",
                "log_likelihoods holds NaN or +infinity; give logs of finite likelihoods that are 0 or more",
                argument="log_likelihoods",
            )
        return np.ascontiguousarray(np.moveaxis(values + self.log_priors, -1, 0))

    def _decide_by_pairs(self, g: Floats) -> Indices:
        """Subtract loss rows before weighting, so that a class both actions treat alike hides nothing."""
        best = np.zeros(g.shape[1], dtype=np.intp)
        for action in range(1, len(self.loss)):
            saving = (self.loss[best] - self.loss[action]).T
            deciding = np.where(saving == 0, -np.inf, g)
            largest = deciding.max(axis=0)
            terms = saving * np.exp(deciding - np.where(largest > -np.inf, largest, 0))
            best[terms.sum(axis=0) > _ROUNDING * np.abs(terms).sum(axis=0)] = action
        return best


def _normalised(log_joint: Floats) -> Floats:
    largest = log_joint.max(axis=0)
    if np.isneginf(largest).any():
        raise InputError(
            "impossible_observation",
            "the observation has likelihood 0 under every class of non-zero prior, so it has no "
            "posterior; give at least one such class a positive likelihood",
        )
    joint: Floats = np.exp(log_joint - largest)
    joint /= joint.sum(axis=0)
    return joint


def _checked_priors(priors: ArrayLike) -> Floats:
    values = finite_array(priors, "priors")
    if values.ndim != 1 or values.size == 0:
        raise wrong_shape("priors", values, "(classes,)")
    if values.min() < 0:
        raise InputError("negative_prior", f"priors holds {values.min():g}; give values from 0 to 1")
    total = sum(values.tolist())
    if abs(total - 1) > _PRIOR_SUM_TOLERANCE:
        raise InputError(
            "prior_sum", f"priors sum to {total:.10g}; make them sum to 1", total=f"{total:.10g}"
        )
    return values
