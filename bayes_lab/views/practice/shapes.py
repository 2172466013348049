"""A challenge: move the classes until the boundary has a given shape.

Most shapes need an exact coincidence, which no hand can drag to. So these handles are drawn to it when near.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from msgspec.structs import replace

from bayes_core import Gaussian, Kind, Problem
from bayes_lab.board import results
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Site
from bayes_lab.board.page_edits import GoToStep, PageEdit
from bayes_lab.panels.classes import classes_panel
from bayes_lab.panels.controls import button, disclosure
from bayes_lab.panels.equation import kind_name
from bayes_lab.panels.icons import icon
from bayes_lab.panels.readouts import figures
from bayes_lab.plots.plane import plane
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.ellipse import HANDLE_SIGMAS, Ellipse
from bayes_lab.scene.model import Matrix, Scene, Window
from bayes_lab.scene.shape_edits import MoveAxis, MoveMean, Point, with_class, with_covariance
from bayes_lab.scene.state import Short, State
from bayes_lab.text.html import el
from bayes_lab.views.practice.progress import with_win

_PULL_PIXELS = 9


def _start(first: Point, second: Point, gap: Point = (3, 1)) -> Scene:
    """Upright ellipses with these standard deviations."""
    classes = [
        Gaussian((side * gap[0] / 2, side * gap[1] / 2), [[a * a, 0], [0, b * b]])
        for side, (a, b) in ((-1, first), (1, second))
    ]
    return scene_of(
        Problem(classes), window=Window((-5, 5), (-4, 4)), layers=["regions", "boundaries", "ellipses"]
    )


TARGETS = {
    "shape-ellipse": (Kind.ELLIPSE, _start((1, 0.8), (1, 0.8))),
    "shape-hyperbola": (Kind.HYPERBOLA, _start((0.6, 0.7), (1.2, 1))),
    "shape-line": (Kind.LINE, _start((0.6, 1.2), (1.1, 0.7))),
    "shape-circle": (Kind.CIRCLE, _start((0.5, 0.9), (1.4, 1.1))),
    "shape-parabola": (Kind.PARABOLA, _start((0.6, 0.6), (1.1, 1.3))),
    "shape-crossing": (Kind.CROSSING_LINES, _start((0.7, 1.3), (1, 0.7))),
}
_KEYS = list(TARGETS)


def _drawn_to(value: float, magnets: Iterable[float], reach: float) -> float:
    nearest = min(magnets, key=lambda magnet: abs(magnet - value))
    return nearest if abs(nearest - value) <= reach else value


class SnapMean(Edit, frozen=True):
    """Each coordinate is drawn to the other mean's. ``reach`` is a share of the window's units."""

    index: Literal[0, 1]
    reach: float
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        moved = MoveMean(self.index, self.value).change(scene).classes[self.index].mean
        pulls = zip(moved, scene.classes[1 - self.index].mean, scene.window.units, strict=False)
        return with_class(
            scene, self.index, mean=tuple(_drawn_to(v, [to], self.reach * unit) for v, to, unit in pulls)
        )


class SnapAxis(Edit, frozen=True):
    """An axis is drawn to any other's length, and to lie upright, level or in line with the other class."""

    index: Literal[0, 1]
    axis: Literal[0, 1]
    reach: float
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        units = scene.window.units
        free = MoveAxis(self.index, self.axis, self.value).change(scene).classes[self.index]
        moved, other = Ellipse.of(free, units), Ellipse.of(scene.classes[1 - self.index], units)
        kept = Ellipse.of(scene.classes[self.index], units).spreads[1 - self.axis]
        spread = _drawn_to(moved.spreads[self.axis], [kept, *other.spreads], self.reach / HANDLE_SIGMAS)
        squared_up = (moved.turn - math.remainder(moved.turn - turn, math.pi / 2) for turn in (other.turn, 0))
        turn = _drawn_to(moved.turn, squared_up, self.reach / (HANDLE_SIGMAS * spread))
        spreads = (kept, spread) if self.axis else (spread, kept)
        return with_covariance(scene, self.index, _covariance(turn, spreads, units), turn=turn)


def _covariance(turn: float, spreads: Sequence[float], units: Sequence[float]) -> Matrix:
    """In full, since rounding to a few digits would undo the coincidence."""
    c, s = math.cos(turn), math.sin(turn)
    factor = np.diag(units) @ [[c, -s], [s, c]] @ np.diag(spreads)
    (xx, xy), (_, yy) = (factor @ factor.T).tolist()
    xy = xy if abs(xy) > 1e-14 * (xx + yy) else 0.0
    return (xx, xy), (xy, yy)


def is_made(state: State, key: str) -> bool:
    """On this step, or on another as it was left. A circle is an ellipse too."""
    work = state.work if key == state.step else state.left.get(key)
    if key not in TARGETS or work is None:
        return False
    target, found = TARGETS[key][0], results.boundary(work.scene.problem, 0, 1).kind
    return found == target or (found, target) == (Kind.CIRCLE, Kind.ELLIPSE)


class LeaveFor(PageEdit, frozen=True):
    """Go to another step, and remember a shape that was made on this one."""

    anywhere = True

    step: Short

    def apply_on(self, site: Site, state: State) -> State:
        if is_made(state, state.step):
            state = with_win(state, "first")
        return GoToStep(self.step).apply_on(site, state)


def shape_board(ctx: Context) -> Board:
    t, key = ctx.t, ctx.state.step
    plot = plane(ctx, handles=["means", "shapes"])
    axes = plot.axes[0]
    reach = _PULL_PIXELS * axes.pixel[0] / ctx.scene.window.units[0]
    axes.handles = [replace(handle, edit=_snapping(handle.edit, reach)) for handle in axes.handles]
    made, later = is_made(ctx.state, key), _KEYS[_KEYS.index(key) + 1 :]
    numbers = figures(
        ("target", t("practice.shape.target"), kind_name(ctx, TARGETS[key][0])),
        ("made", t("practice.shape.now"), kind_name(ctx, results.boundary(ctx.scene.problem, 0, 1).kind)),
    )
    words = (
        "practice.shape.not_yet" if not made else "practice.shape.made" if later else "practice.shape.last"
    )
    onward = [t("practice.next_challenge" if later else "practice.shape.results"), icon("right")]
    verdict = el(
        "div.stack",
        el(
            "p.rating",
            el("strong.right" if made else "span", t(words)),
            data_readout="outcome",
            data_announce=True,
        ),
        el(
            "div.row",
            button(onward, LeaveFor(later[0] if later else "summary"), "primary", disabled=not made),
            disclosure(ctx, "hint", t("practice.hint")),
        ),
        el("p.hint", t(f"practice.{key}.hint")) if "hint" in ctx.ui.unfolded else None,
    )
    return Board(plot, {"challenge": verdict, "classes": classes_panel(ctx, growable=False)}, numbers)


def _snapping(edit: Edit, reach: float) -> Edit:
    if isinstance(edit, MoveAxis):
        return SnapAxis(1 if edit.index else 0, edit.axis, reach)
    return SnapMean(1 if edit.index else 0, reach) if isinstance(edit, MoveMean) else edit
