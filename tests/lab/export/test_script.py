import ast
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from plotly.graph_objects import Figure

from bayes_lab.board.context import Context
from bayes_lab.export.printout import Printout
from bayes_lab.export.script import script_of
from bayes_lab.export.style import Paper, Style
from bayes_lab.export.working import working_of
from bayes_lab.scene.label_edits import TypeLabels
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from tests.lab.states import AWKWARD, plots_of, state_at, states_of

SCRIPTS = Path(__file__).parents[2] / "formats" / "scripts-1"
RELEASED = json.loads((SCRIPTS / "figures.json").read_text("utf-8"))


def run_script(source, folder, monkeypatch):
    monkeypatch.setattr(Figure, "show", lambda self: None)
    (folder / "script.py").write_text(source, encoding="utf-8")
    return runpy.run_path(str(Path(folder / "script.py")))


def test_the_sources_of_an_exercise_are_about_the_problem_that_it_shows(tmp_path, monkeypatch):
    ctx = Context(SITE, state_at("practice", "conic"))
    assert run_script(script_of(ctx, "main"), tmp_path, monkeypatch)["problem"].dimension == 2
    assert r"\boldsymbol{\Sigma}_2" in working_of(ctx)


@pytest.mark.parametrize("slug", [slug for slug in SITE.slugs if slug != "practice"])
def test_the_script_draws_the_very_figure_of_each_page(slug, tmp_path, monkeypatch):
    for state in states_of(slug, language="zh")[::2]:
        for name in list(plots_of(state))[:1]:
            made = run_script(script_of(Context(SITE, state), name), tmp_path, monkeypatch)["fig"]
            wanted = Printout(SITE, state, Style(Paper((800, 560), 1)), name).figure()
            assert json.loads(made.to_json()) == json.loads(
                Figure(wanted["data"], wanted["layout"] | {"template": "none"}).to_json()
            )


@pytest.mark.parametrize("name", PRESETS)
def test_the_script_rebuilds_the_scene_and_names_stay_strings(name, tmp_path, monkeypatch):
    state = TypeLabels(AWKWARD).apply(State(PRESETS[name], ghost=PRESETS["overview"], tab="confusion"))
    source = script_of(Context(SITE, state), "main")
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(source)))
    assert "choices" not in source.split("fig = ")[1]
    scene = run_script(source, tmp_path, monkeypatch)["scene"]
    assert scene == replace(state.scene, classes=tuple(replace(c, turn=0) for c in state.scene.classes))


def test_the_script_opens_the_tab_that_its_plot_lies_under(tmp_path, monkeypatch):
    source = script_of(Context(SITE, State(PRESETS["overview"], tab="surface")), "surface")
    assert "scene" in run_script(source, tmp_path, monkeypatch)["fig"].layout.to_plotly_json()


def test_the_script_prints_the_error(tmp_path, monkeypatch, capsys):
    run_script(script_of(Context(SITE, state_at("minimum-error", "densities"))), tmp_path, monkeypatch)
    assert "evaluate(problem).error = 0.158655253" in capsys.readouterr().out


@pytest.mark.parametrize("name", RELEASED)
def test_a_script_of_format_1_draws_what_it_drew(name, tmp_path, monkeypatch):
    """figures.json has the count of traces, the axis titles, and the sum of each boundary's coordinates."""
    drawn = run_script((SCRIPTS / f"{name}.txt").read_text("utf-8"), tmp_path, monkeypatch)["fig"]
    layout, was = json.loads(drawn.to_json())["layout"], RELEASED[name]
    titles = [axis["title"].get("text") for key, axis in sorted(layout.items()) if "axis" in key]
    lines = [
        [each.name, np.nansum(np.array([each.x, each.y], dtype=float))]
        for each in drawn.data
        # The learner's own threshold had no name in format 1.
        if each.name in ("boundary", "ghost") and name != "threshold"
    ]
    assert (len(drawn.data), list(filter(None, titles))) == (was["traces"], was["titles"])
    assert lines == [[kind, pytest.approx(total, abs=0.01)] for kind, total in was["lines"]]


def test_the_parameters_in_a_script_of_format_1_become_the_pair_and_the_settings(tmp_path, monkeypatch):
    surface, threshold = (
        run_script((SCRIPTS / f"{name}.txt").read_text("utf-8"), tmp_path, monkeypatch)["scene"]
        for name in ("surface", "threshold")
    )
    assert surface.pair == (1, 2)
    assert threshold.settings["minimum-error"] == {"threshold": 0.4}
