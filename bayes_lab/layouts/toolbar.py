"""The tools that every page has at the top right, and links from page to page."""

from contextlib import suppress

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import ResetStep
from bayes_lab.layouts.deck_menu import deck_menu
from bayes_lab.layouts.export_menu import export_menu
from bayes_lab.layouts.play import play_control
from bayes_lab.layouts.share import link_menu
from bayes_lab.lecture.overlays import HideBoundary, PinGhost, Present, ghost_of, rule_on_screen
from bayes_lab.panels.controls import icon_button, leading_to, state, tool
from bayes_lab.scene.link import to_link
from bayes_lab.scene.state import HOME
from bayes_lab.text.html import Content, el, join


def toolbar(ctx: Context, board: Board, *own: Content) -> Markup:
    t = ctx.t
    tools = [
        hide_button(ctx) if ctx.hiding else None,
        ghost_button(ctx, board) if ctx.state.ghost else None,
        history_buttons(ctx),
        play_control(ctx, board),
        tool("reset", t.plain("tools.reset"), ResetStep()),
        link_menu(ctx),
        export_menu(ctx, board),
        deck_menu(ctx),
        present_button(ctx),
    ]
    return el("div.toolbar", own, el("div.tools", tools))


def present_button(ctx: Context) -> Markup:
    label = ctx.t.plain("present.start")
    return tool("present", label, Present(), aria_keyshortcuts="P", data_fullscreen=True, data_landing=True)


def history_buttons(ctx: Context) -> Content:
    keys = {"undo": "Control+Z", "redo": "Control+Shift+Z Control+Y"}
    return [
        icon_button(name, ctx.t.plain(f"tools.{name}"), data_command=name, aria_keyshortcuts=shortcut)
        for name, shortcut in keys.items()
    ]


def playground_link(ctx: Context, board: Board) -> Markup:
    """With a note on what will be different there. A rule other than Bayes' goes along as a ghost."""
    scene, ghost, note = replace(board.scene or ctx.settled, settings={}), ctx.state.ghost, board.caveat
    if board.rule:
        ghost, note = None, ctx.t("carried.bayes_rule")
        # A threshold far out in the tails can need classes that no scene may have.
        with suppress(InputError):
            ghost, note = ghost_of(board.rule), ctx.t("carried.own_rule")
    query = f"scene={to_link(scene)}"
    if ghost and ghost.dimension == scene.dimension:
        query += f"&ghost={to_link(ghost)}"
    link = el("a.button.quiet.end", ctx.t("tools.open_in_playground"), **leading_to(ctx, HOME, query))
    return join(link, note and el("p.note.caveat", note))


def hide_button(ctx: Context) -> Markup:
    edit = HideBoundary(not ctx.hiding)
    label = ctx.t.plain("present.reveal" if ctx.hiding else "present.hide")
    # Clickers have a key that blanks the slide, which sends B or a full stop.
    return icon_button("eye", label, edit, aria_pressed=state(ctx.hiding), aria_keyshortcuts="B .")


def ghost_button(ctx: Context, board: Board) -> Markup:
    pinned = ctx.state.ghost is not None
    label = ctx.t.plain("present.unpin" if pinned else "present.pin")
    edit, idle = PinGhost(not pinned), not (pinned or rule_on_screen(ctx, board))
    return icon_button("pin", label, edit, aria_pressed=state(pinned), aria_keyshortcuts="G", disabled=idle)
