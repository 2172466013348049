"""The Export menu, and the controls that export a whole deck."""

from collections.abc import Iterable
from typing import Literal, get_args, get_origin

from markupsafe import Markup
from msgspec.structs import fields

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import Job
from bayes_lab.drawing.plot import Plot
from bayes_lab.export.gif import ExportGif
from bayes_lab.export.script import ExportScript
from bayes_lab.export.slider_page import ExportSliderPage
from bayes_lab.export.stills import FORMATS, ExportDeck, ExportStill
from bayes_lab.export.working import ExportWorking
from bayes_lab.layouts.labels_form import labels_form
from bayes_lab.lecture.animation import animations_of
from bayes_lab.panels.controls import button, disclosure, segments, tool_menu
from bayes_lab.panels.icons import icon
from bayes_lab.scene.state import ExportChoices
from bayes_lab.scene.ui_edits import ChooseExport
from bayes_lab.text.html import Content, el
from bayes_lab.text.inline import plain

_STYLES = {
    each.name: get_args(each.type) for each in fields(ExportChoices) if get_origin(each.type) is Literal
}


def export_menu(ctx: Context, board: Board) -> Markup:
    return tool_menu(ctx, "download", ctx.t.plain("export.title"), lambda: _menu(ctx, board))


def deck_export(ctx: Context) -> Markup:
    buttons = (_format(ctx, format, ExportDeck(format), "deck-") for format in FORMATS)
    return el(
        "div.export.stack",
        el(
            "div.row",
            el("span", ctx.t("export.deck")),
            buttons,
            disclosure(ctx, "export_style", ctx.t("export.style")),
        ),
        _lack(ctx, "pdf"),
        _style(ctx) if "export_style" in ctx.ui.unfolded else None,
    )


def _menu(ctx: Context, board: Board) -> Markup:
    # Labels belong to the state's scene, which a seeded step does not draw.
    t, plots, labelled = ctx.t, board.plots, not ctx.step.seeded
    subject = _picked(ctx.state.export.plot, [plot.name for plot in plots])
    choice = _select(ctx, "plot", ((plot.name, plot.description) for plot in plots), subject)
    figures = [
        el("h3", t("export.figure")) if len(plots) == 1 else None,
        (_stills(ctx, plot, named=len(plots) > 1) for plot in plots),
        _lack(ctx, "pdf"),
        _style(ctx),
        el("div", disclosure(ctx, "export_labels", t("export.labels"))) if labelled else None,
        labels_form(ctx, board) if labelled and "export_labels" in ctx.ui.unfolded else None,
        el("label.row", el("span", t("export.choose_plot")), choice) if len(plots) > 1 else None,
        _animations(ctx, board, subject),
    ]
    sources = el(
        "div.row",
        _action(t("export.latex"), ExportWorking(), "latex"),
        _action(t("export.script"), ExportScript(subject), "script") if plots else None,
    )
    return el("div.export.stack", figures if plots else None, el("h3", t("export.source")), sources)


def _stills(ctx: Context, plot: Plot, *, named: bool) -> Markup:
    t = ctx.t
    copy = button(
        [icon("copy"), t("export.copy")],
        data_command="copyFigure",
        data_job=ExportStill(plot.name, "png"),
        data_done=t.plain("export.copied"),
        data_saved=t.plain("export.not_copied"),
        data_export="copy",
    )
    buttons = (_format(ctx, format, ExportStill(plot.name, format)) for format in FORMATS)
    return el(
        "div.stills",
        el("h3", plot.description) if named else None,
        el("div.row", buttons, copy),
        role="group",
        aria_label=plot.description,
        data_key=plot.name,
    )


def _style(ctx: Context) -> Markup:
    def row(name: str) -> Content:
        label, now = ctx.t.plain(f"export.choose_{name}"), getattr(ctx.state.export, name)
        options = (
            (ctx.t(f"export.options.{value}"), ChooseExport(name, value), value == now)
            for value in _STYLES[name]
        )
        return [el("span", label), segments(label, options, "small")]

    return el("div.pairs", map(row, _STYLES))


def _animations(ctx: Context, board: Board, plot: str) -> Content:
    animations = animations_of(ctx, board)
    if not animations:
        return None
    key = _picked(ctx.state.export.animation, [animation.key for animation in animations])
    choice = _select(
        ctx, "animation", ((animation.key, plain(animation.label)) for animation in animations), key
    )
    files = _format(ctx, "gif", ExportGif(plot, key)), _format(ctx, "html", ExportSliderPage(plot, key))
    return [el("h3", ctx.t("export.animation")), el("div.row", choice, files), _lack(ctx, "gif")]


def _format(ctx: Context, format: str, job: Job, prefix: str = "") -> Markup:
    if format not in ctx.site.lacks:
        return _action(format.upper(), job, prefix + format)
    why = ctx.t.plain(f"site.lacks.{format}")
    return button([icon("download"), format.upper()], disabled=True, title=why, data_export=prefix + format)


def _lack(ctx: Context, format: str) -> Content:
    return el("p.note", ctx.t(f"site.lacks.{format}")) if format in ctx.site.lacks else None


def _action(label: Content, job: Job, name: str) -> Markup:
    return button([icon("download"), label], data_job=job, data_export=name)


def _picked(wanted: str, values: list[str]) -> str:
    return wanted if wanted in values else next(iter(values), "")


def _select(ctx: Context, name: str, options: Iterable[tuple[str, str]], now: str) -> Markup:
    items = (el("option", words, value=value, selected=value == now) for value, words in options)
    return el(
        "select",
        items,
        name=name,
        data_edit=ChooseExport(name),
        aria_label=ctx.t.plain(f"export.choose_{name}"),
    )
