"""Equations 1, 5 and 6 worked line by line from typed likelihoods, priors and losses."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np
from markupsafe import Markup

from bayes_lab.board.board import Board, Panel
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, in_action_colour, in_class_colour, plain_symbol, symbol
from bayes_lab.panels.controls import button, field, form, icon_button, panel
from bayes_lab.panels.losses import cell_label
from bayes_lab.panels.readouts import class_tag, figures
from bayes_lab.panels.worked import given_formulas
from bayes_lab.scene.model import MAX_ACTIONS, MAX_CLASSES
from bayes_lab.text.digits import tex
from bayes_lab.text.html import Content, el, join
from bayes_lab.text.maths import Formula
from bayes_lab.views.minimum_risk.homework import (
    ResizeHomework,
    TypeHomework,
    ZeroOneHomework,
    likelihoods_of,
)

_LARGEST_DENOMINATOR = 999
# Beyond this, some fraction is within rounding of almost any number.
_LARGEST_FRACTION = 100
_ROUNDING = 1e-12
_DIGITS = 6


def calculator(ctx: Context) -> Board:
    rule, likelihoods, t = ctx.scene.problem.rule, likelihoods_of(ctx.scene), ctx.t
    with np.errstate(divide="ignore"):
        logs = np.log(likelihoods)
    posterior, risks = rule.posterior(logs), rule.conditional_risk(logs)
    # Gains and losses that cancel should leave 0, not rounding noise.
    sizes = abs(rule.loss) @ posterior
    risks[abs(risks) < _ROUNDING * sizes] = 0
    best = np.flatnonzero(risks - risks.min() <= _ROUNDING * sizes).tolist()
    likeliest = np.flatnonzero(posterior >= posterior.max() * (1 - _ROUNDING)).tolist()
    colours = [category.colour for category in ctx.scene.classes]
    verdicts = figures(
        (
            "decision",
            t("calculator.least_risk"),
            _winners(ctx, "α", {i: action_colour(ctx, i) for i in best}),
        ),
        ("likeliest", t("calculator.likeliest"), _winners(ctx, "ω", {j: colours[j] for j in likeliest})),
    )
    formulas = [
        *_bayes(ctx, likelihoods, posterior.tolist()),
        _largest(ctx, likeliest, float(posterior.max())),
        *_risks(ctx, posterior.tolist(), risks.tolist(), best),
        *_ratio(ctx, likelihoods),
    ]
    return Board(
        None,
        {"homework": _givens(ctx, likelihoods)},
        verdicts,
        formulas,
        caveat=t("carried.likelihoods"),
        givens=given_formulas(ctx, likelihoods),
    )


def _winners(ctx: Context, letter: str, colours: dict[int, str]) -> Markup:
    names = (el("b", symbol(letter, k), style=f"color:{ctx.look.text(c)}") for k, c in colours.items())
    return join(Markup(", ").join(names), ctx.t("calculator.tie") if len(colours) > 1 else None)


def _fraction(value: float) -> str | None:
    """Where a few decimals cannot hold ``value`` and a small fraction does."""
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    if (
        abs(value) > _LARGEST_FRACTION
        or _is_short(value)
        or not math.isclose(fraction, value, rel_tol=_ROUNDING)
    ):
        return None
    return "-" * (value < 0) + rf"\tfrac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}}"


def _is_short(value: float) -> bool:
    return math.isclose(float(f"{value:.{_DIGITS}g}"), value, rel_tol=_ROUNDING)


def _term(value: float) -> str:
    written = _fraction(value) or tex(value, _DIGITS)
    return f"({written})" if value < 0 else written


def _result(value: float) -> str:
    if _is_short(value):
        return f"= {tex(value, _DIGITS)}"
    fraction = _fraction(value)
    exact = "= " + fraction.replace("tfrac", "frac") if fraction else ""
    return rf"{exact} \approx {tex(value) if fraction else tex(value, _DIGITS)}"


def _lines(parts: Iterable[str]) -> str:
    return r" \qquad ".join(parts)


def _bayes(ctx: Context, likelihoods: Sequence[float], posterior: Sequence[float]) -> list[Formula]:
    priors, t = ctx.scene.problem.priors.tolist(), ctx.t
    joint = [likelihood * prior for likelihood, prior in zip(likelihoods, priors, strict=True)]
    total = math.fsum(joint)
    products, addends, quotients = [], [], []
    for j, value in enumerate(joint):
        name = in_class_colour(ctx, j, rf"p(x\mid\omega_{j + 1})P(\omega_{j + 1})")
        products.append(rf"{name} = {_term(likelihoods[j])}\times {_term(priors[j])} {_result(value)}")
        addends.append(in_class_colour(ctx, j, _term(value)))
        name = in_class_colour(ctx, j, rf"P(\omega_{j + 1}\mid x)")
        quotients.append(rf"{name} = \frac{{{addends[j]}}}{{{_term(total)}}} {_result(posterior[j])}")
    return [
        Formula(_lines(products), t("calculator.weigh")),
        Formula(f"p(x) = {' + '.join(addends)} {_result(total)}", t("calculator.add")),
        Formula(_lines(quotients), t("calculator.divide")),
    ]


def _largest(ctx: Context, likeliest: list[int], posterior: float) -> Formula:
    names = " = ".join(in_class_colour(ctx, j, rf"P(\omega_{j + 1}\mid x)") for j in likeliest)
    return Formula(
        rf"\max_j P(\omega_j\mid x) = {names} {_result(posterior)}", ctx.t("calculator.largest"), 1
    )


def _risks(
    ctx: Context, posterior: Sequence[float], risks: Sequence[float], best: list[int]
) -> list[Formula]:
    names = [in_action_colour(ctx, i, rf"R(\alpha_{i + 1}\mid x)") for i in range(len(risks))]
    shares = [in_class_colour(ctx, j, _term(value)) for j, value in enumerate(posterior)]
    sums = []
    for name, action, risk in zip(names, ctx.scene.actions, risks, strict=True):
        terms = (rf"{_term(loss)}\times {share}" for loss, share in zip(action.loss, shares, strict=True))
        sums.append(f"{name} = {' + '.join(terms)} {_result(risk)}")
    least = rf"\min_i R(\alpha_i\mid x) = {' = '.join(names[i] for i in best)} {_result(risks[best[0]])}"
    return [
        Formula(_lines(sums), ctx.t("calculator.average"), 5),
        Formula(least, ctx.t("calculator.choose"), 6),
    ]


def _ratio(ctx: Context, likelihoods: Sequence[float]) -> list[Formula]:
    """The same decision by the likelihood ratio, where there is a threshold to hold it against."""
    problem = ctx.scene.problem
    if problem.loss.shape != (2, 2) or not likelihoods[1]:
        return []
    test = problem.rule.ratio_test()
    if test.threshold is None:
        return []
    first, second = (in_class_colour(ctx, j, _term(value)) for j, value in enumerate(likelihoods))
    (l11, l12), (l21, l22) = ([_term(loss) for loss in action.loss] for action in ctx.scene.actions)
    p1, p2 = map(_term, problem.priors.tolist())
    latex = (
        rf"l(x) = \frac{{{first}}}{{{second}}} {_result(likelihoods[0] / likelihoods[1])} \qquad "
        rf"\theta = \frac{{{p2}}}{{{p1}}}\cdot\frac{{{l12} - {l22}}}{{{l21} - {l11}}} "
        + _result(test.threshold)
    )
    return [Formula(latex, ctx.t(f"calculator.ratio_{test.side}"))]


def _givens(ctx: Context, likelihoods: Sequence[float]) -> Panel:
    scene, t = ctx.scene, ctx.t
    classes, actions = len(scene.classes), len(scene.actions)

    def row(heading: Content, fields: Iterable[Markup], kind: str = "tr") -> Markup:
        return el(kind, el("th", heading, scope="row"), (el("td", each) for each in fields))

    def given(name: str, values: Sequence[float], label: str) -> list[Markup]:
        return [
            field(f"{name}{j}", v, t.plain(label, name=plain_symbol("ω", j))) for j, v in enumerate(values)
        ]

    rows = [
        row(t("calculator.likelihood"), given("likelihood", likelihoods, "calculator.likelihood_of")),
        row(
            t("calculator.prior"), given("prior", scene.problem.priors.tolist(), "classes.prior"), "tr.ruled"
        ),
        *(
            row(
                t("calculator.loss", action=symbol("α", i)),
                (field(f"{i}{j}", loss, cell_label(ctx, i, j)) for j, loss in enumerate(action.loss)),
            )
            for i, action in enumerate(scene.actions)
        ),
    ]
    head = el("tr", el("td"), (el("th", class_tag(ctx, j), scope="col") for j in range(classes)))
    givens = el("div.scrolls", el("table.losses.homework", el("thead", head), el("tbody", rows)))
    sizes = el(
        "div.row",
        _stepper(
            ctx, "classes", classes, MAX_CLASSES, [ResizeHomework(classes + d, actions) for d in (-1, 1)]
        ),
        _stepper(
            ctx, "actions", actions, MAX_ACTIONS, [ResizeHomework(classes, actions + d) for d in (-1, 1)]
        ),
    )
    reset = button(t("losses.reset"), ZeroOneHomework(), "quiet.small")
    return panel(
        "homework", t("controls.homework"), sizes, form("homework", TypeHomework(), givens), tools=reset
    )


def _stepper(ctx: Context, name: str, count: int, most: int, edits: Sequence[ResizeHomework]) -> Markup:
    t = ctx.t
    return el(
        "span.stepper",
        t(f"calculator.{name}"),
        icon_button("minus", t.plain(f"calculator.fewer_{name}"), edits[0], disabled=count == 2),
        el("b", str(count), data_readout=name),
        icon_button("plus", t.plain(f"calculator.more_{name}"), edits[1], disabled=count == most),
    )
