"""The loss matrix: every cell can be typed, and the one last touched has a slider."""

import math

from markupsafe import Markup

from bayes_lab.board.board import Panel
from bayes_lab.board.context import Context
from bayes_lab.board.names import (
    action_colour,
    action_name,
    class_name,
    plain_action_name,
    plain_class_name,
    symbol,
)
from bayes_lab.panels.controls import button, field, form, icon_button, panel, slider, switch
from bayes_lab.panels.icons import icon, marker
from bayes_lab.panels.readouts import class_tag
from bayes_lab.scene.loss_edits import (
    LAST_STOP,
    AddAction,
    RemoveAction,
    ResetLosses,
    SlideLoss,
    TieActions,
    TypeLosses,
)
from bayes_lab.scene.model import LARGEST, MAX_ACTIONS, zero_one_rows
from bayes_lab.scene.ui_edits import Show
from bayes_lab.scene.view_edits import SetLayer
from bayes_lab.text.digits import number
from bayes_lab.text.html import Content, el
from bayes_lab.text.maths import mathml


def losses_panel(ctx: Context, *, growable: bool = True) -> Panel:
    """Without ``growable``, the actions are fixed and only the numbers can change."""
    scene, t = ctx.scene, ctx.t
    row, column = ctx.ui.loss
    chosen = (row, column) if row < len(scene.actions) and column < len(scene.classes) else (0, 1)
    # An action with one loss whatever the truth, such as reject, slides as a whole.
    flat = len(set(ctx.settled.actions[chosen[0]].loss)) == 1 and not scene.decides_class(chosen[0])
    whole = flat and len(scene.actions) > 2
    sliding = [(chosen[0], j) for j in range(len(scene.classes))] if whole else [chosen]
    columns = (
        el("th", class_tag(ctx, j, class_name(ctx, j)), scope="col") for j in range(len(scene.classes))
    )
    head = el("tr", el("td.corner", t("losses.corner")), columns)
    rows = (_row(ctx, i, sliding, growable) for i in range(len(scene.actions)))
    matrix = el("table.losses.fitted", el("thead", head), el("tbody", rows))
    content = [
        form("losses", TypeLosses(), el("div.scrolls", matrix)),
        loss_slider(ctx, chosen[0], None if whole else chosen[1]),
    ]
    if not growable:
        return panel("losses", t("controls.losses"), content)
    own = tuple(action.loss for action in scene.actions[: len(scene.classes)])
    plain = scene.tied and own == zero_one_rows(len(scene.classes))
    rejects = scene.tied and len(scene.actions) == len(scene.classes)
    tools = [
        button(t("losses.reset"), ResetLosses(), "quiet.small", aria_disabled="true" if plain else None),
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


def loss_slider(ctx: Context, action: int, truth: int | None, label: Content = None) -> Panel:
    """One cell, or with no ``truth`` a whole row. Its scale changes only for a loss typed beyond it."""
    before, value = (scene.actions[action].loss[truth or 0] for scene in (ctx.settled, ctx.scene))
    usual = before == 0 or 0.02 <= abs(before) <= 100
    unit = 1.0 if usual else min(10.0 ** max(math.floor(math.log10(abs(before))) - 1, -100), LARGEST / 100)
    edit = SlideLoss(action, truth, -unit if before < 0 else unit)
    cell = plain_action_name(ctx, action) if truth is None else cell_label(ctx, action, truth)
    words = label or mathml(rf"\lambda_{{{action + 1}{'j' if truth is None else truth + 1}}}")
    stop = edit.stop_of(value)
    return slider(words, edit, stop, 0, LAST_STOP, 1, shown=number(value), unseen="" if label else cell)


def cell_label(ctx: Context, action: int, truth: int) -> str:
    return ctx.t.plain(
        "losses.cell", action=plain_action_name(ctx, action), truth=plain_class_name(ctx, truth)
    )


def _row(ctx: Context, i: int, sliding: list[tuple[int, int]], growable: bool) -> Markup:
    scene, action, t = ctx.scene, ctx.scene.actions[i], ctx.t
    cells = (
        el(
            "td",
            field(
                f"{i}{j}",
                loss,
                cell_label(ctx, i, j),
                "chosen" * ((i, j) in sliding),
                data_focus=Show("loss", (i, j)),
            ),
        )
        for j, loss in enumerate(action.loss)
    )
    if scene.decides_class(i) or not growable:
        return el("tr", _heading(ctx, i, el("span", action_name(ctx, i))), cells)
    label = t.plain("losses.name", number=i + 1)
    name = field(f"name{i}", t.name(action.name), label, placeholder=t.plain("losses.unnamed"))
    remove = icon_button(
        "close",
        t.plain("losses.remove", name=plain_action_name(ctx, i)),
        RemoveAction(i),
        disabled=len(scene.actions) == 2,
    )
    return el("tr", _heading(ctx, i, name), cells, el("td", remove))


def _heading(ctx: Context, i: int, words: Markup) -> Markup:
    """The formulas call the action by its symbol, so its row does too."""
    letter = el("b", symbol("α", i), style=f"color:{ctx.look.text(action_colour(ctx, i))}")
    return el("th", el("span.tag", letter, words), scope="row")


def action_tag(ctx: Context, i: int) -> Markup:
    if ctx.scene.decides_class(i):
        return class_tag(ctx, i, action_name(ctx, i))
    words = el("span", action_name(ctx, i))
    return el("span.tag", marker("square"), words, style=f"--colour:{ctx.look.line(action_colour(ctx, i))}")
