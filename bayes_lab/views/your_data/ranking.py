"""Pairs of features in order of their fitted model's Bayes error, and a first guess at what to show."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import attrgetter

import numpy as np

from bayes_core import InputError
from bayes_core.estimation import CovarianceModel
from bayes_lab.board.results import Exact
from bayes_lab.scene.model import LARGEST, MAX_CLASSES
from bayes_lab.views.your_data.choice import Choice
from bayes_lab.views.your_data.dataset import Classes, Dataset, Pair, Ranking

MOST_RANKED = 20
_MOST_GUESSED = 4
_TOLERANCE = 1e-8
_ERROR = attrgetter("error")
_LISTED = 30
_RANKINGS_KEPT = 15
# Work, in units of about half a millisecond.
_QUICK = 100
_LABEL_NAME = re.compile(
    r"(?i)(.*[ _.])?(class|label|species|variety|target|category|type|group|diagnosis|outcome)([ _.].*)?"
    r"|.*(类别|分类|标签|品种|种类|类型|物种)"
)
_SERIAL_NAME = re.compile(r"(?i)(.*[ _.])?(id|index|no\.?|number)|#|.*(编号|序号|学号)")


def rank(dataset: Dataset, classes: Classes, model: CovarianceModel) -> Iterator[float]:
    """Yields the share done, and leaves the result in ``dataset.rankings``."""
    columns, pairs = contenders(dataset, classes), []
    for pair in scored_pairs(dataset, classes, model, columns):
        pairs.append(pair)
        yield len(pairs) / math.comb(len(columns), 2)
    fitted = sorted((pair for pair in pairs if pair.rows), key=_ERROR)
    recent = list(dataset.rankings.items())[-_RANKINGS_KEPT:]
    ranking = Ranking(fitted[:_LISTED], columns, len(pairs) - len(fitted))
    dataset.rankings = dict([*recent, ((classes, model), ranking)])


def ready_ranking(dataset: Dataset, classes: Classes, model: CovarianceModel) -> Ranking | None:
    """None until a job has ranked them, unless it is little enough work for a frame."""
    pairs, labels = math.comb(len(features(dataset, classes)), 2), dataset.labels(classes.column)
    quick = pairs * (len(labels.chosen(classes.used)) ** 2 + len(labels.codes) / 2000) <= _QUICK
    if quick and (classes, model) not in dataset.rankings:
        list(rank(dataset, classes, model))
    return dataset.rankings.get((classes, model))


def features(dataset: Dataset, classes: Classes) -> list[int]:
    return [k for k in dataset.numeric if k != classes.column]


def contenders(dataset: Dataset, classes: Classes, most: int = MOST_RANKED) -> list[int]:
    """The features that alone part the classes best, less row numbers, which a sorted table flatters."""
    every = features(dataset, classes)
    measured = [k for k in every if not _is_serial(dataset, k)]
    columns = measured if len(measured) >= 2 else every
    return sorted(columns, key=lambda k: -_separation(dataset, classes, k))[:most]


def scored_pairs(
    dataset: Dataset, classes: Classes, model: CovarianceModel, columns: Sequence[int]
) -> Iterator[Pair]:
    for x, y in map(sorted, combinations(columns, 2)):
        try:
            sample = dataset.new_sample(classes, x, y)
            exact = Exact(sample.fitted(model), None, _TOLERANCE)
            yield Pair(x, y, sample.size, exact.values.risk, exact.error)
        except InputError:
            yield Pair(x, y)


def guess(dataset: Dataset) -> Choice:
    if len(dataset.numeric) < 2 or len(dataset.headings) < 3:
        raise InputError(
            "few_columns",
            "the table needs two columns of numbers and one of labels",
            numeric=len(dataset.numeric),
            columns=len(dataset.headings),
        )
    classes = Classes(_label_column(dataset))
    best = min(
        scored_pairs(dataset, classes, "full", contenders(dataset, classes, _MOST_GUESSED)), key=_ERROR
    )
    return Choice(best.x, best.y, classes)


def _label_column(dataset: Dataset) -> int:
    """By its name, or else the last column, the first, or any with a few values that repeat."""
    frame, last = dataset.table.frame, len(dataset.headings) - 1
    spread = frame.iloc[:: len(frame) // 5000 + 1]

    def merit(k: int) -> tuple[object, ...]:
        count, worded = spread.iloc[:, k].nunique(), k not in dataset.numeric
        repeats = 2 <= count <= max(2, spread.iloc[:, k].count() / 2)
        named = bool(_LABEL_NAME.fullmatch(dataset.headings[k]))
        few = count <= MAX_CLASSES
        return repeats, named and (few or worded), named, few, k == last, worded, -k

    spare = len(dataset.numeric) > 2
    return max((k for k in range(last + 1) if spare or k not in dataset.numeric), key=merit)


def _is_serial(dataset: Dataset, column: int) -> bool:
    values = dataset.values(column)
    counted = len(values) > 4 and bool((np.diff(values) == 1).mean() > 0.9)
    return counted or bool(_SERIAL_NAME.fullmatch(dataset.headings[column]))


def _separation(dataset: Dataset, classes: Classes, column: int) -> float:
    """The share of the column's variance that lies between the classes."""
    labels = dataset.labels(classes.column)
    used = np.isin(labels.codes, labels.chosen(classes.used) or range(len(labels.offered)))
    values = dataset.values(column)
    used &= np.abs(values) <= LARGEST
    codes, values = labels.codes[used], values[used]
    if not values.size or values.min() == values.max():
        return 0.0
    counts, sums = np.bincount(codes), np.bincount(codes, values - values.mean())
    return float((sums**2 / counts.clip(1)).sum() / values.var() / len(values))
