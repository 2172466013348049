import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bayes_core import Kind, boundary, hyperplane
from tests.core.examples import (
    REFERENCE,
    build,
    example_1,
    haykin,
    mapped,
    random_problem,
    refused,
    rotation,
    unit_pair,
)

# The second class's variances and mean, against N(0, I), and the value of g_1 - g_2 at the origin.
SHAPES = {
    "point": ([1], [1], 1),
    "two points": ([4], [1], 1),
    "double point": ([4], [0], 0),
    "line": ([1, 1], [1, 2], 1),
    "parallel lines": ([4, 1], [1, 0], 1),
    "crossing lines": ([4, 0.5], [0, 0], 0),
    "double line": ([4, 1], [0, 0], 0),
    "ellipse": ([4, 2], [1, 1], 1),
    "parabola": ([4, 1], [1, 1], 1),
    "hyperbola": ([4, 0.5], [1, 0], 1),
    "empty": ([4, 1], [0, 0], -1),
    "everywhere": ([1, 1], [0, 0], 0),
    "plane": ([1, 1, 1], [1, 2, 3], 1),
    "parallel planes": ([4, 1, 1], [1, 0, 0], 1),
    "crossing planes": ([4, 0.5, 1], [0, 0, 0], 0),
    "double plane": ([4, 1, 1], [0, 0, 0], 0),
    "ellipsoid": ([4, 3, 2], [1, 1, 1], 1),
    "elliptic cylinder": ([4, 2, 1], [1, 1, 0], 1),
    "hyperbolic cylinder": ([4, 0.5, 1], [1, 0, 0], 1),
    "parabolic cylinder": ([4, 1, 1], [1, 1, 1], 1),
    "elliptic paraboloid": ([4, 2, 1], [1, 1, 1], 1),
    "hyperbolic paraboloid": ([4, 0.5, 1], [1, 1, 1], 1),
    "cone": ([4, 2, 0.5], [0, 0, 0], 0),
    "hyperboloid of one sheet": ([4, 2, 0.5], [0, 0, 0], 1),
    "hyperboloid of two sheets": ([4, 2, 0.5], [0, 0, 0], -1),
    "hyperplane": ([1, 1, 1, 1], [1, 0, 0, 0], 1),
    "quadric": ([4, 1, 1, 1], [1, 0, 0, 1], 1),
}
MORE_SHAPES = [
    ("point", ([4, 2], [0, 0], 0)),
    ("point", ([4, 2, 3], [0, 0, 0], 0)),
    ("line", ([4, 2, 1], [0, 0, 0], 0)),
    ("crossing lines", ([2, 0.5], [1, 0], -0.25)),
    ("double line", ([2, 1], [1, 0], -0.25)),
]


def shaped(variances, mean, at_origin):
    log_ratio = 0.5 * sum(np.square(mean) / variances + np.log(variances))
    loss = [[0, np.exp(log_ratio - at_origin)], [1, 0]]
    return build([np.zeros(len(mean)), mean], [np.eye(len(mean)), np.diag(variances)], loss=loss)


def advantage(problem, x):
    risk = problem.conditional_risk(x)
    return np.log(risk[..., 1] / risk[..., 0])


@pytest.mark.parametrize(
    "entry", [each for each in REFERENCE if "kind" in each], ids=lambda each: each["name"]
)
def test_reference_kinds(entry):
    assert boundary(build(**entry)).kind == entry["kind"]


@pytest.mark.parametrize(("kind", "shape"), [*SHAPES.items(), *MORE_SHAPES])
def test_a_kind_survives_rotation_stretching_units_and_offset(kind, shape):
    rng, problem = np.random.default_rng(0), shaped(*shape)
    size = problem.dimension
    assert boundary(problem).kind == kind
    for _ in range(40):
        units = 10 ** rng.uniform(-9, 9, size)
        matrix = units[:, None] * rotation(rng, size) * 10 ** rng.uniform(-3, 0, size) @ rotation(rng, size)
        moved = mapped(problem, matrix, units * rng.normal(size=size) * rng.choice([0, 1e3, 1e6]))
        assert boundary(moved).kind == boundary(moved, 1, 0).kind == kind


def test_every_kind_has_a_test():
    assert set(Kind) == {*SHAPES, "circle", "sphere", "curve"}


@pytest.mark.parametrize(("size", "kind"), [(2, "circle"), (3, "sphere")])
@pytest.mark.parametrize("variance", [1.0001, 1 + 1e-9, 4, 1e-6])
def test_a_variance_per_class_gives_a_round_boundary(size, kind, variance):
    problem = build([np.zeros(size)] * 2, [np.eye(size), variance * np.eye(size)])
    found = boundary(mapped(problem, 1e3 * rotation(np.random.default_rng(0), size), 1e7))
    assert found.kind == kind
    assert_allclose(found.radius, 1e3 * np.sqrt(size * variance * np.log(variance) / (variance - 1)), 1e-6)


def test_near_misses_are_not_rounded_away():
    assert boundary(shaped([4, 1 + 1e-10], [1, 1], 1)).kind == "ellipse"
    assert boundary(shaped([4, 1 - 1e-10], [1, 1], 1)).kind == "hyperbola"
    assert boundary(shaped([4, 1], [1, 1e-10], 1)).kind == "parabola"
    assert boundary(shaped([4, 0.5], [0, 0], 1e-10)).kind == "hyperbola"
    assert boundary(shaped([4, 4 + 1e-9], [0, 0], 1)).kind == "ellipse"


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_the_equation_and_geometry_lie_on_the_boundary(shape):
    rng, size = np.random.default_rng(1), len(shape[0])
    problem = mapped(shaped(*shape), rng.normal(size=(size, size)) + 2 * np.eye(size), rng.normal(size=size))
    found, x = boundary(problem), rng.normal(size=(20, size))
    assert_allclose(found.equation(x), advantage(problem, x), atol=1e-9)
    assert_allclose(boundary(problem, 1, 0).equation(x), -advantage(problem, x), atol=1e-9)
    difference = (problem.classes[1].precision - problem.classes[0].precision) / 2
    assert_allclose(found.eigenvalues, np.linalg.eigvalsh(difference), atol=1e-12)
    assert np.count_nonzero(found.eigenvalues) == sum(variance != 1 for variance in shape[0])

    on_surface = [line.point + step * line.direction for line in found.lines or () for step in (-1, 2)]
    if found.points is not None:
        on_surface.extend(found.points[:, None])
    if found.semi_axes is not None:
        on_surface.append(found.centre + found.semi_axes[0] * found.axes[0])
    elif found.centre is not None:
        on_surface.append(found.centre)
    if found.vertex is not None:
        normal = 2 * found.equation.W @ found.vertex + found.equation.w
        assert_allclose(abs(normal @ found.axes[0]), np.linalg.norm(normal))
        on_surface.append(found.vertex)
    if found.focal_length is not None:
        on_surface.append(found.vertex + found.focal_length * (found.axes[0] + 2 * found.axes[1]))
    for line in found.asymptotes or ():
        assert_allclose(found.equation(line.point + 3 * line.direction), found.equation(found.centre))
    assert on_surface or found.kind in ("empty", "everywhere", "plane", "hyperplane")
    assert_allclose([advantage(problem, point) for point in on_surface], 0, atol=1e-8)


def test_textbook_boundaries():
    equation = boundary(example_1()).equation
    solved_for_x2 = -np.array([equation.w0, equation.w[0], equation.W[0, 0]]) / equation.w[1]
    assert_allclose(solved_for_x2, [3.514213, -1.125, 0.1875], atol=5e-7)
    assert_allclose([*boundary(haykin()).centre, boundary(haykin()).radius], [-2 / 3, 0, 2.339778], atol=5e-7)
    assert_allclose(boundary(build([0, 1], [0.5, 0.5], loss=[[0, 1], [0.5, 0]])).points, (1 - np.log(2)) / 2)
    assert boundary(build([[0, 0]] * 2, [np.diag([2, 1]), np.diag([1, 2])])).kind == "crossing lines"


def test_rounding_noise_in_the_equation_is_exactly_zero():
    turn = rotation(np.random.default_rng(0), 2)
    there_and_back = mapped(mapped(shaped([4, 1], [0, 1], 0), turn, 0), turn.T, 0)
    equation = boundary(there_and_back).equation
    assert_array_equal(equation.W != 0, [[True, False], [False, False]])
    assert (equation.w[0], equation.w0) == (0, 0)


def test_a_parabola_far_from_the_origin_keeps_its_vertex():
    turn = rotation(np.random.default_rng(0), 2)
    found = boundary(mapped(example_1(), turn, 1e9))
    assert_allclose(found.vertex - 1e9, turn @ [3, 1.826713], atol=1e-5)


def test_only_two_columns_of_non_zero_prior_give_a_conic():
    means, covs = [[0, 0], [2, 0], [0, 2]], [np.eye(2)] * 3
    loss = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [0.2, 0.2, 0.2], [2, 2, 2]]
    problem = build(means, covs, loss=loss)
    assert (boundary(problem, 2, 1).kind, boundary(problem, 2, 1).classes) == ("line", (2, 1))
    assert (boundary(problem, 0, 3).kind, boundary(problem, 0, 3).equation) == ("curve", None)
    assert boundary(problem, 4, 0).kind == "empty"
    assert boundary(problem, 4, 0).equation([0, 0]) < 0
    assert boundary(problem, 1, 1).kind == "everywhere"
    assert boundary(build(means, covs, [0.5, 0.5, 0], loss), 0, 3).kind == "line"
    assert hyperplane(problem, 0, 3) is hyperplane(problem, 4, 0) is None


@pytest.mark.parametrize("case", [1, 2])
def test_hyperplanes_of_equations_9_and_11_with_losses(case):
    problem = random_problem(np.random.default_rng(case), 4, case=case, loss=[[1, 7], [3, 2]])
    (first, second), (p1, p2) = problem.classes, problem.priors
    gap, inverse = first.mean - second.mean, np.linalg.inv(first.cov)
    x0 = (first.mean + second.mean) / 2 - np.log(p1 * 2 / (p2 * 5)) * gap / (gap @ inverse @ gap)
    plane = hyperplane(problem, 0, 1)
    assert_allclose(plane.w, gap if case == 1 else inverse @ gap)
    assert_allclose(plane.x0, x0)
    assert_allclose(*problem.conditional_risk(x0))
    assert_array_equal(problem.decide([x0 + plane.w, x0 - plane.w]), [0, 1])


def test_planes_that_surprise():
    assert_allclose(hyperplane(unit_pair([0.9, 0.1])).x0, [1.0986, 0], atol=5e-5)
    assert_array_equal(hyperplane(unit_pair(loss=np.eye(2))).w, [2, 0])
    w = hyperplane(build([[-1, 0], [1, 0]], [[[1, 0.8], [0.8, 1]]] * 2)).w
    assert np.degrees(np.arctan(abs(w[1] / w[0]))) == pytest.approx(38.7, abs=0.05)
    assert hyperplane(haykin()) is hyperplane(build([0, 0], [1, 1], [0.3, 0.7])) is None


@pytest.mark.parametrize("function", [boundary, hyperplane])
@pytest.mark.parametrize("index", [2, -1, 0.5])
def test_an_action_that_does_not_exist_is_refused(function, index):
    with refused("bad_index", last=1):
        function(unit_pair(), 0, index)


@pytest.mark.parametrize("across", [1e-6, 4e-6])
@pytest.mark.parametrize("excess", [1e-13, -1e-12, 1e-10])
def test_a_faint_curve_along_a_needle_has_geometry_to_match_its_kind(across, excess):
    needles = build([[0, 0], [1, 1e-3]], [np.diag([1, 1e-6]), np.diag([1 + excess, across])])
    found = boundary(mapped(needles, rotation(np.random.default_rng(0), 2), 0))
    signs = {"parabola": 0, "ellipse": 1, "hyperbola": -1}
    assert np.sign(found.eigenvalues).prod() == signs[found.kind]
    assert found.equation.W.any()
    assert np.isfinite(found.vertex if found.kind == "parabola" else found.semi_axes).all()
