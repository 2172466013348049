"""The steps of /thresholds that choose a rule: by least risk, under a cap, and against the worst prior."""

import numpy as np
from markupsafe import Markup, escape

from bayes_core import Problem
from bayes_lab.board import results
from bayes_lab.board.board import Board, Panel, Part, Readout, Slider, group
from bayes_lab.board.context import Context
from bayes_lab.board.names import in_class_colour
from bayes_lab.board.page_edits import MoveSetting, SetSetting
from bayes_lab.panels.classes import classes_panel, priors_panel
from bayes_lab.panels.controls import button, field, form, track
from bayes_lab.panels.losses import loss_slider, losses_panel
from bayes_lab.panels.readouts import figures
from bayes_lab.plots.paired import ACCENT, UNIT, Pair
from bayes_lab.plots.rows import thresholds
from bayes_lab.scene.class_edits import SetPrior
from bayes_lab.scene.model import Scene
from bayes_lab.text.digits import as_tex, certain, fixed, from_log, number, tex, tex_sum
from bayes_lab.text.html import el
from bayes_lab.text.maths import Formula, coloured
from bayes_lab.views.thresholds.edits import RocSettings, TypeCap, operating_rule
from bayes_lab.views.thresholds.operating import (
    draw_bayes_point,
    draw_equal_risk,
    operated_pair,
    point_of,
    roc_pair,
)
from bayes_lab.views.thresholds.prior_risk import class_risks, draw_fixed_rule, hardest, prior_pair
from bayes_lab.views.thresholds.rates import area_figure, d_prime_figure, rate, rate_figures

_DOUBT = 1e-8


def ratio_formula(rule: Problem, scene: Scene) -> Formula:
    x = r"\mathbf{x}" if scene.dimension > 1 else "x"
    test = rf"\alpha_2:\ l({x}) = \frac{{p({x}\mid\omega_1)}}{{p({x}\mid\omega_2)}} < \theta"
    # Identical classes, and a threshold that no float holds, get a rule with classes of its own.
    if rule.classes != scene.problem.classes:
        return Formula(test)
    first, second = rule.rule.log_priors.tolist()
    theta, slope = as_tex(from_log(second - first)), as_tex(from_log(first - second))
    return Formula(rf"{test} = {theta} \qquad \frac{{dH}}{{dF}} = \frac{{1}}{{\theta}} = {slope}")


def slope_formula(ctx: Context, *, losses: bool = True) -> Formula:
    across, up = ctx.scene.problem.rule.gains(0, 1).tolist()
    general = r"\frac{P(\omega_1)\,(\lambda_{21}-\lambda_{11})}{P(\omega_2)\,(\lambda_{12}-\lambda_{22})}"
    ratio = general if losses else r"\frac{P(\omega_1)}{P(\omega_2)}"
    value = f" = {tex(-across / up)}" if up else ""
    name = ctx.t.plain("thresholds.slope")
    return Formula(rf"\text{{{name}}} = {ratio} = \frac{{{tex(across)}}}{{{tex(-up)}}}{value}")


def least_risk(ctx: Context) -> Board:
    pair, numbers, formulas = _against_bayes(ctx)
    with pair.picture.telling():
        pair.picture.verticals(thresholds(ctx.scene.problem), ACCENT, width=1.7, dash="dash")
    controls = {"priors": priors_panel(ctx), "losses": _losses(ctx)}
    start = ctx.step.scene.problem.loss
    facts = {"times": number(start[0, 1] / start[1, 0])}
    return Board(pair.plot, controls, figures(*numbers), formulas, facts, rule=operating_rule(ctx.scene))


def own_problem(ctx: Context) -> Board:
    pair, risks, formulas = _against_bayes(ctx)
    rates = rate_figures(ctx, operating_rule(ctx.scene), "false_alarm", "hit")
    numbers = group("div.six-figures", figures(*rates, area_figure(ctx), *risks, d_prime_figure(ctx)))
    controls = {
        "cap": _cap(ctx),
        "classes": classes_panel(ctx, growable=False),
        "losses": losses_panel(ctx, growable=False),
    }
    return Board(pair.plot, controls, numbers, formulas, rule=operating_rule(ctx.scene))


def capped(ctx: Context) -> Board:
    cap, rule, t = RocSettings.of(ctx.scene).false_alarm, operating_rule(ctx.scene), ctx.t
    pair, axes = roc_pair(ctx, rule)
    point, (low, high) = point_of(ctx, rule), UNIT
    with axes.underneath():
        axes.areas([[(cap, low), (high, low), (high, high), (cap, high)]], ctx.look.muted, 0.14)
    axes.verticals([cap], ACCENT)
    axes.labels([(max(cap, 0.55) / 2 + 0.5, 0.12)], [t("thresholds.over_cap")], ctx.look.muted, size=0.95)
    axes.marks([point], ACCENT)
    label = t.plain("controls.cap")
    axes.slide("cap", point, MoveSetting("false_alarm", 3), label, ACCENT)
    errors = (
        in_class_colour(ctx, 0, rf"P(\alpha_2\mid\omega_1) = {as_tex(rate(ctx, rule, 'false_alarm'))}"),
        in_class_colour(ctx, 1, rf"P(\alpha_1\mid\omega_2) = {as_tex(rate(ctx, rule, 'miss'))}"),
    )
    formulas = [ratio_formula(rule, ctx.scene), Formula(r" \qquad ".join(errors))]
    return Board(
        pair.plot,
        {"cap": _cap(ctx)},
        figures(*rate_figures(ctx, rule, "false_alarm", "miss")),
        formulas,
        rule=rule,
    )


def drift(ctx: Context) -> Board:
    scene, t = ctx.scene, ctx.t
    pair, axes = prior_pair(ctx, movable=ctx.answered)
    facts = {"prior": number(ctx.step.scene.classes[0].prior)}
    if not ctx.answered:
        return Board(pair.plot, facts=facts)
    prior, (first, second) = RocSettings.of(scene).actual, class_risks(ctx)
    own = prior * first + (1 - prior) * second
    best = results.exact(ctx, Problem(scene.problem.classes, [prior, 1 - prior], scene.problem.loss))
    draw_fixed_rule(ctx, axes)
    at = prior, float(np.clip(own, *axes.ylim))
    axes.lines([[(prior, best.values.risk), at]], ACCENT, dash="dot")
    axes.marks([at], ACCENT)
    label = t.plain("thresholds.actual")
    axes.slide("actual", at, MoveSetting("actual", 2), label, ACCENT)
    numbers = figures(
        ("actual", t("thresholds.actual"), fixed(prior, 2)),
        ("risk", t("thresholds.fixed_risk"), _accented(ctx, _risk(ctx, own))),
        ("least-risk", t("thresholds.bayes_risk"), best.risk),
    )
    return Board(pair.plot, {}, numbers, [_line_formula(ctx)], facts, caveat=t("carried.built_for"))


def least_worst(ctx: Context) -> Board:
    (pair, axes), (prior, risk), t = prior_pair(ctx), hardest(ctx.scene), ctx.t
    axes.lines(
        [[(0, risk), (1, risk)], [(prior, axes.ylim[0]), (prior, risk)]],
        ctx.look.muted,
        width=1.3,
        dash="dash",
    )
    draw_fixed_rule(ctx, axes)
    numbers = figures(
        ("worst-risk", t("thresholds.worst"), _accented(ctx, _risk(ctx, max(class_risks(ctx))))),
        ("minimax-risk", t("thresholds.minimax_risk"), _risk(ctx, risk)),
        ("hardest-prior", t("thresholds.hardest"), certain(prior, 10 * _DOUBT)),
    )
    controls: dict[str, Part] = {
        "level": button(t("controls.level"), SetPrior(0, prior)),
        "losses": _losses(ctx),
        "classes": classes_panel(ctx, growable=False),
    }
    return Board(pair.plot, controls, numbers, [_line_formula(ctx)])


def _against_bayes(ctx: Context) -> tuple[Pair, list[Readout], list[Formula]]:
    """The learner's rule and the Bayes rule, each with its line of equal risk."""
    problem, rule, t = ctx.scene.problem, operating_rule(ctx.scene), ctx.t
    pair, axes = operated_pair(ctx, rates=False)
    draw_equal_risk(ctx, axes, point_of(ctx, rule), ctx.look.muted, "dash")
    draw_bayes_point(ctx, axes)
    own, best = results.exact(ctx, rule=rule).risk, _accented(ctx, results.exact(ctx).risk)
    numbers: list[Readout] = [
        Readout("risk", t("thresholds.own_risk"), own),
        Readout("least-risk", t("thresholds.bayes_risk"), best),
    ]
    terms = zip([problem.loss[0] @ problem.priors, *problem.rule.gains(0, 1)], ["", "F", "H"], strict=True)
    return (
        pair,
        numbers,
        [Formula(rf"R = {tex_sum(terms)} = {as_tex(own)}", t("worked.overall_risk")), slope_formula(ctx)],
    )


def _cap(ctx: Context) -> Panel:
    cap, label = RocSettings.of(ctx.scene).false_alarm, ctx.t.plain("controls.cap")
    entry = (
        track(Slider(escape(label), SetSetting("false_alarm"), cap, 0, 1, 0.005), aria_label=label),
        field("cap", cap, label),
    )
    row = group("div.cap", el("span", label), entry, style=f"--colour:{ctx.look.line(ACCENT)}")
    return form("cap", TypeCap(), row)


def _line_formula(ctx: Context) -> Formula:
    terms = (
        in_class_colour(ctx, j, as_tex(_risk(ctx, risk))) + rf"\,P(\omega_{j + 1})"
        for j, risk in enumerate(class_risks(ctx))
    )
    name = coloured(ctx.look.text(ACCENT), "R")
    return Formula(rf"{name} = r_1\,P(\omega_1) + r_2\,P(\omega_2) \qquad = {' + '.join(terms)}")


def _losses(ctx: Context) -> Panel:
    miss = loss_slider(ctx, 0, 1, ctx.t("thresholds.miss_loss"))
    return group("div.two-losses", miss, loss_slider(ctx, 1, 0, ctx.t("thresholds.alarm_loss")))


def _risk(ctx: Context, value: float) -> Markup:
    return certain(value, _DOUBT * float(np.abs(ctx.scene.problem.loss).max()))


def _accented(ctx: Context, value: Markup) -> Markup:
    return el("span", value, style=f"color:{ctx.look.text(ACCENT)}")
