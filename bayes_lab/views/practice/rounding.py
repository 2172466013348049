"""Arithmetic as a student does it, who may round to two places after any step."""

import math
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product

_TIE = 1e-9


class Rounded:
    """Every value that a quantity can come to. Plain numbers in a sum with it are used as they are."""

    def __init__(self, *values: float) -> None:
        # A half may be rounded either way.
        rounded = (round(float(value) + nudge, 2) for value in values for nudge in (-_TIE, _TIE))
        self.values = frozenset([*values, *rounded])

    def __add__(self, other: "Rounded | float") -> "Rounded":
        return _step(operator.add, self, other)

    def __sub__(self, other: "Rounded | float") -> "Rounded":
        return _step(operator.sub, self, other)

    def __rsub__(self, other: float) -> "Rounded":
        return _step(operator.sub, other, self)

    def __mul__(self, other: "Rounded | float") -> "Rounded":
        return _step(operator.mul, self, other)

    def __truediv__(self, other: "Rounded | float") -> "Rounded":
        return _step(operator.truediv, self, other)

    def __or__(self, other: "Rounded") -> "Rounded":
        """By either of two routes."""
        return Rounded(*self.values, *other.values)

    def ln(self) -> "Rounded":
        return _step(math.log, self)

    def exp(self) -> "Rounded":
        return _step(math.exp, self)

    def share(self, other: "Rounded | float") -> "Rounded":
        """a / (a + b), with the same a in both places."""
        return _step(lambda a, b: a / (a + b), self, other)


def log_quotient(top: Rounded, bottom: Rounded) -> Rounded:
    return (top / bottom).ln() | top.ln() - bottom.ln()


def _step(function: Callable[..., float], *operands: Rounded | float) -> Rounded:
    choices: list[Iterable[float]] = [
        each.values if isinstance(each, Rounded) else [each] for each in operands
    ]
    results = []
    for chosen in product(*choices):
        # A student who has rounded a divisor to 0 goes back for more digits.
        with suppress(ZeroDivisionError, ValueError):
            results.append(function(*map(float, chosen)))
    return Rounded(*results)
