"""Passing a scene on: as a link, a QR code, a frame for another page, or a file."""

from functools import lru_cache

from markupsafe import Markup
from msgspec.structs import replace

from bayes_lab.board.address import is_local, query_of, url_of
from bayes_lab.board.context import Context
from bayes_lab.export.scene_file import OpenScene, SaveScene
from bayes_lab.layouts.embed import embed_code, embed_switches
from bayes_lab.panels.controls import button, disclosure, file_button, tool_menu
from bayes_lab.panels.icons import icon
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el

# The bytes that the largest QR code holds.
_QR_CAPACITY = 2953
# A clicker has no Esc.
_CLOSING_KEYS = "Q ArrowLeft ArrowUp PageUp ArrowRight ArrowDown PageDown"


def link_menu(ctx: Context) -> Markup:
    return tool_menu(ctx, "link", ctx.t.plain("tools.link"), lambda: _choices(ctx))


def link_copier(
    ctx: Context, label: Content, link: str, done: str, by_hand: str = "share.by_hand"
) -> Content:
    """A menu's item, and the link itself for the stage to reveal if the browser will not copy it."""
    shown = el("input.field.words", type="text", value=link, readonly=True)
    return [
        button([icon("copy"), label], kind="item", data_command="copyLink", data_link=link, data_done=done),
        el("label.by-hand", el("span.note", ctx.t(by_hand)), shown),
    ]


def _choices(ctx: Context) -> Content:
    t = ctx.t
    link = url_of(ctx.root, ctx.page, query_of(ctx.page, ctx.state, whole=True))
    done = t.plain("share.copied_private" if ctx.page.private(ctx.state) else "share.copied")
    return [
        link_copier(ctx, t("share.copy"), link, done),
        button([icon("share"), t("share.qr")], Show("menu", "qr"), "item"),
        el("h3", t("embed.title")),
        link_copier(ctx, t("embed.copy"), embed_code(ctx), _embed_copied(ctx), "embed.by_hand"),
        disclosure(ctx, "embed", t("embed.choose")),
        el("div.embed-choice", embed_switches(ctx)) if "embed" in ctx.ui.unfolded else None,
        el("h3", t("share.file")),
        button([icon("download"), t("share.save")], kind="item", data_job=SaveScene()),
        file_button([icon("upload"), t("share.open")], OpenScene(), ".json", "item"),
    ]


def _embed_copied(ctx: Context) -> str:
    done = ctx.t.plain("embed.copied_private" if ctx.page.private(ctx.state) else "embed.copied")
    return f"{done} {ctx.t.plain('embed.only_here')}" if is_local(ctx.root) else done


def qr_overlay(ctx: Context) -> Content:
    """As large as the screen, and for the shortest link that will do, so that it scans from afar."""
    if ctx.ui.menu != "qr":
        return None
    # Each phone chooses its own language.
    url = url_of(ctx.root, ctx.page, query_of(ctx.page, replace(ctx.state, language="", present=False)))
    t, close = ctx.t, Show("menu")
    return el(
        "div.qr",
        _qr_code(url, t.plain("share.qr")) if len(url) <= _QR_CAPACITY else el("p", t("share.too_long")),
        el(
            "div.stack",
            el("strong", ctx.root.removesuffix("/")),
            el("p.note", t("share.only_here")) if is_local(ctx.root) else None,
            button(t("share.close"), close, aria_keyshortcuts=_CLOSING_KEYS),
        ),
        role="dialog",
        aria_modal="true",
        aria_label=t.plain("share.qr"),
        data_dismiss=close,
    )


@lru_cache(maxsize=16)
def _qr_code(url: str, label: str) -> Markup:
    import segno

    # Trying all eight masks would hold up everybody's frames, and compressed text suits any of them.
    code = segno.make_qr(url, error="L", mask=2)
    drawing = code.svg_inline(border=4, light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return el("div.code", Markup(drawing), role="img", aria_label=label)
