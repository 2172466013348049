import math
import re
from decimal import Decimal

import numpy as np
import pytest

from bayes_lab.text.digits import certain, editable, from_log, number, percent, tex, tex_sum
from bayes_lab.text.typed import parse_number


def as_decimal(written):
    return Decimal(re.sub(r"×10<sup>(.*)</sup>", r"e\1", str(written)).replace("−", "-"))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (number(0.1875), "0.1875"),
        (number(-12.3456), "−12.35"),
        (number(999.96), "1000"),
        (number(123456.7), "123457"),
        (number(3.2e-14), "3.2×10<sup>−14</sup>"),
        (from_log(-1000 * math.log(10) + math.log(2.5)), "2.500×10<sup>−1000</sup>"),
        (percent(0.0482, 1e-8), "4.82\xa0%"),
        (percent(0.00207316, 1e-8), "0.207\xa0%"),
        (percent(3.2e-14, 3.2e-20), "3.2×10<sup>−12</sup>\xa0%"),
        (percent(3.2e-14, 1e-8), "0.00\xa0%"),
        (certain(0.12345, 1e-6), "0.123"),
        (tex(-2.5e-7), r"-2.5\times 10^{-7}"),
        (tex_sum([(3.5, ""), (-1, "x"), (0, "y"), (0.25, "z")]), r"3.5 - x + 0.25\,z"),
    ],
)
def test_written_numbers(written, expected):
    assert written == expected


def test_every_digit_shown_is_right_for_any_value_within_the_tolerance():
    rng = np.random.default_rng(1)
    for _ in range(3000):
        truth, tolerance = 10 ** rng.uniform(-12, 3), 10 ** rng.uniform(-14, 0)
        shown = as_decimal(certain(truth + tolerance * rng.uniform(-1, 1), tolerance))
        assert abs(shown - Decimal(truth)) <= Decimal(1).scaleb(shown.as_tuple().exponent) / 2


@pytest.mark.parametrize("text", ["0.3", "1/3", "-2/7", "210000", "1e-09", "1000000.5", "0"])
def test_a_field_shows_what_was_typed(text):
    assert editable(parse_number(text)) == text
