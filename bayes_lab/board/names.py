"""What classes, actions and features are called, and their colours."""

from functools import cache

from markupsafe import Markup, escape

from bayes_lab.board.context import Context
from bayes_lab.text.html import scripted
from bayes_lab.text.maths import coloured

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@cache
def symbol(letter: str, index: int) -> Markup:
    return Markup(f"<i>{letter}</i><sub>{index + 1}</sub>")


def plain_symbol(letter: str, index: int) -> str:
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def class_label(ctx: Context, j: int) -> Markup:
    """ω₁, followed by the class's name if it has one."""
    name = ctx.scene.classes[j].name
    return symbol("ω", j) + " " + ctx.t.name(name) if name else symbol("ω", j)


def class_name(ctx: Context, j: int) -> Markup:
    """The class's name, or else its symbol."""
    name = ctx.scene.classes[j].name
    return escape(ctx.t.name(name)) if name else symbol("ω", j)


def plain_class_name(ctx: Context, j: int) -> str:
    return ctx.t.name(ctx.scene.classes[j].name) or plain_symbol("ω", j)


def action_name(ctx: Context, i: int) -> Markup:
    """The action in words: "decide ω₁", "reject"."""
    if ctx.scene.decides_class(i):
        return ctx.t("actions.decide", name=class_name(ctx, i))
    name = ctx.scene.actions[i].name
    return escape(ctx.t.name(name)) if name else ctx.t("actions.unnamed", name=symbol("α", i))


def plain_action_name(ctx: Context, i: int) -> str:
    if ctx.scene.decides_class(i):
        return ctx.t.plain("actions.decide", name=plain_class_name(ctx, i))
    name = ctx.scene.actions[i].name
    return ctx.t.name(name) or ctx.t.plain("actions.unnamed", name=plain_symbol("α", i))


def action_colour(ctx: Context, i: int) -> str:
    scene = ctx.scene
    return scene.classes[i].colour if scene.decides_class(i) else scene.actions[i].colour


def feature_label(ctx: Context, k: int) -> Markup:
    typed = ctx.scene.labels.features
    if k < len(typed) and typed[k]:
        return scripted(ctx.t.name(typed[k]))
    return symbol("x", k) if ctx.scene.dimension > 1 else Markup("<i>x</i>")


def region_label(ctx: Context, i: int) -> Markup:
    typed = ctx.scene.labels.regions
    return scripted(typed[i]) if i < len(typed) and typed[i] else symbol("R", i)


def in_class_colour(ctx: Context, j: int, latex: str) -> str:
    return coloured(ctx.look.text(ctx.scene.classes[j].colour), latex)


def in_action_colour(ctx: Context, i: int, latex: str) -> str:
    return coloured(ctx.look.text(action_colour(ctx, i)), latex)
