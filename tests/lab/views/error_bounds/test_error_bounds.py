import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from bayes_core import evaluate
from bayes_lab.board.page_edits import MoveSetting, SetSetting
from bayes_lab.scene.form_edits import SetCase
from bayes_lab.scene.shape_edits import MoveMean, MoveSpread
from tests.core.examples import build
from tests.lab.charts import shown, trace


@pytest.fixture
def step(client):
    return lambda key, answer="": client("error-bounds", f"step={key}&answer={answer}")


def test_the_bound_is_the_area_under_the_blend(step):
    page, x = step("tightest"), np.linspace(-40, 40, 8001)
    a, b = norm.pdf(x, -2.2, 1) / 2, norm.pdf(x, 2.2, 2.8) / 2
    areas = np.array([np.trapezoid(a**beta * b ** (1 - beta), x) for beta in np.linspace(0, 1, 101)])
    page.send(MoveSetting("exponent", 2, value=(0.702, 0)))
    expected = [areas[70], areas.min(), areas[50], np.trapezoid(np.minimum(a, b), x)]
    readouts = [shown(page, name) for name in ("bound", "chernoff", "bhattacharyya", "error")]
    assert_allclose(readouts, 100 * np.array(expected), atol=0.006)
    betas, bound = trace(page, "bound")
    assert_allclose(bound, np.interp(betas, np.linspace(0, 1, 101), areas), atol=4e-3)


def test_a_likelier_first_class_lowers_the_best_exponent(step):
    assert step("half", "down").readout("best-exponent") == f"{0.5 - math.log(0.85 / 0.15) / 2.4**2:.3f}"


def test_each_part_vanishes_with_its_cause(step):
    page = step("parts")
    page.send(MoveMean(1, (-1.3, -0.2)))
    assert "<mn>0.000</mn>" in page.html
    assert shown(page, "error") < shown(page, "bhattacharyya") < 35
    page.send(SetCase(2))
    assert shown(page, "error") == shown(page, "chernoff") == shown(page, "bhattacharyya") == 50


def test_the_textbook_example(step):
    page = step("loose", "quarter")
    assert [page.readout(name) for name in ("error", "bhattacharyya")] == ["0.207 %", "0.819 %"]
    assert "4 times as large" in page.html


def test_weak_features_add_up(step):
    page = step("weak", "thousandth")
    counts, errors = trace(page, "error")
    assert counts.tolist() == list(range(1, 51))
    assert_allclose(errors, norm.sf(counts**0.5 / 2), rtol=1e-4)
    assert page.readout("error") == "0.0203 %"
    page.send(MoveSetting("count", 0, (1, 50), (4.3, 0)))
    assert page.readout("error") == "15.87 %"


def test_the_error_runs_nearer_to_chernoffs_slope_than_to_bhattacharyyas(step):
    page = step("slopes")
    full = build([np.full(20, -0.8), np.full(20, 0.8)], [np.eye(20), 9 * np.eye(20)])
    assert shown(page, "error") == float(f"{100 * evaluate(full).error:.3g}")
    exact, chernoff = (np.diff(np.log(trace(page, name)[1]))[-1] for name in ("error", "chernoff"))
    assert abs(exact - chernoff) < 0.04 * -exact
    assert shown(page, "bhattacharyya") > 2 * shown(page, "chernoff")
    page.send(MoveSpread(1, (1.8, 0)))
    assert page.readout("bhattacharyya") == page.readout("chernoff")


def test_correlated_features_are_worth_few(step):
    page = step("echoes", "five")
    assert page.readout("worth") == "4.63"
    assert page.readout("error") == f"{100 * norm.sf((50 / 10.8) ** 0.5 / 2):.2f} %"
    page.send(SetSetting("correlation", 0))
    assert page.readout("error") == "0.0203 %"
