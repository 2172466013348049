import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from traitlets import TraitError

import bayes_lab
from bayes_core import Gaussian, InputError, Problem
from bayes_lab.scene.presets import PRESETS

ROOT = Path(__file__).parents[4]
PROBLEM = Problem([Gaussian([0, 0], [[1, 0], [0, 1]]), Gaussian([2, 1], [[1, 0], [0, 1]])])
RARE = Problem(PROBLEM.classes, [0.1, 0.9])
PRIOR = {"op": "MovePrior", "value": [0.3, 0]}


class View:
    """Talks to a widget as one of its views does."""

    def __init__(self, widget):
        self.widget, self.state, self.heard = widget, None, []
        widget.send = lambda message, buffers=(): self.heard.append((message, buffers))
        self.ask(arrival={"query": ""})

    def ask(self, **fields):
        self.heard.clear()
        request = {"id": 1, "page": "playground", "state": self.state, **fields}
        self.widget._handle_custom_msg({"kind": "request", "from": "view", "request": request}, [])
        reply = json.loads(self.heard[0][1][0])
        self.state = reply.get("state", self.state)
        return reply

    @property
    def prior(self):
        return self.state["scene"]["classes"][0]["prior"]


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)


def test_importing_the_package_imports_no_host_and_a_missing_extra_is_named():
    hosts = "{'anywidget', 'ipywidgets', 'traitlets', 'streamlit'}"
    assert python(f"import sys, bayes_lab; print({hosts} & sys.modules.keys())").stdout == "set()\n"
    lacking = python("import sys; sys.modules['anywidget'] = None; import bayes_lab; bayes_lab.widget()")
    assert "pip install anywidget" in lacking.stderr


def test_observers_hear_once_of_each_kept_change_to_the_problem():
    widget, priors = bayes_lab.widget(PROBLEM), []
    widget.observe(
        lambda change: priors.append((change.new.priors[0], widget.scene.classes[0].prior)), "problem"
    )
    view = View(widget)
    view.ask(edit=PRIOR, live=True)
    view.ask(edit={"op": "Zoom", "scale": 2})
    assert priors == []
    view.ask(edit=PRIOR)
    widget.problem = RARE
    assert priors == [(0.3, 0.3), (0.1, 0.1)]


def test_a_new_view_gets_the_newest_scene_and_reset_what_python_last_gave():
    widget = bayes_lab.widget(PROBLEM)
    widget.problem = RARE
    View(widget).ask(edit=PRIOR)
    view = View(widget)
    assert view.prior == 0.3
    view.ask(arrival={"query": "", "afresh": True})
    assert view.prior == widget.problem.priors[0] == 0.1


def test_an_observer_may_overrule_the_user():
    widget = bayes_lab.widget(PROBLEM)
    widget.observe(lambda _: setattr(widget, "problem", RARE), "problem")
    view = View(widget)
    view.ask(edit=PRIOR)
    assert view.heard[-1][0] == {"kind": "changed", "author": ""}
    view.ask(arrival={"query": ""})
    assert view.prior == 0.1


def test_a_problem_of_the_same_shape_keeps_the_looks_and_is_brought_into_view():
    widget = bayes_lab.widget(bayes_lab.scene_from(PROBLEM, names=["cod", "ling"], case=1))
    window = widget.scene.window
    widget.problem = RARE
    assert (widget.scene.classes[1].name, widget.scene.case, widget.scene.window) == ("ling", 1, window)
    widget.problem = Problem([PROBLEM.classes[0], Gaussian([40, 0], [[3, 0], [0, 1]])])
    assert (widget.scene.classes[1].name, widget.scene.case) == ("ling", 3)
    assert widget.scene.window.x[1] > 40
    widget.problem = PRESETS["three-classes"].problem
    assert len(widget.scene.classes) == 3


def test_what_a_step_cannot_show_is_refused_and_changes_nothing():
    widget = bayes_lab.widget(page="minimum-error")
    before = widget.problem, widget.scene
    with pytest.raises(InputError, match="features or classes"):
        widget.problem = PROBLEM
    with pytest.raises(TraitError):
        widget.problem = "cod"
    assert (widget.problem, widget.scene) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"page": "nowhere"}, "page is 'nowhere'; it takes .*'minimum-error'"),
        ({"page": "minimum-error", "step": 3}, "step is 3; it takes .*'rare'"),
        ({"language": "fr"}, "'en', 'zh'"),
        ({"controls": ["prior"]}, "priors, case"),
    ],
)
def test_a_misspelt_argument_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        bayes_lab.widget(**arguments)


def test_the_example_notebook_runs():
    # In a process of its own, since no event loop can start while Playwright is open.
    ran = python(
        "import nbclient, nbformat; notebook = nbformat.read('examples/widget.ipynb', 4); "
        "print(nbformat.writes(nbclient.execute(notebook)))"
    )
    assert ran.returncode == 0, ran.stderr
    outputs = [output for cell in nbformat.reads(ran.stdout, 4).cells for output in cell.get("outputs", [])]
    first, printed, errors, last = outputs
    assert all("application/vnd.jupyter.widget-view+json" in each.data for each in (first, last))
    assert printed.text.startswith("parabola")
    assert len(json.loads(errors.data["text/plain"])) == 1
