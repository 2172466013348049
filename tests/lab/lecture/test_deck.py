import json
import re
from pathlib import Path

import msgspec
import pytest

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.export.printout import Printout
from bayes_lab.export.scene_file import OpenScene
from bayes_lab.export.style import Style
from bayes_lab.lecture.deck import MAX_SLIDES, OpenDeck, key_of, slides_in
from bayes_lab.scene.state import Slide, State
from bayes_lab.views import SITE
from tests.lab.markup import tags

ON, BACK = {"op": "Turn", "by": 1}, {"op": "Turn", "by": -1}
ADD = {"op": "AddSlide"}


def on_slide(user, op, place, **fields):
    deck = msgspec.convert(user.deck, list[Slide])
    return user.send({"op": op, "place": place, "key": key_of(deck, deck[place]), **fields})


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
        on_slide(user, "TypeCaption", len(deck), value={"caption": caption})
        deck = user.deck
    return user


def test_a_deck_plays_across_pages_and_reveals_before_it_turns(lecturer):
    on_slide(lecturer, "PresentSlide", 0)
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
    on_slide(lecturer, "MoveSlide", 0, value="3")
    assert captions(lecturer) == ["b", "c", "a"]
    on_slide(lecturer, "MoveSlide", 1, value="1")
    on_slide(lecturer, "RemoveSlide", 2)
    assert captions(lecturer) == ["c", "b"]


def test_a_caption_stays_text(lecturer):
    on_slide(lecturer, "TypeCaption", 0, value={"caption": "<img src=x> & x_{1}"})
    on_slide(lecturer, "PresentSlide", 0)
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
        assert "refusal" not in on_slide(user, "PresentSlide", place)
        if 'class="question"' in user.html:
            user.send(ON)
        first_seen += map(int, re.findall(r'equation-number">\((\d+)\)', user.html))
    assert list(dict.fromkeys(first_seen)) == list(range(1, 15))


def test_a_lecture_resumes_at_any_slide(lecturer):
    lecturer.send({"op": "Show", "name": "menu", "value": "deck"})
    button = next(tag for tag in tags(lecturer.html) if tag.get("aria-label") == "Present from slide 2")
    lecturer.send(json.loads(button["data-edit"]))
    assert lecturer.readout("slide") == "2 / 3"


def test_stopping_and_starting_again_goes_on_in_the_deck(lecturer):
    on_slide(lecturer, "PresentSlide", 1)
    for edit in ({"op": "Present", "value": False}, {"op": "Present"}, ON):
        lecturer.send(edit)
    assert (lecturer.readout("slide"), lecturer.page) == ("3 / 3", "playground")


def test_the_place_reached_stays_with_its_slide_and_is_dropped_on_another_step(lecturer):
    on_slide(lecturer, "PresentSlide", 1)
    lecturer.send({"op": "Present", "value": False})
    on_slide(lecturer, "RemoveSlide", 0)
    lecturer.send({"op": "Present"})
    assert lecturer.readout("slide") == "1 / 2"
    for edit in ({"op": "Present", "value": False}, ON, {"op": "Present"}):
        lecturer.send(edit)
    assert lecturer.readout("slide") == "5 / 10"


@pytest.mark.parametrize(
    ("job", "name", "code"),
    [
        (OpenDeck(), "scene-1.json", "scene_not_deck"),
        (OpenDeck(), "scene-2.json", "scene_not_deck"),
        (OpenScene(), "deck-1.json", "deck_not_scene"),
    ],
)
def test_a_file_of_the_other_kind_is_called_what_it_is(job, name, code):
    file = File(name, (Path(__file__).parents[2] / "formats" / name).read_bytes())
    with pytest.raises(InputError) as refusal:
        list(job.run(Context(SITE, SITE.page("playground").opening()), file))
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("slug", "query", "edit", "sign"),
    [
        ("playground", "", {"op": "ShowTab", "name": "surface"}, 'data-plot="surface"'),
        ("playground", "", {"op": "ShowTab", "name": "confusion"}, 'data-readout="confusion-0-0"'),
        ("practice", "step=risk&seed=5", {"op": "ShowSolution"}, 'class="formula"'),
        ("your-data", "", {"op": "ShowLearning", "truth": "round", "seed": 987}, "data-needs="),
    ],
)
def test_a_slide_shows_what_was_open(client, slug, query, edit, sign):
    user = client(slug, query)
    user.send(ADD)
    user.send(edit)
    user.send(ADD)
    shown = []
    for place in (0, 1):
        on_slide(user, "PresentSlide", place)
        shown.append(sign in user.html)
    assert shown == [False, True]


def test_a_slide_and_its_figure_keep_the_camera(client):
    user = client(query="preset=three-features")
    user.send({"op": "TurnCamera", "value": [0, 3, 4]})
    user.send(ADD)
    ((state, _),) = slides_in(SITE, msgspec.convert(user.state | {"deck": user.deck}, State))
    camera = Printout(SITE, state, Style()).figure()["layout"]["scene"]["camera"]
    x, y, z = (camera["eye"][k] - camera["center"][k] for k in "xyz")
    assert (x, z / y) == pytest.approx((0, 4 / 3))
