"""The confusion matrix, risk and error of a rule, as integrals over the whole feature space."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bayes_core.arrays import Floats, check_tolerance, frozen
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.digits import sure_places, tex_digits
from bayes_core.errors import InputError
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.integrals.doubt import near_copy_doubt, thinness_doubt
from bayes_core.integrals.mass import axis_masses, plane_masses
from bayes_core.integrals.ratio_law import RatioLaw
from bayes_core.integrals.two_class import check_same_features, two_class_confusion
from bayes_core.notation import displayed, matrix

# A looser tolerance would save next to no time.
_LOOSEST_WORKING_TOLERANCE = 1e-5
# With two classes, a small probability keeps six significant digits down to this size.
_RELATIVE, _SMALLEST = 1e-6, 1e-100


@dataclass(frozen=True)
class Evaluation:
    """``confusion[i, j]`` is P(α_i|ω_j), to within ``tolerance``, and ``shares[i]`` is P(α_i).

    ``error`` is the probability of deciding a wrong class. Actions past the classes, such as reject, are
    no error, and with fewer actions than classes it is None.
    """

    confusion: Floats
    risk: float
    error: float | None
    shares: Floats
    tolerance: float
    _problem: Problem = field(repr=False, compare=False)
    _relative: bool = field(repr=False, compare=False)

    def doubt(self, probability: float, entries: int = 1) -> float:
        """A bound on the error of a probability that adds up ``entries`` confusion entries per class."""
        absolute = entries * self.tolerance
        return (
            min(absolute, _RELATIVE * probability) if self._relative and probability > _SMALLEST else absolute
        )

    @property
    def risk_doubt(self) -> float:
        """A bound on the error of ``risk``."""
        weights = abs(self._problem.loss) * self._problem.priors
        entries = zip(weights.ravel().tolist(), self.confusion.ravel().tolist(), strict=True)
        return float(sum(weight * self.doubt(probability) for weight, probability in entries))

    def _repr_latex_(self) -> str:
        def probability(value: float, entries: int = 1) -> str:
            return tex_digits(*sure_places(value, self.doubt(value, entries)))

        totals = [f"R = {tex_digits(*sure_places(self.risk, self.risk_doubt))}"]
        if self.error is not None:
            totals.append(f"P(e) = {probability(self.error, len(self._problem.classes) - 1)}")
        tables = [
            rf"[P(\alpha_i \mid \omega_j)] = {matrix(self.confusion, probability)}",
            rf"[P(\alpha_i)] = {matrix(self.shares, probability)}",
        ]
        return displayed([totals, tables])


def evaluate(problem: Problem, rule: Problem | None = None, *, tolerance: float = 1e-8) -> Evaluation:
    """Score the decisions of ``rule`` (by default, ``problem``'s own) under ``problem``'s truth and loss.

    The result's tolerance is the one asked for, unless that could not be reached or vouched for.
    """
    rule = problem if rule is None else rule
    check_tolerance(tolerance)
    _check(problem, rule)
    if problem.loss.shape == rule.loss.shape == (2, 2):
        confusion, reached = two_class_confusion(problem, rule), 0.0
    else:
        confusion, reached = _confusion(problem.classes, rule, min(tolerance, _LOOSEST_WORKING_TOLERANCE))
    reached = max(reached, thinness_doubt({*problem.classes, *rule.classes}))
    joint = confusion * problem.priors
    actions, classes = joint.shape
    # Summing the wrong decisions, not subtracting the right ones from 1, keeps a tiny error's digits.
    error = float((joint[:classes] * (1 - np.eye(classes))).sum()) if actions >= classes else None
    risk = float((joint * problem.loss).sum())
    shares, relative = frozen(joint.sum(axis=1)), classes == len(rule.classes) == 2 and reached <= tolerance
    return Evaluation(frozen(confusion), risk, error, shares, max(tolerance, reached), problem, relative)


def _confusion(truth: Sequence[Gaussian], rule: Problem, tolerance: float) -> tuple[Floats, float]:
    confusion, reached = np.zeros((len(rule.loss), len(truth))), 0.0
    with np.errstate(all="ignore"):
        contest = Contest(rule)
        if len(contest.actions) == 1:
            masses = np.ones((1, len(truth)))
        elif len(contest.classes) == 2:
            masses = _band_masses(contest, truth)
        elif rule.dimension == 1:
            masses = axis_masses(contest, truth)
        else:
            masses, reached = plane_masses(contest, truth, tolerance)
        reached = max(reached, near_copy_doubt(contest, truth))
    confusion[contest.actions] = np.clip(masses, 0, 1)
    return confusion, reached


def _band_masses(contest: Contest, truth: Sequence[Gaussian]) -> Floats:
    """When two classes decide, each action is taken on one band of their log-likelihood ratio."""
    order = np.argsort(-contest.stakes.regret[:, 0]).tolist()
    # As the ratio rises, actions take over in this order, unless a later one has taken over already.
    taken, thresholds = order[:1], [-np.inf]
    for action in order[1:]:
        while True:
            gain, cost = np.log(np.abs(contest.stakes.excess[taken[-1], action])) + contest.log_weights
            if cost - gain > thresholds[-1] + 1e-14:
                break
            del taken[-1], thresholds[-1]
        taken.append(action)
        thresholds.append(cost - gain)
    below, above = RatioLaw(contest.classes[0], contest.classes[1], truth).tails(np.array(thresholds[1:]))
    none, whole = np.zeros((1, len(truth))), np.ones((1, len(truth)))
    below, above = np.vstack([none, below.T, whole]), np.vstack([whole, above.T, none])
    masses = np.zeros((len(order), len(truth)))
    # The difference of the smaller tails keeps a tiny band's digits.
    masses[taken] = np.where(below[1:] < above[:-1], below[1:] - below[:-1], above[:-1] - above[1:])
    return masses


def _check(problem: Problem, rule: Problem) -> None:
    check_same_features(problem, rule)
    if len(rule.loss) != len(problem.loss):
        raise InputError(
            "mixed_actions",
            f"rule has {len(rule.loss)} actions and problem has {len(problem.loss)}; "
            "give both loss matrices one row for each action",
            rule=len(rule.loss),
            problem=len(problem.loss),
        )
    if problem.dimension > 2 and len(rule.classes) > 2:
        raise InputError(
            "no_exact_integral",
            f"deciding among {len(rule.classes)} classes in {problem.dimension} dimensions has no exact "
            "integral here; keep two classes, or at most two features, or count errors on samples",
            classes=len(rule.classes),
            dimension=problem.dimension,
        )
