"""The plane and the space."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import chi2

from bayes_core import Kind
from bayes_lab.board.context import Context
from bayes_lab.plots.picture import LAYERS_BY_DIMENSION, picture
from bayes_lab.plots.plane import plane
from bayes_lab.plots.shading import POSTERIOR_LEVELS
from bayes_lab.plots.space import ELLIPSOID_SIGMAS
from bayes_lab.scene.form_edits import SetFeatures
from bayes_lab.scene.link import to_link
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.shape_edits import with_clear_handles
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.views import SITE
from bayes_lab.views.quadrics.scenes import QUADRICS, two_classes
from tests.lab.charts import named

FLAT = [name for name, scene in PRESETS.items() if scene.dimension == 2]


def points_of(trace, axes="xy"):
    return np.column_stack([trace[k] for k in axes])


def winding(trace, points):
    """How often a filled trace's rings go round each point: a browser fills wherever this is not 0."""
    offsets = (points_of(trace) - points[:, None]) @ [1, 1j]
    with np.errstate(invalid="ignore"):
        return np.rint(np.nansum(np.angle(offsets[:, 1:] / offsets[:, :-1]), axis=1) / (2 * np.pi))


@pytest.mark.parametrize("name", FLAT)
def test_no_boundary_crosses_a_class_label(name):
    axes = plane(Context(SITE, State(PRESETS[name]))).axes[0]
    centres = points_of(*named(axes.traces, "class labels"))
    corners = centres[:, None] + np.multiply([(-11, -10), (-11, 10), (11, -10), (11, 10)], axes.pixel)
    assert not np.ptp(PRESETS[name].problem.decide(corners), axis=1).any()


def test_a_label_steps_aside_from_a_boundary_just_left_of_its_mean():
    scene = two_classes(((-0.3, 0), (1, 1)), ((0.3, 0), (1, 1)))
    labels = points_of(*named(plane(Context(SITE, State(scene))).data(), "class labels"))
    assert labels[0, 0] < -0.3 and labels[1, 0] > 0.3


def test_posterior_shading_lifts_a_wash_at_each_level():
    scene = PRESETS["three-classes"]
    washes = named(plane(Context(SITE, State(scene)), layers=["posterior"]).data(), "posterior wash")
    points = np.random.default_rng(0).uniform(-3, 3, (200, 2))
    best = scene.problem.posterior(points).max(axis=1)
    for level, wash in zip(POSTERIOR_LEVELS, washes, strict=True):
        clear = np.abs(best - level) > 0.005
        assert ((winding(wash, points) != 0) == (best < level))[clear].all()


def test_axis_handles_can_be_turned_off_another_mean():
    scene = with_clear_handles(two_classes(((0, 0), (1, 1)), ((2, 0), (4, 4))))
    places = np.array([handle.at for handle in plane(Context(SITE, State(scene))).axes[0].handles])
    assert np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1].min() > 1


@pytest.mark.parametrize("name", FLAT)
def test_every_preset_shows_every_layer_with_three_features(client, name):
    scene = replace(
        SetFeatures(3).apply(State(PRESETS[name])).scene, layers=frozenset(LAYERS_BY_DIMENSION[3])
    )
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
    plot = picture(Context(SITE, State(QUADRICS[Kind.SPHERE]).with_lecture(hidden=True)))
    assert [trace["type"] for trace in plot.solids].count("mesh3d") == 2
    assert named(plot.solids, "boundary") == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_caption_says_what_an_ellipsoid_holds(language):
    assert f"{100 * chi2.cdf(ELLIPSOID_SIGMAS**2, 3):.1f} %" in catalogue(language)("playground.caption_3")
