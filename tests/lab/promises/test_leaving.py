"""What leaves the screen is what was on it: in a link, slide, ghost, figure, file or the playground."""

import html
import json
import re
import runpy

import numpy as np
import pytest
from plotly.graph_objects import Figure

from bayes_lab.export import slider_page
from bayes_lab.export.printout import Printout
from bayes_lab.export.script import script_of
from bayes_lab.export.style import Paper, Style
from bayes_lab.export.working import working_of
from bayes_lab.lecture.animation import animations_of
from bayes_lab.lecture.overlays import board_of
from bayes_lab.text.maths import formula_html
from bayes_lab.views import SITE
from tests.lab.charts import named
from tests.lab.markup import readouts, words
from tests.lab.promises.places import everywhere
from tests.lab.promises.tour import context_of, drag_all, main_plot

# Counts, settings, and the ranking of a table's other columns.
NO_RESULTS = ("classes", "actions", "variance", "counts", "rows", "pair-")


def numbers(user):
    """By name, the digits of each result on screen."""
    found = {name: re.match(r"−?(\d+\.?\d*)", text) for name, text in readouts(user.html).items()}
    return {name: match[1] for name, match in found.items() if match and not name.startswith(NO_RESULTS)}


def digits_in(text):
    return set(re.findall(r"\d+\.?\d*", text))


def points(traces):
    every = (point for trace in traces for point in zip(trace["x"], trace["y"], strict=True))
    return {(x, y) for x, y in every if x is not None and x == x}


def over_features(plot):
    """The traces and the handles of each pair of axes that lies over the features."""
    for index, axes in enumerate(plot["axes"] if plot else ()):
        if axes["pans"]:
            own = f"x{index + 1}" if index else None
            yield axes, [trace for trace in plot["figure"]["data"] if trace.get("xaxis") == own]


def solid_boundary(traces):
    return [each for each in named(traces, "boundary") if each.get("line", {}).get("dash") == "solid"]


def check_ghost(user):
    """A ghost lies on the line on screen, and with no line there is none. Gives its rule."""
    before = list(over_features(main_plot(user)))
    user.send({"op": "PinGhost"})
    ghost, after = context_of(user).state.ghost, list(over_features(main_plot(user)))
    user.send({"op": "PinGhost", "value": False})
    assert bool(ghost) == any(solid_boundary(traces) or named(traces, "region") for _, traces in before)
    for (_, traces), (_, pinned) in zip(before, after, strict=True):
        dashed = points(named(pinned, "ghost"))
        if solid_boundary(traces):
            assert dashed == points(solid_boundary(traces))
        else:
            assert dashed <= points(named(traces, "region"))
    return ghost and ghost.problem


def check_hiding(user):
    before = list(over_features(main_plot(user)))
    user.send({"op": "HideBoundary"})
    for (_, shown), (axes, traces) in zip(before, over_features(main_plot(user)), strict=True):
        assert not any("fill" in trace for trace in traces)
        line = points(named(shown, "boundary"))
        assert not line or not any(line <= points([trace]) for trace in traces)
        assert not any(handle["name"].startswith(("threshold", "end")) for handle in axes["handles"])
        if axes["pans"] == "xy":
            dashed = points(each for each in traces if each.get("line", {}).get("dash") == "7px,5px")
            edges = np.array([axes["xlim"], axes["ylim"]]).T
            assert not any(np.isclose(point, edges, atol=2e-4).any() for point in dashed), "a rival is left"
        else:
            uprights = [
                each for each in traces if each["mode"] == "lines" and each["x"][:1] == each["x"][1:2]
            ]
            assert all(each["line"]["dash"] == "2px,4px" for each in uprights), "only the probe's is left"
    assert not user.send({"op": "PinGhost"})["state"]["ghost"]
    user.send({"op": "HideBoundary", "value": False})


def check_link_and_slide(client, user):
    screen = numbers(user), main_plot(user)
    linked = client(user.page, user.send()["query"])
    assert (numbers(linked), main_plot(linked)) == screen
    user.send({"op": "AddSlide"})
    shown = client(user.deck[0]["page"], user.deck[0]["link"])
    assert (numbers(shown), main_plot(shown)) == screen


def check_figure(traces, rule):
    """A figure has another size than the screen, so its line is held against the rule and not the pixels."""
    drawn = np.array(sorted(points(solid_boundary(traces))))
    if rule and drawn.size:
        places = drawn[:, : rule.dimension]
        around = places[:, None] + 0.02 * np.random.default_rng(0).normal(size=(60, rule.dimension))
        assert (np.ptp(rule.decide(around), axis=1) > 0).mean() > 0.9


def check_slider_page(ctx, key):
    board = board_of(ctx)
    *_, file = slider_page.ExportSliderPage("", key).run(ctx, None)
    page = file.data.decode()
    stops = json.loads(re.search(r'id="stops">(.*?)</script>', page)[1])
    opening = stops[int(re.search(r'<input type="range"[^>]* value="(\d+)"', page)[1])]
    assert opening["shown"] == next(each.shown for each in animations_of(ctx, board) if each.key == key)
    assert opening["formulas"] == "".join(map(formula_html, board.formulas))
    return opening


def check_playground(client, user, rule):
    link = re.search(r'href="\./\?(scene=[^"]*)"', user.html)
    if link is None:
        return
    there, warned = client(query=html.unescape(link[1])), "note caveat" in user.html
    state = context_of(there).state
    if rule and rule.dimension == state.scene.dimension:
        x = np.random.default_rng(0).normal(size=(500, rule.dimension)) * 3 + state.scene.probe
        carried = state.ghost or state.scene
        assert (carried.problem.decide(x) == rule.decide(x)).all()
        assert warned or not state.ghost
    for family in () if warned else ("error", "risk", "posterior"):
        here, theirs = (
            {v for k, v in numbers(each).items() if k.startswith(family)} for each in (user, there)
        )
        assert not here or not theirs or here & theirs, family


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """What a script prints, and the figure that it shows."""
    monkeypatch.setattr(Figure, "show", lambda self: None)

    def run(ctx):
        (tmp_path / "script.py").write_text(script_of(ctx), encoding="utf-8")
        drawn = runpy.run_path(str(tmp_path / "script.py"))["fig"]
        return capsys.readouterr().out, drawn.to_dict()["data"]

    return run


@everywhere
def test_what_leaves_is_what_was_on_screen(client, run, monkeypatch, slug, query):
    monkeypatch.setattr(slider_page, "_FRAMES", 3)
    user = client(slug, query)
    drag_all(user)
    rule = check_ghost(user)
    check_hiding(user)
    check_link_and_slide(client, user)
    check_playground(client, user, rule)

    ctx, screen = context_of(user), set(numbers(user).values())
    board = board_of(ctx)
    if board.plot or board.formulas:
        assert screen <= digits_in(working_of(ctx))
    if board.plot is None:
        return
    check_figure(Printout(SITE, ctx.state, Style(Paper((800, 560), 1))).figure()["data"], rule)
    for animation in animations_of(ctx, board)[-1:]:
        check_slider_page(ctx, animation.key)
    printed, drawn = run(ctx)
    check_figure(drawn, rule)
    labelled = [line for line in printed.splitlines() if not re.match(r"\w+[.(].* = ", line)]
    assert screen <= digits_in("\n".join(labelled))
    # Whatever has a name in words is one of the page's numbers, so none is defined otherwise.
    assert len(labelled) == len(board.readouts)


@pytest.mark.parametrize(
    ("slug", "query", "word"),
    [
        ("missing-and-noisy", "step=shapes", "Gaussian noise"),
        ("error-bounds", "step=slopes", "one of the 20"),
        ("thresholds", "step=neyman-pearson", "Bayes rule"),
    ],
)
def test_the_link_says_what_the_playground_cannot_show(client, slug, query, word):
    assert word in words(re.search(r'<p class="note caveat">(.*?)</p>', client(slug, query).html)[1])


def test_a_script_prints_nothing_of_a_stand_in(client, run):
    printed, _ = run(context_of(client("error-bounds", "step=slopes")))
    assert [line.split(":")[0] for line in printed.splitlines()] == [
        "Exact error",
        "Chernoff",
        "Bhattacharyya",
    ]


def test_a_page_with_a_slider_opens_at_a_loss_that_lies_between_its_frames(client):
    ctx = context_of(client("minimum-risk", "step=tradeoff&answer=rises"))
    assert words(check_slider_page(ctx, animations_of(ctx, board_of(ctx))[0].key)["shown"]) == "10"
