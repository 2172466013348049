import math
import re

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from bayes_core import Gaussian, Problem, evaluate
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import MoveSetting, SetSetting
from bayes_lab.scene.class_edits import SetPrior
from bayes_lab.scene.state import State
from bayes_lab.scene.view_edits import MoveProbe
from bayes_lab.views import SITE
from bayes_lab.views.missing_and_noisy.margins import MoveReading
from bayes_lab.views.missing_and_noisy.noise_errors import WAYS, contests
from bayes_lab.views.missing_and_noisy.page import PAGE
from bayes_lab.views.missing_and_noisy.sensor import Sensor, SensorSettings, level_of, variance_at
from tests.lab.charts import named

# Midpoints, so that no node falls on an edge of the uniform noise below.
STEP = 1e-3
GRID = np.arange(-15, 15, STEP) + STEP / 2


@pytest.fixture
def at(client):
    return lambda key: client.answered(PAGE.slug, PAGE.step(key))


def areas(scene, bad, weight):
    """The integrals of 13 and 14, summed directly along the line."""
    line = np.tile(scene.probe, (GRID.size, 1))
    line[:, bad] = GRID
    slices = [c.prior * stats.multivariate_normal(c.mean, c.cov).pdf(line) for c in scene.classes]
    return np.array(slices) @ weight(scene.probe[bad] - GRID) * STEP


def share(scene, bad, weight):
    first, second = areas(scene, bad, weight)
    return first / (first + second)


@pytest.mark.parametrize("bad", [0, 1])
def test_the_line_gives_equation_13_for_either_feature(at, bad):
    lab = at("line")
    lab.send(SetSetting("feature", bad))
    lab.send(MoveReading(1 - bad, (0.7, 0.7)))
    probe = list(PAGE.step("line").scene.probe)
    probe[1 - bad] = 0.7
    assert lab.state["scene"]["probe"] == probe
    scene = replace(PAGE.step("line").scene, probe=tuple(probe))
    assert lab.readout("posterior-0") == f"{share(scene, bad, np.ones_like):.4f}"


@pytest.mark.parametrize("bad", [0, 1])
@pytest.mark.parametrize(("key", "variance"), [("line", math.inf), ("noise", 1)])
def test_the_shaded_areas_are_the_integrals(key, variance, bad):
    scene = SensorSettings.put(PAGE.step(key).scene, feature=bad)
    plot = PAGE.step(key).view(Context(SITE, State(scene, PAGE.slug, key))).plot
    first, second = named(plot.data(), "integral")
    drawn = [abs(np.trapezoid(trace["y"], trace["x"])) for trace in (first, second)]
    assert drawn == pytest.approx(areas(scene, bad, lambda n: np.exp(-(n**2) / 2 / variance)), rel=0.01)


def test_filling_in_the_mean_gets_the_class_wrong(at):
    lab = at("fill")
    assert "overall mean, 0.6." in lab.html
    assert (lab.readout("posterior-0"), lab.readout("posterior-1")) == ("0.7492", "0.0755")
    assert round(1 / (1 / float(lab.readout("posterior-0")) - 1)) == 3


def test_losing_a_feature_with_equal_marginals_more_than_triples_the_error(at):
    lab = at("useless")
    both, one = stats.norm.cdf(-1 / math.sqrt(1 - 0.8**2)), stats.norm.cdf(-1)
    assert [lab.readout(f"error-{k}") for k in (0, 1)] == [f"{100 * both:.2f} %", f"{100 * one:.2f} %"]
    assert one > 3 * both


def test_noise_moves_the_boundary_towards_the_rarer_class(at):
    lab = at("shift")
    assert lab.readout("variance") == "3"
    assert "= 0.693." in lab.html
    assert "= 2.773." in lab.html


@pytest.mark.parametrize("bad", [0, 1])
def test_the_noisy_posterior_runs_from_the_exact_one_to_the_missing_one(at, bad):
    lab = at("limit")
    lab.send(SetSetting("feature", bad))
    expected = share(PAGE.step("limit").scene, bad, stats.norm(0, 1).pdf)
    assert lab.readout("posterior-1") == f"{expected:.4f}"
    for level, limit in ((0, "posterior-0"), (1, "posterior-2")):
        lab.send(SetSetting("noise", level))
        assert lab.readout("posterior-1") == lab.readout(limit)
    assert "(13)" in lab.html


@pytest.mark.parametrize("bad", [0, 1])
def test_three_shapes_of_one_variance_match_direct_integration(at, bad):
    lab, shapes = at("shapes"), [stats.norm(0, 3**0.5), stats.uniform(-3, 6), stats.laplace(0, 1.5**0.5)]
    lab.send(SetSetting("noise", 0.5))
    lab.send(SetSetting("feature", bad))
    assert [noise.var() for noise in shapes] == pytest.approx([float(lab.readout("variance"))] * 3)
    expected = [f"{share(PAGE.step('shapes').scene, bad, noise.pdf):.4f}" for noise in shapes]
    assert [lab.readout(f"posterior-{k}") for k in range(3)] == expected


def test_only_laplace_noise_keeps_a_doubt_far_away(at):
    lab = at("shapes")
    lab.send(MoveProbe((8, -0.5)))
    gaussian, uniform, laplace = (float(lab.readout(f"posterior-{k}")) for k in range(3))
    assert max(gaussian, uniform) < 0.001
    assert laplace > 0.05


def test_ignoring_noise_is_worse_than_dropping_the_feature(at):
    lab, mean, variance = at("ignore"), np.array([1.6, 0.7]), 0.7
    noisy = np.array([variance + 10, variance])
    distances = [
        math.sqrt(mean @ mean / variance),
        math.sqrt(mean @ (mean / noisy)),
        mean @ mean / math.sqrt(mean**2 @ noisy),
        mean[1] / math.sqrt(variance),
    ]
    errors = stats.norm.sf(distances)
    assert [lab.readout(f"error-{k}") for k in range(4)] == [f"{100 * error:.2f} %" for error in errors]
    assert errors[2] > errors[3]
    lab.send(MoveSetting("noise", 2, value=(1.2, 0)))
    assert (lab.readout("error-1"), lab.readout("error-2")) == (lab.readout("error-3"), "50.00 %")


@pytest.mark.parametrize("seed", range(20))
def test_allowing_for_noise_is_never_beaten(seed):
    rng = np.random.default_rng(seed)
    classes = [Gaussian(rng.normal(size=2), a @ a.T + 0.1 * np.eye(2)) for a in rng.normal(size=(2, 2, 2))]
    sensor = Sensor(seed % 2, variance_at(1 if seed < 4 else rng.random()))
    pairs = contests(Problem(classes, rng.dirichlet([2, 2])), sensor)
    clean, allowed, ignored, missing = (evaluate(*pairs[name]).error for name in WAYS)
    assert clean - 1e-7 <= allowed <= min(ignored, missing) + 1e-7


def test_the_slider_only_ever_adds_noise():
    levels = np.linspace(0, 1, 101).tolist()
    variances = [variance_at(level) for level in levels]
    assert (variances[0], variances[-1]) == (0, math.inf)
    assert variances == sorted(variances)
    assert [level_of(variance) for variance in variances] == pytest.approx(levels, abs=0.009)


@pytest.mark.parametrize("key", ["noise", "shift", "limit", "shapes", "ignore", "errors"])
def test_the_ends_of_the_sliders_are_drawn(at, key):
    lab = at(key)
    for edit in (
        SetSetting("noise", 1),
        SetSetting("feature", 1),
        SetPrior(0, 0),
        SetSetting("noise", 0),
    ):
        assert "refusal" not in lab.send(edit)


@pytest.mark.parametrize(
    ("key", "bad", "here", "there"),
    [
        ("line", 0, "posterior-0", "posterior-0"),
        ("fill", 1, "posterior-1", "posterior-0"),
        ("useless", 1, "error-1", "error"),
        ("noise", 1, "posterior-1", "posterior-0"),
        ("errors", 0, "error-1", "error"),
    ],
)
def test_the_playground_opens_on_the_problem_that_the_readings_pose(at, client, key, bad, here, there):
    lab = at(key)
    lab.send(SetSetting("feature", bad))
    (link,) = re.findall(r'href="\./\?(scene=[^&"]+)', lab.html)
    assert client("playground", link).readout(there) == lab.readout(here)
