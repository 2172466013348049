"""Says what needs the installed app. A link's fitted classes still show, and lead on to the playground."""

from pathlib import Path

from markupsafe import Markup

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Page, Step
from bayes_lab.layouts.toolbar import playground_link, toolbar
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.figure import figure
from bayes_lab.plots.picture import picture
from bayes_lab.scene.link import from_json
from bayes_lab.text.html import el, join, paragraphs


def _view(ctx: Context) -> Board:
    return Board(picture(ctx), {"priors": priors_panel(ctx)})


def _layout(ctx: Context, board: Board) -> Markup:
    side = el(
        "div.side",
        el("h2.step-title", ctx.t("site.your_data.title")),
        paragraphs(ctx.t("site.your_data.body")),
        el("div.row", playground_link(ctx, board)),
        board.controls["priors"],
    )
    return join(
        toolbar(ctx, board, el("h1", ctx.t("pages.your-data"))),
        el("div.lesson", el("div.story", side), el("div.scene", figure(ctx, board.plots[0]))),
    )


_OPENING = from_json((Path(__file__).parent / "opening.json").read_bytes())

PAGE = Page("your-data", [Step("", _OPENING, _view, free=True)], _layout)
