import json
import re

import pytest
from markupsafe import Markup

from bayes_lab.lecture.deck import MAX_SLIDES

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
        seen.append((lecturer.readout("slide"), lecturer.page, "veil" in lecturer.state["ui"]))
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


@pytest.mark.parametrize("features", [1, 2])
def test_a_ghost_stays_where_the_boundary_was(client, features):
    user = client()
    user.send({"op": "SetFeatures", "count": features})
    pinned = user.send({"op": "PinGhost"})["plots"]["main"]["figure"]["data"]
    moved = client(query=user.send({"op": "SetPrior", "index": 0, "value": 0.9})["query"]).reply
    before, after = (
        {trace.get("name"): trace["x"] for trace in data}
        for data in (pinned, moved["plots"]["main"]["figure"]["data"])
    )
    assert before["ghost"] == before["boundary"] == after["ghost"] != after["boundary"]


@pytest.mark.parametrize("features", [1, 2])
def test_a_hidden_boundary_leaves_no_region_to_give_it_away(client, features):
    user = client()
    user.send({"op": "SetFeatures", "count": features})
    shown = client(query=user.reply["query"]).reply["plots"]["main"]["figure"]["data"]
    hidden = user.send({"op": "Show", "name": "veil", "value": "1"})["plots"]["main"]["figure"]["data"]
    assert any("fill" in trace for trace in shown)
    assert not any("fill" in trace or trace.get("name") == "boundary" for trace in hidden)


def test_the_chosen_controls_travel_in_the_link(client):
    user = client(query="present=1")
    assert 'data-key="losses"' not in user.html
    reply = user.send({"op": "ChooseControl", "shown": ["numbers"], "name": "losses"})
    other = client(query=reply["query"]).html
    assert 'data-key="losses"' in other
    assert 'data-key="priors"' not in other


def test_a_question_is_presented_with_its_premise_and_leaves_its_answer_up(client):
    user = client("minimum-error", "step=rare&present=1")
    assert "of the people who take it are ill" in user.html
    user.send(ON)
    assert "Unlikely: under 1 in 10" in user.html
    assert "About even" not in user.html


def test_a_lecture_resumes_at_any_slide(lecturer):
    lecturer.send({"op": "Show", "name": "menu", "value": "deck"})
    button = parsed(Markup(lecturer.html)).find(".//button[@aria-label='Present from slide 2']")
    lecturer.send(json.loads(button.get("data-edit")))
    assert lecturer.readout("slide") == "2 / 3"


@pytest.mark.parametrize(("page", "offered"), [("playground", True), ("practice", False)])
def test_play_is_offered_only_where_something_can_move(client, page, offered):
    assert ('class="play"' in client(page, "present=1").html) == offered
