"""The rows that a fit uses, its four models, and how each does on those rows."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

import numpy as np

from bayes_core import InputError, Problem
from bayes_core.arrays import Floats, Indices
from bayes_core.estimation import CovarianceModel, Moments, fit_moments
from bayes_lab.scene.model import Matrix, Vector

MODELS: tuple[CovarianceModel, ...] = get_args(CovarianceModel)
FOLDS = 10
DRAWN = 1200
DRAWN_SMALL = 400
_FEWEST_DRAWN = 25


class Rule(NamedTuple):
    priors: Vector
    loss: Matrix


class Score(NamedTuple):
    wrong: int
    mean_loss: float


class Sample:
    """``groups`` holds each class's rows as (features, rows), shuffled, so any stretch is a fair draw."""

    def __init__(self, labels: Sequence[str], groups: Sequence[Floats]) -> None:
        self.labels, self.groups = tuple(labels), groups
        self.counts = [group.shape[1] for group in groups]
        self.size = sum(self.counts)
        self.priors = tuple(count / self.size for count in self.counts)
        self.fitted = lru_cache(len(MODELS))(self._fitted)
        self.problem = lru_cache(16)(self._problem)
        self.score = lru_cache(32)(self._score)
        self.held_out = lru_cache(128)(self._held_out)
        self._fold_fits = lru_cache(len(MODELS))(self._fit_folds)

    def has_priors(self, priors: Vector) -> bool:
        return len(priors) == len(self.priors) and np.allclose(priors, self.priors, rtol=1e-9, atol=0)

    def drawn(self, most: int = DRAWN) -> list[Floats]:
        """Each class's share of the points on a plot, as (rows, features). A rare class keeps a few more."""
        return [
            group[:, : max(_FEWEST_DRAWN, round(most * prior))].T
            for group, prior in zip(self.groups, self.priors, strict=True)
        ]

    def drawn_size(self, most: int = DRAWN) -> int:
        return sum(map(len, self.drawn(most)))

    @cached_property
    def _moments(self) -> list[Moments]:
        return [Moments.of(group) for group in self.groups]

    def _fitted(self, model: CovarianceModel) -> Problem:
        return fit_moments(self.labels, self._moments, model)

    def _problem(self, model: CovarianceModel, rule: Rule) -> Problem:
        return Problem(self.fitted(model).classes, *rule)

    @cached_property
    def _rows(self) -> tuple[Floats, Indices]:
        """In order of class, so that every tenth row makes a fold with its share of each."""
        return np.hstack(self.groups).T, np.repeat(np.arange(len(self.groups)), self.counts)

    @cached_property
    def _fold_moments(self) -> list[list[Moments]]:
        starts = np.cumsum([0, *self.counts[:-1]])
        return [
            [
                Moments.of(np.delete(group, np.s_[(fold - start) % FOLDS :: FOLDS], axis=1))
                for group, start in zip(self.groups, starts, strict=True)
            ]
            for fold in range(min(FOLDS, self.size))
        ]

    def _fit_folds(self, model: CovarianceModel) -> list[Problem] | None:
        if min(self.counts) < 2:
            return None
        try:
            return [fit_moments(self.labels, moments, model) for moments in self._fold_moments]
        except InputError:
            return None

    def _score(self, model: CovarianceModel, rule: Rule) -> Score:
        (x, truth), problem = self._rows, self.problem(model, rule)
        decisions = problem.decide(x)
        return Score(int(np.count_nonzero(decisions != truth)), float(problem.loss[decisions, truth].mean()))

    def _held_out(self, model: CovarianceModel, rule: Rule) -> int | None:
        """The wrong decisions in cross-validation. None if some fold leaves too few rows to fit."""
        (x, truth), fits = self._rows, self._fold_fits(model)
        if fits is None:
            return None
        return sum(
            int(np.count_nonzero(Problem(fit.classes, *rule).decide(x[fold::FOLDS]) != truth[fold::FOLDS]))
            for fold, fit in enumerate(fits)
        )
