"""The tools that every page has at the top right, and links from page to page."""

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.navigation import GoToStep
from bayes_lab.board.page import Page
from bayes_lab.board.site import HOME
from bayes_lab.layouts.deck_menu import deck_menu
from bayes_lab.layouts.export_menu import export_menu
from bayes_lab.layouts.overlay_buttons import ghost_button, hide_button
from bayes_lab.layouts.play import play_control
from bayes_lab.layouts.share import link_menu
from bayes_lab.lecture.overlays import Present
from bayes_lab.panels.controls import icon_button, tool
from bayes_lab.scene.link import to_link
from bayes_lab.scene.model import Scene
from bayes_lab.text.html import Content, el


def toolbar(ctx: Context, page: Page, *own: Content) -> Markup:
    t = ctx.t
    tools = [
        hide_button(ctx) if ctx.hiding else None,
        ghost_button(ctx) if ctx.state.ghost else None,
        history_buttons(ctx),
        play_control(ctx),
        tool("reset", t.plain("tools.reset"), GoToStep(page.slug, ctx.state.step)),
        link_menu(ctx),
        export_menu(ctx),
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


def playground_link(ctx: Context, scene: Scene | None = None) -> Markup:
    query = f"scene={to_link(scene or ctx.settled)}&lang={ctx.state.language}"
    return el("a.button.quiet", ctx.t("tools.open_in_playground"), href=f"./?{query}", data_visit=HOME)
