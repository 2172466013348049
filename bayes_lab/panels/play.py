"""Play: one slider or handle goes back and forth until the user does something else."""

import msgspec
from markupsafe import Markup

from bayes_lab.context import Context
from bayes_lab.markup.html import Content, el
from bayes_lab.page import Board
from bayes_lab.panels.controls import button, icon_button, menu
from bayes_lab.panels.icons import icon
from bayes_lab.sweeps import page_sweeps, sweeps_of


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
    sweeps = sweeps_of(ctx, board) if board else page_sweeps(ctx)
    items = [
        button(
            sweep.label,
            kind="item",
            data_command="play",
            data_sweep=msgspec.json.encode(
                {"edit": sweep.edit, "values": sweep.values, "now": sweep.now}
            ).decode(),
        )
        for sweep in sweeps
    ]
    return [el("h3", ctx.t("play.title")), items or el("p.note", ctx.t("play.nothing"))]
