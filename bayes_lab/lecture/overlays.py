"""What a lecturer lays over any view: a hidden boundary, a pinned earlier one, a choice of controls."""

from msgspec.structs import replace

from bayes_core import Problem
from bayes_lab.board import results
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Site
from bayes_lab.board.page_edits import PageEdit
from bayes_lab.drawing.axes import Axes
from bayes_lab.plots.plane import borders
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Scene, Window
from bayes_lab.scene.state import Short, State

# By Axes.pans: only axes that move with the window lie over the features.
_FEATURES = {"x": 1, "xy": 2}


def board_of(ctx: Context) -> Board:
    board = ctx.step.view(ctx)
    for axes in board.axes:
        if ctx.hiding:
            axes.hide_boundary()
        if ctx.state.ghost and ctx.state.ghost.dimension == _FEATURES[axes.pans]:
            _draw_ghost(ctx, axes, ctx.state.ghost)
    return board


def rule_on_screen(ctx: Context, board: Board) -> Problem | None:
    """None while no boundary is on show, as before a prediction or while it is hidden."""
    drawn = {axes.rule for axes in board.axes if axes.rule}
    if ctx.hiding or not drawn:
        return None
    # Of several models side by side, the scene's is the one in force.
    return board.rule or (drawn.pop() if len(drawn) == 1 else (board.scene or ctx.scene).problem)


def ghost_of(rule: Problem) -> Scene:
    """Only its boundary is ever drawn, and the default window keeps links short."""
    return scene_of(rule, window=Window())


def _draw_ghost(ctx: Context, axes: Axes, ghost: Scene) -> None:
    if ghost.dimension == 2:
        trace = axes.lines(borders(axes, ghost.problem), ctx.look.muted, width=2.4, dash="dash")
    else:
        changes = (end for spans in results.intervals(ghost.problem) for _, end in spans)
        trace = axes.verticals(changes, ctx.look.muted, width=2.4, dash="dash")
    trace |= {"name": "ghost", "opacity": 0.7}


class Present(Edit, frozen=True):
    anywhere = True

    value: bool = True

    def apply(self, state: State) -> State:
        resumed = self.value and state.lecture.slide is not None
        state = state.with_ui(menu="").with_lecture(lent=state.lecture.lent or resumed)
        return replace(state, present=self.value)


class PinGhost(PageEdit, frozen=True):
    value: bool = True

    def apply_on(self, site: Site, state: State) -> State:
        if not self.value:
            return replace(state, ghost=None)
        ctx = Context(site, state)
        rule = rule_on_screen(ctx, board_of(ctx))
        return replace(state, ghost=ghost_of(rule)) if rule else state


class ChooseControl(Edit, frozen=True):
    """Add ``name`` to the controls now ``shown`` in presenter mode and embeds, or take it away."""

    shown: tuple[Short, ...]
    name: Short
    value: bool = True

    def apply(self, state: State) -> State:
        names = [name for name in self.shown if name != self.name] + [self.name] * self.value
        return state.with_lecture(controls=tuple(names))


class HideBoundary(Edit, frozen=True):
    value: bool = True

    def apply(self, state: State) -> State:
        return state.with_lecture(hidden=self.value)


class ShowFormulas(Edit, frozen=True):
    value: bool = True

    def apply(self, state: State) -> State:
        return state.with_lecture(formulas=self.value)
