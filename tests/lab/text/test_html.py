from bayes_lab.text.html import el, scripted


def test_strings_stay_text():
    assert el("p.a", "<b>&", title='"><i>') == '<p class="a" title="&#34;&gt;&lt;i&gt;">&lt;b&gt;&amp;</p>'
    assert scripted("bill_length <b> x_{1} cm^{2}") == "bill_length &lt;b&gt; x<sub>1</sub> cm<sup>2</sup>"
