"""Play: one slider or handle goes back and forth until the user does something else."""

import math
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Message, Report
from bayes_lab.lecture.animation import animation_named, animations_of
from bayes_lab.panels.controls import button, icon_button, icon_menu
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Short
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el

# A 3-D picture takes too long to draw at every value.
_SOLID_FRAMES = 17


class Play(Message, frozen=True):
    """An Animation, for the browser to preview as if it were a drag that began at the scene ``pressed``.

    Its frames have ``ctx.ui.playing``, for a plot that would otherwise wait for the release.
    """

    edit: Edit
    values: list[Any]
    now: int
    pressed: Scene


class StartPlaying(Job, frozen=True):
    animation: Short

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        animation = animation_named(ctx, self.animation)
        yield Show("menu")
        stride = math.ceil(len(animation.values) / _SOLID_FRAMES) if ctx.scene.dimension == 3 else 1
        yield Play(
            animation.edit, animation.values[::stride], animation.now // stride, animation.roomiest(ctx)
        )


def play_control(ctx: Context, board: Board) -> Markup:
    """The browser shows the pause button in the menu's place while it plays."""
    t = ctx.t
    choices = icon_menu(ctx, "play", t.plain("play.title"), lambda: _choices(ctx, board))
    return el("div.play", choices, icon_button("pause", t.plain("play.pause"), data_command="pause"))


def _choices(ctx: Context, board: Board) -> Content:
    animations = animations_of(ctx, board)
    items = [
        button(
            animation.label, kind="item", data_job=StartPlaying(animation.key), data_animation=animation.key
        )
        for animation in animations
    ]
    return [el("h3", ctx.t("play.title")), items or el("p.note", ctx.t("play.nothing"))]
