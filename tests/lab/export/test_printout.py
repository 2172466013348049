"""Figures as Python makes them. tests/browser/test_export.py opens the files."""

import json
import re
from itertools import combinations, cycle

import msgspec
import pytest

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import Notice
from bayes_lab.export.printout import Printout
from bayes_lab.export.sketches import Sketches
from bayes_lab.export.stills import ExportDeck, ExportStill
from bayes_lab.export.style import PAPERS, Style
from bayes_lab.scene.label_edits import TypeLabels, axis_key
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import ExportChoices, Slide, State
from bayes_lab.views import SITE
from tests.lab.charts import named
from tests.lab.states import plots_of, state_at, states_of


@pytest.mark.parametrize("slug", SITE.slugs)
def test_every_plot_of_every_step_has_no_colour_in_greyscale(slug):
    for state in states_of(slug):
        for name in plots_of(state):
            drawn = Printout(SITE, state, Style(PAPERS["column"], grey=True), name).figure()
            assert (drawn["layout"]["width"], drawn["layout"]["height"]) == PAPERS["column"].pixels
            text = msgspec.json.encode(drawn).decode()
            colours = [tuple(bytes.fromhex(colour)) for colour in re.findall(r'"#(\w{6})"', text)]
            colours += re.findall(r"rgba?\((\d+),(\d+),(\d+)", text)
            assert colours
            assert [colour for colour in colours if len(set(colour)) > 1] == [], (state.step, name)


@pytest.mark.parametrize("slug", SITE.slugs)
def test_under_a_title_the_axes_of_every_plot_lie_apart_and_on_the_paper(slug):
    for state, paper in zip(states_of(slug), cycle(PAPERS.values())):
        for name in plots_of(state):
            plot = Printout(SITE, TypeLabels({"title": "T"}).apply(state), Style(paper), name).plot
            boxes = [
                (x, y, x + width, y + height) for x, y, width, height in (axes.box for axes in plot.axes)
            ]
            for left, top, right, bottom in boxes:
                assert 0 < left < right < paper.pixels[0], state.step
                assert 2 * plot.look.text_size < top < bottom < paper.pixels[1], state.step
            for a, b in combinations(boxes, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], state.step


def test_in_greyscale_every_class_has_its_own_dash_and_its_own_fill():
    data = Printout(SITE, State(PRESETS["six-classes"]), Style(grey=True)).figure()["data"]
    fills = [(each["fillcolor"], each.get("fillpattern", {}).get("shape")) for each in named(data, "region")]
    ellipses = named(data, "ellipses")
    assert len(fills) == len(set(fills)) == 6
    assert len(ellipses) == len({trace["line"]["dash"] for trace in ellipses}) == 6
    assert any("<i>R</i><sub>6</sub>" in trace.get("text", ()) for trace in data)


def test_typed_labels_reach_the_figure_as_text():
    state = state_at("minimum-error", "posteriors")
    density = plots_of(state)["main"].axes[0].y_options["title"]["text"]
    typed = {
        "title": "<b>σ^{2}",
        "feature0": "长度",
        "class1": "a<i>",
        "region0": "A_{1}",
        axis_key(density): "密度",
    }
    drawn = Printout(SITE, TypeLabels(typed).apply(state), Style()).figure()
    layout, words = drawn["layout"], [text for trace in drawn["data"] for text in trace.get("text", ())]
    assert layout["title"]["text"] == "&lt;b&gt;σ<sup>2</sup>"
    assert (layout["xaxis3"]["title"]["text"], layout["yaxis"]["title"]["text"]) == ("长度", "密度")
    assert {"A<sub>1</sub>", "<i>R</i><sub>2</sub>", "<i>ω</i><sub>2</sub> a&lt;i&gt;"} <= set(words)


def test_a_long_title_shrinks_to_fit():
    state = TypeLabels({"title": "贝" * 80}).apply(State(PRESETS["overview"]))
    layout = Printout(SITE, state, Style(PAPERS["column"])).figure()["layout"]
    assert 80 * layout["title"]["font"]["size"] <= layout["width"] + 4


def test_a_plot_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="no such plot"):
        list(ExportStill("surface", "svg").run(Context(SITE, State(PRESETS["overview"])), None))


def test_a_deck_is_drawn_in_one_style_and_named_in_order():
    deck = (Slide("playground", "preset=reject", "../Why? 拒绝"), Slide("minimum-error", "step=ratio"))
    state = State(PRESETS["overview"], export=ExportChoices(size="standard"), deck=deck)
    reports = list(ExportDeck("pdf").run(Context(SITE, state), None))
    (sent,) = (report for report in reports if isinstance(report, Sketches))
    assert json.loads(bytes(sent.then))["stems"] == ["01-Why-拒绝", "02-minimum-error-ratio"]
    assert [json.loads(bytes(each))["layout"]["width"] for each in sent.figures] == [960, 960]
    assert not any(isinstance(report, Notice) for report in reports)


def test_the_height_of_a_surface_is_named_in_the_margin_clear_of_its_ticks():
    state = State(PRESETS["overview"], tab="surface")
    layout = Printout(SITE, state, Style(PAPERS["column"]), "surface").figure()["layout"]
    assert not layout["scene"]["zaxis"]["title"]["text"].strip()
    assert [note["x"] for note in layout["annotations"] if "<i>P</i>" in note["text"]] == [0]
