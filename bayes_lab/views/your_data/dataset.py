"""A table, and the samples that choices of its columns make."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayes_core import InputError
from bayes_core.arrays import Floats, Indices
from bayes_core.estimation import CovarianceModel
from bayes_lab.scene.model import LARGEST, MAX_CLASSES
from bayes_lab.tables import Table
from bayes_lab.tables.notes import shortened
from bayes_lab.views.your_data.sample import Sample

# A link names its classes by their places among so many labels, so this is part of the format.
OFFERED = 36
_KEPT = 3
_WORKING_BYTES_PER_ROW = _KEPT * 64


class Classes(NamedTuple):
    """The column of labels, and the places of the offered labels that are in use. None stands for all."""

    column: int
    used: tuple[int, ...] = ()


class Labels(NamedTuple):
    """``offered`` are the commonest of a column's ``total`` labels, in sorted order.

    ``codes`` has each row's place among them: -1 without a label, and past the end for a rarer one.
    """

    offered: list[str]
    counts: list[int]
    total: int
    codes: Indices

    def chosen(self, used: tuple[int, ...]) -> list[int]:
        every = not used and self.total <= MAX_CLASSES
        return [k for k in range(len(self.offered)) if every or k in used]


class Usage(NamedTuple):
    """Why rows stay out of a fit. Each array has a flag a row, and a row has its first reason only."""

    other_class: np.ndarray
    no_value: np.ndarray
    no_label: np.ndarray


class Dataset:
    def __init__(self, table: Table, title: str) -> None:
        self.table, self.title = table, title
        self.headings: list[str] = table.frame.columns.tolist()
        self.numeric = [
            k
            for k, (_, column) in enumerate(table.frame.items())
            if column.dtype.kind in "if" and column.notna().any()
        ]
        self.labels = lru_cache(_KEPT)(self._labels)
        self.sample = lru_cache(_KEPT)(self.new_sample)
        self.usage = lru_cache(_KEPT)(self._usage)
        self.rankings: dict[tuple[Classes, CovarianceModel], Ranking] = {}
        self._members = lru_cache(_KEPT)(self._find_members)

    @cached_property
    def bytes_needed(self) -> int:
        frame, words = (
            self.table.frame,
            sum(each.memory_usage(deep=True) for each in self.table.unread.values()),
        )
        return int(frame.memory_usage(deep=True).sum()) + words + len(frame) * _WORKING_BYTES_PER_ROW

    def values(self, column: int) -> Floats:
        return self.table.frame.iloc[:, column].to_numpy(float)

    def new_sample(self, classes: Classes, *features: int) -> Sample:
        """``sample`` is this, remembered."""
        columns = np.array([self.values(k) for k in features])
        labels, groups = [], []
        for label, members in self._members(classes).items():
            group = columns.take(members, axis=1)
            groups.append(group.compress(~np.isnan(group).any(axis=0), axis=1))
            labels.append(label)
            if not groups[-1].size:
                raise InputError(
                    "class_unmeasured", f"no row of {label!r} has the values", label=shortened(label)
                )
            if (sizes := np.abs(groups[-1]).max(axis=1)).max() > LARGEST:
                column = shortened(self.headings[features[sizes.argmax()]])
                raise InputError("column_too_large", f"{column!r} goes beyond ±{LARGEST:g}", column=column)
        return Sample(labels, groups)

    def _labels(self, column: int) -> Labels:
        codes, uniques = pd.factorize(self.table.frame.iloc[:, column])
        counts = np.bincount(codes[codes >= 0], minlength=len(uniques))
        common = sorted(np.argsort(-counts, kind="stable")[:OFFERED].tolist(), key=lambda k: uniques[k])
        # The last place serves the code -1.
        places = np.append(np.full(len(uniques), OFFERED), -1)
        places[common] = range(len(common))
        offered = [cell_text(uniques[k]) for k in common]
        return Labels(offered, counts[common].tolist(), len(uniques), places[codes].astype(np.int8))

    def _find_members(self, classes: Classes) -> dict[str, Indices]:
        labels, column = self.labels(classes.column), shortened(self.headings[classes.column])
        chosen = labels.chosen(classes.used)
        if len(chosen) > MAX_CLASSES or (labels.total > MAX_CLASSES and not chosen):
            count = len(chosen) or labels.total
            raise InputError(
                "many_labels", f"{column!r} has {count} labels", column=column, count=count, most=MAX_CLASSES
            )
        if len(chosen) < 2:
            raise InputError("few_labels", f"{column!r} gives fewer than two classes", column=column)
        shuffled = np.random.default_rng(0).permutation
        return {labels.offered[k]: shuffled(np.flatnonzero(labels.codes == k)) for k in chosen}

    def _usage(self, classes: Classes, *features: int) -> Usage:
        labels = self.labels(classes.column)
        other = (labels.codes >= 0) & ~np.isin(labels.codes, labels.chosen(classes.used))
        no_value = ~other & np.isnan([self.values(k) for k in features]).any(axis=0)
        return Usage(other, no_value, (labels.codes < 0) & ~no_value)


def cell_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


class Pair(NamedTuple):
    """The error is infinite for a pair to which the model cannot be fitted."""

    x: int
    y: int
    rows: int = 0
    error: float = math.inf
    written: str = ""


class Ranking(NamedTuple):
    """The best pairs among ``columns``, which make ``unfitted`` pairs that have no fit."""

    best: list[Pair]
    columns: list[int]
    unfitted: int
