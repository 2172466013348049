"""Play: one slider or handle goes back and forth until the user does something else."""

import math
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Message, Report
from bayes_lab.board.page import Board
from bayes_lab.lecture.animation import animation_named, animations_of, page_sweeps
from bayes_lab.panels.controls import button, icon_button, menu
from bayes_lab.panels.icons import icon
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Short, Show
from bayes_lab.text.html import Content, el

# A 3-D picture takes too long to draw at every value.
_SOLID_FRAMES = 17


class Play(Message, frozen=True):
    """A Animation, for the browser to preview as if it were a drag that began at the scene ``pressed``.

    Its frames have ``ctx.ui("playing")``, for a plot that would otherwise wait for the release.
    """

    edit: dict[str, Any]
    values: list[Any]
    now: int
    pressed: Scene


class StartPlaying(Job, frozen=True):
    sweep: Short

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        sweep = animation_named(ctx, self.sweep)
        yield Show("menu")
        stride = math.ceil(len(sweep.values) / _SOLID_FRAMES) if ctx.scene.dimension == 3 else 1
        yield Play(sweep.edit, sweep.values[::stride], sweep.now // stride, sweep.roomiest(ctx))


def play_control(ctx: Context, board: Board | None = None) -> Markup:
    """The browser shows the pause button in the menu's place while it plays."""
    t = ctx.t
    choices = menu(
        ctx,
        "play",
        icon("play"),
        lambda: _choices(ctx, board),
        kind="quiet.small",
        leftwards=True,
        title=t.plain("play.title"),
    )
    return el("div.play", choices, icon_button("pause", t.plain("play.pause"), data_command="pause"))


def _choices(ctx: Context, board: Board | None) -> Content:
    sweeps = animations_of(ctx, board) if board else page_sweeps(ctx)
    items = [
        button(sweep.label, kind="item", data_job=StartPlaying(sweep.key), data_sweep=sweep.key)
        for sweep in sweeps
    ]
    return [el("h3", ctx.t("play.title")), items or el("p.note", ctx.t("play.nothing"))]
