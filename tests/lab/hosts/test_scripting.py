import pytest

from bayes_core import Gaussian, InputError, Problem
from bayes_lab import figure, scene_from
from bayes_lab.scene.presets import PRESETS


@pytest.mark.parametrize("size", [1, 2, 3])
def test_figure_takes_a_bare_problem(size):
    unit = [[float(i == j) for j in range(size)] for i in range(size)]
    drawn = figure(Problem([Gaussian([0] * size, unit), Gaussian([2] * size, unit)]), width=500)
    assert drawn.layout.width == 500
    if size < 3:
        boundary = next(trace for trace in drawn.data if trace.name == "boundary")
        sums = boundary.x if size == 1 else [x + y for x, y in zip(boundary.x, boundary.y, strict=True)]
        assert list(sums) == pytest.approx([size] * len(sums), abs=1e-3)


@pytest.mark.parametrize("options", [{"colours": ["red"]}, {"layers": ["shadows"]}, {"title": "x"}])
def test_scene_from_refuses_what_a_file_could_not_hold(options):
    with pytest.raises(InputError):
        scene_from(PRESETS["overview"].problem, **options)


def test_figure_refuses_a_choice_that_it_does_not_know():
    with pytest.raises(InputError, match="'tba'"):
        figure(PRESETS["overview"], plot="surface", choices={"tba": "surface"})
