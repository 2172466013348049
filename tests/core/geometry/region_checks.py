"""What must hold of any partition, judged by ``Problem.decide`` alone."""

import numpy as np

from bayes_core import partition

QUARTER_PIXEL = 0.25 / 1000
_AROUND = np.exp(2j * np.pi * np.arange(24) / 24)


def area(ring):
    """Positive for an anticlockwise ring."""
    x, y = (ring - ring[0]).T
    return (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def winding(rings, points):
    """How often the rings wind round each point. Both are given as x + iy."""
    turns = np.zeros(len(points), dtype=int)
    for ring in rings:
        above = ring.imag[:, None] > points.imag
        edge, point = np.nonzero(above[1:] != above[:-1])
        rises = above[edge + 1, point]
        on_left = ((points[point] - ring[edge]) * np.diff(ring)[edge].conj()).imag > 0
        np.add.at(turns, point, (rises == on_left) * np.where(rises, 1, -1))
    return turns


def distance(polylines, points):
    nearest = np.full(len(points), np.inf)
    for line in polylines:
        offset, step = points - line[:-1, None], np.diff(line)[:, None]
        along = np.clip((offset * step.conj()).real / np.maximum(np.abs(step) ** 2, 1e-300), 0, 1)
        nearest = np.minimum(nearest, np.abs(offset - along * step).min(axis=0))
    return nearest


def check_partition(problem, xlim, ylim, rng):
    found = partition(problem, xlim, ylim)
    low, size = np.array([xlim[0], ylim[0]]), np.array([xlim[1] - xlim[0], ylim[1] - ylim[0]])

    def in_square(points):
        return (points - low) / size @ [1, 1j]

    def in_window(points):
        return low + size * np.stack([points.real, points.imag], axis=-1)

    rings = [ring for region in found.regions for ring in region]
    assert all((ring[0] == ring[-1]).all() for ring in rings), "open ring"
    assert all(((ring >= low) & (ring <= [xlim[1], ylim[1]])).all() for ring in rings), "outside the window"
    assert abs(sum(area((ring - low) / size) for ring in rings) - 1) < 1e-9, "areas do not add up"

    borders = [in_square(border.points) for border in found.borders]
    middles = np.concatenate([np.empty(0), *((line[1:] + line[:-1]) / 2 for line in borders)])
    beside = middles + QUARTER_PIXEL * rng.choice([1.01, 2, 10], len(middles)) * np.exp(
        7j * rng.random(len(middles))
    )
    draws = [in_square(each.colour(2 * rng.normal(size=(60, 2)))) for each in problem.classes]
    points = np.concatenate([rng.random((1500, 2)) @ [1, 1j], beside, *draws])
    points = points[(np.abs(points.real - 0.5) < 0.4999) & (np.abs(points.imag - 0.5) < 0.4999)]
    covers = np.array([winding(map(in_square, region), points) for region in found.regions])
    decided = problem.decide(in_window(points))
    wrong = (covers != (decided == np.arange(len(covers))[:, None])).any(axis=0)
    for i in np.flatnonzero(wrong & (covers.max(axis=0) == 1)):
        # With identical classes, two risks can differ by less than rounding over a whole region.
        if covers[:, i].argmax() != decided[i]:
            wrong[i] = abs(_lead(problem, in_window(points[i]), covers[:, i].argmax(), decided[i])) > 1e-14
    assert (covers.sum(axis=0) == 1).all(), "gap or overlap"
    assert (distance(borders, points[wrong]) <= QUARTER_PIXEL).all(), "wrong action away from every border"

    for border, line in zip(found.borders, borders, strict=True):
        on = np.concatenate([line, (line[1:] + line[:-1]) / 2])
        near = in_window(on[:, None] + QUARTER_PIXEL * _AROUND)
        doubtful = on[np.ptp(problem.decide(near), axis=1) == 0]
        # A strip may be too thin for any point to land in it, but the two risks still cross beside it.
        lead = _lead(problem, in_window(doubtful[:, None] + QUARTER_PIXEL * _FINELY), *border.actions)
        assert ((lead.min(axis=1) < 1e-9) & (lead.max(axis=1) > -1e-9)).all(), "border away from the true one"
    return found


_FINELY = np.append(0, np.geomspace(1e-4, 1, 40)[:, None] * _AROUND)


def _lead(problem, x, i, j):
    """Action i's gain over action j, as a share of the terms that decide it."""
    gains = problem.rule.gains(i, j)
    evidence = problem.evidence(x)[..., gains != 0]
    terms = gains[gains != 0] * np.exp(evidence - evidence.max(axis=-1, keepdims=True))
    return terms.sum(axis=-1) / np.abs(terms).sum(axis=-1)
