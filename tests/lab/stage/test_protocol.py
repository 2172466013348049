import json
import random

import numpy as np
import pytest
from scipy.spatial import KDTree

from bayes_lab.scene.link import from_link, to_link
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.stage.protocol import MAX_MESSAGE, Conversation, Situation, context_of
from tests.lab.charts import named

MOVE = {"op": "MoveMean", "index": 0, "value": [-2.5, 1]}


def test_a_live_frame_moves_points_and_keeps_nothing(client):
    user = client()
    before = user.state
    reply = user.send(MOVE, live=True)
    assert "state" not in reply
    assert reply["plots"]["main"]["moved"]
    assert "figure" not in reply["plots"]["main"]
    assert user.state == before


def test_patches_add_up_to_the_frame_that_a_newcomer_gets(client):
    user = client()
    for x in (-2, -1, 0.5):
        user.send({**MOVE, "value": [x, 1]}, live=True)
    reply = user.send(MOVE)
    assert client(query=reply["query"]).html == user.html


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("", "malformed"),
        ("[1, 2", "malformed"),
        ('{"id": 1, "page": "../etc"}', "unknown_page"),
        ('{"id": 1, "page": "playground", "state": 3}', "malformed"),
        ('{"id": 1, "page": "playground", "state": ' + "[" * 50_000 + "]" * 50_000 + "}", "malformed"),
        ("x" * (MAX_MESSAGE + 1), "message_too_large"),
    ],
    ids=["empty", "cut", "page", "state", "nested", "large"],
)
def test_a_bad_message_is_refused_with_its_cause(message, code):
    assert json.loads(Conversation().answer(message))["code"] == code


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        ({"op": "Explode"}, "malformed"),
        ({**MOVE, "index": 7}, "no_such_item"),
        ({**MOVE, "value": [1e300, 0]}, "too_large"),
        ({"op": "TypePriors", "value": {"0": "0.7", "1": "0.7"}}, "prior_sum"),
    ],
)
def test_a_refused_edit_keeps_the_scene(client, edit, code):
    user = client()
    before = user.state, user.html
    assert user.send(edit)["code"] == code
    assert (user.state, user.html) == before


def test_a_damaged_link_keeps_the_scene_that_the_tab_had(client):
    user = client()
    user.send(MOVE)
    kept = user.state["scene"]
    reply = user.send(arrival={"query": f"scene={to_link(PRESETS['reject'])[:-12]}"})
    assert reply["code"] == "link_cut"
    assert user.state["scene"] == kept


def test_a_seed_alone_makes_a_short_link(client):
    user = client(query="seed=77")
    assert (user.state["scene"]["seed"], user.reply["query"]) == (77, "seed=77&lang=en")
    assert client(query="seed=-1").reply["code"] == "bad_seed"


def test_switching_language_keeps_the_scene_and_the_step(client):
    user = client("minimum-error", "step=threshold")
    user.send(MOVE)
    before = user.state
    user.send({"op": "SetLanguage", "language": "zh"})
    assert user.state == before | {"language": "zh"}
    assert "下一步" in user.html


def test_no_damage_to_a_link_gets_past_unexplained(client):
    link, chance = to_link(PRESETS["six-classes"]), random.Random(1)
    for _ in range(60):
        place = chance.randrange(len(link) - 1)
        damaged = link[:place] + chance.choice("aZ9_% ") + link[place + chance.randrange(1, 3) :]
        code = client(query=f"scene={damaged}").reply.get("code")
        assert code in ("link_damaged", "link_cut") or from_link(damaged) == PRESETS["six-classes"]


def test_the_window_follows_a_class_that_is_typed_out_of_it_and_only_then(client):
    user = client()
    window = user.state["scene"]["window"]
    user.send({"op": "TypeMean", "index": 0, "value": {"0": "1", "1": "1"}})
    assert user.state["scene"]["window"] == window
    user.send({"op": "TypeMean", "index": 0, "value": {"1": "60"}})
    assert user.state["scene"]["window"]["y"][1] > 60


@pytest.mark.parametrize("preset", ["three-classes", "six-classes"])
def test_the_surfaces_sketched_in_a_drag_lie_on_the_exact_ones(client, preset):
    def dotted(**options):
        user = client(query=f"preset={preset}")
        reply = user.send({"op": "SetLayer", "layer": "unused"}, **options)
        (trace,) = named(reply["plots"]["main"]["figure"]["data"], "unused")
        return np.array([trace["x"], trace["y"]], dtype=float).T

    exact, sketched = dotted(), dotted(live=True)
    dense = np.vstack([exact[:-1] + share * np.diff(exact, axis=0) for share in np.linspace(0, 1, 60)])
    gaps, _ = KDTree(dense[~np.isnan(dense).any(axis=1)]).query(sketched[~np.isnan(sketched).any(axis=1)])
    # A pixel is about 0.016.
    assert len(gaps) > 100
    assert np.percentile(gaps, 99) < 0.02


@pytest.mark.parametrize(
    "edit",
    [
        MOVE,
        {"op": "SetPrior", "index": 0, "value": 0.2},
        {"op": "Recolour", "index": 0, "value": "#123456"},
        {"op": "SlideLoss", "action": 0, "truth": 1, "value": 30},
    ],
    ids=lambda edit: edit["op"],
)
def test_nothing_kept_from_earlier_in_a_drag_goes_stale(client, edit):
    dragged, fresh = client(), client()
    dragged.send(live=True)
    for user in (dragged, fresh):
        assert "refusal" not in user.send(edit, live=True)
    assert dragged.html == fresh.html


@pytest.mark.parametrize(
    ("root", "public", "expected"),
    [
        ("http://127.0.0.1:8501/", "http://10.1.2.3:8501/", "http://10.1.2.3:8501/"),
        ("http://localhost/", "https://hub.example/lab/", "https://hub.example/lab/"),
        ("https://localhost.example/", "http://10.1.2.3:8501/", "https://localhost.example/"),
        ("http://127.0.0.1:8501/", "", "http://127.0.0.1:8501/"),
    ],
)
def test_only_a_loopback_address_gives_way_to_the_public_one(root, public, expected):
    situation = Situation("playground", root=root)
    assert context_of(situation, State(PRESETS["overview"]), public).root == expected
