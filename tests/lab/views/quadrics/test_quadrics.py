import math

import numpy as np
import pytest

from bayes_core import Kind, boundary
from bayes_lab.board.context import Context
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import catalogue
from bayes_lab.views import SITE
from bayes_lab.views.quadrics.eigenvalues import eigenvalue_formulas
from bayes_lab.views.quadrics.page import PAGE
from bayes_lab.views.quadrics.scenes import CONICS, QUADRICS
from bayes_lab.views.quadrics.thumbnails import preset_name, thumbnail


def test_the_gallery_has_every_kind_of_plane_boundary():
    lines = {"line", "parallel lines", "crossing lines", "double line"}
    curves = {"circle", "ellipse", "parabola", "hyperbola", "curve"}
    assert CONICS.keys() == lines | curves | {"point", "empty", "everywhere"}
    assert len({thumbnail(kind) for kind in CONICS | QUADRICS}) == len(CONICS) + len(QUADRICS)


@pytest.mark.parametrize("kind", CONICS | QUADRICS)
def test_each_thumbnail_opens_its_kind_with_the_reason(client, kind):
    page = client("quadrics", "step=gallery" if kind in CONICS else "step=space")
    assert "refusal" not in page.send({"op": "LoadPreset", "name": preset_name(kind)})
    assert boundary((CONICS | QUADRICS)[kind].problem).kind == kind
    assert f'aria-pressed="true" data-kind="{preset_name(kind)}"' in page.html
    assert catalogue("en")(f"quadrics.why.{kind.name.lower()}") in page.html


def test_every_kind_in_two_or_three_dimensions_has_a_reason():
    unexplained = {kind for kind in Kind if f"quadrics.why.{kind.name.lower()}" not in catalogue("en")}
    assert unexplained == {"two points", "double point", "hyperplane", "quadric"}


@pytest.mark.parametrize("kind", [kind for kind in CONICS | QUADRICS if kind != Kind.CURVE])
def test_the_eigenvalues_shown_are_those_of_the_difference(kind):
    scene = (CONICS | QUADRICS)[kind]
    first, second = (-np.linalg.inv(category.cov) / 2 for category in scene.classes)
    (formula,) = eigenvalue_formulas(Context(SITE, State(scene)))
    for value in np.linalg.eigvalsh(first - second):
        assert f"= {round(value, 12) + 0:.4g}}}" in formula.latex


@pytest.mark.parametrize(
    ("scene", "equation"),
    [
        (PAGE.step("same-mean").scene, rf"- 0.375\,u_1^2 - 0.375\,u_2^2 + {math.log(4):.4g} = 0"),
        (PAGE.step("crossed").scene, r"0.25\,u_1^2 - 0.25\,u_2^2 = 0"),
        (PAGE.step("parabola").question.reveal, r"- 0.8\,u_2^2 + 3\,u_1 = 0"),
        (PAGE.step("cone").scene, rf"- 0.5\,u_1^2 - 0.5\,u_2^2 + 0.375\,u_3^2 + {math.log(3):.4g} = 0"),
        (CONICS[Kind.EMPTY], rf"- 0.5\,u_2^2 - {math.log(9 / 4) - 0.5 / 2.25:.4g} = 0"),
    ],
)
def test_the_equation_along_the_eigenvectors_is_that_of_the_derivation(scene, equation):
    assert eigenvalue_formulas(Context(SITE, State(scene)))[0].latex.endswith(equation)


def test_one_mean_gives_the_known_circle_and_error(client):
    page = client("quadrics", "step=same-mean&answer=circle")
    assert "radius 1.923 brings the error down to 26.38" in page.html


@pytest.mark.parametrize(("variance", "kind"), [(1.02, "ellipse"), (1, "parabola"), (0.98, "hyperbola")])
def test_the_slider_stops_exactly_on_the_parabola(client, variance, kind):
    page = client("quadrics", "step=parabola&answer=opens")
    page.send({"op": "SlideVariance", "index": 1, "value": 2.6})
    page.send({"op": "SlideVariance", "index": 1, "value": variance})
    assert f"Boundary: {kind}" in page.html


def test_the_prior_alone_takes_one_sheet_through_the_cone_to_two(client):
    step = PAGE.step("cone")
    assert step.scene.problem.classes == step.question.reveal.problem.classes
    assert step.scene.classes[1].prior == step.question.reveal.classes[0].prior
    page = client("quadrics", "step=cone&answer=splits")
    for prior, kind in [
        (0.51, "hyperboloid of one sheet"),
        (0.5, "cone"),
        (0.01, "hyperboloid of two sheets"),
    ]:
        page.send({"op": "SetPrior", "index": 0, "value": prior})
        assert f"Boundary: {kind}" in page.html
