import numpy as np

from bayes_core import Gaussian, Problem
from bayes_lab.board.context import Context
from bayes_lab.panels.sentence import sentence
from bayes_lab.plots.picture import picture
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from bayes_lab.views.quadrics.scenes import two_classes


def said(scene):
    ctx = Context(SITE, State(scene))
    return sentence(ctx, picture(ctx)).striptags()


def test_a_mean_on_the_boundary_has_not_been_passed():
    assert "wider class in one direction" in said(PRESETS["crossing-lines"])
    assert "beyond the mean" in said(PRESETS["beyond-the-mean"])


def test_the_sentence_knows_when_the_surface_misses_the_box():
    far = Problem([Gaussian([0, 0, 0], np.eye(3)), Gaussian([0.1, 0, 0], np.eye(3))], [0.1, 0.9])
    assert "everything in this box is “decide ω2”" in said(scene_of(far))
    assert "boundary closes" in said(two_classes(((0, 0, 0), (1, 2, 1)), ((0, 0, 0), (3, 3, 3))))
