"""The tools that every page has at the top right, and links from page to page."""

from markupsafe import Markup
from msgspec.structs import replace

from bayes_lab.context import Context
from bayes_lab.markup.html import Attribute, Content, el
from bayes_lab.navigation import GoToStep, query_of
from bayes_lab.page import Page
from bayes_lab.panels.controls import button, icon_button
from bayes_lab.panels.icons import icon
from bayes_lab.scene.link import to_link
from bayes_lab.scene.model import Scene
from bayes_lab.scene.state import Edit
from bayes_lab.site import HOME, path_of


def toolbar(ctx: Context, page: Page, *own: Content) -> Markup:
    t = ctx.t
    link = f"{path_of(page.slug)}?{query_of(page, replace(ctx.state, scene=ctx.settled), whole=True)}"
    tools = [
        icon_button("undo", t.plain("tools.undo"), data_command="undo", aria_keyshortcuts="Control+Z"),
        icon_button(
            "redo", t.plain("tools.redo"), data_command="redo", aria_keyshortcuts="Control+Shift+Z Control+Y"
        ),
        tool("reset", t.plain("tools.reset"), GoToStep(page.slug, ctx.state.step)),
        tool(
            "link",
            t.plain("tools.link"),
            data_command="copyLink",
            data_link=link,
            data_done=t.plain("tools.copied"),
        ),
    ]
    return el("div.toolbar", own, el("div.tools", tools))


def tool(name: str, label: str, edit: Edit | None = None, **attributes: Attribute) -> Markup:
    """Its words give way to its icon on a narrow screen."""
    return button([icon(name), el("span.label", label)], edit, "quiet", aria_label=label, **attributes)


def playground_link(ctx: Context, scene: Scene | None = None) -> Markup:
    query = f"scene={to_link(scene or ctx.settled)}&lang={ctx.state.language}"
    return el("a.button.quiet", ctx.t("tools.open_in_playground"), href=f"./?{query}", data_visit=HOME)
