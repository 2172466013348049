import math

import numpy as np
import pytest

from bayes_core import Gaussian, InputError, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.class_edits import AddClass, RemoveClass, SetPrior, TypePriors
from bayes_lab.scene.ellipse import Ellipse
from bayes_lab.scene.form_edits import SetCase, SetFeatures
from bayes_lab.scene.loss_edits import AddAction, RemoveAction, ResetLosses, TieActions, TypeLosses
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.shape_edits import MoveAxis, MoveMean, TypeCovariance, TypeMean, TypeSpreads, snapped
from bayes_lab.scene.state import State
from bayes_lab.scene.view_edits import MoveWindow, TypeWindow

THREE = PRESETS["three-classes"]
ROUND = scene_of(Problem([Gaussian([0, 0], np.eye(2)), Gaussian([2, 0], np.eye(2))]))
PENGUINS = scene_of(
    Problem(
        [
            Gaussian([3700, 38.8], [[210000, 670], [670, 7.1]]),
            Gaussian([5076, 47.5], [[254000, 1040], [1040, 9.5]]),
        ]
    )
)


def after(scene, *edits):
    state = State(scene)
    for edit in edits:
        state = edit.apply(state)
    return state.scene


def priors(scene):
    return [category.prior for category in scene.classes]


def test_priors_typed_together_or_in_turn_stay_as_typed():
    one_by_one = [TypePriors({str(j): text}) for j, text in enumerate(["0.5", "0.3", "0.2"])]
    assert priors(after(THREE, TypePriors({"0": "0.5", "1": "0.3", "2": "0.2"}))) == [0.5, 0.3, 0.2]
    assert priors(after(THREE, *one_by_one)) == [0.5, 0.3, 0.2]
    again = [TypePriors({str(j): text}) for j, text in enumerate(["0.8", "1/20", "15%"])]
    assert priors(after(THREE, *one_by_one, *again)) == [0.8, 0.05, 0.15]


def test_a_prior_slider_keeps_the_others_in_proportion():
    assert priors(after(THREE, SetPrior(1, 0.8))) == [0.1, 0.8, 0.1]
    assert priors(after(THREE, SetPrior(0, 1), SetPrior(0, 0.5))) == [0.5, 0.25, 0.25]


@pytest.mark.parametrize(
    ("edit", "cov"),
    [
        (TypeCovariance(0, {"00": "4", "01": "3", "10": "3", "11": "4"}), ((4, 3), (3, 4))),
        (TypeCovariance(0, {"10": "1/3"}), ((1, 1 / 3), (1 / 3, 1))),
        (TypeSpreads(0, {"00": "2", "11": "2", "01": "3/4"}), ((4, 3), (3, 4))),
        (TypeCovariance(0, {"00": "1 + ln e"}), ((2, 0), (0, 1))),
        (TypeSpreads(0, {"00": "sqrt(2)"}), ((2, 0), (0, 1))),
    ],
)
def test_a_typed_covariance_is_exact(edit, cov):
    assert after(ROUND, edit).classes[0].cov == cov


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (TypePriors({"0": "0.5", "1": "0.3", "2": "0.3"}), "prior_sum"),
        (TypePriors({"0": "0.7", "1": "0.7"}), "prior_sum"),
        (TypePriors({"0": "-0.1"}), "prior_range"),
        (TypeCovariance(0, {"01": "0.1", "10": "0.2"}), "asymmetric"),
        (TypeCovariance(0, {"01": "3"}), "indefinite"),
        (TypeSpreads(0, {"01": "1"}), "correlation_range"),
        (TypeSpreads(0, {"00": "-1"}), "spread_not_positive"),
        (TypeMean(0, {"0": "1e20"}), "too_large"),
        (TypeLosses({"01": "lots"}), "not_a_number"),
        (TypeWindow((0, 1), (0, 1), {"x0": "2"}), "window_order"),
        (MoveMean(7), "no_such_item"),
        (RemoveAction(0), "action_tied"),
    ],
)
def test_refusals_name_their_cause(edit, code):
    with pytest.raises(InputError) as refusal:
        after(THREE, edit)
    assert refusal.value.code == code


@pytest.mark.parametrize("start", [THREE, PENGUINS, after(THREE, SetCase(2)), after(THREE, SetCase(1))])
def test_no_drag_makes_an_invalid_covariance(start):
    rng, scene = np.random.default_rng(2), start
    for _ in range(300):
        reach = rng.normal(size=2) * scene.window.spans * rng.choice([0, 1e-9, 1e-3, 0.3, 5])
        scene = after(scene, MoveAxis(0, int(rng.integers(2)), tuple(reach + scene.classes[0].mean)))
        assert np.linalg.eigvalsh(scene.classes[0].cov)[0] > 0
        assert scene.case == 3 or scene.classes[1].cov == scene.classes[0].cov


@pytest.mark.parametrize("start", [ROUND, PENGUINS])
def test_an_axis_handle_stays_where_it_was_let_go(start):
    rng, scene, units = np.random.default_rng(3), start, start.window.units
    for _ in range(300):
        axis, angle = int(rng.integers(2)), rng.uniform(-math.pi, math.pi)
        offset = rng.uniform(0.02, 0.4) * np.array([math.cos(angle), math.sin(angle)]) * units
        other = Ellipse.of(scene.classes[0], units).spreads[1 - axis]
        scene = after(scene, MoveAxis(0, axis, tuple(offset + scene.classes[0].mean)))
        ellipse = Ellipse.of(scene.classes[0], units)
        assert np.linalg.norm((ellipse.handle_offset(axis, units) - offset) / units) < 2 / 600
        assert ellipse.spreads[1 - axis] == pytest.approx(other, rel=0.01)


def test_colour_marker_and_losses_stay_with_a_class_when_another_goes():
    scene = after(THREE, AddAction("reject"), TypeLosses({"12": "7"}), RemoveClass(0))
    assert [(c.colour, c.marker) for c in scene.classes] == [(c.colour, c.marker) for c in THREE.classes[1:]]
    assert scene.problem.loss.tolist() == [[0, 7], [1, 0], [0.25, 0.25]]
    grown = after(scene, AddClass())
    assert grown.classes[2].colour == THREE.classes[0].colour
    assert grown.problem.loss.tolist() == [[0, 7, 1], [1, 0, 1], [1, 1, 0], [0.25] * 3]


def test_classes_run_from_two_to_eight():
    assert priors(after(ROUND, *[AddClass()] * 6)) == pytest.approx([1 / 8] * 8)
    for edits in ([AddClass()] * 7, [RemoveClass(0)]):
        with pytest.raises(InputError, match="classes"):
            after(ROUND, *edits)


def test_actions_can_be_untied_and_tied_again():
    untied = after(THREE, TieActions(False), RemoveAction(2))
    assert untied.problem.loss.shape == (2, 3)
    assert after(untied, TieActions(True)).zero_one
    assert after(untied, ResetLosses()).zero_one


def test_features_are_dropped_as_marginals():
    scene = after(THREE, SetFeatures(3), SetFeatures(1))
    assert scene.problem.posterior([0.3]) == pytest.approx(THREE.problem.marginal([0]).posterior([0.3]))


def test_zooming_keeps_the_point_under_the_pointer():
    window = after(THREE, MoveWindow((0.5, 0.5 * 2, 0))).window
    assert (2 - window.x[0]) / window.spans[0] == pytest.approx(
        (2 - THREE.window.x[0]) / THREE.window.spans[0]
    )


@pytest.mark.parametrize("value", [1.7e308, -np.inf, np.nan])
def test_a_pointer_beyond_all_reason_is_refused(value):
    with pytest.raises(InputError):
        snapped(value, 1e300)
    with pytest.raises(InputError):
        MoveMean(0, (value, 0)).change(PRESETS["overview"])
