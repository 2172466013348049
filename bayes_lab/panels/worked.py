"""The chapter's formulas with a scene's own numbers in them."""

from collections.abc import Sequence

from markupsafe import Markup

from bayes_core import Problem, coefficients, covariance_case, hyperplane
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_name, class_label, in_action_colour, in_class_colour
from bayes_lab.panels.equation import boundary_formulas, cleaned
from bayes_lab.text.digits import (
    as_tex,
    fixed,
    from_log,
    number,
    tex,
    tex_column,
    tex_factor,
    tex_matrix,
    tex_sum,
)
from bayes_lab.text.maths import Formula
from bayes_lab.text.symbols import MU, SIGMA, T, W, X

_LINEAR = rf"g_j({X}) = {W}_j{T}{X} + w_{{j0}}"
_GENERAL = {
    1: (
        9,
        rf"{_LINEAR} \qquad {W}_j = {MU}_j/\sigma^2 "
        rf"\qquad w_{{j0}} = -{MU}_j{T}{MU}_j/2\sigma^2 + \ln P(\omega_j)",
    ),
    2: (
        11,
        rf"{_LINEAR} \qquad {W}_j = {SIGMA}^{{-1}}{MU}_j "
        rf"\qquad w_{{j0}} = -\tfrac{{1}}{{2}}{MU}_j{T}{SIGMA}^{{-1}}{MU}_j + \ln P(\omega_j)",
    ),
    3: (
        12,
        rf"g_j({X}) = {X}{T}\mathbf{{W}}_j{X} + {W}_j{T}{X} + w_{{j0}} "
        rf"\qquad \mathbf{{W}}_j = -\tfrac{{1}}{{2}}{SIGMA}_j^{{-1}} \qquad {W}_j = {SIGMA}_j^{{-1}}{MU}_j "
        rf"\qquad w_{{j0}} = -\tfrac{{1}}{{2}}{MU}_j{T}{SIGMA}_j^{{-1}}{MU}_j"
        rf" - \tfrac{{1}}{{2}}\ln|{SIGMA}_j| + \ln P(\omega_j)",
    ),
}


def observation(ctx: Context) -> str:
    """Bold for a vector, and italic for a single feature."""
    return X if ctx.scene.dimension > 1 else "x"


def discriminant_formulas(ctx: Context) -> list[Formula]:
    """Equation 9, 11 or 12, whichever the covariances call for, and each class's coefficients."""
    problem = ctx.scene.problem
    case = covariance_case(problem)
    equation, general = _GENERAL[case]
    lines = []
    for j, g in enumerate(coefficients(problem)):
        name = in_class_colour(ctx, j, rf"g_{j + 1}({observation(ctx)})")
        constant = ("- " if g.w0 < 0 else "+ ") + tex(abs(g.w0))
        if problem.dimension == 1:
            lines.append(f"{name} = {tex_sum([(g.W[0, 0], 'x^2'), (g.w[0], 'x'), (g.w0, '')])}")
        else:
            square = f"{X}{T}{tex_matrix(g.W + 0.0)}{X} + " if case == 3 else ""
            lines.append(f"{name} = {square}{tex_column(cleaned(g.w, abs(g.w).max()))}{T}{X} {constant}")
    caption = ctx.t(f"worked.case_{case}")
    return [Formula(general, caption, equation), Formula(r" \qquad ".join(lines), ctx.t("worked.numbers"))]


def rule_formulas(ctx: Context) -> list[Formula]:
    """How the chosen pair of actions is decided: by a likelihood ratio where one will do, else by risks."""
    scene, (i, k) = ctx.scene, ctx.scene.pair
    found = results.boundary(scene.problem, i, k)
    names = {"first": action_name(ctx, i), "second": action_name(ctx, k)}
    if found.classes is None or found.log_threshold is None:
        risks = [risk_sum(ctx, action) for action in (i, k)]
        by_risk = Formula(r" \qquad ".join(risks), ctx.t("worked.by_risk", **names), 5)
        return [by_risk, Formula(balance(ctx, i, k), ctx.t("worked.balance", **names))]
    # The lower-numbered class goes on top, as in l(x), so losses that reverse the test flip its sign.
    (a, b), log_threshold = sorted(found.classes), found.log_threshold
    flipped = a != found.classes[0]
    likelihoods = (in_class_colour(ctx, j, rf"p({observation(ctx)}\mid\omega_{j + 1})") for j in (a, b))
    symbols = rf"\frac{{P(\omega_{b + 1})}}{{P(\omega_{a + 1})}}"
    numbers = rf"\frac{{{tex(scene.classes[b].prior)}}}{{{tex(scene.classes[a].prior)}}}"
    if not scene.zero_one:
        cells = ((i, b), (k, b), (k, a), (i, a))
        fraction = r"\cdot\frac{{{} - {}}}{{{} - {}}}"
        symbols += fraction.format(*(rf"\lambda_{{{row + 1}{column + 1}}}" for row, column in cells))
        numbers += fraction.format(*(tex_factor(scene.actions[row].loss[column]) for row, column in cells))
    ratio = r"\frac{{{}}}{{{}}}".format(*likelihoods)
    sign, threshold = ("<", from_log(-log_threshold)) if flipped else (">", from_log(log_threshold))
    latex = rf"{ratio} {sign} \theta = {symbols} \qquad \theta = {numbers} = {as_tex(threshold)}"
    caption = ctx.t("worked.by_low_ratio" if flipped else "worked.by_ratio", **names)
    return [Formula(latex, caption)]


def balance(ctx: Context, i: int, k: int) -> str:
    """What action i saves over action k, times p(x): a sum of densities that is 0 on their boundary."""
    x = observation(ctx)
    general = (
        rf"\textstyle\sum_j (\lambda_{{{k + 1}j}} - \lambda_{{{i + 1}j}})\,P(\omega_j)\,p({x}\mid\omega_j)"
    )
    terms = [
        (gain, in_class_colour(ctx, j, rf"p({x}\mid\omega_{j + 1})"))
        for j, gain in enumerate(ctx.scene.problem.rule.gains(i, k).tolist())
    ]
    return rf"{general} \qquad = {tex_sum(terms, wraps=True)}"


def posterior_formula(ctx: Context, j: int) -> Formula:
    """Bayes' formula for class j at the probe."""
    scene, x = ctx.scene, observation(ctx)
    products = [
        in_class_colour(ctx, k, rf"{as_tex(from_log(value))}\times {tex(scene.classes[k].prior)}")
        for k, value in enumerate(scene.problem.log_likelihood(scene.probe).tolist())
    ]
    posterior = as_tex(fixed(scene.problem.posterior(scene.probe)[j], 4))
    name = in_class_colour(ctx, j, rf"P(\omega_{j + 1}\mid {x})")
    symbols = rf"\frac{{p({x}\mid\omega_{j + 1})\,P(\omega_{j + 1})}}{{p({x})}}"
    return Formula(
        rf"{name} = {symbols} \qquad = \frac{{{products[j]}}}{{{' + '.join(products)}}} = {posterior}",
        ctx.t("worked.bayes"),
    )


def largest_posterior(ctx: Context) -> Formula:
    """Equation 1 at the probe."""
    posterior, x = results.verdict(ctx.scene.problem, ctx.scene.probe).posterior, observation(ctx)
    j = posterior.index(max(posterior))
    best = in_class_colour(ctx, j, rf"P(\omega_{j + 1}\mid {x})")
    return Formula(rf"\max_j P(\omega_j\mid {x}) = {best} = {as_tex(fixed(posterior[j], 4))}", number=1)


def least_conditional_risk(ctx: Context) -> Formula:
    """Equation 6 at the probe."""
    (_, risks, i), x = results.verdict(ctx.scene.problem, ctx.scene.probe), observation(ctx)
    best = in_action_colour(ctx, i, rf"R(\alpha_{i + 1}\mid {x})")
    return Formula(rf"\min_i R(\alpha_i\mid {x}) = {best} = {as_tex(written_risk(risks[i]))}", number=6)


def written_risk(risk: float) -> Markup:
    return fixed(risk, 4) if abs(risk) < 10 else number(risk, 5)


def risk_formula(ctx: Context, action: int) -> Formula:
    """Equation 5 for one action at the probe."""
    scene, x = ctx.scene, observation(ctx)
    posterior = scene.problem.posterior(scene.probe).tolist()
    terms = (
        rf"{tex_factor(loss)}\times " + in_class_colour(ctx, j, as_tex(fixed(posterior[j], 4)))
        for j, loss in enumerate(scene.actions[action].loss)
    )
    name = in_action_colour(ctx, action, rf"R(\alpha_{action + 1}\mid {x})")
    general = rf"\textstyle\sum_j \lambda_{{{action + 1}j}}\,P(\omega_j\mid {x})"
    risk = as_tex(written_risk(scene.problem.conditional_risk(scene.probe)[action]))
    return Formula(rf"{name} = {general} \qquad = {' + '.join(terms)} = {risk}", number=5)


def risk_sum(ctx: Context, action: int) -> str:
    x = observation(ctx)
    terms = ((loss, rf"P(\omega_{j + 1}\mid {x})") for j, loss in enumerate(ctx.scene.actions[action].loss))
    return in_action_colour(ctx, action, rf"R(\alpha_{action + 1}\mid {x})") + f" = {tex_sum(terms)}"


def hyperplane_formulas(ctx: Context) -> list[Formula]:
    """w and x0 of the boundary that is drawn: θ carries the losses as well as the priors."""
    scene = ctx.scene
    found, deciding = (
        hyperplane(scene.problem, *scene.pair),
        results.boundary(scene.problem, *scene.pair).classes,
    )
    if found is None or deciding is None or scene.dimension == 1:
        return []
    # x0 takes the classes in the order that θ does, and w points to the first action's side.
    a, b = (f"{MU}_{j + 1}" for j in sorted(deciding))
    towards = " - ".join(f"{MU}_{j + 1}" for j in deciding)
    gap, x0 = f"({a} - {b})", cleaned(found.x0, min(scene.window.spans))
    if covariance_case(Problem([scene.classes[j].density for j in deciding])) == 1:
        w, step = towards, rf"\frac{{\sigma^2\ln\theta}}{{\lVert{a} - {b}\rVert^2}}"
    else:
        w, step = (
            f"{SIGMA}^{{-1}}({towards})",
            rf"\frac{{\ln\theta}}{{{gap}{T}{SIGMA}^{{-1}}{gap}}}",
        )
    latex = (
        rf"{W} = {w} = {tex_column(cleaned(found.w, abs(found.w).max()))} \qquad "
        rf"{X}_0 = \tfrac{{1}}{{2}}({a} + {b}) + {step}{gap} = {tex_column(x0)}"
    )
    return [Formula(latex, ctx.t("worked.hyperplane" if len(scene.actions) == 2 else "worked.flat_tie"))]


def decision_formulas(ctx: Context) -> list[Formula]:
    return [*rule_formulas(ctx), *hyperplane_formulas(ctx), *boundary_formulas(ctx)]


def given_formulas(ctx: Context, likelihoods: Sequence[float] = ()) -> list[Formula]:
    """The priors, the losses, and each class's Gaussian, or else the likelihood that it stands in for."""
    scene, givens = ctx.scene, []
    mean, cov = (MU, SIGMA) if scene.dimension > 1 else (r"\mu", r"\sigma^2")
    for j, category in enumerate(scene.classes):
        density = (
            rf"p(x\mid\omega_{j + 1}) = {tex(likelihoods[j], 6)}"
            if likelihoods
            else rf"{mean}_{j + 1} = {tex_column(category.mean)} \qquad "
            f"{cov}_{j + 1} = {tex_matrix(category.cov)}"
        )
        caption = ctx.t("export.class", name=class_label(ctx, j)) if category.name else None
        givens.append(Formula(rf"P(\omega_{j + 1}) = {tex(category.prior)} \qquad {density}", caption))
    if not scene.zero_one:
        names = (action_name(ctx, i) for i in range(len(scene.actions)))
        caption = ctx.t("export.losses", actions=Markup(ctx.t.plain("export.comma")).join(names))
        givens.append(Formula(rf"(\lambda_{{ij}}) = {tex_matrix(scene.problem.loss)}", caption))
    return givens


def givens_with(ctx: Context, latex: str) -> list[Formula]:
    """The scene's givens and one of the page's own. Only exports read them, so a drag goes without."""
    return [] if ctx.live else [*given_formulas(ctx), Formula(latex)]
