"""The classes: a prior slider each, and one click away, the name, colour, mean and covariance."""

import math
from itertools import combinations

from markupsafe import Markup, escape

from bayes_lab.board.board import Panel, Slider, group
from bayes_lab.board.context import Context
from bayes_lab.board.names import plain_class_name, plain_symbol
from bayes_lab.panels.controls import button, expander, field, form, panel, segments, track
from bayes_lab.panels.icons import icon
from bayes_lab.panels.readouts import class_tag
from bayes_lab.scene.class_edits import AddClass, Recolour, RemoveClass, RenameClass, SetPrior, TypePriors
from bayes_lab.scene.form_edits import SetCase
from bayes_lab.scene.model import MAX_CLASSES, Case
from bayes_lab.scene.shape_edits import TypeCovariance, TypeMean, TypeSpreads
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el
from bayes_lab.text.maths import mathml
from bayes_lab.text.symbols import MU, SIGMA

_CASES: tuple[Case, ...] = (1, 2, 3)


def case_switch(ctx: Context) -> Markup:
    options = ((el("span", ctx.t(f"case.{case}")), SetCase(case), case == ctx.scene.case) for case in _CASES)
    return segments(ctx.t.plain("controls.case"), options)


def priors_panel(ctx: Context) -> Panel:
    """The sliders alone, for a step that needs no more."""
    rows = (_row(ctx, j) for j in range(len(ctx.scene.classes)))
    kind = "div.classes.named" if any(category.name for category in ctx.scene.classes) else "div.classes"
    return panel("priors", ctx.t("controls.priors"), group(kind, rows), form("priors", TypePriors()))


def classes_panel(ctx: Context, *, growable: bool = True) -> Panel:
    count, t = len(ctx.scene.classes), ctx.t
    symbols = mathml(f"{MU},{SIGMA}" if ctx.scene.dimension > 1 else r"\mu,\sigma")
    rows: list[Content] = []
    for j in range(count):
        shown, label = ctx.ui.open_class == j, t.plain("classes.details", name=plain_class_name(ctx, j))
        more = expander(symbols, Show("open_class", None if shown else j), shown, aria_label=label)
        rows += [_row(ctx, j, more), _details(ctx, j, growable) if shown else None]
    add = button([icon("plus"), t("classes.add")], AddClass(), "quiet.small", disabled=count == MAX_CLASSES)
    content = group("div.classes", rows), form("priors", TypePriors())
    return panel("classes", t("classes.title"), content, tools=add if growable else None)


def _row(ctx: Context, j: int, more: Content = None) -> Panel:
    category = ctx.scene.classes[j]
    label = ctx.t.plain("classes.prior", name=plain_class_name(ctx, j))
    # A class with a prior of 0 or 1 leaves nothing to decide, so an animation stops short of both.
    prior = Slider(escape(label), SetPrior(j), category.prior, 0, 1, 0.01, reach=(0.02, 0.98))
    return group(
        "div.class-row",
        class_tag(ctx, j),
        track(prior, aria_label=label, data_slider=f"prior-{j}"),
        field(str(j), category.prior, label, form="priors"),
        more,
        style=f"--colour:{ctx.look.line(category.colour)}",
        data_key=j,
    )


def _details(ctx: Context, j: int, removable: bool) -> Markup:
    scene, category, t = ctx.scene, ctx.scene.classes[j], ctx.t
    name = field("name", t.name(category.name), t.plain("classes.name"), placeholder=t.plain("classes.name"))
    mean = (field(str(k), v, t.plain("classes.mean", number=k + 1)) for k, v in enumerate(category.mean))
    by_spreads = ctx.ui.spreads
    forms = [(t("classes.entries"), Show("spreads", False), not by_spreads)]
    forms.append((mathml(r"\sigma,\rho"), Show("spreads", True), by_spreads))
    return el(
        "div.class-details",
        el(
            "div.naming",
            el(
                "input",
                type="color",
                value=category.colour,
                data_edit=Recolour(j),
                aria_label=t.plain("classes.colour"),
            ),
            form(f"name-{j}", RenameClass(j), name),
            button(t("classes.remove"), RemoveClass(j), "small", disabled=len(scene.classes) == 2)
            if removable
            else None,
        ),
        el(
            "div.row",
            form(f"mean-{j}", TypeMean(j), el("div.entries", mathml(rf"\boldsymbol{{\mu}}_{j + 1} ="), mean)),
            el("div.end", segments(t.plain("classes.form"), forms, "small")),
        ),
        _spreads(ctx, j) if by_spreads else _entries(ctx, j),
        el("p.note", t("classes.shared")) if scene.case < 3 else None,
        style=f"--colour:{ctx.look.line(category.colour)}",
        data_key=j,
    )


def _entries(ctx: Context, j: int) -> Panel:
    cov = ctx.scene.classes[j].cov
    if ctx.scene.case == 1 or len(cov) == 1:
        content = [mathml(r"\sigma^2 ="), field("00", cov[0][0], ctx.t.plain("classes.variance"))]
    else:
        cells = (
            field(f"{a}{b}", entry, ctx.t.plain("classes.entry", row=a + 1, column=b + 1))
            for a, row in enumerate(cov)
            for b, entry in enumerate(row)
        )
        content = [
            mathml(rf"\boldsymbol{{\Sigma}}_{j + 1} ="),
            el("span.matrix", cells, style=f"--columns:{len(cov)}"),
        ]
    return form(f"covariance-{j}", TypeCovariance(j), el("div.entries", content))


def _spreads(ctx: Context, j: int) -> Panel:
    cov = ctx.scene.classes[j].cov
    size = 1 if ctx.scene.case == 1 else len(cov)
    spreads = [math.sqrt(cov[k][k]) for k in range(size)]
    fields = [
        (f"{k}{k}", rf"\sigma_{k + 1}" if size > 1 else r"\sigma", spreads[k], plain_symbol("σ", k))
        for k in range(size)
    ]
    for a, b in combinations(range(size), 2):
        latex = rf"\rho_{{{a + 1}{b + 1}}}" if size > 2 else r"\rho"
        fields.append(
            (f"{a}{b}", latex, cov[a][b] / (spreads[a] * spreads[b]), plain_symbol(plain_symbol("ρ", a), b))
        )
    labelled = (
        el("label", mathml(f"{latex} ="), " ", field(name, value, words))
        for name, latex, value, words in fields
    )
    return form(f"spreads-{j}", TypeSpreads(j), el("div.entries", labelled))
