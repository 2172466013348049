import math
from itertools import pairwise

import numpy as np
import pytest

from bayes_core import Gaussian, Problem, intervals, partition, regions
from tests.core.awkward import FAMILIES, any_loss, awkward_problem, distant, needles
from tests.core.examples import REFERENCE, build, example_1, haykin, mapped, refused, unit_pair
from tests.core.geometry.region_checks import QUARTER_PIXEL, area, check_partition

WINDOW = (-5, 5), (-5, 5)
EYE = np.eye(2)


def areas(problem, window=WINDOW):
    return [sorted(map(area, rings)) for rings in regions(problem, *window)]


def with_middles(line):
    return np.concatenate([line, (line[1:] + line[:-1]) / 2])


@pytest.mark.parametrize("case", [c for c in REFERENCE if "confusion" in c], ids=lambda case: case["name"])
def test_reference_problems_tile_the_window_and_agree_with_decide(case):
    problem = build(**case)
    reach = np.array(
        [each.mean + side * np.sqrt(each.cov.diagonal()) for each in problem.classes for side in (-4, 4)]
    )
    check_partition(
        problem, *zip(reach.min(axis=0), reach.max(axis=0), strict=True), np.random.default_rng(0)
    )


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_awkward_problems_tile_the_window_and_agree_with_decide(family):
    for seed in range(10):
        check_partition(awkward_problem(family, seed), (-5, 5), (-4, 4), np.random.default_rng(seed))


def test_a_circle_is_within_a_quarter_pixel_and_is_a_hole_in_the_other_region():
    radius = math.sqrt(16 / 9 + 8 / 3 * math.log(4))
    [[disc], outside] = regions(haykin(), *WINDOW)
    assert np.abs(np.hypot(*(with_middles(disc) - [-2 / 3, 0]).T) - radius).max() < 10 * QUARTER_PIXEL
    assert area(disc) == pytest.approx(math.pi * radius**2, rel=2e-3)
    assert sorted(map(area, outside)) == pytest.approx([-area(disc), 100])


def test_the_books_parabola():
    [border] = partition(example_1(), (-2, 8), (-2, 8)).borders
    x1, x2 = with_middles(border.points).T
    off = (3.514213 - 1.125 * x1 + 0.1875 * x1**2 - x2) / np.hypot(1, 0.375 * x1 - 1.125)
    assert np.abs(off).max() < 10 * QUARTER_PIXEL
    assert border.points[[0, -1], 0].tolist() in ([-2, 8], [8, -2])


@pytest.mark.parametrize("angle", [0, 1e-7, 1e-3, 0.5, math.pi / 4, math.pi / 2])
def test_a_straight_border_halves_the_window_with_few_points(angle):
    mean = np.array([math.cos(angle), math.sin(angle)])
    found = partition(build([mean, -mean], [EYE] * 2), *WINDOW)
    assert [area(ring) for [ring] in found.regions] == pytest.approx([50, 50], abs=1e-3)
    [border] = found.borders
    assert np.abs(border.points @ mean).max() < 1e-4
    assert len(border.points) <= 6


@pytest.mark.parametrize("count", [3, 4, 6, 8])
def test_corners_are_sharp_however_many_regions_meet(count):
    angles = 2 * np.pi * np.arange(count) / count
    means = np.array([np.cos(angles), np.sin(angles)]).T + np.array([0.3, -0.7])
    for rings in regions(build(means, [EYE] * count), *WINDOW):
        assert np.hypot(*(max(rings, key=area) - [0.3, -0.7]).T).min() < 1e-3


def test_a_speck_is_not_lost():
    speck = build([[1.234, -2.1], [0, 0]], [1e-6 * EYE, EYE])
    [[ring], _] = regions(speck, *WINDOW)
    radius = 1e-3 * math.sqrt(2 * math.log(1e6) + 1.234**2 + 2.1**2)
    assert np.hypot(*(ring - [1.234, -2.1]).T) == pytest.approx(radius, rel=0.01)
    assert area(ring) == pytest.approx(math.pi * radius**2, rel=0.05)


@pytest.mark.parametrize("angle", [0, 0.7, math.pi / 2])
def test_a_needle_is_not_lost(angle):
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    [[needle], _] = areas(build([[0, 0], [0, 0]], [turn * [0.25, 0.25e-6] @ turn.T, EYE]))
    level = 2 * math.log(4000)
    assert needle == pytest.approx(math.pi * level / math.sqrt(3 * (4e6 - 1)), rel=0.03)


def test_a_reject_region_can_be_a_ring():
    problem = build([[0, 0], [0, 0]], [EYE, 4 * EYE], loss=[[0, 1], [1, 0], [0.3, 0.3]])
    inner, outer = (math.pi * 8 / 3 * math.log(4 * odds) for odds in (3 / 7, 7 / 3))
    expected = [[inner], [-outer, 100], [-inner, outer]]
    assert areas(problem) == [pytest.approx(each, rel=3e-3) for each in expected]


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (unit_pair([0, 1]), [0, 100]),
        (unit_pair(loss=[[1, 1], [1, 1]]), [100, 0]),
        (unit_pair(loss=[[0, 1], [0, 1], [1, 0]]), [50, 0, 50]),
        (unit_pair(loss=[[0, 1], [1, 0], [0.5, 0.5]]), [50, 50, 0]),
        (build([[0, 0]] * 2, [EYE] * 2), [100, 0]),
        (build([[-1, 0], [0, 0], [1, 0]], [EYE] * 3, [0.4, 0.2, 0.4]), [50, 0, 50]),
        (build([[20, 0], [22, 0]], [EYE] * 2), [100, 0]),
    ],
)
def test_an_action_that_never_wins_has_no_rings(problem, expected):
    assert areas(problem) == [pytest.approx([size] if size else [], abs=1e-3) for size in expected]


def test_units_and_offset_change_nothing():
    problem, scale, offset = awkward_problem(FAMILIES[0], 3), np.array([1e-9, 1e7]), np.array([1e-3, -1e13])
    window = (offset + scale * np.transpose(WINDOW)).T
    moved = areas(mapped(problem, np.diag(scale), offset), window)
    expected = [pytest.approx(sizes, abs=0.01) for sizes in areas(problem)]
    assert [[size / scale.prod() for size in sizes] for sizes in moved] == expected


def test_intervals_cover_the_line_and_agree_with_decide():
    rng = np.random.default_rng(1)
    for count in rng.integers(2, 9, size=60):
        variances = 10 ** rng.uniform(-4, 1, count)
        problem = build(2 * rng.normal(size=count), variances, loss=any_loss(rng, count))
        spans = sorted((*span, action) for action, own in enumerate(intervals(problem)) for span in own)
        assert (spans[0][0], spans[-1][1]) == (-math.inf, math.inf)
        assert all(first[1] == second[0] and first[2] != second[2] for first, second in pairwise(spans))
        lows, _, actions = np.transpose(spans)
        draws = [each.colour(3 * rng.normal(size=(200, 1))).ravel() for each in problem.classes]
        x = np.concatenate([*draws, 100 * rng.normal(size=200)])
        assert (actions[lows.searchsorted(x) - 1] == problem.decide(x[:, None])).all()


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-12, 0), (1e12, 0), (1, 1e9)])
def test_the_books_threshold_in_any_units(unit, offset):
    problem = build([offset, offset + unit], [unit**2 / 2] * 2, loss=[[0, 1], [0.5, 0]])
    [[(_, threshold)], _] = intervals(problem)
    assert (threshold - offset) / unit == pytest.approx((1 - math.log(2)) / 2, abs=1e-6)


def test_nearly_equal_variances_keep_the_near_thresholds_and_the_far_one():
    [[first], [middle], [far, last]] = intervals(build([-1, 0, 1], [1, 1, 1 + 2.0**-30]))
    assert [first[1], *middle, last[0]] == pytest.approx([-0.5, -0.5, 0.5, 0.5], abs=1e-8)
    assert far[1] == pytest.approx(-4 * 2.0**30, rel=1e-5)


def test_a_window_far_larger_than_the_classes():
    check_partition(awkward_problem(distant, 21), (-1400, 1400), (-2300, 2300), np.random.default_rng(0))


def test_a_hairpin_near_the_end_of_an_arc():
    window = (-10.222655, 11.269106), (-4.584152, 8.050469)
    check_partition(awkward_problem(needles, 895), *window, np.random.default_rng(0))


def test_refusals():
    line = Problem([Gaussian(0, 1), Gaussian(1, 1)])
    with refused("needs_dimension", dimension=1, needed=2):
        regions(line, *WINDOW)
    with refused("needs_dimension", dimension=2, needed=1):
        intervals(haykin())
    with refused("empty_window", argument="ylim"):
        regions(haykin(), (0, 1), (1, 1))
    with refused("not_finite", argument="xlim"):
        regions(haykin(), (0, math.inf), (0, 1))
    with refused("wrong_shape", argument="xlim"):
        regions(haykin(), (0, 1, 2), (0, 1))
    with refused("extreme_scale"):
        regions(haykin(), (0, 1e200), (0, 1))
