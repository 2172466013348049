"""One frame of one page: its view, its layout, and what surrounds every page."""

from functools import cache

from markupsafe import Markup

from bayes_lab.board.board import Panel, gathered
from bayes_lab.board.context import Context
from bayes_lab.layouts.embed import embed
from bayes_lab.layouts.header import header
from bayes_lab.layouts.presenter import presenter
from bayes_lab.layouts.share import qr_overlay
from bayes_lab.lecture.overlays import board_of
from bayes_lab.text.catalogue import Catalogue
from bayes_lab.text.html import el, join


def render(ctx: Context) -> Panel:
    board = board_of(ctx)
    if ctx.state.embed:
        page = embed(ctx, board)
    elif ctx.state.present:
        page = presenter(ctx, board)
    else:
        top = ctx.reused("header", lambda: header(ctx))
        page = Panel(join(top, ctx.page.layout(ctx, board)), plots=board.plots)
    needed = el("span", data_needs=board.job, hidden=True) if board.job else None
    offline = "embed.no_kernel" if ctx.state.embed and not ctx.root else "tools.offline"
    return gathered(page, needed, qr_overlay(ctx), _notices(ctx.t, offline))


@cache
def _notices(t: Catalogue, offline: str) -> Markup:
    """For what only the browser can know, so they are worded beforehand."""
    names = "failure", "not_taken", "unsaved"
    worded = (el("span", t(f"tools.{name}"), data_words=name, hidden=True) for name in names)
    return join(el("div.offline-notice", t(offline), role="status"), worded)
