"""Fields for the words on a page's plots: title, axes, classes and regions."""

from markupsafe import Markup

from bayes_lab.board.board import Board, Panel
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_name, feature_label, plain_action_name, plain_symbol, symbol
from bayes_lab.drawing.axes import plot_text
from bayes_lab.panels.controls import field, form, switch
from bayes_lab.scene.label_edits import TypeLabels, axis_key
from bayes_lab.scene.view_edits import SetLayer
from bayes_lab.text.html import Content, el
from bayes_lab.text.inline import plain


def labels_form(ctx: Context, board: Board) -> Panel:
    scene, t = ctx.scene, ctx.t
    rows = [_row("title", t("labels.title"), scene.labels.title, t.plain("labels.title")), *_axes(ctx, board)]
    for j, category in enumerate(scene.classes):
        label = t.plain("labels.class", name=plain_symbol("ω", j))
        rows.append(_row(f"class{j}", symbol("ω", j), t.name(category.name), label, t.plain("labels.name")))
    for i in range(len(scene.actions)):
        label = t.plain("labels.region", action=plain_action_name(ctx, i))
        rows.append(
            _row(f"region{i}", action_name(ctx, i), _at(scene.labels.regions, i), label, plain_symbol("R", i))
        )
    return form(
        "labels",
        TypeLabels(),
        el("div.pairs", rows),
        switch(t("labels.show_regions"), SetLayer("region_labels"), "region_labels" in scene.layers),
        el("p.note", t("labels.scripts")),
    )


def _axes(ctx: Context, board: Board) -> list[Content]:
    scene, t = ctx.scene, ctx.t
    features = {plot_text(feature_label(ctx, k)): k for k in range(scene.dimension)}
    titles = dict.fromkeys(title["text"] for plot in board.plots for title in plot.axis_titles())
    rows = []
    for k in range(scene.dimension):
        default = plain_symbol("x", k) if scene.dimension > 1 else "x"
        typed = t.name(_at(scene.labels.features, k))
        rows.append(
            _row(f"feature{k}", t("labels.axis"), typed, t.plain("labels.axis_of", name=default), default)
        )
    for title in titles:
        if title not in features:
            default, key = plain(Markup(title)), axis_key(title)
            rows.append(
                _row(
                    key,
                    t("labels.axis"),
                    scene.labels.axes.get(key, ""),
                    t.plain("labels.axis_of", name=default),
                    default,
                )
            )
    return rows


def _row(name: str, words: Content, value: str, label: str, default: str = "") -> Content:
    return [el("span", words), field(name, value, label, placeholder=default)]


def _at(texts: tuple[str, ...], index: int) -> str:
    return texts[index] if index < len(texts) else ""
