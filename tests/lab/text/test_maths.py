from xml.etree import ElementTree

from bayes_lab.text.maths import mathml


def test_a_prime_sits_beside_its_letter_and_under_a_power():
    assert "<msup>" not in mathml("d'")
    assert "&#x02032;</mtext></mrow><mn>2</mn></msup>" in mathml("d'^2")


def test_a_cancelled_term_leaves_its_stroke_to_the_style_sheet():
    shown = mathml(r"a + \cancel{b}")
    assert '<mrow class="cancelled">' in shown
    assert "menclose" not in shown


def test_cached_formulas_get_their_own_numbers_in_place():
    for low, high in (("1.5", "2.25"), ("10.0", "0.0")):
        tree = ElementTree.fromstring(mathml(rf"x^{{{high}}}_{{{low}}} + 3"))
        assert [node.text for node in tree.iter("mn")] == [low, high, "3"]


def test_bold_letters_come_from_unicode():
    assert (
        "".join(ElementTree.fromstring(mathml(r"\boldsymbol{\mu}\boldsymbol{\Sigma}\mathbf{x}")).itertext())
        == "𝝁𝚺𝐱"
    )
