import pytest

from bayes_core import InputError
from bayes_lab.scene.typed import parse_number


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
        *(
            (text, "not_a_number")
            for text in ("nan", "inf", "1 2", "1½", "2²", "1e999", "9**9**9", "1_0", "1/2/3", "1" * 41)
        ),
    ],
)
def test_refusals_name_their_cause(text, code):
    with pytest.raises(InputError) as refusal:
        parse_number(text)
    assert refusal.value.code == code
