import ast
import re
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest

from bayes_core import Kind
from bayes_lab.text.catalogue import LANGUAGES, best_language, catalogue, texts_in

PACKAGE = Path(__file__).parents[3] / "bayes_lab"
ENGLISH = catalogue("en")


def fields(language, key):
    return {name for _, name, _, _ in Formatter().parse(catalogue(language)(key)) if name}


def calls():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                yield ast.unparse(node.func), node.args[0].value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_text_with_the_same_fields(language):
    assert texts_in(language).keys() == texts_in("en").keys()
    assert [key for key in ENGLISH.entries if fields(language, key) != fields("en", key)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_well_formed_and_its_mathematics_is_understood(language):
    for key in ENGLISH.entries:
        words = "".join(ElementTree.fromstring(f"<p>{catalogue(language)(key)}</p>").itertext())
        assert words.strip(), key
        assert not re.search(r"\\[a-zA-Z]|\$", words), key


def test_every_text_that_the_code_names_exists():
    named = {key for function, key, _ in calls() if re.fullmatch(r"(ctx\.)?t(\.plain)?", function)}
    assert len(named) > 50
    assert named | {f"kinds.{kind.name.lower()}" for kind in Kind} <= ENGLISH.entries.keys()


def test_every_refusal_is_worded_from_the_fields_it_carries():
    refusals = [(f"errors.{code}", given) for function, code, given in calls() if function == "InputError"]
    assert len(refusals) > 20
    assert [key for key, given in refusals if key not in ENGLISH or not fields("en", key) <= given] == []


def test_fields_are_escaped():
    assert "<b>" not in ENGLISH("actions.decide", name="<b>{name}$x$")


@pytest.mark.parametrize(
    ("wishes", "language"), [([None, "zh-CN", "en"], "zh"), (["fr", "en-GB", "zh"], "en"), (["../x"], "en")]
)
def test_the_first_wish_that_can_be_met_wins(wishes, language):
    assert best_language(wishes) == language


def test_a_missing_text_is_shown_in_english_and_still_fails_the_check(client, monkeypatch, request):
    key = "minimum-error.densities.title"
    monkeypatch.delitem(texts_in("zh"), key)
    catalogue.cache_clear()
    request.addfinalizer(catalogue.cache_clear)
    user = client("minimum-error", "step=densities&lang=zh")
    assert f'<h2 class="step-title">{ENGLISH(key)}</h2>' in user.html
    assert "下一步" in user.html
    with pytest.raises(AssertionError):
        test_every_language_has_every_text_with_the_same_fields("zh")
