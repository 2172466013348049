"""The first rows of the table, and an account of every row that the fit leaves out."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.tables.notes import shortened
from bayes_lab.text.catalogue import Catalogue
from bayes_lab.text.html import Content, el
from bayes_lab.views.your_data.dataset import cell_text
from bayes_lab.views.your_data.study import Study, example_name

_ROWS, _COLUMNS, _NOTES, _ROWS_NAMED = 8, 40, 12, 6
_ROUTINE = ("comma", "semicolon", "tab", "bar", "space", "sheet", "decimal_comma")


def title(ctx: Context, study: Study) -> Content:
    name = example_name(ctx.scene)
    return ctx.t(f"your-data.examples.{name}") if name else study.dataset.title


def usage_line(ctx: Context, study: Study) -> Markup:
    """Beside the plot, so that nobody has to scroll to learn that something was left out or changed."""
    t, dataset, (x, y, classes, _) = ctx.t, study.dataset, study.choice
    usage = dataset.usage(classes, x, y)
    parts = [t("your-data.used", count=f"{study.sample.size:,}", total=f"{len(dataset.table.rows):,}")]
    parts += [
        t(f"your-data.left_out.{reason}", count=f"{count:,}")
        for reason, flags in zip(usage._fields, usage, strict=True)
        if (count := np.count_nonzero(flags))
    ]
    if remarks := sum(note.code not in _ROUTINE for note in dataset.table.notes):
        parts.append(t("your-data.see_notes", count=remarks))
    words = el(
        "span.note", Markup(" · ").join(el("span.together", part) for part in parts), data_readout="rows"
    )
    return el("p.usage", el("strong", title(ctx, study)), " ", words, data_key="usage")


def preview(ctx: Context, study: Study) -> Markup:
    t, name = ctx.t, example_name(ctx.scene)
    rows, columns = study.dataset.table.frame.shape
    size = t("your-data.size", rows=f"{rows:,}", columns=columns)
    return el(
        "section.preview",
        el("h2", title(ctx, study), " ", el("span.note", size)),
        _first_rows(study, t),
        el("ul.remarks", (el("li", each) for each in _remarks(study, t))),
        el("p.note", t(f"your-data.credits.{name}" if name else "your-data.privacy")),
    )


def _first_rows(study: Study, t: Catalogue) -> Markup:
    dataset, (x, y, classes, _) = study.dataset, study.choice
    used = {x, y, classes.column}
    shown = sorted({*range(min(len(dataset.headings), _COLUMNS)), *used})
    kinds = ["".join([".used"] * (k in used) + [".words"] * (k not in dataset.numeric)) for k in shown]
    names = [dataset.headings[k] for k in shown]

    def cell(name: str, row: int, value: object) -> Content:
        if pd.isna([value])[0]:
            word = dataset.table.unread[name].get(row) if name in dataset.table.unread else None
            return el("s", shortened(word)) if word else "—"
        return shortened(t.name(cell_text(value)))

    head = (
        el(f"th{kind}", shortened(t.name(name)), scope="col") for kind, name in zip(kinds, names, strict=True)
    )
    body = (
        el(
            "tr",
            el("th", str(row), scope="row"),
            (el(f"td{kind}", cell(name, row, v)) for kind, name, v in zip(kinds, names, values, strict=True)),
        )
        for row, values in zip(
            dataset.table.rows[:_ROWS].tolist(),
            dataset.table.frame.iloc[:_ROWS, shown].itertuples(index=False, name=None),
            strict=True,
        )
    )
    cells = el("table.numbers", el("thead", el("tr", el("td"), head)), el("tbody", body))
    return el("div.scrolls", cells, tabindex=0)


def _remarks(study: Study, t: Catalogue) -> Iterator[Markup]:
    dataset, (x, y, classes, _) = study.dataset, study.choice
    usage, notes = dataset.usage(classes, x, y), dataset.table.notes
    for reason, flags in (("no_value", usage.no_value), ("no_label", usage.no_label)):
        if len(rows := dataset.table.rows[flags]):
            named = ", ".join(map(str, rows[:_ROWS_NAMED])) + "…" * (len(rows) > _ROWS_NAMED)
            yield t(f"your-data.rows_with.{reason}", count=f"{len(rows):,}", rows=named)
    for note in notes[:_NOTES]:
        yield t(f"table_notes.{note.code}", **note.fields)
    if len(notes) > _NOTES:
        yield t("your-data.more_notes", count=len(notes) - _NOTES)
