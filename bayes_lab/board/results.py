"""The library's costlier results, worked out once however many parts of a frame ask for them."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

import bayes_core
from bayes_core import Evaluation, Problem
from bayes_lab.board.context import Context
from bayes_lab.text.digits import certain, percent

_LIVE_TOLERANCE = 1e-6
_SETTLED_TOLERANCE = 1e-8

partition = lru_cache(maxsize=64)(bayes_core.partition)
intervals = lru_cache(maxsize=64)(bayes_core.intervals)
boundary = lru_cache(maxsize=64)(bayes_core.boundary)


class Exact:
    """An Evaluation, and its numbers written with no more digits than they have."""

    def __init__(self, problem: Problem, rule: Problem | None, tolerance: float) -> None:
        self.problem = problem
        self.values: Evaluation = bayes_core.evaluate(problem, rule=rule, tolerance=tolerance)

    def probability(self, value: float) -> Markup:
        return percent(value, self.values.doubt(value))

    @property
    def error(self) -> Markup:
        error = self.values.error
        return (
            Markup("—")
            if error is None
            else percent(error, self.values.doubt(error, len(self.problem.classes) - 1))
        )

    @property
    def risk(self) -> Markup:
        return certain(
            self.values.risk, self.values.risk_doubt, decimals=4 if abs(self.values.risk) < 10 else 2
        )


_exact = lru_cache(maxsize=64)(Exact)


def exact(ctx: Context, problem: Problem | None = None, rule: Problem | None = None) -> Exact:
    """The scene's problem, or ``problem``, scored under its own best rule or under ``rule``."""
    return _exact(problem or ctx.scene.problem, rule, _LIVE_TOLERANCE if ctx.live else _SETTLED_TOLERANCE)


def exact_if_possible(ctx: Context) -> Exact | None:
    """None for more than two classes in three dimensions, which have no exact method."""
    return None if ctx.scene.dimension > 2 and len(ctx.scene.classes) > 2 else exact(ctx)


class Verdict(NamedTuple):
    posterior: list[float]
    risks: list[float]
    decision: int


@lru_cache(maxsize=64)
def verdict(problem: Problem, x: tuple[float, ...]) -> Verdict:
    evidence, rule = problem.evidence(x), problem.rule
    return Verdict(
        rule.posterior(evidence).tolist(),
        rule.conditional_risk(evidence).tolist(),
        int(rule.decide(evidence)),
    )


@lru_cache(maxsize=64)
def minimum_error(problem: Problem) -> Problem:
    """The same classes and priors under 0-1 loss."""
    return Problem(problem.classes, problem.priors)


# Far below a pixel. No number on the page is read from a curve.
DRAWING_TOLERANCE = 1e-4
