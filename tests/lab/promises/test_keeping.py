"""Nothing is lost unless the user asks, and what they ask for can be undone."""

import numpy as np
import pytest

from bayes_lab.views import SITE
from tests.lab.conftest import Client
from tests.lab.promises.places import everywhere
from tests.lab.promises.tour import actions, opened


def work(user):
    return {name: user.state[name] for name in ("scene", "step", "answer", "ghost")}, user.deck


@everywhere
def test_whatever_changes_the_work_can_be_undone_and_redone(slug, query):
    user, undone = opened(slug, query), 0
    start, before = user.state, work(user)
    for edit in actions(user):
        user.page, user.state, user.deck = slug, start, before[1]
        undo = user.send(edit).get("undo")
        after = work(user)
        # A slide is shown apart from the page, whose own state the browser keeps meanwhile.
        if after != before and edit["op"] != "PresentSlide":
            moved = {"op": "GoToStep", "step": before[0]["step"]}
            redo = undo and user.send(undo)["undo"]
            user.send(moved)
            assert work(user) == before, edit
            user.send(redo or moved | {"step": after[0]["step"]})
            assert work(user) == after, edit
            undone += 1
    assert undone


@everywhere
def test_a_step_is_found_as_it_was_left_and_a_lecture_leaves_it_alone(slug, query):
    user = opened(slug, query)
    user.send({"op": "PinGhost"})
    for edit in actions(user):
        if "value" in edit or edit["op"] == "TakeHint":
            user.send(edit)
    done, session, address = work(user), user.state["session"], user.reply["query"]
    here = user.state["step"]
    for step in SITE.page(slug).steps[:2]:
        user.send({"op": "GoToStep", "step": step.key})
    elsewhere = user.state
    user.send({"op": "GoToStep", "step": here})
    assert work(user) == done

    user.state = elsewhere
    user.send(arrival={"query": f"step={here}" if here else address, "returning": True})
    assert work(user) == done

    own, user.deck = user.state, [{"page": slug, "link": f"step={here}"}]
    user.send({"op": "Show", "name": "menu", "value": "deck"})
    user.send(next(edit for edit in actions(user) if edit["op"] == "PresentSlide"))
    user.send({"op": "Present", "value": False}, own=own)
    stopped = user.state
    assert stopped["lecture"]["lent"]
    user.send({"op": "GoToStep", "step": SITE.page(slug).steps[-1].key}, own=own)
    user.send({"op": "GoToStep", "step": here}, own=own)
    if not user.state["lecture"].get("lent"):
        assert (work(user)[0], user.state["session"]) == (done[0], session)

    user.state = stopped
    user.send(user.send({"op": "Reseed"}, own=own)["undo"])
    assert (work(user)[0], user.state["session"]) == (done[0], session)


def sent(user, *edits):
    for edit in edits:
        assert "refusal" not in user.send(edit), edit
    return user.state["scene"]


def features(count):
    return {"op": "SetFeatures", "count": count}


def case(number):
    return {"op": "SetCase", "case": number}


@pytest.mark.parametrize("preset", SITE.page("playground").presets)
def test_going_back_restores_what_fewer_features_or_a_stricter_case_dropped(preset):
    user = Client(query=f"preset={preset}")
    start = user.state["scene"]
    count, own = len(start["probe"]), start.get("case", 3)
    assert sent(user, features(1), features(2), features(count)) == start
    assert sent(user, case(2), case(1), case(own)) == start
    assert sent(user, case(1), features(1), features(count), case(own)) == start
    for strict in 1, 2:
        assert sent(user, features(1), case(strict), features(count), case(own)) == start
        assert sent(user, case(strict), features(1), case(own), features(count)) == start


def test_what_was_changed_meanwhile_stays_and_the_rest_comes_back():
    user = Client(query="preset=overview")
    sent(user, features(1), {"op": "TypeMean", "index": 0, "value": {"0": "2"}})
    first = sent(user, {"op": "TypeCovariance", "index": 0, "value": {"00": "2.4"}}, features(2))["classes"][
        0
    ]
    assert first["mean"] == [2, -0.3]
    assert np.array(first["cov"]) == pytest.approx(np.array([[2.4, 0.5], [0.5, 1.5]]))
    scene = sent(user, case(1), {"op": "TypeCovariance", "index": 0, "value": {"00": "9"}}, case(3))
    assert [each["cov"] for each in scene["classes"]] == [[[9, 0], [0, 9]]] * 2


def test_another_preset_does_not_get_the_last_ones_features():
    user = Client(query="preset=three-features")
    scene = sent(user, features(2), {"op": "LoadPreset", "name": "haykin"}, features(3))
    assert [each["mean"][2] for each in scene["classes"]] == [0, 0]


def test_resetting_the_losses_keeps_the_reject_action():
    user = Client(query="preset=reject")
    start = user.state["scene"]["actions"]
    assert sent(user, {"op": "TypeLosses", "value": {"01": "7"}}, {"op": "ResetLosses"})["actions"] == start


def test_cleared_answers_come_back():
    user = Client("practice", "step=risk&seed=42")
    sent(user, {"op": "CheckAnswers", "value": {"0": "1.5"}}, {"op": "GoToStep", "step": "summary"})
    before = user.state["session"], user.html
    undo = user.send({"op": "ReplaceSetWork"})["undo"]
    assert "1.5" not in str(user.state["session"])
    user.send(undo)
    assert (user.state["session"], user.html) == before


def test_a_won_line_keeps_its_mark():
    def scored(*ends):
        moves = ({"op": "MoveLineEnd", "end": k, "value": at} for k, at in enumerate(ends))
        sent(user, *moves, {"op": "ScoreLine"})
        return user.readout("stars"), user.state["session"]["won"]

    user = Client("practice", "step=line-slant")
    # The best line is square to Σ⁻¹(μ₁ − μ₂), which lies along (1.3, −1.1), through (0, 0.3).
    assert scored((-2.2, -2.3), (2.2, 2.9)) == ("★★★", {"line-slant": "first"})
    assert scored((-3, 2), (3, 2)) == ("☆☆☆", {"line-slant": "first"})


def test_going_to_another_step_is_nothing_to_undo():
    assert "undo" not in Client("minimum-error").send({"op": "GoToStep", "step": "rare"})


def test_a_student_s_address_and_qr_code_do_not_show_the_solution_but_a_slide_does():
    user = Client("practice", "step=risk&seed=42")
    assert "solution" not in user.send({"op": "ShowSolution"})["query"]
    assert "solution=1" in user.send({"op": "AddSlide"})["deck"][0]["link"]


def test_undo_puts_a_slide_back_in_its_order_after_another_tab_has_removed_one():
    a, b, c = ({"page": "playground", "link": "", "caption": caption} for caption in "ABC")
    user = Client(deck=[a, b, c])
    user.send({"op": "Show", "name": "menu", "value": "deck"})
    undo = user.send([edit for edit in actions(user) if edit["op"] == "RemoveSlide"][1])["undo"]
    user.deck = [c]
    assert user.send(undo)["deck"] == [b, c]


def test_the_classes_that_stay_in_a_table_keep_their_losses_and_the_odds_of_their_priors():
    user = Client("your-data")
    typed = {"op": "TypePriors", "value": {"0": "0.6", "1": "0.2"}}
    sent(user, typed, {"op": "TypeLosses", "value": {"01": "5"}})
    scene = sent(user, {"op": "ChooseClasses", "labels": [2], "value": False})
    assert [each["prior"] for each in scene["classes"]] == pytest.approx([0.75, 0.25])
    assert [each["loss"] for each in scene["actions"]] == [[0, 5], [1, 0]]


def test_back_keeps_the_language_that_the_user_has_since_chosen():
    arrival = {"query": "lang=en", "languages": ["zh", "en"]}
    assert Client().send(arrival=arrival | {"returning": True})["state"]["language"] == "zh"
    assert Client().send(arrival=arrival)["state"]["language"] == "en"
