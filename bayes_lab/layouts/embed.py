"""The layout for a frame in someone else's page: the plot, and the controls that its author chose."""

import dataclasses

from msgspec.structs import replace

from bayes_lab.board.address import query_of, url_of
from bayes_lab.board.board import Board, Panel, group
from bayes_lab.board.context import Context
from bayes_lab.layouts.choice import arranged, chosen_names, offered_parts, step_title, switches
from bayes_lab.lecture.overlays import HideBoundary, board_of
from bayes_lab.panels.controls import button
from bayes_lab.panels.icons import icon
from bayes_lab.text.html import Content, el

# Without allow-same-origin the frame's origin is null, which any site can claim and the server refuses.
SANDBOX = (
    "allow-scripts allow-same-origin allow-forms allow-downloads allow-popups allow-popups-to-escape-sandbox"
)


def embed(ctx: Context, board: Board) -> Panel:
    strip = "formulas" in chosen_names(ctx, choosable(ctx, board))
    return group(
        "div.presenter.embed.hiding" if ctx.hiding else "div.presenter.embed",
        el("h1.unseen", step_title(ctx)),
        arranged(ctx, board, offered_parts(ctx, board), strip=strip),
        ctx.reused("tools", lambda: el("div.tools", _tools(ctx))),
    )


def choosable(ctx: Context, board: Board) -> list[str]:
    """With no key to hide them by, the formulas are chosen as a control is."""
    return [*offered_parts(ctx, board), *(["formulas"] if board.formulas else [])]


def embed_switches(ctx: Context) -> Content:
    """For the author, who is on the full page, where a view may offer other controls."""
    inside = dataclasses.replace(ctx, state=replace(ctx.state, embed=True), kept={})
    return switches(inside, choosable(inside, board_of(inside)))


def embed_code(ctx: Context) -> str:
    """A plain string, so that it is escaped again wherever the app shows it."""
    query = query_of(ctx.page, replace(ctx.state, embed=True, present=False), whole=True)
    frame = el(
        "iframe",
        src=url_of(ctx.root, ctx.page, query),
        title=f"{ctx.scene.labels.title or step_title(ctx).striptags()} · Bayes Lab",
        width=800,
        height=560,
        style="max-width: 100%; border: 0",
        loading="lazy",
        sandbox=SANDBOX,
    )
    return str(frame)


def _tools(ctx: Context) -> Content:
    t, kind = ctx.t, "quiet.small"
    query = query_of(ctx.page, replace(ctx.state, embed=False), whole=True)
    full = {"href": url_of(ctx.root, ctx.page, query), "target": "_blank", "rel": "noopener"}
    return [
        button([icon("eye"), t("embed.reveal")], HideBoundary(False), kind) if ctx.hiding else None,
        button([icon("reset"), t("tools.reset")], kind=kind, data_command="startAgain"),
        # A notebook has no app to open.
        el(f"a.button.{kind}", icon("outward"), t("embed.open"), **full) if ctx.root else None,
    ]
