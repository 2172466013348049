"""The files in tests/formats/ were saved by a release. Every later one must open them; never rewrite them."""

import json
from pathlib import Path

import pytest

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.lecture.deck import OpenDeck, slides_in
from bayes_lab.scene.link import from_json, to_json, to_readable_json
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State

FORMATS = Path(__file__).parents[1] / "formats"
SAVED = (FORMATS / "scene-1.json").read_text(encoding="utf-8")


def test_a_file_of_version_1_opens_whole():
    assert json.loads(to_json(from_json(SAVED.encode()))) == json.loads(SAVED)


def test_a_link_of_version_1_opens_whole(client):
    assert client(query=(FORMATS / "link-1.txt").read_text().strip()).state["scene"] == json.loads(SAVED)


def test_a_deck_of_version_1_opens_whole():
    state = State(PRESETS["overview"])
    (edit,) = OpenDeck().run(Context(state), File("deck.json", (FORMATS / "deck-1.json").read_bytes()))
    (_, first, caption), (page, second, _) = slides_in(edit.apply(state))
    assert (caption, first.scene, first.ghost) == ("Fish", from_json(SAVED.encode()), first.scene)
    assert first.ui == {"controls": "numbers.losses", "strip": "off", "veil": "1"}
    assert (page.slug, second.step, second.ui) == ("minimum-error", "rare", {"answer": "unlikely"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_a_windows_editor_saved_again_is_the_same_scene(encoding):
    assert from_json(SAVED.replace("\n", "\r\n").encode(encoding)) == from_json(SAVED.encode())


def test_a_file_in_another_encoding_is_refused_by_name():
    with pytest.raises(ValueError, match="UTF-8"):
        from_json(SAVED.encode("gbk"))


@pytest.mark.parametrize("name", PRESETS)
def test_the_readable_form_loses_nothing(name):
    assert from_json(to_readable_json(PRESETS[name])) == PRESETS[name]
