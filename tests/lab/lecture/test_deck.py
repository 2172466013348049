import json
import re

import pytest

from bayes_lab.lecture.deck import MAX_SLIDES
from tests.lab.markup import tags

ON, BACK = {"op": "Turn", "by": 1}, {"op": "Turn", "by": -1}
ADD = {"op": "AddSlide"}


def captions(user):
    return [slide.get("caption", "") for slide in user.deck]


@pytest.fixture
def lecturer(client):
    """With three captioned slides: a preset, a lesson's step, and a scene with its boundary hidden."""
    deck = []
    for caption, page, query in [
        ("a", "playground", "preset=reject"),
        ("b", "minimum-error", "step=threshold"),
        ("c", "playground", "preset=three-classes&veil=1"),
    ]:
        user = client(page, query, deck=deck)
        user.send(ADD)
        user.send({"op": "TypeCaption", "place": len(deck), "value": {"caption": caption}})
        deck = user.deck
    return user


def test_a_deck_plays_across_pages_and_reveals_before_it_turns(lecturer):
    lecturer.send({"op": "ShowSlide", "place": 0})
    seen = []
    for edit in (BACK, ON, ON, ON, ON, BACK):
        lecturer.send(edit)
        seen.append(
            (lecturer.readout("slide"), lecturer.page, lecturer.state["lecture"].get("hidden", False))
        )
    assert seen == [
        ("1 / 3", "playground", False),
        ("2 / 3", "minimum-error", False),
        ("3 / 3", "playground", True),
        ("3 / 3", "playground", False),
        ("3 / 3", "playground", False),
        ("2 / 3", "minimum-error", False),
    ]


def test_slides_move_freely_and_can_be_removed(lecturer):
    lecturer.send({"op": "MoveSlide", "place": 0, "value": "3"})
    assert captions(lecturer) == ["b", "c", "a"]
    lecturer.send({"op": "MoveSlide", "place": 1, "value": "1"})
    lecturer.send({"op": "RemoveSlide", "place": 2})
    assert captions(lecturer) == ["c", "b"]


def test_a_caption_stays_text(lecturer):
    lecturer.send({"op": "TypeCaption", "place": 0, "value": {"caption": "<img src=x> & x_{1}"}})
    lecturer.send({"op": "ShowSlide", "place": 0})
    assert "<h1>&lt;img src=x&gt; &amp; x<sub>1</sub></h1>" in lecturer.html


def test_a_full_deck_refuses_another_slide(client):
    user = client(deck=[{"page": "playground", "link": ""}] * MAX_SLIDES)
    assert user.send(ADD)["code"] == "deck_full"
    assert len(user.deck) == MAX_SLIDES


def test_a_deck_damaged_in_storage_does_not_keep_the_page_from_opening(client):
    assert client(deck={"not": "a deck"}).readout("error")


def test_the_ready_made_lecture_brings_in_equations_1_to_14_in_order(client):
    user = client()
    user.send({"op": "AddChapter"})
    first_seen = []
    for place in range(len(user.deck)):
        assert "refusal" not in user.send({"op": "ShowSlide", "place": place})
        if 'class="question"' in user.html:
            user.send(ON)
        first_seen += map(int, re.findall(r'equation-number">\((\d+)\)', user.html))
    assert list(dict.fromkeys(first_seen)) == list(range(1, 15))


def test_a_lecture_resumes_at_any_slide(lecturer):
    lecturer.send({"op": "Show", "name": "menu", "value": "deck"})
    button = next(tag for tag in tags(lecturer.html) if tag.get("aria-label") == "Present from slide 2")
    lecturer.send(json.loads(button["data-edit"]))
    assert lecturer.readout("slide") == "2 / 3"
