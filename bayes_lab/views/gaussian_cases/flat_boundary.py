"""How a flat boundary between two classes is turned, and how far the priors shift it."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from bayes_core import covariance_case, hyperplane
from bayes_lab.board import results
from bayes_lab.board.board import Panel
from bayes_lab.board.context import Context
from bayes_lab.board.names import in_class_colour
from bayes_lab.panels.readouts import figures
from bayes_lab.panels.sentence import tilt_of
from bayes_lab.text.digits import fixed, tex
from bayes_lab.text.maths import Formula
from bayes_lab.text.symbols import MU


def flat_figures(ctx: Context) -> Panel:
    problem, t = ctx.scene.problem, ctx.t
    found = hyperplane(problem)
    angle = shift = Markup("—")
    if found is not None:
        first, second = (density.mean for density in problem.classes)
        angle = fixed(90 - tilt_of(found.w, first - second), 1) + "°"
        shift = fixed(math.dist(found.x0, (first + second) / 2), 3)
    return figures(
        ("angle", t("gaussian-cases.angle"), angle),
        ("shift", t("gaussian-cases.shift"), shift),
        ("error", t("summary.error"), results.exact(ctx).error),
    )


def shift_formulas(ctx: Context) -> Sequence[Formula]:
    scene = ctx.scene
    gap = math.dist(scene.classes[0].mean, scene.classes[1].mean)
    if not (scene.zero_one and gap and covariance_case(scene.problem) == 1):
        return []
    variance, (first, second) = scene.classes[0].cov[0][0], scene.problem.rule.log_priors
    names = "}{".join(in_class_colour(ctx, j, rf"P(\omega_{j + 1})") for j in (0, 1))
    priors = "}{".join(in_class_colour(ctx, j, tex(scene.classes[j].prior)) for j in (0, 1))
    latex = (
        rf"\frac{{\sigma^2}}{{\lVert{MU}_1 - {MU}_2\rVert}}\ln\frac{{{names}}} "
        rf"= \frac{{{tex(variance)}}}{{{tex(gap)}}}\ln\frac{{{priors}}} "
        rf"= {tex(variance / gap * (first - second))}"
    )
    return [Formula(latex, ctx.t("gaussian-cases.towards"))]
