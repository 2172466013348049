"""Where each action is taken: outlines in a window of the plane, or intervals of the line."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.arrays import Floats, finite_array, wrong_shape
from bayes_core.deciding.problem import Problem
from bayes_core.errors import InputError
from bayes_core.geometry.sweep import outline
from bayes_core.geometry.sweep.axis import axis_cuts
from bayes_core.geometry.sweep.contest import Contest
from bayes_core.geometry.sweep.graph import OUTSIDE
from bayes_core.geometry.sweep.plane import Bells

# The traced box is this much smaller than the window, so that a border along an edge is not half inside.
_INSET = np.array([1 - 1.3e-7, 1 - 1.7e-7])


@dataclass(frozen=True)
class Border:
    """A polyline of (n, 2) ``points`` between the regions of two ``actions``, the lower index first."""

    actions: tuple[int, int]
    points: Floats


@dataclass(frozen=True)
class Partition:
    """A window's ``regions``, as the function of that name gives them, and the ``borders`` between them."""

    regions: list[list[Floats]]
    borders: list[Border]


def partition(problem: Problem, xlim: ArrayLike, ylim: ArrayLike) -> Partition:
    """The decision regions of a 2-D problem in a window, within 1/4000 of the window's sides."""
    _require_dimension(problem, 2)
    low, high = np.array([_limits(xlim, "xlim"), _limits(ylim, "ylim")]).T
    centre, half = low / 2 + high / 2, high / 2 - low / 2

    with np.errstate(all="ignore"):
        contest = Contest(problem)
        actions = contest.actions.tolist()
        if len(actions) == 1:
            chains, points = outline.whole_box()
        else:
            bells = Bells(contest.classes, contest.log_weights, centre, np.diag(half * _INSET))
            chains, points = outline.trace(contest, bells)
    box = points.view(np.float64).reshape(-1, 2)
    placed = np.where(np.abs(box) < 1, centre + box * (half * _INSET), np.where(box < 0, low, high))
    found: list[list[Floats]] = [[] for _ in problem.loss]
    for index, action in enumerate(actions):
        found[action] = outline.rings(chains, placed, index)
    borders = [
        Border((actions[chain.right], actions[chain.left]), placed[chain.first : chain.stop])
        for chain in chains
        if chain.right != OUTSIDE and chain.stop > chain.first + 1
    ]
    return Partition(found, borders)


def regions(problem: Problem, xlim: ArrayLike, ylim: ArrayLike) -> list[list[Floats]]:
    """For each action, the closed (n, 2) rings of its region: outlines anticlockwise, holes clockwise."""
    return partition(problem, xlim, ylim).regions


def intervals(problem: Problem) -> list[list[tuple[float, float]]]:
    """For each action of a 1-D problem, the (low, high) on which it is taken. The outer ends are infinite."""
    _require_dimension(problem, 1)
    with np.errstate(all="ignore"):
        contest = Contest(problem)
        cuts, taken = axis_cuts(contest) if len(contest.actions) > 1 else (np.empty(0), np.zeros(1, np.intp))
    ends = [-math.inf, *cuts.tolist(), math.inf]
    found: list[list[tuple[float, float]]] = [[] for _ in problem.loss]
    for action, low, high in zip(contest.actions[taken].tolist(), ends[:-1], ends[1:], strict=True):
        found[action].append((low, high))
    return found


def _require_dimension(problem: Problem, needed: int) -> None:
    if problem.dimension != needed:
        raise InputError(
            "needs_dimension",
            f"problem has {problem.dimension} features, and this needs {needed}; "
            "use intervals for 1, regions for 2, or keep fewer with problem.marginal",
            dimension=problem.dimension,
            needed=needed,
        )


def _limits(value: ArrayLike, argument: str) -> Floats:
    limits = finite_array(value, argument)
    if limits.shape != (2,):
        raise wrong_shape(argument, limits, "(2,)")
    if not limits[0] < limits[1]:
        raise InputError(
            "empty_window",
            f"{argument} runs from {limits[0]:g} to {limits[1]:g}; give the lower limit first",
            argument=argument,
        )
    return limits
