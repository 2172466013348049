import math

import mpmath
import pytest
from scipy.optimize import brentq

from bayes_core.roots import root_between

CASES = {
    "smooth": (lambda x: math.cos(x) - x, 0, 1, mpmath.findroot(lambda x: mpmath.cos(x) - x, 0.7)),
    "steep": (lambda x: math.exp(x) - 1e-30, -200, 200, mpmath.log(1e-30)),
    "level at both ends": (lambda x: math.tanh(50 * x) - 0.5, 9, -7, mpmath.atanh(0.5) / 50),
    "tiny values": (lambda x: 1e-300 * (x**3 - 2), 0, 5, mpmath.cbrt(2)),
    "huge values": (lambda x: 1e300 * (x**3 - 2), 0, 5, mpmath.cbrt(2)),
    "triple": (lambda x: (x - 0.3) ** 3, 0, 1, 0.3),
    "jump": (lambda x: math.copysign(1, x - 0.3), 0, 1, 0.3),
    "far out": (lambda x: math.log(x) - 30, 1, 1e20, mpmath.exp(30)),
    "at the start": (lambda x: x, 0, 1, 0),
    "at the end": (lambda x: x - 1, 0, 1, 1),
}


@pytest.mark.parametrize("name", CASES)
def test_it_finds_the_root_in_about_as_many_steps_as_scipy(name):
    f, a, b, exact = CASES[name]
    tried = []
    root = root_between(lambda x: tried.append(x) or f(x), a, b, 1e-15)
    assert root == pytest.approx(float(exact), abs=1e-15, rel=4e-15)
    assert min(a, b) <= min(tried) <= max(tried) <= max(a, b)
    assert (
        len(tried) <= 2 + 1.1 * brentq(f, a, b, xtol=1e-15, maxiter=500, full_output=True)[1].function_calls
    )


@pytest.mark.parametrize("value", [1e-200, -1, math.nan])
def test_it_needs_a_change_of_sign(value):
    with pytest.raises(ValueError, match="no change of sign"):
        root_between(lambda x: value, 0, 1, 1e-9)
