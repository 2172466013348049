"""What must hold on every step of every page, so that a new lesson is tested without being named here."""

import html
import json
import random
import re

import pytest

from bayes_lab.text.catalogue import LANGUAGES
from bayes_lab.views import SITE

STEPS = [(slug, step) for slug in SITE.slugs for step in SITE.page(slug).steps]
every_step = pytest.mark.parametrize(
    ("slug", "step"), STEPS, ids=[f"{slug}-{step.key}" for slug, step in STEPS]
)


def movers(user, chance):
    """An edit from each handle and slider on show, to a random place within its reach."""
    for plot in user.reply["plots"].values():
        for axes in plot["axes"]:
            for handle in axes["handles"]:
                yield handle["edit"] | {
                    "value": [chance.uniform(*axes["xlim"]), chance.uniform(*axes["ylim"])]
                }
    for low, high, edit in re.findall(
        r'type="range" min="(.*?)" max="(.*?)".*? data-edit="(.*?)"', user.html
    ):
        yield json.loads(html.unescape(edit)) | {"value": float(chance.choice([low, high]))}


@every_step
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_shows_in_every_mode_with_no_field_left_unfilled(client, slug, step, language):
    user = client.answered(slug, step, f"lang={language}")
    for edit in (
        {"op": "Show", "name": "derivation", "value": "open"},
        {"op": "Present"},
        {"op": "Show", "name": "menu", "value": "controls"},
        {"op": "PinGhost"},
        {"op": "Show", "name": "veil", "value": "1"},
    ):
        assert "refusal" not in user.send(edit), edit
        assert not re.search(r"\{\w+\}|\bnan\b", re.sub("<.*?>", " ", user.html))


@every_step
def test_no_drag_breaks_it_and_its_link_brings_it_back(client, slug, step):
    user, chance = client.answered(slug, step), random.Random(step.key)
    for edit in [*movers(user, chance), *movers(user, chance)]:
        assert "refusal" not in user.send(edit, live=True), edit
        assert "refusal" not in user.send(edit), edit
    assert client(slug, user.send()["query"]).state["scene"] == user.state["scene"]


@every_step
def test_a_drag_only_moves_points(client, slug, step):
    """Anything more makes Plotly redraw the whole figure, at a third of the rate."""
    user, chance = client.answered(slug, step), random.Random(step.key)
    flat = {name for name, plot in user.reply["plots"].items() if plot["axes"]}
    for edit in list(movers(user, chance)):
        plots = user.send(edit, live=True)["plots"]
        assert [name for name in flat & plots.keys() if "figure" in plots[name]] == [], edit
