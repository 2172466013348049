"""A misspelt name, or a value out of range, is refused wherever it comes from."""

import pytest
from msgspec.structs import replace

from bayes_lab.scene.link import to_link
from bayes_lab.views import SITE

PAGE, STEP = "missing-and-noisy", "noise"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ({"op": "SetSetting", "name": "noise", "value": 0.9}, {"name": "nosie"}),
        ({"op": "SetSetting", "name": "noise", "value": 0.9}, {"name": "whitening"}),
        ({"op": "SetSetting", "name": "noise", "value": 0.9}, {"value": 1.1}),
        ({"op": "SetSetting", "name": "shape", "value": "laplace"}, {"value": "cauchy"}),
        ({"op": "MoveSetting", "name": "noise", "decimals": 2, "value": [0.9, 0]}, {"name": "nosie"}),
        ({"op": "Show", "name": "menu", "value": "link"}, {"name": "mneu"}),
        ({"op": "Show", "name": "open_class", "value": 1}, {"value": "first"}),
        ({"op": "ChooseExport", "name": "ink", "value": "grey"}, {"name": "inc"}),
        ({"op": "ChooseExport", "name": "ink", "value": "grey"}, {"value": "gray"}),
    ],
)
def test_an_edit_with_a_wrong_name_or_value_changes_nothing(client, right, wrong):
    user = client(PAGE, f"step={STEP}")
    before = user.state
    assert user.send(right | wrong)["code"] == "malformed"
    assert user.state == before
    assert "refusal" not in user.send(right)
    assert user.state != before


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({PAGE: {"noise": 0.9}}, None),
        ({PAGE: {"nosie": 0.9}}, "malformed"),
        ({PAGE: {"noise": 9}}, "malformed"),
        ({"missing-and-nosy": {"noise": 0.9}}, "unknown_page"),
    ],
)
def test_a_link_needs_the_right_page_and_setting(client, settings, code):
    scene = replace(SITE.page(PAGE).step(STEP).scene, settings=settings)
    user = client(PAGE, f"step={STEP}&scene={to_link(scene)}")
    assert user.reply.get("code") == code
    assert (user.state["scene"].get("settings") == settings) == (code is None)


@pytest.mark.parametrize(
    ("slug", "part", "right", "wrong", "value"),
    [
        ("practice", "session", "won", "wno", {}),
        ("your-data", "session", "owner", "onwer", "ann"),
        ("your-data", "session", "owner", "won", "ann"),
        ("playground", "ui", "menu", "mneu", "link"),
        ("playground", "lecture", "hidden", "hiden", True),
    ],
)
def test_a_state_with_a_misspelt_field_is_refused_by_that_name(client, slug, part, right, wrong, value):
    user = client(slug)
    assert "refusal" not in user.send(state=user.state | {part: {right: value}})
    reply = user.send(state=user.state | {part: {wrong: value}})
    assert reply["code"] == "malformed"
    assert wrong in reply["refusal"]


def test_a_tab_that_the_page_does_not_have_is_refused(client):
    assert client(query="tab=surface").state["tab"] == "surface"
    assert client(query="tab=surfcae").reply["code"] == "unknown_tab"
