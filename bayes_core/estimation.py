"""Fitting Gaussian classes to labelled samples."""

import bisect
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.arrays import ROUNDING, Floats, Indices, real_array, wrong_shape
from bayes_core.deciding.problem import Problem
from bayes_core.densities.gaussian import Gaussian
from bayes_core.errors import InputError

CovarianceModel = Literal["full", "shared", "diagonal", "spherical"]

# Less unexplained variance than this fraction is what rounding leaves of an exact linear relation.
_COLLINEAR = 1e-12
_LARGEST = 1e140


class Moments(NamedTuple):
    """All that a fit needs to know of one class's rows."""

    rows: int
    mean: Floats
    scatter: Floats

    @classmethod
    def of(cls, columns: Floats) -> Self:
        """``columns`` has the shape (features, rows), with at least one row."""
        # Measured from the first row, a constant column is exactly zero and a large offset costs no digits.
        offsets = columns - columns[:, :1]
        offsets[np.abs(offsets).max(axis=1) <= ROUNDING / 8 * np.abs(columns[:, 0])] = 0
        shift = offsets.mean(axis=1)
        offsets -= shift[:, None]
        return cls(columns.shape[1], columns[:, 0] + shift, offsets @ offsets.T)


def fit(x: ArrayLike, labels: ArrayLike, covariance: CovarianceModel = "full", ddof: int = 1) -> Problem:
    """The Problem estimated from the rows of ``x``: classes in sorted label order, priors from the counts.

    ``covariance`` is "full" (QDA), "shared" (LDA), "diagonal" (naive Bayes) or "spherical" (one σ²I for
    all). Each class's scatter counts for n_j - ``ddof`` rows, so 0 gives maximum likelihood.
    """
    if covariance not in get_args(CovarianceModel):
        raise InputError(
            "unknown_model", f'covariance is {covariance!r}; use "full", "shared", "diagonal" or "spherical"'
        )
    if ddof not in (0, 1):
        raise InputError("bad_ddof", f"ddof is {ddof!r}; use 1 for unbiased or 0 for maximum likelihood")
    rows = _checked_rows(x)
    names, membership = _classes(labels, len(rows))
    # Small integers sort by radix, in linear time.
    order = np.argsort(membership.astype(np.min_scalar_type(len(names))), kind="stable")
    groups = np.split(np.ascontiguousarray(rows[order].T), np.bincount(membership).cumsum()[:-1], axis=1)
    return fit_moments(names, [Moments.of(group) for group in groups], covariance, ddof)


def fit_moments(
    names: Sequence[Any], moments: Sequence[Moments], covariance: CovarianceModel, ddof: int = 1
) -> Problem:
    """As ``fit``, for several models of the same rows, which then need summing up only once."""
    sizes, means, scatters = zip(*moments, strict=True)
    counts, size = np.array(sizes), len(means[0])
    _check_counts(covariance, names, counts, size)
    if covariance in ("full", "diagonal"):
        covs = [scatter / (count - ddof) for scatter, count in zip(scatters, counts, strict=True)]
        if covariance == "diagonal":
            covs = [np.diag(cov.diagonal()) for cov in covs]
        for cov, name in zip(covs, names, strict=True):
            _check_rank(cov, name)
    else:
        pooled = np.sum(scatters, axis=0) / (counts.sum() - ddof * len(names))
        if covariance == "spherical":
            pooled = np.eye(size) * pooled.diagonal().mean()
        _check_rank(pooled, None)
        covs = [pooled] * len(names)
    return Problem(map(Gaussian, means, covs), counts / counts.sum())


def _checked_rows(x: ArrayLike) -> Floats:
    given = real_array(x, "x")
    rows = given[:, None] if given.ndim == 1 else given
    if rows.ndim != 2 or rows.size == 0:
        raise wrong_shape("x", given, "(rows, features)")
    if not (usable := np.abs(rows) < _LARGEST).all():
        row, column = np.argwhere(~usable)[0].tolist()
        code, fault, remedy = (
            ("too_large", "a number too large to square", "rescale the column")
            if np.isfinite(rows[row, column])
            else ("not_finite", "NaN or infinity", "drop or fill in such rows")
        )
        message = f"x holds {fault} in row {row}, column {column}; {remedy}"
        raise InputError(code, message, argument="x", row=row, column=column)
    return rows


def _classes(labels: ArrayLike, rows: int) -> tuple[list[Any], Indices]:
    """The sorted labels, and each row's index among them."""
    # As objects, so that NumPy does not turn a missing value in a list of text into the label "nan".
    array: NDArray[Any] = np.asarray(labels, dtype=object)
    if array.shape != (rows,):
        raise wrong_shape("labels", array, f"({rows},)")
    values = array.tolist()
    try:
        names = sorted(set(values))
        if any(name is None or name != name for name in names):
            raise TypeError("a missing label")
    except TypeError as cause:
        raise InputError(
            "bad_labels", "labels has missing values or mixes text with numbers; give every row one label"
        ) from cause
    if len(names) < 2:
        raise InputError(
            "one_class", f"every label is {names[0]!r}; give rows of two or more classes", label=names[0]
        )
    index = {name: position for position, name in enumerate(names)}
    return names, np.fromiter(map(index.__getitem__, values), np.intp, rows)


def _check_counts(covariance: CovarianceModel, names: Sequence[Any], counts: Indices, size: int) -> None:
    """Each mean takes up one row, and a covariance needs one more for each direction it tells apart."""
    directions = size if covariance in ("full", "shared") else 1
    if covariance in ("full", "diagonal"):
        label, count, needed = names[int(counts.argmin())], int(counts.min()), directions + 1
        subject, remedy = f"class {label!r}", "share one covariance or leave the class out"
    else:
        label, count, needed = None, int(counts.sum()), directions + len(names)
        subject, remedy = "x", "add rows, or use fewer features or classes"
    if count < needed:
        raise InputError(
            "too_few_points",
            f"{subject} has {count} of the {needed} rows that a {covariance} covariance needs; {remedy}",
            label=label,
            count=count,
            needed=needed,
        )


def _check_rank(cov: Floats, label: Any) -> None:
    """Name the column that makes ``cov`` singular. ``label`` is None for a covariance that all share."""
    where = "within every class" if label is None else f"within class {label!r}"
    remedy = "drop the column" if label is None else "drop the column or share one covariance"
    spread = np.sqrt(cov.diagonal())
    if not spread.all():
        column = int(spread.argmin())
        raise InputError(
            "constant_feature", f"column {column} is constant {where}; {remedy}", label=label, column=column
        )
    correlation = cov / spread / spread[:, None]

    def dependent(column: int) -> bool:
        return bool(np.linalg.eigvalsh(correlation[: column + 1, : column + 1])[0] <= _COLLINEAR * len(cov))

    if dependent(len(cov) - 1):
        column = bisect.bisect_left(range(len(cov)), True, key=dependent)
        raise InputError(
            "collinear_features",
            f"column {column} is a linear function of the columns before it {where}; {remedy}",
            label=label,
            column=column,
        )
