"""All that can be pressed or dragged on a page."""

import json
import random

import msgspec

from bayes_lab.board.context import Context
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from tests.lab.charts import whole_plot
from tests.lab.conftest import Client
from tests.lab.markup import tags


def context_of(user):
    return Context(SITE, msgspec.convert(user.state, State))


def main_plot(user):
    """None on a page without one."""
    return whole_plot(user) if "main" in user.send()["plots"] else None


def drags(user):
    """An edit from each handle and slider on show, to some place well within its reach."""
    chance = random.Random(user.state["step"])

    def within(low, high):
        return low + chance.uniform(0.25, 0.75) * (high - low)

    edits = [
        handle["edit"] | {"value": [within(*axes["xlim"]), within(*axes["ylim"])]}
        for plot in user.send()["plots"].values()
        for axes in plot["axes"]
        for handle in axes["handles"]
    ]
    for tag in tags(user.html):
        if tag.get("type") == "range":
            low, high, step = (float(tag[name]) for name in ("min", "max", "step"))
            value = round(low + step * round((within(low, high) - low) / step), 9)
            edits.append(json.loads(tag["data-edit"]) | {"value": int(value) if step == 1 else value})
    return edits


def drag_all(user):
    for edit in drags(user):
        assert "refusal" not in user.send(edit), edit


def opened(slug, query):
    """With a class's fields unfolded, and three slides in the open deck menu."""
    deck = [{"page": "playground", "link": "", "caption": caption} for caption in "aab"]
    user = Client(slug, query, deck=deck)
    user.send({"op": "Show", "name": "open_class", "value": 0})
    user.send({"op": "Show", "name": "menu", "value": "deck"})
    return user


def actions(user):
    """An edit for each button, switch, slider and handle of the page. Of like ones, the first two."""
    edits = [
        handle["edit"] | {"value": [0.37 * sum(axes["xlim"]) + 0.11, 0.37 * sum(axes["ylim"]) + 0.11]}
        for plot in user.reply["plots"].values()
        for axes in plot["axes"]
        for handle in axes["handles"]
    ]
    for tag in tags(user.html.partition("</header>")[2]):
        edit, kind = json.loads(tag.get("data-edit", "null")), tag.get("type")
        if kind == "range":
            edits.append(edit | {"value": float(tag["max"])})
        elif edit and kind in ("button", "checkbox") and "disabled" not in tag:
            edits.append(edit | {"value": "checked" not in tag} if kind == "checkbox" else edit)
    ops = [edit["op"] for edit in edits]
    # Show and Unfold only open things.
    return [
        edit for k, edit in enumerate(edits) if ops[:k].count(ops[k]) < 2 and ops[k] not in ("Show", "Unfold")
    ]
