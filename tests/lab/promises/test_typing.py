"""What is typed is what is used, or it is refused with the cause."""

import json

import pytest

from bayes_lab.text.typed import parse_number
from tests.lab.conftest import Client
from tests.lab.markup import tags
from tests.lab.promises.places import everywhere
from tests.lab.promises.tour import opened


def fields(user):
    """By form and name, each with its form's edit."""
    found, edits, within = {}, {}, None
    for tag in tags(user.html):
        if "id" in tag and "data-edit" in tag:
            edits[within := tag["id"]] = json.loads(tag["data-edit"])
        elif tag.get("type") == "text" and "name" in tag:
            found[tag.get("form", within), tag["name"]] = tag
    return {key: (edits[key[0]], tag) for key, tag in found.items()}


@everywhere
def test_a_field_shows_what_was_typed_or_says_why_not(slug, query):
    user = opened(slug, query)
    start, deck, offered = user.state, user.deck, fields(user)
    assert offered
    # The first and the last of each form.
    ends = {key[0]: key for key in reversed(offered)}.values(), {key[0]: key for key in offered}.values()
    for key in {*ends[0], *ends[1]}:
        edit, tag = offered[key]
        words = "words" in tag["class"]
        assert "maxlength" not in tag
        for text in ("Åsa <b> 名", "x" * 200) if words else ("3/8", "-7", "1//2"):
            user.state, user.deck = start, deck
            reply = user.send(edit | {"value": {key[1]: text}})
            if "refusal" in reply:
                assert reply["code"] not in ("unexpected", "malformed"), (key, text)
                assert (user.state, user.deck) == (start, deck)
            else:
                shown = fields(user)[key][1]["value"]
                assert shown == text if words else parse_number(shown) == parse_number(text), (key, text)


def priors_after(*entries):
    user = Client(query="preset=three-classes")
    for entry in entries:
        reply = user.send({"op": "TypePriors", "value": entry})
    return [each["prior"] for each in user.state["scene"]["classes"]], reply.get("refusal", "")


@pytest.mark.parametrize(
    "entries", [[{"0": "0.5", "1": "0.4", "2": "0.3"}], [{"0": "0.5"}, {"1": "0.4"}, {"2": "0.3"}]]
)
def test_priors_that_do_not_fit_together_are_refused_with_their_sum(entries):
    priors, refusal = priors_after(*entries)
    assert "sum to 1.2" in refusal
    assert priors == ([0.3, 0.4, 0.3] if len(entries) == 1 else [0.5, 0.4, 0.1])


def test_typing_a_prior_again_keeps_the_others_that_were_typed_while_they_fit():
    assert priors_after({"0": "0.5"}, {"1": "0.4"}, {"1": "0.2"}) == ([0.5, 0.2, 0.3], "")
    assert priors_after({"0": "0.5"}, {"1": "0.4"}, {"0": "0.9"}) == ([0.9, 0.08, 0.02], "")
