"""The loss matrix: every cell can be typed, and the one last touched has a slider."""

import math

from markupsafe import Markup

from bayes_lab.context import Context
from bayes_lab.markup.html import Content, el
from bayes_lab.markup.maths import mathml
from bayes_lab.names import action_colour, action_name, class_name, plain_action_name, plain_class_name
from bayes_lab.panels.controls import button, field, form, icon_button, panel, slider, switch
from bayes_lab.panels.icons import icon, marker
from bayes_lab.panels.readouts import class_tag
from bayes_lab.scene.loss_edits import AddAction, RemoveAction, ResetLosses, SetLoss, TieActions, TypeLosses
from bayes_lab.scene.model import MAX_ACTIONS
from bayes_lab.scene.state import Show
from bayes_lab.scene.view_edits import SetLayer


def losses_panel(ctx: Context, *, growable: bool = True) -> Markup:
    """Without ``growable``, the actions are fixed and only the numbers can change."""
    scene, t = ctx.scene, ctx.t
    cells = {f"{i}{j}": (i, j) for i in range(len(scene.actions)) for j in range(len(scene.classes))}
    chosen = cells.get(ctx.ui("loss"), (0, 1))
    columns = (
        el("th", class_tag(ctx, j, t("losses.truth", name=class_name(ctx, j))), scope="col")
        for j in range(len(scene.classes))
    )
    rows = (_row(ctx, i, chosen, growable) for i in range(len(scene.actions)))
    matrix = el("table.losses", el("thead", el("tr", el("td"), columns)), el("tbody", rows))
    content = [form("losses", TypeLosses(), el("div.scrolls", matrix)), loss_slider(ctx, *chosen)]
    if not growable:
        return panel("losses", t("controls.losses"), content)
    rejects = scene.tied and len(scene.actions) == len(scene.classes)
    tools = [
        button(
            t("losses.reset"), ResetLosses(), "quiet.small", aria_disabled="true" if scene.zero_one else None
        ),
        button(
            [icon("plus"), t("losses.add_reject" if rejects else "losses.add")],
            AddAction("reject" if rejects else ""),
            "quiet.small",
            disabled=len(scene.actions) == MAX_ACTIONS,
        ),
    ]
    options = el(
        "div.row.note",
        switch(t("losses.tied"), TieActions(), scene.tied),
        switch(t("losses.compare"), SetLayer("minimum_error"), "minimum_error" in scene.layers),
    )
    return panel("losses", t("controls.losses"), content, options, tools=tools)


def loss_slider(ctx: Context, action: int, truth: int, label: Content = None) -> Markup:
    """Its range is the round one that suited the loss at the press."""
    before = ctx.settled.actions[action].loss[truth]
    reach = 1.0 if 0 < before < 0.5 else max(10.0, 10.0 ** math.ceil(math.log10(abs(before) or 1)))
    words = label or [
        mathml(rf"\lambda_{{{action + 1}{truth + 1}}}"),
        el("span.unseen", cell_label(ctx, action, truth)),
    ]
    value = ctx.scene.actions[action].loss[truth]
    return slider(words, SetLoss(action, truth), value, -reach if before < 0 else 0, reach, reach / 200)


def cell_label(ctx: Context, action: int, truth: int) -> str:
    return ctx.t.plain(
        "losses.cell", action=plain_action_name(ctx, action), truth=plain_class_name(ctx, truth)
    )


def _row(ctx: Context, i: int, chosen: tuple[int, int], growable: bool) -> Markup:
    scene, action, t = ctx.scene, ctx.scene.actions[i], ctx.t
    cells = (
        el(
            "td",
            field(
                f"{i}{j}",
                loss,
                cell_label(ctx, i, j),
                "chosen" * ((i, j) == chosen),
                data_focus=Show("loss", f"{i}{j}"),
            ),
        )
        for j, loss in enumerate(action.loss)
    )
    if scene.decides_class(i) or not growable:
        return el("tr", el("th", action_tag(ctx, i), scope="row"), cells)
    label = t.plain("losses.name", number=i + 1)
    name = field(f"name{i}", t.name(action.name), label, placeholder=plain_action_name(ctx, i))
    remove = icon_button(
        "close",
        t.plain("losses.remove", name=plain_action_name(ctx, i)),
        RemoveAction(i),
        disabled=len(scene.actions) == 2,
    )
    return el("tr", el("th", action_tag(ctx, i, name), scope="row"), cells, el("td", remove))


def action_tag(ctx: Context, i: int, label: Content = None) -> Markup:
    if ctx.scene.decides_class(i):
        return class_tag(ctx, i, action_name(ctx, i))
    words = label or el("span", action_name(ctx, i))
    return el("span.tag", marker("square"), words, style=f"--colour:{ctx.look.line(action_colour(ctx, i))}")
