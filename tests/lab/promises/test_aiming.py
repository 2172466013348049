"""An action hits the thing that the user saw, not whatever is now in its position."""

import pytest

from bayes_lab.views import SITE
from tests.lab.conftest import Client
from tests.lab.promises.places import everywhere
from tests.lab.promises.tour import actions, opened


def extent(user):
    scene, keys = user.state["scene"], [step.key for step in SITE.page(user.page).steps]
    return len(scene["classes"]), len(scene["actions"]), len(user.deck), keys.index(user.state["step"])


@everywhere
def test_an_edit_sent_twice_removes_no_more_and_goes_no_further(slug, query):
    user = opened(slug, query)
    start, deck, seen = user.state, user.deck, user.reply["seen"]
    for edit in actions(user):
        if edit["op"].startswith("Add"):
            continue
        user.page, user.state, user.deck = slug, start, deck
        assert user.send(edit, seen=seen).get("code") != "stale"
        once = extent(user)
        user.send(edit, seen=seen)
        assert extent(user) == once, edit


@everywhere
def test_an_edit_that_arrives_after_its_target_has_gone_changes_nothing(slug, query):
    user = opened(slug, query)
    edits, seen = [edit for edit in actions(user) if "value" in edit], user.reply["seen"]
    others = [step.key for step in SITE.page(slug).steps if step.key != user.state["step"]]
    if others:
        user.send({"op": "GoToStep", "step": others[0]})
    else:
        user.send({"op": "AddClass"})
        user.send({"op": "RemoveClass", "index": 0})
        edits = [edit for edit in edits if edit.keys() & {"index", "action"}]
    assert user.reply["seen"] != seen
    scene = user.state["scene"]
    for edit in edits:
        assert user.send(edit, seen=seen)["code"] == "stale", edit
        assert user.state["scene"] == scene


def test_a_slide_is_found_after_another_tab_has_changed_the_deck():
    first = Client(deck=[{"page": "playground", "link": "", "caption": caption} for caption in "ABC"])
    first.send({"op": "Show", "name": "menu", "value": "deck"})
    remove_a, remove_b = (edit for edit in actions(first) if edit["op"] == "RemoveSlide")
    second = Client(deck=first.deck)
    undo = second.send(remove_a)["undo"]
    first.deck = second.deck
    first.send(remove_b)
    assert [slide["caption"] for slide in first.deck] == ["C"]
    assert first.send(remove_a)["code"] == "slide_gone"
    second.deck = first.deck
    second.send(undo)
    assert [slide["caption"] for slide in second.deck] == ["A", "C"]


@pytest.mark.parametrize("gone", range(6))
def test_each_class_has_its_own_losses_after_untying_and_tying(gone):
    user = Client(query="preset=six-classes")
    rows = [action["loss"][:gone] + action["loss"][gone + 1 :] for action in user.state["scene"]["actions"]]
    for edit in (
        {"op": "TieActions", "value": False},
        {"op": "RemoveClass", "index": gone},
        {"op": "TieActions"},
    ):
        user.send(edit)
    expected = [*rows[:gone], *rows[gone + 1 :], rows[gone]]
    assert [action["loss"] for action in user.state["scene"]["actions"]] == expected


def test_the_pair_and_the_loss_slider_stay_with_their_actions():
    user = Client(query="preset=reject")
    user.send({"op": "ChoosePair", "value": "23"})
    user.send({"op": "Show", "name": "loss", "value": [3, 1]})
    aims = []
    for edit in ({"op": "AddClass"}, {"op": "RemoveClass", "index": 0}):
        user.send(edit)
        aims.append((user.state["scene"]["pair"], user.state["ui"]["loss"]))
    assert aims == [([2, 4], [4, 1]), ([1, 3], [3, 0])]
