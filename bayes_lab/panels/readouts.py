"""Live numbers, as headline figures, bars and tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from bayes_lab.board.board import Panel, Readout
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_label
from bayes_lab.panels.icons import marker
from bayes_lab.text.html import Content, el, join


class Bar(NamedTuple):
    label: Content
    share: float
    text: Content
    colour: str
    best: bool = False


def readout(name: str, value: Content) -> Markup:
    return el("span.value", value, data_readout=name)


def figures(*items: Readout | tuple[str, Markup, Markup | str]) -> Panel:
    """Headline numbers. They are announced after each change."""
    own = [Readout(*item) for item in items]
    cells = (
        el("div", el("div.name", label, choice), readout(name, value), data_key=name)
        for name, label, value, choice in own
    )
    return Panel(el("div.figures", cells, data_announce=True), readouts=own)


def bars(name: str, title: Content, rows: Iterable[Bar]) -> Panel:
    rows = list(rows)
    own = [Readout(f"{name}-{k}", join(title, ", ", row.label), join(row.text)) for k, row in enumerate(rows)]
    cells = (
        [
            el("span.name.best" if row.best else "span.name", row.label),
            el("span.bar", style=f"--colour:{row.colour};--share:{row.share:.1%}"),
            el("span.value.best" if row.best else "span.value", row.text, data_readout=f"{name}-{index}"),
        ]
        for index, row in enumerate(rows)
    )
    return Panel(el("div.bars", el("h3", title), cells), readouts=own)


def table(columns: Sequence[Content], rows: Iterable[Sequence[Content]], name: str) -> Panel:
    """Each row starts with its heading. A cell's data-readout is "<name>-<row>-<column>"."""
    rows = list(rows)
    own = [
        Readout(f"{name}-{i}-{j}", join(label, ", ", column), join(cell))
        for i, (label, *cells) in enumerate(rows)
        for j, (column, cell) in enumerate(zip(columns, cells, strict=True))
    ]
    head = el("tr", el("td"), (el("th", column, scope="col") for column in columns))
    body = (
        el(
            "tr",
            el("th", label, scope="row"),
            (el("td", c, data_readout=f"{name}-{i}-{j}") for j, c in enumerate(cells)),
        )
        for i, (label, *cells) in enumerate(rows)
    )
    whole = el("table.numbers", el("thead", head), el("tbody", body))
    return Panel(el("div.scrolls", whole, tabindex=0), readouts=own)


def class_tag(ctx: Context, j: int, label: Content = None) -> Markup:
    """A class's marker, in its colour, before its label."""
    category = ctx.scene.classes[j]
    words = el("span", label or class_label(ctx, j))
    return el("span.tag", marker(category.marker), words, style=f"--colour:{ctx.look.line(category.colour)}")
