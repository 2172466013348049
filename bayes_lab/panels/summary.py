"""The headline numbers, and the confusion matrix behind them."""

from itertools import combinations

from markupsafe import Markup

from bayes_core import Kind
from bayes_lab.board import results
from bayes_lab.board.board import Panel, Part, Readout, gathered, group
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_name, plain_symbol
from bayes_lab.drawing.plot import Plot
from bayes_lab.panels.equation import cleaned, kind_name
from bayes_lab.panels.losses import action_tag
from bayes_lab.panels.readouts import class_tag, figures, table
from bayes_lab.panels.sentence import sentence
from bayes_lab.panels.usage import changes, usage
from bayes_lab.scene.view_edits import ChoosePair
from bayes_lab.text.digits import number
from bayes_lab.text.html import el, join

_MOST_PLACES = 2


def boundary_name(ctx: Context) -> Markup:
    """The kind of the chosen pair's surface, as far as that is a boundary."""
    name, used = kind_name(ctx, results.boundary(ctx.scene.problem, *ctx.scene.pair).kind), usage(ctx)
    return name if used is None else ctx.t(f"summary.usage.{used}", kind=name)


def headline(ctx: Context, *, kind: bool = True, risk: bool = True) -> Panel:
    """Error needs each class to have its own action, so untied actions show risk alone."""
    scene, t, exact = ctx.scene, ctx.t, results.exact_if_possible(ctx)
    items: list[Readout] = []
    if kind and _lists_places(ctx):
        items.append(Readout("kind", t("summary.boundaries"), _places(ctx)))
    elif kind:
        items.append(Readout("kind", t("summary.boundary"), boundary_name(ctx), _pair_choice(ctx)))
    if scene.tied:
        items.append(Readout("error", t("summary.error"), exact.error if exact else "—"))
    if risk or not scene.tied:
        items.append(Readout("risk", t("summary.risk"), exact.risk if exact else "—"))
    return figures(*items)


def summary_panel(ctx: Context, plot: Plot) -> Panel:
    words = el("p.sentence", sentence(ctx, plot), tabindex=0, data_readout="sentence")
    pair = el("label.note", ctx.t("summary.pair"), _pair_choice(ctx)) if _lists_places(ctx) else None
    return group("section.panel", headline(ctx), words, pair, data_key="summary")


def confusion_table(ctx: Context) -> Part:
    exact, t = results.exact_if_possible(ctx), ctx.t
    if exact is None:
        return el("p", t("sentences.no_exact"))
    columns = [
        class_tag(ctx, j, t("losses.truth", name=class_name(ctx, j))) for j in range(len(ctx.scene.classes))
    ]
    entries = zip(exact.values.confusion.tolist(), exact.values.shares.tolist(), strict=True)
    rows = (
        [action_tag(ctx, i), *map(exact.probability, [*row, share])] for i, (row, share) in enumerate(entries)
    )
    return gathered(
        table([*columns, t("summary.share")], rows, "confusion"), el("p.note", t("summary.confusion_note"))
    )


def _lists_places(ctx: Context) -> bool:
    """On a line all the boundaries can be given, whichever pairs they part."""
    return ctx.scene.dimension == 1 and len(ctx.scene.actions) > 2


def _places(ctx: Context) -> Markup:
    places = cleaned([place for place, _ in changes(ctx.scene.problem)], ctx.scene.window.spans[0])
    if len(places) > _MOST_PLACES:
        return ctx.t("summary.points", count=len(places))
    return Markup(", ").join(map(number, places)) or kind_name(ctx, Kind.EMPTY)


def _pair_choice(ctx: Context) -> Markup | None:
    scene = ctx.scene
    if len(scene.actions) == 2:
        return None
    names = [plain_symbol("ω" if scene.decides_class(i) else "α", i) for i in range(len(scene.actions))]
    options = (
        el("option", f"{names[i]} | {names[j]}", value=f"{i}{j}", selected=(i, j) == scene.pair)
        for i, j in combinations(range(len(names)), 2)
    )
    return join(" ", el("select", options, data_edit=ChoosePair(), aria_label=ctx.t.plain("summary.pair")))
