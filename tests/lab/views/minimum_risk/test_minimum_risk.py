import math
import re
from fractions import Fraction

import msgspec
import numpy as np
import pytest
from scipy.stats import norm

from bayes_core import boundary, evaluate, linear_rule
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.panels.worked import hyperplane_formulas, rule_formulas
from bayes_lab.plots.rows import thresholds
from bayes_lab.scene.loss_edits import LAST_STOP, AddAction, SetActionLoss, SetLoss, SlideLoss, TypeLosses
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from bayes_lab.views.minimum_risk.calculator import calculator
from bayes_lab.views.minimum_risk.homework import (
    ResizeHomework,
    TypeHomework,
    ZeroOneHomework,
    homework_scene,
)
from bayes_lab.views.minimum_risk.own_threshold import threshold_risks
from bayes_lab.views.minimum_risk.page import PAGE


@pytest.fixture
def at(client):
    return lambda key: client.answered(PAGE.slug, PAGE.step(key))


def state_of(lab):
    return msgspec.convert(lab.state, State)


def latex_of(formulas):
    """Without colours or spaces."""
    return re.sub(r"\\textcolor\{#\w+\}|\s", "", " ".join(formula.latex for formula in formulas))


def words(lab, name):
    return re.sub(r"<[^>]*>", "", lab.readout(name))


def test_the_learners_threshold_is_scored_by_its_two_tails(at):
    lab = at("losses")
    assert lab.readout("misses") == lab.readout("false-alarms") == f"{50 * norm.cdf(-1):.2f} %"
    lab.send(MoveSetting("threshold", value=(-0.5, 0)))
    crashes, stops = norm.cdf(-0.5, 1) / 2, norm.sf(-0.5, -1) / 2
    assert lab.readout("misses") == f"{100 * crashes:.2f} %"
    assert lab.readout("false-alarms") == f"{100 * stops:.2f} %"
    assert lab.readout("risk") == f"{10 * crashes + stops:.4f}"


def test_the_curve_of_overall_risk_agrees_with_the_exact_integral():
    problem = TypeLosses({"00": "-1", "11": "2"}).change(PAGE.step("losses").scene).problem
    places = np.array([-3, -0.4, 2.2])
    exact = [evaluate(problem, linear_rule([-1], place)).risk for place in places]
    assert threshold_risks(problem, places) == pytest.approx(exact)


def test_the_car_brakes_though_the_road_is_probably_clear(at):
    lab, obstacle = at("brake"), 1 / (1 + math.exp(1.4))
    assert "with probability 80 %" in lab.html
    assert lab.readout("conditional-risk-0") == f"{10 * obstacle:.4f}"
    assert lab.readout("conditional-risk-1") == f"{1 - obstacle:.4f}"


def test_error_rises_while_risk_falls(at):
    lab = at("tradeoff")
    table = [lab.readout(f"rules-{row}-{column}") for row in (0, 1) for column in (0, 1)]
    assert table == ["15.87 %", "0.8726", "28.79 %", "0.3587"]
    assert "from 0.8726 to 0.3587" in lab.html


def test_under_zero_one_loss_risk_is_error(at):
    lab = at("zero-one")
    lab.send(SetLoss(0, 1, 1))
    assert (lab.readout("error"), lab.readout("risk")) == ("15.87 %", "0.1587")


def test_an_unavoidable_cost_leaves_the_boundary_alone():
    step = PAGE.step("differences")
    assert step.scene.problem.loss.tolist() != step.question.reveal.problem.loss.tolist()
    for scene in (step.scene, step.question.reveal):
        assert thresholds(scene.problem) == pytest.approx([-math.log(10) / 2])


def test_the_reject_band_is_chows_and_closes_at_one_half(at):
    lab, edge = at("reject"), math.log(4) / 2
    assert lab.readout("rejected") == f"{100 * (norm.cdf(edge, 1) - norm.cdf(-edge, 1)):.2f} %"
    lab.send(SetActionLoss(2, 0.49))
    assert float(lab.readout("rejected")[:-2]) > 0.5
    lab.send(SetActionLoss(2, 0.5))
    assert float(lab.readout("rejected")[:-2]) == 0


def test_two_hazards_bend_the_boundary_and_one_leaves_it_straight():
    scene = PAGE.step("three").scene
    assert boundary(scene.problem, 0, 1).kind == "curve"
    assert [boundary(SetLoss(0, j, 0).change(scene).problem, 0, 1).kind for j in (1, 2)] == ["line", "line"]


def test_the_calculator_works_the_textbook_example_in_fractions(at):
    lab = at("calculator")
    working = latex_of(calculator(Context(SITE, state_of(lab))).formulas)
    assert r"\frac{{0.18}}{0.22}=\frac{9}{11}\approx0.8182" in working
    assert r"=\frac{12}{11}\approx1.091" in working
    assert (words(lab, "decision"), words(lab, "likeliest")) == ("α2", "ω1")
    lab.send(ZeroOneHomework())
    assert words(lab, "decision") == "α1"


@pytest.mark.parametrize("seed", range(12))
def test_the_calculator_agrees_with_rational_arithmetic(at, seed):
    rng, lab = np.random.default_rng(seed), at("calculator")
    classes, actions = rng.integers(2, 6, 2).tolist()
    likelihoods = [Fraction(k, 10) for k in [rng.integers(1, 30), *rng.integers(0, 9, classes - 1)]]
    weights, loss = rng.integers(1, 5, classes).tolist(), rng.integers(-2, 5, (actions, classes)).tolist()
    priors = [Fraction(weight, sum(weights)) for weight in weights]
    lab.send(ResizeHomework(classes, actions))
    typed = {f"{i}{j}": str(value) for (i, j), value in np.ndenumerate(loss)}
    for j in range(classes):
        typed |= {f"likelihood{j}": str(likelihoods[j]), f"prior{j}": str(priors[j])}
    assert "refusal" not in lab.send(TypeHomework(typed))
    joint = np.multiply(likelihoods, priors)
    risks = [sum(joint * row) / sum(joint) for row in loss]
    assert re.findall(r"α(\d)", words(lab, "decision")) == [
        str(i + 1) for i, risk in enumerate(risks) if risk == min(risks)
    ]
    # The playground is handed this scene, and must show the same risks at its probe.
    scene = state_of(lab).scene
    assert scene.problem.conditional_risk(scene.probe) == pytest.approx(list(map(float, risks)), abs=1e-9)


def test_the_calculator_claims_no_fraction_for_a_large_irrational(at):
    lab = at("calculator")
    lab.send(TypeHomework({"01": "sqrt(2e15)"}))
    working = latex_of(calculator(Context(SITE, state_of(lab))).formulas)
    assert rf"\approx{math.sqrt(2e15) * 2 / 11:.0f}" in working
    assert not re.search(r"frac\{\d{6,}\}", working)


def test_the_calculator_names_a_tie(at):
    lab = at("calculator")
    lab.send(TypeHomework({"01": "4.5"}))
    assert words(lab, "decision") == "α1, α2 (a tie)"


@pytest.mark.parametrize("likelihoods", [(1e-30, 3e-30), (1e6, 0), (1e-9, 40), (0.25, 0.25)])
def test_the_playground_gets_densities_with_the_typed_likelihoods(likelihoods):
    scene = homework_scene(likelihoods, [0.5, 0.5], [[0, 1], [1, 0]])
    assert np.exp(scene.problem.log_likelihood(scene.probe)) == pytest.approx(
        likelihoods, rel=1e-9, abs=1e-300
    )


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ({"likelihood0": "-0.1"}, "likelihood_range"),
        ({"likelihood0": "0", "likelihood1": "0"}, "impossible_observation"),
        ({"likelihood0": "0", "prior0": "1"}, "impossible_observation"),
        ({"prior0": "0.5", "prior1": "0.6"}, "prior_sum"),
        ({"01": "six"}, "not_a_number"),
    ],
)
def test_the_calculator_refuses_with_the_cause_and_keeps_its_problem(at, typed, code):
    lab = at("calculator")
    before = lab.state
    assert lab.send(TypeHomework(typed))["code"] == code
    assert lab.state == before


def test_every_stop_of_the_loss_slider_is_round_and_finds_its_way_back():
    scene, edit = PRESETS["overview"], SlideLoss(0, 1)
    losses = [SlideLoss(0, 1, 1, stop).change(scene).actions[0].loss[1] for stop in range(LAST_STOP + 1)]
    assert [edit.stop_of(loss) for loss in losses] == list(range(LAST_STOP + 1))
    assert {0, 0.5, 1, 5, 10, 100} <= set(losses)
    assert all(loss == round(loss, 2) for loss in losses)


def test_a_new_reject_suits_the_losses_and_slides_as_a_whole(client):
    lab = client()
    lab.send(TypeLosses({"01": "400", "10": "80"}))
    lab.send(AddAction("reject"))
    assert state_of(lab).scene.actions[2].loss == (20, 20)
    assert "&#34;SlideLoss&#34;,&#34;action&#34;:2,&#34;truth&#34;:null" in lab.html
    lab.send(SlideLoss(2, None, 1, 95))
    assert state_of(lab).scene.actions[2].loss == (10, 10)


def test_reversed_losses_flip_the_ratio_test_and_keep_x0_on_the_boundary():
    scene = TypeLosses({"00": "3", "11": "14"}).change(PRESETS["unequal-losses"])
    ctx = Context(SITE, State(scene))
    rule = latex_of(rule_formulas(ctx))
    assert r"\omega_1)}}{{p(\mathbf{x}\mid\omega_2)}}<\theta" in rule
    assert rule.endswith(r"\frac{10-14}{1-3}=2")
    plane = latex_of(hyperplane_formulas(ctx))
    assert (
        rf"(\boldsymbol{{\mu}}_1-\boldsymbol{{\mu}}_2)={{\begin{{bmatrix}}{{{-math.log(2) / 2:.4f}}}" in plane
    )
