import math

import numpy as np
import pytest

from bayes_core import Gaussian, Problem, boundary
from bayes_core.geometry.border_meshes import border_meshes

I3 = np.eye(3)
ORIGIN, REACH = np.zeros(3), np.full(3, 4.0)


def area(found):
    return sum(np.linalg.norm(border.mesh.normals(), axis=1).sum() / 2 for border in found)


def length(paths):
    return sum(np.linalg.norm(np.diff(path, axis=0), axis=1).sum() for path in paths)


def concentric(first, second, priors=None):
    return Problem([Gaussian(ORIGIN, np.diag(first)), Gaussian(ORIGIN, np.diag(second))], priors)


def random_problem(rng, count, loss=None):
    factors = rng.normal(size=(count, 3, 3)) * 0.6
    return Problem([Gaussian(rng.uniform(-2, 2, 3), f @ f.T + 0.3 * I3) for f in factors], loss=loss)


@pytest.mark.parametrize("scale", [1, 1e-3])
def test_a_sphere_is_closed_and_exact_however_small(scale):
    (border,) = border_meshes(concentric([scale**2] * 3, [4 * scale**2] * 3), ORIGIN, REACH)
    radius = scale * math.sqrt(8 * math.log(2))
    assert np.linalg.norm(border.mesh.points, axis=1) == pytest.approx(radius, rel=1e-9)
    assert area([border]) == pytest.approx(4 * math.pi * radius**2, rel=3e-3)
    assert border.rim == []


def test_a_plane_ends_exactly_at_the_box():
    found = border_meshes(Problem([Gaussian([1, 1, 1], I3), Gaussian([-1, -1, -1], I3)]), ORIGIN, REACH)
    side = 4 * math.sqrt(2)  # Of the regular hexagon that halves a cube.
    assert area(found) == pytest.approx(1.5 * math.sqrt(3) * side**2)
    assert length(found[0].rim) == pytest.approx(6 * side)


def test_crossing_planes_are_two_whole_planes():
    found = border_meshes(concentric([2, 1, 1], [1, 1, 2]), ORIGIN, REACH)
    assert [area([border]) for border in found] == pytest.approx([64 * math.sqrt(2)] * 2)


def test_a_slab_thinner_than_any_cell_is_kept():
    assert area(border_meshes(concentric([1e-6, 1, 1], [1, 1, 1]), ORIGIN, REACH)) == pytest.approx(128)


def test_a_cone_reaches_its_vertex():
    (border,) = border_meshes(concentric([0.5, 0.5, 4], [1, 1, 1]), ORIGIN, REACH)
    radius = 4 * math.sqrt(0.75)
    assert area([border]) == pytest.approx(2 * math.pi * radius * math.hypot(radius, 4), rel=3e-3)
    assert np.linalg.norm(border.mesh.points, axis=1).min() < 0.03


def test_nothing_is_drawn_where_no_decision_changes():
    assert border_meshes(concentric([1, 1, 1], [4, 4, 4], [1 / 9, 8 / 9]), ORIGIN, REACH) == []
    assert border_meshes(concentric([1, 1, 1], [4, 4, 4], [0, 1]), ORIGIN, REACH) == []


@pytest.mark.parametrize("extra", [[0.5, 0.5], [0, 1], [1, 0]])
def test_a_surface_that_several_pairs_share_is_drawn_once(extra):
    problem = Problem([Gaussian([-1, 0, 0], I3), Gaussian([1, 0, 0], I3)], loss=[[0, 1], [1, 0], extra])
    assert area(border_meshes(problem, ORIGIN, REACH)) == pytest.approx(64)


def test_units_and_origin_do_not_matter():
    problem, units, shift = random_problem(np.random.default_rng(5), 2), np.array([1e-6, 1, 1e6]), [3, 1e5, 0]
    moved = Problem(
        [Gaussian(c.mean * units + shift, c.cov * np.outer(units, units)) for c in problem.classes]
    )
    (border,) = border_meshes(moved, np.array(shift), REACH * units)
    back = border._replace(mesh=border.mesh._replace(points=(border.mesh.points - shift) / units))
    assert area([back]) == pytest.approx(area(border_meshes(problem, ORIGIN, REACH)), rel=1e-4)


@pytest.mark.parametrize("seed", range(9))
def test_meshes_lie_between_the_best_two_actions_and_cover_every_change_of_decision(seed):
    rng = np.random.default_rng(seed)
    problem = random_problem(rng, *[(2,), (4,), (3, [*(1 - I3), [0.2] * 3])][seed % 3])
    found = border_meshes(problem, ORIGIN, REACH)
    for border in found:
        assert np.abs(border.mesh.points).max() <= 4 + 1e-9
        # To first order, how far each point is from where its worse action would draw level with the best.
        risks = problem.conditional_risk(border.mesh.points + 1e-6 * np.vstack([ORIGIN, I3])[:, None])
        worse = np.take(border.actions, risks[0][:, border.actions].argmax(axis=1))
        rows = np.arange(len(worse))
        excess = risks[:, rows, worse] - risks[:, rows, risks[0].argmin(axis=1)]
        slope = np.linalg.norm(excess[1:] - excess[0], axis=0) / 1e-6
        distances = excess[0] / (slope + 1e-9)
        # A cell is 0.25 wide, and a triangle may cut across a crease of a surface that is no quadric.
        assert np.quantile(distances, 0.98) < 0.03 and distances.max() < 0.1

    # Crofton: lines along each axis cross a surface as often as its area projected along that axis.
    steps, lines = np.linspace(-4, 4, 160), (np.arange(36) + 0.5) / 36 * 8 - 4
    for k in range(3):
        grid = np.stack(np.meshgrid(*(steps if a == k else lines for a in range(3)), indexing="ij"), axis=-1)
        changes = np.count_nonzero(np.diff(problem.decide(grid), axis=k))
        projected = sum(np.abs(border.mesh.normals()[:, k]).sum() / 2 for border in found)
        assert projected == pytest.approx(changes * (8 / 36) ** 2, rel=0.06, abs=0.5)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [([1, 1, 1], [1, 1, 1], 1), ([1, 2, 3], [4, 2, 3], 2), ([2, 1, 1], [1, 1, 2], 2)],
)
def test_the_planes_of_a_boundary_lie_on_it(first, second, count):
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(3, 3)))[0]
    means = [[1, 2, 3], [0, 2, 1] if first == second else [1, 2, 3]]
    problem = Problem([Gaussian(m, turn * v @ turn.T) for m, v in zip(means, (first, second), strict=True)])
    planes = boundary(problem).planes
    assert len(planes) == count
    for plane in planes:
        points = plane.x0 + np.cross(plane.w, np.random.default_rng(2).normal(size=(5, 3)))
        assert problem.posterior(points) == pytest.approx(0.5)
