"""Turning arguments into checked arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# The relative error that a few dozen operations leave in a number, as when a covariance is rotated.
ROUNDING = 32 * float(np.finfo(np.float64).eps)
_FINEST_TOLERANCE = 1e-10


def real_array(value: ArrayLike, argument: str) -> Floats:
    """``value`` as floats, sharing its memory where possible."""
    try:
        if np.iscomplexobj(value):
            raise TypeError("complex numbers")
        return np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as cause:
        raise InputError(
            "not_numbers",
            f"{argument} is not an array of real numbers; give numbers, in rows of equal length",
            argument=argument,
        ) from cause


def finite_array(value: ArrayLike, argument: str) -> Floats:
    array = real_array(value, argument)
    if not np.isfinite(array).all():
        raise InputError(
            "not_finite", f"{argument} holds NaN or infinity; give finite numbers", argument=argument
        )
    return array


def extended_array(value: ArrayLike, argument: str) -> Floats:
    """Real numbers, or plus or minus infinity."""
    array = real_array(value, argument)
    if np.isnan(array).any():
        raise InputError("not_finite", f"{argument} holds NaN; give numbers", argument=argument)
    return array


def frozen(array: Floats) -> Floats:
    """A read-only copy, so that neither the caller nor a reader can change a checked value."""
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def wrong_shape(argument: str, array: Floats, expected: str) -> InputError:
    return InputError(
        "wrong_shape",
        f"{argument} has shape {array.shape}; give it the shape {expected}",
        argument=argument,
        shape=str(array.shape),
        expected=expected,
    )


def single(array: Floats, argument: str) -> float:
    if array.ndim:
        raise wrong_shape(argument, array, "()")
    return float(array)


def points(x: ArrayLike, dimension: int) -> Floats:
    """Feature vectors along the last axis. A bare number is one point of a 1-D problem."""
    array = np.atleast_1d(finite_array(x, "x"))
    if array.shape[-1] != dimension:
        raise wrong_shape("x", array, f"(..., {dimension})")
    return array


def is_index(value: object, count: int) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool) and 0 <= int(value) < count


def check_indices(i: int, j: int, count: int) -> None:
    if not (is_index(i, count) and is_index(j, count)):
        raise InputError(
            "bad_index", f"i and j are {i} and {j}; give indices from 0 to {count - 1}", last=count - 1
        )


def fractions(value: ArrayLike, argument: str) -> Floats:
    array = finite_array(value, argument)
    if ((array < 0) | (array > 1)).any():
        raise InputError(
            "not_fraction", f"{argument} is below 0 or above 1; give values from 0 to 1", argument=argument
        )
    return array


def check_tolerance(tolerance: float) -> None:
    if not _FINEST_TOLERANCE <= tolerance < 1:
        raise InputError(
            "bad_tolerance",
            f"tolerance is {tolerance:g}; give a value from {_FINEST_TOLERANCE:g} up to 1",
            least=f"{_FINEST_TOLERANCE:g}",
        )
