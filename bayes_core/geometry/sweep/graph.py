"""The borders and the box's edge as chains from one junction to the next.

Arcs run across simple slabs. Across a thin one, borders that both its lines share run straight on, and
the others meet a vertical spine that parts the left line's decisions from the right line's.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bayes_core.geometry.sweep.slabs import Sweep

OUTSIDE = -1
_TOGETHER = 1e-5


@dataclass(slots=True)
class Path:
    """From node ``start`` to node ``end``, with an action on either side.

    Its ``pieces`` are arcs by their index, or single points by the complement of their index.
    """

    left: int
    right: int
    start: int
    end: int
    pieces: list[int]


class Graph:
    """``points`` (x + iy) are the nodes and other single points of the ``paths``."""

    def __init__(self, swept: Sweep) -> None:
        self.points: list[complex] = []
        self.paths: list[Path] = []
        self._open: list[Path] = []
        x, at = swept.x.tolist(), swept.cuts.at.tolist()
        actions = swept.cuts.actions.tolist()
        arcs: list[list[int]] = [[] for _ in x]
        for arc, slab in enumerate(swept.slab.tolist()):
            arcs[slab].append(arc)

        def line(index: int) -> tuple[list[int], list[float]]:
            taken = [action for action in actions[index] if action >= 0]
            return [OUTSIDE, *taken, OUTSIDE], [-1.0, *at[index][: len(taken) - 1], 1.0]

        nothing: tuple[list[int], list[float]] = [OUTSIDE], []
        self._join(-1.0, -1.0, nothing, line(0))
        for slab, simple in enumerate(swept.simple.tolist()):
            if simple:
                for path, arc in zip(self._open[1:-1], arcs[slab], strict=True):
                    path.pieces.append(arc)
            else:
                self._join(x[slab], x[slab + 1], line(slab), line(slab + 1))
        self._join(1.0, 1.0, line(len(x) - 1), nothing)

    def chains(self) -> Iterator[tuple[tuple[int, int, int, int], list[tuple[int, int]]]]:
        """Each chain's left, right, start and end, and its paths, each with 1 or -1 for its direction.

        The greater action is on the left.
        """
        directed = [
            (path.left, path.right, path.start, path.end, index, 1)
            if path.left > path.right
            else (path.right, path.left, path.end, path.start, index, -1)
            for index, path in enumerate(self.paths)
        ]
        degree = Counter([path.start for path in self.paths] + [path.end for path in self.paths])
        heads = [path for path in directed if degree[path[2]] > 2]
        onward = {path[2]: path for path in directed if degree[path[2]] == 2}
        while heads or onward:
            left, right, start, end, index, direction = heads.pop() if heads else onward.popitem()[1]
            members = [(index, direction)]
            while end in onward:
                _, _, _, end, index, direction = onward.pop(end)
                members.append((index, direction))
            yield (left, right, start, end), members

    def _join(
        self,
        low: float,
        high: float,
        left: tuple[list[int], list[float]],
        right: tuple[list[int], list[float]],
    ) -> None:
        """Each line is its actions from the bottom up, and the y between them."""
        (left_actions, left_y), (right_actions, right_y) = left, right
        middle = -1.0 if low == -1 else 1.0 if high == 1 else (low + high) / 2
        most, below, above = min(len(left_y), len(right_y)), 0, 0
        while (
            below < most
            and left_actions[below + 1] == right_actions[below + 1]
            and abs(left_y[below] - right_y[below]) < _TOGETHER
        ):
            below += 1
        while (
            below + above < most
            and left_actions[-2 - above] == right_actions[-2 - above]
            and abs(left_y[-1 - above] - right_y[-1 - above]) < _TOGETHER
        ):
            above += 1
        rungs = [(left_y[k], False, k) for k in range(below, len(left_y) - above)]
        rungs += [(right_y[k], True, k) for k in range(below, len(right_y) - above)]
        rungs.sort()
        on_left, on_right = left_actions[below], right_actions[below]
        opened, node, height = [], -1, -1.0
        for y, is_right, k in rungs:
            # Borders that arrive together meet in one point.
            height = 1.0 if y > 1 - _TOGETHER else y if y > height + _TOGETHER else height
            previous, node = node, len(self.points)
            self.points.append(complex(middle, height))
            if on_left != on_right:
                self.paths.append(Path(on_left, on_right, previous, node, [~previous, ~node]))
            if is_right:
                opened.append(Path(right_actions[k + 1], on_right, node, node, [~node]))
                on_right = right_actions[k + 1]
            else:
                self._open[k].end = node
                self._open[k].pieces.append(~node)
                on_left = left_actions[k + 1]
        self._open[below : len(left_y) - above] = opened
        self.paths += opened
