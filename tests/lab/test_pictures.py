"""The plane and the space, with the equation and the sentence that go with them."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import chi2

from bayes_core import Gaussian, InputError, Kind, Problem
from bayes_lab.board.context import Context
from bayes_lab.panels.equation import boundary_formulas
from bayes_lab.panels.sentence import sentence
from bayes_lab.plots.picture import LAYERS_BY_DIMENSION, picture
from bayes_lab.plots.plane import plane
from bayes_lab.plots.shading import POSTERIOR_LEVELS
from bayes_lab.plots.space import ELLIPSOID_SIGMAS
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.link import to_link
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.shape_edits import MoveMean, SetFeatures, snapped, with_clear_handles
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.views.quadrics.scenes import QUADRICS, two_classes

FLAT = [name for name, scene in PRESETS.items() if scene.dimension == 2]


def said(scene):
    ctx = Context(State(scene))
    picture(ctx)
    return sentence(ctx).striptags()


def points_of(trace, axes="xy"):
    return np.column_stack([trace[k] for k in axes])


def winding(trace, points):
    """How often a filled trace's rings go round each point: a browser fills wherever this is not 0."""
    offsets = (points_of(trace) - points[:, None]) @ [1, 1j]
    with np.errstate(invalid="ignore"):
        return np.rint(np.nansum(np.angle(offsets[:, 1:] / offsets[:, :-1]), axis=1) / (2 * np.pi))


@pytest.mark.parametrize("name", FLAT)
def test_no_boundary_crosses_a_class_label(name):
    axes = plane(Context(State(PRESETS[name]))).axes[0]
    centres = points_of(axes.traces[-1])
    corners = centres[:, None] + np.multiply([(-11, -10), (-11, 10), (11, -10), (11, 10)], axes.pixel)
    assert not np.ptp(PRESETS[name].problem.decide(corners), axis=1).any()


def test_a_label_steps_aside_from_a_boundary_just_left_of_its_mean():
    scene = two_classes(((-0.3, 0), (1, 1)), ((0.3, 0), (1, 1)))
    labels = points_of(plane(Context(State(scene))).axes[0].traces[-1])
    assert labels[0, 0] < -0.3 and labels[1, 0] > 0.3


def test_posterior_shading_lifts_a_veil_at_each_level():
    scene = PRESETS["three-classes"]
    veils = plane(Context(State(scene)), layers=["posterior"]).axes[0].traces[3 : 3 + len(POSTERIOR_LEVELS)]
    points = np.random.default_rng(0).uniform(-3, 3, (200, 2))
    best = scene.problem.posterior(points).max(axis=1)
    for level, veil in zip(POSTERIOR_LEVELS, veils, strict=True):
        clear = np.abs(best - level) > 0.005
        assert ((winding(veil, points) != 0) == (best < level))[clear].all()


def test_axis_handles_can_be_turned_off_another_mean():
    scene = with_clear_handles(two_classes(((0, 0), (1, 1)), ((2, 0), (4, 4))))
    places = np.array([handle.at for handle in plane(Context(State(scene))).axes[0].handles])
    assert np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1].min() > 1


@pytest.mark.parametrize("value", [1.7e308, -np.inf, np.nan])
def test_a_pointer_beyond_all_reason_is_refused(value):
    with pytest.raises(InputError):
        snapped(value, 1e300)
    with pytest.raises(InputError):
        MoveMean(0, (value, 0)).change(PRESETS["overview"])


def test_a_mean_on_the_boundary_has_not_been_passed():
    assert "wider class in one direction" in said(PRESETS["crossing-lines"])
    assert "beyond the mean" in said(PRESETS["beyond-the-mean"])


@pytest.mark.parametrize("name", FLAT)
def test_every_preset_shows_every_layer_with_three_features(client, name):
    scene = replace(SetFeatures(3).change(PRESETS[name]), layers=frozenset(LAYERS_BY_DIMENSION[3]))
    page = client(query=f"scene={to_link(scene)}")
    traces = page.reply["plots"]["main"]["figure"]["data"]
    surface = np.vstack([points_of(trace, "xyz") for trace in traces if trace.get("name") == "boundary"])
    risks = np.sort(scene.problem.conditional_risk(surface), axis=1)
    assert np.median(risks[:, 1] - risks[:, 0]) < 1e-3
    if len(scene.classes) == 2:
        assert page.readout("error") == client(query=f"preset={name}").readout("error")
    else:
        assert page.readout("risk") == "—"
        assert "only two classes" in page.readout("sentence")


def test_the_space_follows_a_slider_on_release(client):
    page = client(query=f"scene={to_link(QUADRICS[Kind.SPHERE])}")
    before, edit = page.readout("error"), {"op": "SetPrior", "index": 0, "value": 0.8}
    assert page.send(edit, live=True)["plots"] == {}
    assert page.readout("error") != before
    assert "figure" in page.send(edit)["plots"]["main"]


def test_a_hidden_boundary_is_not_drawn_in_space():
    plot = picture(Context(State(QUADRICS[Kind.SPHERE], ui={"veil": "1"})))
    assert [trace["type"] for trace in plot.solids].count("mesh3d") == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_caption_says_what_an_ellipsoid_holds(language):
    assert f"{100 * chi2.cdf(ELLIPSOID_SIGMAS**2, 3):.1f} %" in catalogue(language)("playground.caption_3")


@pytest.mark.parametrize(
    ("first", "second", "equation"),
    [
        (((0, 0, 0), (1, 1, 1)), ((2, 4, 2), (1, 1, 1)), r"x_3 = 6 - x_1 - 2\,x_2"),
        (((0, 0, 0), (1, 1, 1)), ((3, 0, 0), (1, 1, 1)), "x_1 = 1.5"),
        (((0, 0, 0), (1, 1, 1)), ((0, 0, 0), (1, 4, 1)), r"x_2 = - 1.36 \qquad x_2 = 1.36"),
        (((0, 0, 1), (2, 1, 1)), ((0, 0, 1), (1, 1, 2)), "x_3 = 1 + x_1"),
        (((1, 0, 0), (1, 1, 1)), ((1, 0, 0), (4, 4, 4)), "(x_1 - 1)^2 + x_2^2 + x_3^2 = 5.545"),
        (((0, 0, 0), (1, 1, 1)), ((0, 0, 0), (4, 1, 4)), r"(0,\ 0,\ 0) + t\,(0,\ 1,\ 0)"),
    ],
)
def test_a_surface_is_written_as_a_student_would(first, second, equation):
    assert equation in boundary_formulas(Context(State(two_classes(first, second))))[0].latex


def test_the_sentence_knows_when_the_surface_misses_the_box():
    far = Problem([Gaussian([0, 0, 0], np.eye(3)), Gaussian([0.1, 0, 0], np.eye(3))], [0.1, 0.9])
    assert "everything in this box is “decide ω2”" in said(scene_of(far))
    assert "boundary closes" in said(two_classes(((0, 0, 0), (1, 2, 1)), ((0, 0, 0), (3, 3, 3))))
