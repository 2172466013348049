import math
import re

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from bayes_core import boundary, evaluate, regions
from bayes_lab.board.context import Context
from bayes_lab.scene.class_edits import SetPrior
from bayes_lab.scene.form_edits import in_case
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from bayes_lab.views.gaussian_cases import scenes
from bayes_lab.views.gaussian_cases.cancelling import distance_formulas, expanded_formulas, term_formulas
from bayes_lab.views.gaussian_cases.edits import CaseSettings, MoveWhitenedMean, whitened

PAGE = "gaussian-cases"


def latex(formulas, scene):
    return [formula.latex for formula in formulas(Context(SITE, State(scene)))]


def test_terms_are_struck_out_as_the_classes_come_to_share_them():
    shared = in_case(scenes.GENERAL, 2)
    stages = (scenes.GENERAL, shared, SetPrior(0, 0.5).apply(State(shared)).scene)
    assert [latex(term_formulas, scene)[0].count(r"\cancel") for scene in stages] == [1, 2, 3]
    assert [r"\cancel" in latex(expanded_formulas, scene)[0] for scene in stages] == [False, True, True]


def test_the_terms_left_standing_sum_to_the_score_less_the_constant():
    scene, working = scenes.GENERAL, latex(term_formulas, scenes.GENERAL)[1]
    for c in scene.classes:
        score = multivariate_normal(c.mean, c.cov).logpdf(scene.probe) + math.log(c.prior)
        assert f"= {score + math.log(2 * math.pi):.3f}}}" in working


def test_equations_8_to_12_carry_the_scenes_numbers():
    assert f"= {-(0.9**2 + 1.8**2) / 2 + math.log(0.5):.3f}" in latex(distance_formulas, scenes.NEAREST)[1]
    assert (
        r"g_1 = - x_1^2 - 0.25\,x_2^2 + 6\,x_1 + 3\,x_2 - 18.69"
        in latex(expanded_formulas, scenes.EXAMPLE)[1]
    )


def test_a_prior_slides_the_boundary_without_turning_it(client):
    page = client(PAGE, "step=priors&answer=second")
    assert page.readout("shift") == f"{1.5 * math.log(49) / math.hypot(4, 1.8):.3f}"
    assert page.readout("angle") == "90.0°"
    assert scenes.LOPSIDED.problem.decide([0, 0]) == 0


def test_wider_classes_push_the_boundary_past_a_mean(client):
    page = client(PAGE, "step=spread&answer=further")
    shift = math.log(0.85 / 0.15) / 3
    assert f"from {shift / 4:.3g} to {shift * 4:.3g}" in page.html
    assert shift * 4 > scenes.BLURRED.classes[1].mean[0]
    page.send({"op": "SlideSharedSpread", "value": 1})
    assert page.readout("shift") == f"{shift:.3f}"


def test_correlation_turns_the_boundary_and_lowers_the_error(client):
    page = client(PAGE, "step=tilt&answer=better")
    assert re.search(r"38\.7°.*15\.87\s%.*4\.78\s%", page.html)
    page.send({"op": "SlideSharedCorrelation", "value": -0.6})
    assert page.readout("error") == f"{100 * norm.sf(1 / 0.8):.2f} %"
    assert page.readout("angle") == f"{90 - math.degrees(math.atan(0.6)):.1f}°"


def test_the_probe_starts_nearer_by_ruler_to_the_class_that_loses(client):
    page = client(PAGE, "step=mahalanobis")
    assert float(page.readout("distance-1-0")) < float(page.readout("distance-0-0"))
    assert scenes.MISLEADING.problem.decide(scenes.MISLEADING.probe) == 0


def test_whitening_ends_in_case_1_and_never_changes_the_error(client):
    page, errors = client(PAGE, "step=whitening"), set()
    assert page.readout("angle") != "90.0°"
    for share in (0, 0.37, 1):
        page.send({"op": "SetSetting", "name": "whitening", "value": share})
        errors.add(page.readout("error"))
    assert len(errors) == 1
    assert page.readout("angle") == "90.0°"
    white = whitened(CaseSettings.put(scenes.STRETCHED, whitening=1))
    assert white.classes[1].density.cov == pytest.approx(np.eye(2))


def test_a_whitened_mean_goes_where_it_is_dragged():
    scene = MoveWhitenedMean(0, (-2, 1)).change(CaseSettings.put(scenes.STRETCHED, whitening=0.8))
    assert whitened(scene).classes[0].mean == pytest.approx((-2, 1), abs=0.02)


def test_equal_priors_give_the_voronoi_diagram_and_a_small_one_empties_the_middle():
    scene = scenes.MANY
    points = np.random.default_rng(0).uniform(-5, 5, (500, 2))
    distances = np.linalg.norm(points[:, None] - [c.mean for c in scene.classes], axis=2)
    assert (scene.problem.decide(points) == distances.argmin(axis=1)).all()
    assert regions(SetPrior(5, 0.01).apply(State(scene)).scene.problem, (-9, 9), (-9, 9))[5] == []


def test_twice_the_width_gives_haykins_circle_around_the_narrow_class():
    narrow, wide = scenes.UNEQUAL.problem.classes
    assert (wide.cov == 4 * narrow.cov).all()
    assert boundary(scenes.UNEQUAL.problem).radius == pytest.approx(2.339778, abs=1e-6)
    assert scenes.UNEQUAL.problem.decide([narrow.mean, wide.mean, [-9, 0]]).tolist() == [0, 1, 1]


def test_example_1_is_as_its_derivation_says(client):
    problem = scenes.EXAMPLE.problem
    x1 = np.linspace(-2, 8, 7)
    x2 = 2 - math.log(2) / 4 + 3 / 16 * (x1 - 3) ** 2
    assert problem.posterior(np.column_stack([x1, x2])) == pytest.approx(0.5)
    assert problem.likelihood_ratio([3, 2]) == pytest.approx(2)
    assert evaluate(problem).error == pytest.approx(0.00207316, abs=1e-8)
    assert "= 1.827" in client(PAGE, "step=example&answer=below").html


@pytest.mark.parametrize("step", ["terms", "nearest", "linear", "priors&answer=turns", "whitening"])
@pytest.mark.parametrize(
    "edits",
    [
        [{"op": "SetPrior", "index": 0, "value": 0}],
        [{"op": "MoveMean", "index": j, "value": [0, 0]} for j in (0, 1)],
        [{"op": "SetCase", "case": 3}, {"op": "TypeCovariance", "index": 0, "value": {"00": "7"}}],
    ],
)
def test_the_steps_survive_a_prior_of_0_equal_means_and_unequal_covariances(client, step, edits):
    page = client(PAGE, f"step={step}")
    for edit in edits:
        assert "refusal" not in page.send(edit)
