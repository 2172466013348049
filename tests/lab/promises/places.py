"""Every page, step and preset, and all that can be pressed, dragged or typed in there."""

import json

import pytest

from bayes_lab.views import SITE
from tests.lab.conftest import Client
from tests.lab.markup import tags

_PAGES = [SITE.page(slug) for slug in SITE.slugs]
_STEPS = [
    (page.slug, f"step={step.key}" + (f"&answer={step.question.right}" if step.question else ""))
    for page in _PAGES
    for step in page.steps
]
# A preset opens on the step that can show any scene.
_PRESETS = [
    (page.slug, f"step={next(step.key for step in page.steps if step.free)}&preset={name}")
    for page in _PAGES
    for name in page.presets
]
everywhere = pytest.mark.parametrize(("slug", "query"), _STEPS + _PRESETS)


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
