"""One pair of axes, and the marks that a view puts on it.

A drag stays on the fast path while only ``x``, ``y`` and ``text`` change. So a view draws the same
marks in the same style on every frame, and gives an empty list for one that has nothing to show.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from markupsafe import escape
from msgspec import Struct
from numpy.typing import ArrayLike

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.drawing.look import Look, translucent
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Limits

Trace = dict[str, Any]
Dash = Literal["solid", "dash", "dot"]

_DASHES = {"solid": (), "dash": (7, 5), "dot": (2, 4)}
_GAP = np.full((1, 2), np.nan)


class Box(NamedTuple):
    """In pixels from the plot's top left."""

    left: float
    top: float
    width: float
    height: float


class Handle(Struct, frozen=True):
    """A point to drag. The browser sends ``edit`` with the pointer's (x, y) as its value.

    It follows the pointer at once along the directions in ``moves``. With "", as for a point that is held
    to a curve, it waits for the next frame to place it.
    """

    name: str
    at: tuple[float, float]
    edit: Edit
    label: str
    colour: str
    shape: Literal["ring", "dot", "probe"] = "ring"
    moves: Literal["xy", "x", "y", ""] = "xy"


@dataclass
class Axes:
    """On a log axis, limits and handles are in powers of ten, as in Plotly, and marks are not."""

    look: Look
    box: Box
    xlim: Limits
    ylim: Limits
    x_options: dict[str, Any]
    y_options: dict[str, Any]
    pans: Literal["xy", "x", ""] = ""
    log: Literal["xy", "x", "y", ""] = ""
    traces: list[Trace] = field(default_factory=list)
    handles: list[Handle] = field(default_factory=list)
    rule: Problem | None = None
    """Whose regions or boundary are on show here."""
    _telltales: list[Trace | Handle] = field(default_factory=list)

    @property
    def pixel(self) -> tuple[float, float]:
        """The size of one pixel, in data, along x and y."""
        return (self.xlim[1] - self.xlim[0]) / self.box.width, (self.ylim[1] - self.ylim[0]) / self.box.height

    @property
    def heights(self) -> Limits:
        """The bottom and the top, as a mark would give them."""
        return (10 ** self.ylim[0], 10 ** self.ylim[1]) if "y" in self.log else self.ylim

    @contextmanager
    def underneath(self) -> Iterator[None]:
        """Marks made inside go below those already there."""
        above, self.traces = self.traces, []
        yield
        self.traces += above

    @contextmanager
    def telling(self, rule: Problem | None = None) -> Iterator[None]:
        """Marks and handles made inside tell where a boundary lies. With ``rule``, they draw that one's."""
        before = {id(each) for each in (*self.traces, *self.handles)}
        yield
        self.rule = rule or self.rule
        self._telltales += [each for each in self.traces if id(each) not in before]
        self._telltales += [each for each in self.handles if id(each) not in before]

    def hide_boundary(self) -> None:
        """Take away all that was made while ``telling``."""
        hidden = set(map(id, self._telltales))
        self.traces = [trace for trace in self.traces if id(trace) not in hidden]
        self.handles = [handle for handle in self.handles if id(handle) not in hidden]

    def contains(self, point: Sequence[float]) -> bool:
        return self.xlim[0] <= point[0] <= self.xlim[1] and self.ylim[0] <= point[1] <= self.ylim[1]

    def lines(
        self, paths: Iterable[ArrayLike], colour: str | None = None, *, width: float = 2, dash: Dash = "solid"
    ) -> Trace:
        """Polylines, each of shape (n, 2), in one trace. The default colour is the ink."""
        scale = self.look.scale
        pattern = ",".join(f"{length * scale:g}px" for length in _DASHES[dash]) or "solid"
        line = {"color": self._inked(colour), "width": width * scale, "dash": pattern, "simplify": False}
        return self._add(_joined(paths), mode="lines", line=line)

    def curve(
        self, x: ArrayLike, y: ArrayLike, colour: str | None = None, *, width: float = 2, dash: Dash = "solid"
    ) -> Trace:
        return self.lines([np.column_stack([x, y])], colour, width=width, dash=dash)

    def verticals(
        self, places: Iterable[float], colour: str | None = None, *, width: float = 2, dash: Dash = "solid"
    ) -> Trace:
        low, high = self.heights
        inside = (x for x in places if self.xlim[0] <= x <= self.xlim[1])
        return self.lines(([(x, low), (x, high)] for x in inside), colour, width=width, dash=dash)

    def areas(self, rings: Iterable[ArrayLike], colour: str, strength: float = 0.14) -> Trace:
        """Closed rings under one translucent fill. A ring inside another is a hole."""
        style = {"fill": "toself", "fillcolor": self.look.wash(colour, strength)}
        return self._add(_joined(rings), mode="lines", line={"width": 0, "simplify": False}, **style)

    def marks(
        self,
        points: ArrayLike,
        colour: str | Sequence[str] | None = None,
        symbol: str | Sequence[str] = "circle",
        *,
        size: float = 10,
        opacity: float = 1,
    ) -> Trace:
        def inked(each: str | None) -> str:
            # In the colour, since a browser would blend each marker of its own opacity separately.
            return translucent(self._inked(each), opacity) if opacity < 1 else self._inked(each)

        marker = {
            "color": inked(colour) if isinstance(colour, str | None) else list(map(inked, colour)),
            "symbol": symbol,
            "size": size * self.look.scale,
            "line": {"color": self.look.ground, "width": self.look.scale if size >= 8 else 0},
        }
        return self._add(_joined([points]), mode="markers", marker=marker)

    def labels(
        self,
        points: ArrayLike,
        texts: Sequence[str],
        colour: str | Sequence[str] | None = None,
        *,
        anchor: str = "middle center",
        offset: tuple[float, float] = (0, 0),
        size: float = 1.1,
    ) -> Trace:
        """Plain strings stay text; Markup may use <i>, <b>, <sub> and <sup>. ``offset`` is in pixels."""
        ink = self.look.text
        colours = ink(colour or self.look.ink) if isinstance(colour, str | None) else list(map(ink, colour))
        moved = _joined([points]) + np.multiply(offset, self.pixel) * self.look.scale
        font = {"color": colours, "size": size * self.look.text_size}
        shown = [plot_text(text) for text in texts] or [""]
        return self._add(moved, mode="text", text=shown, textposition=anchor, textfont=font)

    def slide(
        self, name: str, at: tuple[float, float], edit: Edit, label: str, colour: str | None = None
    ) -> None:
        """A handle that goes left and right."""
        self.handles.append(Handle(name, at, edit, label, self._inked(colour), moves="x"))

    def arrow(self, tail: ArrayLike, head: ArrayLike) -> list[ArrayLike]:
        """The paths of an arrow, for ``lines``."""
        shaft = np.array([tail, head], dtype=float)
        dx, dy = (shaft[1] - shaft[0]) / self.pixel
        angles = math.atan2(dy, dx) + np.array([-0.4, 0.4])
        barbs = (
            shaft[1] - 11 * self.look.scale * np.column_stack([np.cos(angles), np.sin(angles)]) * self.pixel
        )
        return [shaft, [barbs[0], shaft[1], barbs[1]]]

    def _inked(self, colour: str | None) -> str:
        return self.look.line(colour or self.look.ink)

    def _add(self, points: np.ndarray, **style: Any) -> Trace:
        x, y = (
            # A hundredth of a pixel is precise enough, and halves the size of a frame.
            (column if name in self.log else column.round(2 - math.floor(math.log10(abs(pixel))))).tolist()
            for column, name, pixel in zip(points.T, "xy", self.pixel, strict=True)
        )
        self.traces.append({"type": "scatter", "x": x, "y": y, **style})
        return self.traces[-1]


def plot_text(text: str) -> str:
    """In a notebook, Plotly would hand text between dollar signs to MathJax."""
    return str(escape(text)).replace("$", "&#36;")


def _joined(paths: Iterable[ArrayLike]) -> np.ndarray:
    """Paths with gaps between them. Nothing is one gap, because an empty trace wipes out the others."""
    pieces = [piece for path in paths for piece in (_GAP, np.asarray(path, dtype=float).reshape(-1, 2))][1:]
    points = np.concatenate(pieces) if pieces else _GAP
    return points if len(points) else _GAP


def between(x: ArrayLike, upper: ArrayLike, lower: ArrayLike = 0) -> Floats:
    """The ring between two curves, for ``areas``."""
    x, upper, lower = np.broadcast_arrays(x, upper, lower)
    return np.column_stack([np.r_[x, x[::-1]], np.r_[upper, lower[::-1]]])


def circle(points: int) -> Floats:
    angles = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([np.cos(angles), np.sin(angles)])
