import pytest

from bayes_lab.board.context import Context
from bayes_lab.export.working import working_of
from bayes_lab.scene.label_edits import TypeLabels
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from tests.lab.states import AWKWARD, state_at, states_of
from tests.lab.typesetting import typeset


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_working_of_every_step_and_preset_compiles(language, tmp_path):
    states = [state for slug in SITE.slugs for state in states_of(slug, language=language)]
    states += [State(scene, language=language) for scene in PRESETS.values()]
    files = [working_of(Context(SITE, state)).split("\\begin{document}") for state in states]
    # One run of TeX for them all: the engine and fonts that the most demanding needs, and every package.
    heads = [head.splitlines() for head, _ in files]
    first = max(heads, key=lambda lines: ("ctex" in lines[2], lines[0]))
    extras = dict.fromkeys(line for head in heads for line in head[-3:] if line not in first)
    bodies = "".join(body.removesuffix("\\end{document}\n") for _, body in files)
    source = "\n".join([*first, *extras, "\\begin{document}", bodies, "\\end{document}"])
    assert "3.514" in typeset(source, tmp_path)


def test_names_stay_text_in_the_working(tmp_path):
    text = typeset(working_of(Context(SITE, TypeLabels(AWKWARD).apply(State(PRESETS["reject"])))), tmp_path)
    assert '</script><b>50% "of" $x$ \\end{document}' in text
    assert "R&D; \\input{x}" in text


def test_a_name_in_another_script_is_set_or_named(tmp_path):
    state = TypeLabels({"title": "Рыба_{я}", "class0": "Ж"}).apply(State(PRESETS["reject"]))
    text = typeset(working_of(Context(SITE, state)), tmp_path)
    assert [char for char in "РыбаяЖ" if char not in text and f"U+{ord(char):04X}" not in text] == []


def test_the_calculator_is_given_likelihoods_and_no_gaussians():
    working = working_of(Context(SITE, state_at("minimum-risk", "calculator")))
    assert r"P(\omega_2) = 0.1 \qquad p(x\mid\omega_2) = 0.4" in working
    assert r"\sigma" not in working
