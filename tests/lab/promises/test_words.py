"""Words agree with the picture, also after the drags that they ask for."""

import re

import numpy as np
import pytest

from bayes_core import Gaussian, Problem, partition
from bayes_lab.lecture.overlays import board_of
from bayes_lab.plots.space import meshes_of
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.link import to_link
from bayes_lab.scene.presets import sharing
from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.views import SITE
from tests.lab.markup import readouts, tags, words
from tests.lab.promises.places import everywhere
from tests.lab.promises.tour import context_of, drag_all, drags, main_plot

# The one formula that each number marks, as its LaTeX begins once its colours are taken out.
NUMBERED = {
    1: r"\\max_j P\(\\omega_j\\mid",
    2: r"g_j = P\(\\omega_j\\mid",
    3: r"g_j = p\(x\\mid\\omega_j\)\\,P",
    4: r"g_j = \\ln p\(x\\mid\\omega_j\) \+ \\ln P",
    5: r"R\(\\alpha_\d\\mid",
    6: r"\\min_i R\(\\alpha_i\\mid",
    7: r"g_j = -.*Sigma}_j\^{-1}.*\\ln 2\\pi",
    8: r"g_j = -\\frac{\\lVert",
    9: r"g_j.*w_{j0}.*mu}_j/\\sigma\^2",
    10: r"g_j = -.*Sigma}\^{-1}\(.*\) \+ \\ln P",
    11: r"g_j.*w_{j0}.*Sigma}\^{-1}\\boldsymbol{\\mu}_j",
    12: r"g_j.*\\mathbf{W}_j = ",
    13: r"P\(\\omega_1\\mid x_\d\).*\\int.*dx_\d",
    14: r"P\(\\omega_1\\mid x_1, x_2\).*\\int.*dx_t",
}
QUESTIONS = [(slug, step) for slug in SITE.slugs for step in SITE.page(slug).steps if step.question]


def numbered(ctx):
    board = board_of(ctx)
    return [formula for formula in (*board.formulas, *board.givens) if formula.number]


def notes(user):
    """For each note that the words are about the start, whether it shows."""
    return ["data-moved" in tag for tag in tags(user.html) if tag.get("class") == "start-note"]


def check_working(user):
    ctx = context_of(user)
    for formula in numbered(ctx):
        bare = re.sub(r"\\textcolor{#\w+}{", "", formula.latex)
        assert re.match(NUMBERED[formula.number], bare), (formula.number, bare)
    scene, kind = ctx.scene, readouts(user.html).get("kind")
    if kind is None or len(scene.actions) == 2:
        return
    assert not any(words(each.caption or "").startswith("Boundary:") for each in board_of(ctx).formulas)
    if scene.dimension == 1:
        x = np.linspace(-40, 40, 400_001)
        places = x[1:][np.diff(scene.problem.decide(x[:, None])) != 0]
        listed = [float(each) for each in re.findall(r"-?[\d.]+", kind.replace("−", "-"))]
        assert listed == pytest.approx(places if len(places) < 3 else [len(places)], abs=6e-3)
        return
    if scene.dimension == 2:
        axes = main_plot(user)["axes"][0]
        drawn = partition(scene.problem, axes["xlim"], axes["ylim"]).borders
    else:
        drawn = meshes_of(scene.problem)
    used = any(border.actions == scene.pair for border in drawn)
    # The part that is in use may lie just outside the window.
    assert kind.endswith("in part") or kind.startswith("none") != used


@everywhere
def test_the_words_agree_with_the_picture(client, slug, query):
    user = client(slug, query)
    user.send({"op": "Unfold", "name": "derivation"})
    ctx, start = context_of(user), (user.state, user.html)
    texts = [text for key, text in ctx.t.entries.items() if key.startswith(f"{slug}.{ctx.step.key}.")]
    quotes = any(re.search(r"\{\w+\}", re.sub(r"\$+[^$]*\$+", "", text)) for text in texts)
    about_start = bool(ctx.step.question) or (quotes and slug != "practice")
    assert not any(notes(user))
    check_working(user)

    edits = drags(user)
    if about_start and edits:
        # In mid-drag the note comes out with no element added, which could shift what is being dragged.
        user.send(live=True)
        before = len(notes(user))
        user.send(edits[0], live=True)
        assert notes(user) == [True] * before != []
    drag_all(user)
    check_working(user)
    if about_start and edits:
        assert set(notes(user)) == {True}
        if ctx.step.question:
            user.send({"op": "Present"})
            assert set(notes(user)) == {True}
            user.send({"op": "Present", "value": False})
        user.send({"op": "BackToStart"})
        assert (user.state, user.html) == start


def test_each_number_marks_its_formula_on_some_page(client):
    steps = ((slug, step) for slug in SITE.slugs for step in SITE.page(slug).steps)
    found = {each.number for place in steps for each in numbered(context_of(client.answered(*place)))}
    assert found == NUMBERED.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_wrong_prediction_is_told_the_right_option(client, language):
    for slug, step in QUESTIONS:
        wrong = next(option for option in step.question.options if option != step.question.right)
        user = client(slug, f"step={step.key}&answer={wrong}&lang={language}")
        told = re.search(r'<strong class="verdict right">(.*?)</strong>', user.html)[1]
        key = f"{slug}.{step.key}.options.{step.question.right}"
        assert words(catalogue(language)(key)) in words(told)


def test_zooming_leaves_the_words_as_they_are(client):
    user = client("minimum-error", "step=rare&answer=unlikely")
    user.state["scene"]["window"]["x"] = [-9, 9]
    user.send()
    assert notes(user) == [False]


def rejecting(features):
    means = np.outer([-1, 1], np.eye(features)[0])
    return scene_of(Problem(sharing(np.eye(features), means), loss=[[0, 1], [1, 0], [0.25, 0.25]]))


def test_a_reject_band_has_its_two_edges_for_boundaries(client):
    user, edge = client(query=f"scene={to_link(rejecting(1))}"), f"{np.log(3) / 2:.4f}"
    assert readouts(user.html)["kind"] == f"−{edge}, {edge}"
    *_, tie, real = board_of(context_of(user)).formulas
    assert tie.latex.endswith(" x = 0")
    assert "no boundary" in tie.caption
    assert re.findall(r"x = ([-\d.]+)", real.latex) == [f"-{edge}", edge]


@pytest.mark.parametrize(("features", "flat"), [(2, "line"), (3, "plane")])
def test_a_surface_is_called_a_boundary_as_far_as_it_is_one(client, features, flat):
    def said(scene, pair):
        user = client(query=f"scene={to_link(scene)}")
        user.send({"op": "ChoosePair", "value": pair})
        return readouts(user.html)["kind"]

    three = Problem(Gaussian(mean[:features], np.eye(features)) for mean in 2 * np.eye(3))
    assert said(rejecting(features), "01") == "none in view"
    assert said(rejecting(features), "02") == flat
    assert said(scene_of(three), "01") == f"{flat}, in part"
