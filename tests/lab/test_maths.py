from bayes_lab.text.maths import mathml


def test_a_prime_sits_beside_its_letter_and_under_a_power():
    assert "<msup>" not in mathml("d'")
    assert "&#x02032;</mtext></mrow><mn>2</mn></msup>" in mathml("d'^2")


def test_a_cancelled_term_leaves_its_stroke_to_the_style_sheet():
    shown = mathml(r"a + \cancel{b}")
    assert '<mrow class="cancelled">' in shown
    assert "menclose" not in shown
