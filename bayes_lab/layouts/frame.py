"""One frame of one page: its view, its layout, and what surrounds every page."""

from functools import cache

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import SetLanguage
from bayes_lab.board.parts import Panel, gathered
from bayes_lab.layouts.presenter import presenter
from bayes_lab.layouts.share import qr_overlay
from bayes_lab.lecture.overlays import board_of
from bayes_lab.panels.controls import segments
from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.text.html import el, join


def render(ctx: Context) -> Panel:
    board = board_of(ctx)
    page = (
        presenter(ctx, board) if ctx.state.present else Panel(ctx.page.layout(ctx, board), plots=board.plots)
    )
    return gathered(page, qr_overlay(ctx), _surroundings(ctx.state.language))


@cache
def _surroundings(language: str) -> Markup:
    t = catalogue(language)
    options = (
        (el("span", catalogue(each)("language"), lang=each), SetLanguage(each), each == language)
        for each in LANGUAGES
    )
    switch = el("div.languages", segments(t.plain("tools.language"), options, "small"))
    return join(
        switch,
        el("div.offline-notice", t("tools.offline"), role="status"),
        el("span", t("tools.failure"), data_failure=True, hidden=True),
    )
