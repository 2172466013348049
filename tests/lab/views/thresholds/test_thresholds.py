import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from scipy.stats import norm

from bayes_lab.board.page_edits import MoveSetting
from bayes_lab.scene.class_edits import MovePrior, SetPrior
from bayes_lab.scene.loss_edits import SetLoss
from bayes_lab.scene.shape_edits import MoveMean, MoveSpread
from bayes_lab.views.thresholds.edits import MoveCut, MoveOperatingPoint, TypeCap
from tests.lab.charts import handles, shown, trace


@pytest.fixture
def step(client):
    return lambda key, answer="": client("thresholds", f"step={key}&answer={answer}")


def test_the_threshold_moves_the_point(step):
    page = step("point")
    page.send(MoveCut((0.5, 0)))
    assert_allclose(handles(page)["threshold"][0], 0.5)
    assert_allclose(handles(page)["operating"], norm.sf([1.5, -0.5]))
    assert [page.readout(name) for name in ("false-alarm", "hit", "miss")] == ["6.68 %", "69.15 %", "30.85 %"]


@pytest.mark.parametrize("cut", [-1.5, 0, 1, 2.5])
def test_the_point_moves_the_threshold(step, cut):
    page, point = step("point"), norm.sf([cut + 1, cut - 1])
    outwards = np.array([-math.exp(2 * cut), 1]) / math.hypot(math.exp(2 * cut), 1)
    page.send(MoveOperatingPoint(tuple((point + 0.02 * outwards).tolist())))
    assert_allclose(handles(page)["operating"], point, atol=0.003)
    assert_allclose(handles(page)["threshold"][0], cut, atol=0.02)


def test_a_mean_moves_the_curve_the_area_and_d_prime(step):
    page = step("area")
    page.send(MoveMean(1, (2.3, 0)))
    false_alarm, hit = trace(page, "roc")
    inner = false_alarm > 0.01
    assert_allclose(hit[inner], norm.sf(norm.isf(false_alarm[inner]) - 3), atol=1e-3)
    assert (page.readout("d-prime"), page.readout("area")) == ("3.000", f"{norm.cdf(3 / 2**0.5):.4f}")
    page.send(MoveSpread(1, (4.3, 0)))
    assert page.readout("d-prime") == "—"


def test_identical_classes_keep_the_point_on_the_diagonal(step):
    page = step("area")
    page.send(MoveMean(1, (-0.7, 0)))
    page.send(MoveOperatingPoint((0.2, 0.6)))
    assert_allclose(handles(page)["operating"], [0.4, 0.4])
    assert page.readout("area") == "0.5000"


def test_the_answers_to_the_questions_are_true(step):
    clinics = step("clinics", "same")
    assert "catches 69 % of the ill and alarms 7 %" in clinics.html
    assert "′ = 2 widths" in clinics.html
    assert clinics.readout("d-prime") == "2.000"
    widths = step("widths", "above")
    assert widths.readout("area") == f"{2 / math.pi * math.atan(3):.4f}"
    assert widths.readout("one-cut") == "0.5000"
    before, after = step("rarer"), step("rarer", "down")
    assert_allclose(trace(before, "roc"), trace(after, "roc"))
    assert f"from {100 * norm.cdf(1):.0f} % to {100 * norm.cdf(1 - math.log(3)):.0f} %" in after.html


@pytest.mark.parametrize("key", ["risk", "own"])
def test_the_bayes_points_line_touches_the_curve_with_the_slope_of_the_stakes(step, key):
    page = step(key)
    for edit in (SetPrior(0, 0.6), SetLoss(0, 1, 3)):
        page.send(edit)
    (x0, x1), (y0, y1) = trace(page, "least risk")
    slope = (y1 - y0) / (x1 - x0)
    false_alarm, hit = trace(page, "roc")
    assert_allclose(slope, 0.6 / (0.4 * 3), rtol=1e-4)
    assert -1e-4 < (y0 + slope * (false_alarm - x0) - hit).min() < 1e-3
    assert shown(page, "risk") > shown(page, "least-risk")


def test_a_cap_can_be_typed_dragged_or_refused(step):
    page = step("neyman-pearson")
    page.send(TypeCap({"cap": "0.1%"}))
    assert shown(page, "false-alarm") == 0.1
    assert page.send(TypeCap({"cap": "5"}))["code"] == "cap_range"
    for cap, expected in [(-0.01, [0, 100]), (1.01, [100, 0])]:
        page.send(MoveSetting("false_alarm", 3, value=(cap, 0)))
        assert [shown(page, "false-alarm"), shown(page, "miss")] == expected


def test_a_fixed_rule_pays_for_a_drifting_prior(step):
    page, cut = step("drift", "line"), math.log(4) / 2
    page.send(MoveSetting("actual", 2, value=(0.5, 0)))
    assert_allclose(trace(page, "fixed rule")[1], [norm.cdf(cut - 1), norm.sf(cut + 1)], atol=1e-5)
    assert shown(page, "risk") == round((norm.cdf(cut - 1) + norm.sf(cut + 1)) / 2, 4)
    assert page.readout("least-risk") == "0.1587"


def test_the_least_favourable_prior_levels_the_line(step):
    page = step("minimax")
    assert shown(page, "worst-risk") > 2 * shown(page, "minimax-risk")

    def tilt(prior):
        page.send(SetPrior(0, prior))
        return np.diff(trace(page, "fixed rule")[1])[0]

    level = brentq(tilt, 0.1, 0.9, xtol=1e-4)
    assert_allclose(shown(page, "hardest-prior"), level, atol=2e-4)
    page.send(MovePrior((level, 0)))
    assert_allclose(
        [shown(page, "worst-risk"), trace(page, "bayes risk")[1].max()],
        shown(page, "minimax-risk"),
        atol=1e-3,
    )
