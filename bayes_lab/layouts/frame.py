"""One frame of one page: its view, its layout, and what surrounds every page."""

from bayes_lab.board.board import Panel, gathered
from bayes_lab.board.context import Context
from bayes_lab.layouts.header import header
from bayes_lab.layouts.presenter import presenter
from bayes_lab.layouts.share import qr_overlay
from bayes_lab.lecture.overlays import board_of
from bayes_lab.text.html import el, join


def render(ctx: Context) -> Panel:
    board, t = board_of(ctx), ctx.t
    if ctx.state.present:
        page = presenter(ctx, board)
    else:
        top = ctx.reused("header", lambda: header(ctx))
        page = Panel(join(top, ctx.page.layout(ctx, board)), plots=board.plots)
    # The browser shows these when it cannot reach Python to have them worded.
    notices = (
        el("div.offline-notice", t("tools.offline"), role="status"),
        el("span", t("tools.failure"), data_failure=True, hidden=True),
    )
    return gathered(page, qr_overlay(ctx), notices)
