"""The files in tests/formats/ were saved by a release. Every later one must open them; never rewrite them."""

import json
from pathlib import Path

import pytest

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.lecture.deck import OpenDeck, slides_in
from bayes_lab.scene.link import from_json, to_json, to_readable_json
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import Lecture, State
from bayes_lab.views import SITE
from tests.lab.charts import handles
from tests.lab.markup import readouts

FORMATS = Path(__file__).parents[2] / "formats"
SAVED = (FORMATS / "scene-1.json").read_text(encoding="utf-8")
UPGRADED = json.loads(SAVED) | {"version": 2, "pair": [1, 2]}
del UPGRADED["parameters"]
STEPS = json.loads((FORMATS / "steps-1.json").read_text(encoding="utf-8"))


def test_a_file_of_version_1_opens_whole():
    assert json.loads(to_json(from_json(SAVED.encode()))) == UPGRADED


def test_a_link_of_version_1_opens_whole(client):
    assert client(query=(FORMATS / "link-1.txt").read_text().strip()).state["scene"] == UPGRADED


def test_a_deck_of_version_1_opens_whole():
    state = State(PRESETS["overview"])
    (edit,) = OpenDeck().run(Context(SITE, state), File("deck.json", (FORMATS / "deck-1.json").read_bytes()))
    (first, caption), (second, _) = slides_in(SITE, edit.apply(state))
    assert (caption, first.scene, first.ghost) == ("Fish", from_json(SAVED.encode()), first.scene)
    assert first.lecture == Lecture(("numbers", "losses"), formulas=False, hidden=True)
    assert (second.page, second.step, second.answer) == ("minimum-error", "rare", "unlikely")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_a_windows_editor_saved_again_is_the_same_scene(encoding):
    assert from_json(SAVED.replace("\n", "\r\n").encode(encoding)) == from_json(SAVED.encode())


def test_a_file_in_another_encoding_is_refused_by_name():
    with pytest.raises(ValueError, match="UTF-8"):
        from_json(SAVED.encode("gbk"))


@pytest.mark.parametrize("name", PRESETS)
def test_the_readable_form_loses_nothing(name):
    assert from_json(to_readable_json(PRESETS[name])) == PRESETS[name]


def test_a_file_and_a_link_of_version_2_open_whole(client):
    saved = (FORMATS / "scene-2.json").read_bytes()
    assert json.loads(to_json(from_json(saved))) == json.loads(saved)
    assert client(query=(FORMATS / "link-2.txt").read_text().strip()).state["scene"] == json.loads(saved)


# By place in STEPS. A boundary's name says how much of it is in view, which it did not in version 1.
RENAMED = {8: {"kind": "hyperbola, in part"}} | {k: {"kind": "none in view"} for k in (9, 10, 12, 14)}


@pytest.mark.parametrize("saved", STEPS, ids=[f"{k}-{each['page']}" for k, each in enumerate(STEPS)])
def test_a_link_of_version_1_to_any_step_shows_what_it_showed(client, saved):
    """Where a step had no read-outs, the places of its handles and its priors were recorded."""
    user = client(saved["page"], saved["link"])
    assert "refusal" not in user.reply
    assert readouts(user.html) == saved["readouts"] | RENAMED.get(STEPS.index(saved), {})
    if not saved["readouts"]:
        assert [each["prior"] for each in user.state["scene"]["classes"]] == saved["priors"]
        assert handles(user) == {name: pytest.approx(at, abs=1e-4) for name, at in saved["handles"].items()}
