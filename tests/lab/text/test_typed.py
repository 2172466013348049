import contextlib
import math
import random

import pytest

from bayes_core import InputError
from bayes_lab.text.typed import parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 0.25)
            for text in (
                "0.25",
                " .25 ",
                "1/4",
                "1 / 4",
                "25%",
                "25 %",
                "0,25",
                "2.5E-1",
                "¼",
                "０．２５",
                "0。25",
            )
        ),
        ("1/3", 1 / 3),
        ("−1.5", -1.5),
        ("-0.3/0.1", -3),
        ("+2.", 2),
        ("0,125", 0.125),
        ("sqrt(3)/2", 3**0.5 / 2),
        ("1/√2", 1 / 2**0.5),
        ("1/2/4", 0.125),
        ("ln 2", math.log(2)),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", "empty_number"),
        ("1/0", "zero_denominator"),
        ("1,500", "ambiguous_comma"),
        ("2 + 1,500", "ambiguous_comma"),
        ("1/4%", "needs_brackets"),
        *(
            (text, "not_a_number")
            for text in ("nan", "inf", "1 2", "1½", "2²", "1e999", "9**9**9", "1_0", "1 ½", "½2")
        ),
    ],
)
def test_refusals_name_their_cause(text, code):
    with pytest.raises(InputError) as refusal:
        parse_number(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 0.25)
            for text in ("0.25", "1/4", "25 %", "0,25", "２５％", "０，２５", "0。25", "1、4", "= ¼")
        ),
        ("1,099", 1.099),
        ("—1．5", -1.5),
        ("（１－ｌｎ２）／２", (1 - math.log(2)) / 2),
        ("2 - 2.25ln1.5", 2 - 2.25 * math.log(1.5)),
        ("1/(1+3e^-2)", 1 / (1 + 3 * math.exp(-2))),
        ("2exp(-1)", 2 / math.e),
        ("-ln(2π) - 1/2 × 3", -math.log(2 * math.pi) - 1.5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("8/4/2 - 1 - 1", -1),
        ("1/√2", 0.5**0.5),
        ("2.5e-1", 0.25),
    ],
)
def test_answers_may_be_left_as_arithmetic(text, value):
    assert parse_number(text, small=True) == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_number"),
        ("1/(2-2)", "zero_denominator"),
        *((text, "needs_brackets") for text in ("1/2ln3", "ln2π")),
        *((text, "no_value") for text in ("ln 0", "√(-1)", "9^9^9", "(-8)^0.5", "9^300*9^300")),
        *(
            (text, "not_a_number")
            for text in (
                "1 2",
                "(1",
                "1)",
                "1+",
                "ln",
                "=",
                "2**3",
                "print(1)",
                "log2",
                "(" * 80,
                "1,2,3",
                "2²",
            )
        ),
    ],
)
def test_answers_that_cannot_be_read_name_their_cause(text, code):
    with pytest.raises(InputError) as refusal:
        parse_number(text, small=True)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "text",
    [
        *("-10 + ln 1/3", "ln 2^2", "ln 2*3", "ln 2(3)", "ln 25%", "ln 2√3", "ln √2/2", "ln(1/2)^2"),
        *("exp 1/2", "exp 2*3", "exp(2)^3", "sqrt 3/2", "sqrt 2*3", "√2π", "√25%"),
        *("e^-1/2", "e^2/2", "e^-0.5*4", "e^2ln3", "e^-(1-3)^2/2", "e^(2)^2/2", "4^1/2", "2^3π"),
    ],
)
def test_text_with_two_readings_is_refused(text):
    with pytest.raises(InputError) as refusal:
        parse_number(text, small=True)
    assert refusal.value.code == "needs_brackets"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-10 + ln(1/3)", -10 - math.log(3)),
        ("ln(3)/2 + (ln 2)^2", math.log(3) / 2 + math.log(2) ** 2),
        ("ln 2 + 3", math.log(2) + 3),
        ("ln 9/ln 3", 2),
        ("ln2 ln3", math.log(2) * math.log(3)),
        ("√3/2", math.sin(math.pi / 3)),
        ("-(1 - 3)^2/8", -0.5),
        ("e^(-1/2)", math.exp(-0.5)),
        ("e^(-1)/2", 0.5 / math.e),
        ("10^-3*4", 0.004),
        ("ln ½", -math.log(2)),
        ("½ln 4", math.log(2)),
        ("√¼ + 1/¼ + 9^½", 7.5),
    ],
)
def test_text_with_one_reading_is_read_as_on_paper(text, value):
    assert parse_number(text, small=True) == pytest.approx(value, rel=1e-14)


def test_a_number_over_the_limit_is_told_the_limit():
    assert parse_number("1+" * 39 + "11") == 50
    with pytest.raises(InputError) as refusal:
        parse_number("1+" * 40 + "1")
    assert (refusal.value.code, refusal.value.fields) == ("number_too_long", {"most": 80})


def test_any_text_gives_a_finite_answer_or_a_refusal():
    pieces = [*"0123.,+-*/^()% eπ√", "ln", "exp", "99"]
    choose, read = random.Random(0), 0
    for _ in range(5000):
        with contextlib.suppress(InputError):
            assert math.isfinite(
                parse_number("".join(choose.choices(pieces, k=choose.randint(1, 7))), small=True)
            )
            read += 1
    assert read > 300
