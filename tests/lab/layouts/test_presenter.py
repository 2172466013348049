import pytest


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
    user.send({"op": "Turn", "by": 1})
    assert "Unlikely: under 1 in 10" in user.html
    assert "About even" not in user.html


@pytest.mark.parametrize(("page", "offered"), [("playground", True), ("practice", False)])
def test_play_is_offered_only_where_something_can_move(client, page, offered):
    assert ('class="play"' in client(page, "present=1").html) == offered
