"""What a lecturer lays over any view: a hidden boundary, a pinned earlier one, a choice of controls."""

from msgspec.structs import replace

from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.page import Board
from bayes_lab.drawing.axes import Axes
from bayes_lab.plots.plane import borders
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Edit, Short, State

# By Axes.pans: only axes that move with the window lie over the features.
_FEATURES = {"x": 1, "xy": 2}


def board_of(ctx: Context) -> Board:
    board = ctx.page.step(ctx.state.step).view(ctx)
    for axes in feature_axes(board):
        if ctx.hiding:
            axes.traces = [trace for trace in axes.traces if trace.get("name") != "boundary"]
        if ctx.state.ghost and ctx.state.ghost.dimension == _FEATURES[axes.pans]:
            _draw_ghost(ctx, axes, ctx.state.ghost)
    return board


def feature_axes(board: Board) -> list[Axes]:
    return [axes for axes in board.plot.axes if axes.pans] if board.plot else []


def _draw_ghost(ctx: Context, axes: Axes, ghost: Scene) -> None:
    if ghost.dimension == 2:
        trace = axes.lines(borders(axes, ghost.problem), ctx.look.muted, width=2.4, dash="dash")
    else:
        changes = (end for spans in results.intervals(ghost.problem) for _, end in spans)
        trace = axes.verticals(changes, ctx.look.muted, width=2.4, dash="dash")
    trace |= {"name": "ghost", "opacity": 0.7}


class Present(Edit, frozen=True):
    value: bool = True

    def apply(self, state: State) -> State:
        return replace(state.with_ui(menu="", slide=""), present=self.value)


class PinGhost(Edit, frozen=True):
    value: bool = True

    def apply(self, state: State) -> State:
        return replace(state, ghost=state.scene if self.value else None)


class ChooseControl(Edit, frozen=True):
    """Add ``name`` to the controls now ``shown`` in presenter mode, or take it away."""

    shown: tuple[Short, ...]
    name: Short
    value: bool = True

    def apply(self, state: State) -> State:
        names = [name for name in self.shown if name != self.name] + [self.name] * self.value
        # An empty entry would mean that no choice has been made.
        return state.with_ui(controls=".".join(names)[:200] or "none")
