"""Exact probabilities of deciding by one likelihood ratio, in any dimension."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, extended_array, finite_array, single, wrong_shape
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.errors import InputError
from bayes_core.integrals.ratio_law import RatioLaw

# Priors can hold a log-threshold up to about this size before one of them underflows.
_LARGEST_LOG_ODDS = 700.0
# A linear rule's classes: small enough to place it to 1e-20, large enough to draw in any ordinary window.
_SMALLEST_CLASS = 1e-4


def two_class_confusion(problem: Problem, rule: Problem | None = None) -> Floats:
    """P(α_i|ω_j) when ``problem``'s classes are decided by ``rule`` (by default, by ``problem`` itself)."""
    rule = problem if rule is None else rule
    check_two_by_two(problem, "problem")
    check_two_by_two(rule, "rule")
    check_same_features(problem, rule)
    contest = rule.rule.contest(0, 1)
    if contest is None:
        always = float(rule.rule.gains(0, 1).min() >= 0)
        return np.array([[always, always], [1 - always, 1 - always]])
    law = RatioLaw(rule.classes[contest.first], rule.classes[contest.second], problem.classes)
    below, above = law.tails(np.array([contest.log_threshold]))
    return np.concatenate([above.T, below.T])


def log_ratio_tails(rule: Problem, thresholds: ArrayLike, truth: Gaussian) -> tuple[Floats, Floats]:
    """P(h < t) and P(h ≥ t) for h = ln[p(x|ω_1) / p(x|ω_2)] of ``rule``, when x is drawn from ``truth``.

    Both have the shape of ``thresholds``, which may be infinite, and both keep their digits when tiny.
    """
    check_two_classes(rule, "rule")
    if truth.dimension != rule.dimension:
        raise wrong_shape("truth", truth.mean, f"({rule.dimension},)")
    t = extended_array(thresholds, "thresholds")
    below, above = RatioLaw(rule.classes[0], rule.classes[1], [truth]).tails(t.ravel())
    return below.reshape(t.shape), above.reshape(t.shape)


def linear_rule(w: ArrayLike, w0: float) -> Problem:
    """A Problem that takes action 0 where wᵀx + w0 ≥ 0, and action 1 elsewhere."""
    weights, bias = np.atleast_1d(finite_array(w, "w")), single(finite_array(w0, "w0"), "w0")
    if weights.ndim != 1 or weights.size == 0:
        raise wrong_shape("w", weights, "(features,)")
    identity, largest = np.eye(weights.size), np.abs(weights).max()
    if largest == 0:
        return Problem([Gaussian(weights, identity)] * 2, [1, 0] if bias >= 0 else [0, 1])
    normal = weights / largest
    # Mirror images in the plane. Its distance from the origin is the only length that the rule has.
    foot = float(-bias / largest / (normal @ normal))
    size = max(abs(foot), _SMALLEST_CLASS) if foot else 1.0
    return Problem([Gaussian((foot + side) * normal, size**2 * identity) for side in (size, -size)])


def ratio_rule(problem: Problem, log_threshold: float) -> Problem:
    """A Problem that takes action 0 where ln[p(x|ω_1) / p(x|ω_2)] ≥ ``log_threshold``, and 1 elsewhere."""
    check_two_classes(problem)
    log_threshold = single(extended_array(log_threshold, "log_threshold"), "log_threshold")
    first, second = problem.classes
    if math.isfinite(log_threshold) and abs(log_threshold) > _LARGEST_LOG_ODDS:
        # Widening both classes alike keeps the ratio's contours and flattens it about its constant term.
        constant = (second.log_det - first.log_det) / 2
        widening = 2.0 ** math.frexp(log_threshold - constant)[1]
        first, second = (Gaussian(each.mean, widening * each.cov) for each in problem.classes)
        log_threshold = constant + (log_threshold - constant) / widening
    return Problem([first, second], odds_to_priors(log_threshold))


def odds_to_priors(log_odds: float) -> tuple[float, float]:
    """The two priors with ln[P(ω_2) / P(ω_1)] = ``log_odds``, the smaller with all its digits."""
    odds = math.exp(-abs(log_odds))
    larger, smaller = 1 / (1 + odds), odds / (1 + odds)
    return (smaller, larger) if log_odds > 0 else (larger, smaller)


def check_two_classes(problem: Problem, argument: str = "problem") -> None:
    if len(problem.classes) != 2:
        raise InputError(
            "needs_two_classes",
            f"{argument} has {len(problem.classes)} classes, but this holds for two; keep two of them",
            count=len(problem.classes),
        )


def check_two_by_two(problem: Problem, argument: str = "problem") -> None:
    check_two_classes(problem, argument)
    if len(problem.loss) != 2:
        raise InputError(
            "needs_two_by_two",
            f"{argument} has {len(problem.loss)} actions, but this holds for two; give its loss two rows",
        )


def check_same_features(problem: Problem, rule: Problem) -> None:
    if rule.dimension != problem.dimension:
        dimensions = [problem.dimension, rule.dimension]
        raise InputError(
            "mixed_dimensions",
            f"problem and rule have dimensions {dimensions}; give them the same features",
            dimensions=str(dimensions),
        )
