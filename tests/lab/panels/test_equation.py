import pytest

from bayes_lab.board.context import Context
from bayes_lab.panels.equation import boundary_formulas
from bayes_lab.scene.state import State
from bayes_lab.views import SITE
from bayes_lab.views.quadrics.scenes import two_classes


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
    assert equation in boundary_formulas(Context(SITE, State(two_classes(first, second))))[0].latex
