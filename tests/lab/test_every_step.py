"""What must hold on every step of every page, so that a new lesson is tested without being named here."""

import json
import random
import re

import msgspec
import pytest

from bayes_lab.board.context import Context
from bayes_lab.layouts.frame import render
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.state import State
from bayes_lab.stage.patches import Patcher
from bayes_lab.text.catalogue import LANGUAGES
from bayes_lab.views import SITE
from bayes_lab.views.practice.kinds import KINDS
from tests.lab.charts import whole_plot
from tests.lab.markup import headlines, readouts, tags, words

STEPS = [(slug, step) for slug in SITE.slugs for step in SITE.page(slug).steps]
# The steps with neither a handle nor a slider. Every other step must have one.
STILL = {
    *(("practice", key) for key in (*KINDS, "summary")),
    ("minimum-risk", "calculator"),
    ("quadrics", "space"),
}


def on(steps):
    return pytest.mark.parametrize(
        ("slug", "step"), steps, ids=[f"{slug}-{step.key}" for slug, step in steps]
    )


every_step = on(STEPS)
every_moving_step = on([(slug, step) for slug, step in STEPS if (slug, step.key) not in STILL])


def context_of(user):
    return Context(SITE, msgspec.convert(user.state, State))


def sliders(user):
    return [tag for tag in tags(user.html) if tag.get("type") == "range"]


def movers(user, chance):
    """An edit from each handle and slider on show, to a random place within its reach."""
    for plot in user.reply["plots"].values():
        for axes in plot["axes"]:
            for handle in axes["handles"]:
                yield handle["edit"] | {
                    "value": [chance.uniform(*axes["xlim"]), chance.uniform(*axes["ylim"])]
                }
    for tag in sliders(user):
        ends = {float(tag["min"]), float(tag["max"])} - {float(tag["value"])}
        yield json.loads(tag["data-edit"]) | {"value": chance.choice(sorted(ends))}


@every_step
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_shows_in_every_mode_with_no_field_left_unfilled(client, slug, step, language):
    user = client.answered(slug, step, f"lang={language}")
    for edit in (
        {"op": "Unfold", "name": "derivation"},
        {"op": "Present"},
        {"op": "Show", "name": "menu", "value": "controls"},
        {"op": "PinGhost"},
        {"op": "HideBoundary"},
    ):
        assert "refusal" not in user.send(edit), edit
        assert not re.search(r"\{\w+\}|\bnan\b", re.sub("<.*?>", " ", user.html))


def test_only_the_listed_steps_have_nothing_to_move(client):
    chance = random.Random(0)
    still = {
        (slug, step.key) for slug, step in STEPS if not list(movers(client.answered(slug, step), chance))
    }
    assert still == STILL


@every_step
def test_its_link_brings_it_back(client, slug, step):
    user = client.answered(slug, step)
    other = client(slug, user.reply["query"])
    assert (other.state["scene"], other.html) == (user.state["scene"], user.html)


@every_moving_step
def test_no_drag_breaks_it_and_its_link_brings_it_back(client, slug, step):
    user, chance = client.answered(slug, step), random.Random(step.key)
    before = user.state["scene"], user.html, whole_plot(user)
    for edit in [*movers(user, chance), *movers(user, chance)]:
        assert "refusal" not in user.send(edit, live=True), edit
        assert "refusal" not in user.send(edit), edit
    assert user.state["scene"] != before[0]
    assert (user.html, whole_plot(user)) != before[1:]
    assert client(slug, user.send()["query"]).state["scene"] == user.state["scene"]


@every_moving_step
def test_every_drag_changes_the_frame_and_only_moves_points(client, slug, step):
    """Anything more makes Plotly redraw the whole figure, at a third of the rate."""
    user, chance = client.answered(slug, step), random.Random(step.key)
    flat = {name for name, plot in user.reply["plots"].items() if plot["axes"]}
    edits = list(movers(user, chance))
    assert edits
    for edit in edits:
        user.send(live=True)
        reply = user.send(edit, live=True)
        plots = reply["plots"]
        assert [name for name in flat & plots.keys() if "figure" in plots[name]] == [], edit
        assert reply["html"] or any(plot.get("moved") for plot in plots.values()), edit


@every_step
def test_its_board_has_the_sliders_and_the_numbers_that_are_on_screen(client, slug, step):
    user = client.answered(slug, step)
    board = board_of(context_of(user))
    on_screen = [
        (json.loads(tag["data-edit"]), *(float(tag[name]) for name in ("min", "max", "step", "value")))
        for tag in sliders(user)
    ]
    on_board = [
        (json.loads(msgspec.json.encode(each.edit)), each.low, each.high, each.step, each.value)
        for each in board.sliders
    ]
    assert on_board == on_screen
    # The tally of a set is part of a page of results, which has no plot to set numbers beside.
    shown = [] if (slug, step.key) == ("practice", "summary") else headlines(user.html)
    own = [(each.name, words(str(each.value))) for each in board.readouts]
    assert [each for each in own if each[0] in dict(shown)] == shown
    assert dict(own).items() <= (readouts(user.html) | dict(shown)).items()


@every_step
def test_drawing_it_again_gives_the_same_frame(client, slug, step):
    def frame(ctx):
        shown = render(ctx)
        return shown.html, msgspec.json.encode(Patcher().plots(shown.plots, live=False))

    user = client.answered(slug, step)
    ctx = context_of(user)
    assert frame(ctx) == frame(ctx) == frame(context_of(user))
    assert ctx.state == context_of(user).state
