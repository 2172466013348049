"""Every step of the two pages that set a chart beside the classes, under drags and odd scenes."""

import re

import numpy as np
import pytest

from bayes_core import Gaussian, Problem
from bayes_lab.scene.build import scene_from, scene_of
from bayes_lab.scene.link import to_link
from bayes_lab.views import SITE

STEPS = [
    pytest.param(slug, step, id=f"{slug}-{step.key}")
    for slug in ("thresholds", "error-bounds")
    for step in SITE.page(slug).steps
]
# The gap between the means, the second variance, the first prior, the losses and every setting.
ODD = [
    (0, 1, 0.5, None, 0.3),
    (0, 2, 0, None, 0),
    (1e-9, 1, 1, [[0, 0], [0, 0]], 1),
    (200, 1, 0.3, [[1, 0], [0, 1]], 1e-200),
    (-3, 1e-8, 0.5, [[-5, 2], [1e6, 2]], -7),
    (500, 9, 1e-12, [[0, 0], [1, 1]], 1e9),
]


def query(step):
    return f"step={step.key}&answer={step.question.right if step.question else ''}"


@pytest.mark.parametrize(("slug", "step"), STEPS)
def test_every_drag_stays_on_the_fast_path(client, slug, step):
    page = client(slug, query(step))
    handles = [(axes, handle) for axes in page.reply["plots"]["main"]["axes"] for handle in axes["handles"]]
    assert handles
    for axes, handle in handles:
        target = [handle["at"][0] - 0.03 * float(np.ptp(axes["xlim"])), handle["at"][1]]
        plot = page.send(handle["edit"] | {"value": target}, live=True)["plots"]["main"]
        assert plot["moved"], handle["name"]


@pytest.mark.parametrize(("slug", "step"), STEPS)
def test_any_two_classes_from_a_link_are_shown(client, slug, step):
    unit = np.eye(step.scene.dimension)
    for gap, variance, prior, loss, value in ODD:
        problem = Problem(
            [Gaussian(0 * unit[0], unit), Gaussian(gap * unit[0], variance * unit)], [prior, 1 - prior], loss
        )
        # As format 1 had them, which holds each to its range.
        parameters = dict.fromkeys(["false_alarm", "actual", "exponent", "count", "correlation"], value)
        scene = scene_from(problem, parameters=parameters, layers=scene_of(problem).layers)
        page = client(slug, f"{query(step)}&scene={to_link(scene)}")
        assert "refusal" not in page.reply, problem
        assert not re.search(r">[^<]*\b(nan|inf)\b", page.html), problem
        chart = page.reply["plots"]["main"]["axes"][-1]
        for handle in chart["handles"]:
            assert "refusal" not in page.send(handle["edit"] | {"value": [0.4, 0.7]}), problem


@pytest.mark.parametrize("size", [(860, 560), (1800, 700), (370, 640)])
def test_the_roc_chart_is_square_and_clear_of_the_classes(client, size):
    plot = client("thresholds", "step=plane").send(sizes={"main": size})["plots"]["main"]
    (left, top, width, height), chart = (axes["box"] for axes in plot["axes"])
    assert chart[2] == chart[3] > 200
    assert chart[0] > left + width or chart[1] > top + height
    assert chart[0] + chart[2] < size[0]
    assert chart[1] + chart[3] < size[1]
