"""Figures, sweeps and sources as Python makes them. tests/browser/test_export.py opens the files."""

import ast
import json
import re
import runpy
from itertools import combinations, cycle
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from plotly.graph_objects import Figure

from bayes_core import Gaussian, InputError, Problem
from bayes_lab import figure, scene_from
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Notice
from bayes_lab.export.frames import Frames
from bayes_lab.export.printout import Printout
from bayes_lab.export.script import script_of
from bayes_lab.export.sketches import Sketches
from bayes_lab.export.slider_page import ExportSliderPage
from bayes_lab.export.stills import ExportDeck, ExportStill
from bayes_lab.export.style import PAPERS, Paper, Style
from bayes_lab.export.working import working_of
from bayes_lab.layouts.frame import render
from bayes_lab.scene.label_edits import TypeLabels, axis_key
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import Slide, State
from bayes_lab.views import SITE
from tests.lab.typesetting import typeset

AWKWARD = {
    "title": '</script><b>50% "of" $x$ \\end{document} x_{1}',
    "class0": "'''); raise SystemExit #",
    "class1": "R&D; \\input{x} ω₁",
}


def state_at(slug, key=None, **fields):
    page = SITE.page(slug)
    step = page.step(key)
    answer = {"answer": step.question.right} if step.question else {}
    return State(step.scene, step.key, page=slug, ui=answer, **fields)


def states_of(slug, **fields):
    return [state_at(slug, step.key, **fields) for step in SITE.page(slug).steps]


def plots_of(state):
    ctx = Context(state)
    render(ctx)
    return ctx.plots


def sweep_of(state, words):
    return next(sweep for sweep in page_sweeps(Context(state)) if words in sweep.label.striptags())


def run_script(source, folder, monkeypatch):
    monkeypatch.setattr(Figure, "show", lambda self: None)
    (folder / "script.py").write_text(source, encoding="utf-8")
    return runpy.run_path(str(Path(folder / "script.py")))


@pytest.mark.parametrize("slug", SITE.slugs)
def test_every_plot_of_every_step_has_no_colour_in_greyscale(slug):
    for state in states_of(slug):
        for name in plots_of(state):
            drawn = Printout(state, Style(PAPERS["column"], grey=True), name).figure()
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
            plot = Printout(TypeLabels({"title": "T"}).apply(state), Style(paper), name).plot
            boxes = [
                (x, y, x + width, y + height) for x, y, width, height in (axes.box for axes in plot.axes)
            ]
            for left, top, right, bottom in boxes:
                assert 0 < left < right < paper.pixels[0], state.step
                assert 2 * plot.look.text_size < top < bottom < paper.pixels[1], state.step
            for a, b in combinations(boxes, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], state.step


def test_in_greyscale_every_class_has_its_own_dash_and_its_own_fill():
    data = Printout(State(PRESETS["six-classes"]), Style(grey=True)).figure()["data"]
    fills = [
        (trace["fillcolor"], trace.get("fillpattern", {}).get("shape")) for trace in data if "fill" in trace
    ]
    ellipses = [
        trace for trace in data if trace.get("line", {}).get("width") and trace.get("name") != "boundary"
    ]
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
    drawn = Printout(TypeLabels(typed).apply(state), Style()).figure()
    layout, words = drawn["layout"], [text for trace in drawn["data"] for text in trace.get("text", ())]
    assert layout["title"]["text"] == "&lt;b&gt;σ<sup>2</sup>"
    assert (layout["xaxis3"]["title"]["text"], layout["yaxis"]["title"]["text"]) == ("长度", "密度")
    assert {"A<sub>1</sub>", "<i>R</i><sub>2</sub>", "<i>ω</i><sub>2</sub> a&lt;i&gt;"} <= set(words)


@pytest.mark.parametrize("field", ["title", "feature1", "class0", "region1", "axis_1"])
def test_an_overlong_label_is_refused(client, field):
    assert client().send(TypeLabels({field: "x" * 81}))["code"] == "text_too_long"


def test_a_long_title_shrinks_to_fit():
    state = TypeLabels({"title": "贝" * 80}).apply(State(PRESETS["overview"]))
    layout = Printout(state, Style(PAPERS["column"])).figure()["layout"]
    assert 80 * layout["title"]["font"]["size"] <= layout["width"] + 4


def test_a_small_axis_has_two_ticks_at_least():
    plot = Context(State(PRESETS["overview"]), sizes={"main": (200, 160)}).plot("main", "")
    axes = plot.add_axes((-4.5, 4.5), (0, 1), "x", "y")
    # Plotly's step is 9/3 rounded up to 5, but 9/5 rounded up to 2.
    assert (axes.x_options["nticks"], axes.y_options["nticks"]) == (5, 3)


def test_a_plot_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="no such plot"):
        list(ExportStill("surface", "svg").run(Context(State(PRESETS["overview"])), None))


def test_a_deck_is_drawn_in_one_style_and_named_in_order():
    deck = (Slide("playground", "preset=reject", "../Why? 拒绝"), Slide("minimum-error", "step=ratio"))
    state = State(PRESETS["overview"], ui={"export_size": "standard"}, deck=deck)
    outcomes = list(ExportDeck("pdf").run(Context(state), None))
    (sent,) = (outcome for outcome in outcomes if isinstance(outcome, Sketches))
    assert json.loads(bytes(sent.then))["stems"] == ["01-Why-拒绝", "02-minimum-error-ratio"]
    assert [json.loads(bytes(each))["layout"]["width"] for each in sent.figures] == [960, 960]
    assert not any(isinstance(outcome, Notice) for outcome in outcomes)


@pytest.mark.parametrize("slug", SITE.slugs)
def test_every_sweep_of_every_step_changes_the_scene(slug):
    for state in states_of(slug):
        for sweep in page_sweeps(Context(state)):
            assert sweep.label.striptags(), (state.step, sweep.key)
            first, *_, last = sweep.states(state, 3)
            assert first != last, (state.step, sweep.key)


def test_the_frames_of_a_sweep_have_the_right_numbers_and_axes_that_hold_them_all():
    state = state_at("minimum-error", "threshold")
    frames = Frames(Context(state), "main", sweep_of(state, "Prior").key, 5)
    sheets = list(frames)
    assert [str(shown) for _, shown in sheets] == ["0.02", "0.26", "0.50", "0.74", "0.98"]
    (limits,) = {sheet.plot.axes[0].ylim for sheet, _ in sheets}
    assert limits[1] > 0.98 * 0.3989
    # With equal priors and means 2σ apart, the least error is Φ(−1).
    assert "15.87" in sheets[2][0].plot.note


def test_names_cannot_break_out_of_the_page_with_a_slider():
    state = TypeLabels(AWKWARD).apply(State(PRESETS["overview"]))
    *_, file = ExportSliderPage("main", "mean-0").run(Context(state), None)
    page = file.data.decode()
    assert isinstance(file, File)
    assert page.count("</script>") == 3
    assert "<b>50%" not in page


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_working_of_every_step_and_preset_compiles(language, tmp_path):
    states = [state for slug in SITE.slugs for state in states_of(slug, language=language)]
    states += [State(scene, language=language) for scene in PRESETS.values()]
    files = [working_of(Context(state)).split("\\begin{document}") for state in states]
    # One run of TeX for them all: the engine and fonts that the most demanding needs, and every package.
    heads = [head.splitlines() for head, _ in files]
    first = max(heads, key=lambda lines: ("ctex" in lines[2], lines[0]))
    extras = dict.fromkeys(line for head in heads for line in head[-3:] if line not in first)
    bodies = "".join(body.removesuffix("\\end{document}\n") for _, body in files)
    source = "\n".join([*first, *extras, "\\begin{document}", bodies, "\\end{document}"])
    assert "3.514" in typeset(source, tmp_path)


def test_names_stay_text_in_the_working(tmp_path):
    text = typeset(working_of(Context(TypeLabels(AWKWARD).apply(State(PRESETS["reject"])))), tmp_path)
    assert '</script><b>50% "of" $x$ \\end{document}' in text
    assert "R&D; \\input{x}" in text


def test_the_sources_of_an_exercise_are_about_the_problem_that_it_shows(tmp_path, monkeypatch):
    ctx = Context(state_at("practice", "conic"))
    assert run_script(script_of(ctx, "main"), tmp_path, monkeypatch)["problem"].dimension == 2
    assert r"\boldsymbol{\Sigma}_2" in working_of(ctx)


@pytest.mark.parametrize("slug", [slug for slug in SITE.slugs if slug != "practice"])
def test_the_script_draws_the_very_figure_of_each_page(slug, tmp_path, monkeypatch):
    for state in states_of(slug, language="zh")[::2]:
        for name in list(plots_of(state))[:1]:
            made = run_script(script_of(Context(state), name), tmp_path, monkeypatch)["fig"]
            wanted = Printout(state, Style(Paper((800, 560), 1)), name).figure()
            assert json.loads(made.to_json()) == json.loads(
                Figure(wanted["data"], wanted["layout"] | {"template": "none"}).to_json()
            )


@pytest.mark.parametrize("name", PRESETS)
def test_the_script_rebuilds_the_scene_and_names_stay_strings(name, tmp_path, monkeypatch):
    state = TypeLabels(AWKWARD).apply(
        State(PRESETS[name], ghost=PRESETS["overview"], ui={"tab": "confusion"})
    )
    source = script_of(Context(state), "main")
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(source)))
    assert "choices" not in source
    scene = run_script(source, tmp_path, monkeypatch)["scene"]
    assert scene == replace(state.scene, classes=tuple(replace(c, turn=0) for c in state.scene.classes))


def test_the_script_prints_the_error(tmp_path, monkeypatch, capsys):
    run_script(script_of(Context(state_at("minimum-error", "densities"))), tmp_path, monkeypatch)
    assert "Error: 0.158655253" in capsys.readouterr().out


@pytest.mark.parametrize("size", [1, 2, 3])
def test_figure_takes_a_bare_problem(size):
    unit = [[float(i == j) for j in range(size)] for i in range(size)]
    drawn = figure(Problem([Gaussian([0] * size, unit), Gaussian([2] * size, unit)]), width=500)
    assert drawn.layout.width == 500
    if size < 3:
        boundary = next(trace for trace in drawn.data if trace.name == "boundary")
        sums = boundary.x if size == 1 else [x + y for x, y in zip(boundary.x, boundary.y, strict=True)]
        assert list(sums) == pytest.approx([size] * len(sums), abs=1e-3)


@pytest.mark.parametrize("options", [{"colours": ["red"]}, {"layers": ["shadows"]}, {"title": "x"}])
def test_scene_from_refuses_what_a_file_could_not_hold(options):
    with pytest.raises(InputError):
        scene_from(PRESETS["overview"].problem, **options)


def test_the_calculator_is_given_likelihoods_and_no_gaussians():
    working = working_of(Context(state_at("minimum-risk", "calculator")))
    assert r"P(\omega_2) = 0.1 \qquad p(x\mid\omega_2) = 0.4" in working
    assert r"\sigma" not in working


def test_an_exercise_exports_its_plot_but_has_no_labels_to_edit(client):
    user = client("practice", "step=conic")
    user.send({"op": "Show", "name": "menu", "value": "download"})
    assert 'data-export="pdf"' in user.html
    assert "export_labels" not in user.html


def test_the_height_of_a_surface_is_named_in_the_margin_clear_of_its_ticks():
    state = State(PRESETS["overview"], ui={"tab": "surface"})
    layout = Printout(state, Style(PAPERS["column"]), "surface").figure()["layout"]
    assert not layout["scene"]["zaxis"]["title"]["text"].strip()
    assert [note["x"] for note in layout["annotations"] if "<i>P</i>" in note["text"]] == [0]
