"""The root of a function of one variable, within a bracket."""

import math
import sys
from collections.abc import Callable


def root_between(f: Callable[[float], float], a: float, b: float, tolerance: float) -> float:
    """A place within ``tolerance``, plus rounding, of where ``f`` changes sign between ``a`` and ``b``.

    Brent's method: interpolation while its steps keep shrinking, and bisection otherwise.
    """
    best, across = float(b), float(a)
    f_best, f_across = f(best), f(across)
    if not (f_best <= 0 <= f_across or f_across <= 0 <= f_best):
        raise ValueError(f"no change of sign between {a} and {b}")
    last, f_last = across, f_across
    step = earlier_step = best - across
    while True:
        if abs(f_across) < abs(f_best):
            last, f_last = best, f_best
            best, f_best, across, f_across = across, f_across, best, f_best
        least, half = tolerance / 2 + 2 * sys.float_info.epsilon * abs(best), (across - best) / 2
        if f_best == 0 or abs(half) <= least:
            return best
        guess = math.nan
        if abs(earlier_step) > least and abs(f_best) < abs(f_last):
            # x as a polynomial in f, in Newton's form: the secant, then the bend that a third point shows.
            slope = (last - best) / (f_last - f_best)
            guess = -f_best * slope
            if f_across != f_last:
                bend = ((across - last) / (f_across - f_last) - slope) / (f_across - f_best)
                guess += f_best * (f_last * bend)
        if 0 <= guess / half < 1.5 and abs(guess) < abs(earlier_step) / 2:
            earlier_step, step = step, guess
        else:
            earlier_step = step = half
        last, f_last = best, f_best
        best += step if abs(step) > least else math.copysign(least, half)
        f_best = f(best)
        if (f_best > 0) == (f_across > 0):
            across, f_across = last, f_last
            earlier_step = step = best - last
