"""The headline numbers of a two-class detector, each ready for ``figures``."""

from typing import Literal

from markupsafe import Markup

from bayes_core import Problem, d_prime
from bayes_lab.board import results
from bayes_lab.board.board import Readout
from bayes_lab.board.context import Context
from bayes_lab.text.digits import certain, fixed
from bayes_lab.views.thresholds.edits import drawn_roc

Rate = Literal["false_alarm", "hit", "miss"]

_CELLS = {"false_alarm": (1, 0), "hit": (1, 1), "miss": (0, 1)}
_DOUBT = 1e-8


def rate(ctx: Context, rule: Problem | None, name: Rate) -> Markup:
    """Of ``rule``, or of the scene's Bayes rule."""
    exact = results.exact(ctx, rule=rule)
    return exact.probability(float(exact.values.confusion[_CELLS[name]]))


def rate_figures(ctx: Context, rule: Problem | None, *names: Rate) -> list[Readout]:
    return [
        Readout(name.replace("_", "-"), ctx.t(f"thresholds.{name}"), rate(ctx, rule, name)) for name in names
    ]


def roc_area(ctx: Context) -> Markup:
    return certain(drawn_roc(ctx.scene.problem.classes).area, _DOUBT)


def area_figure(ctx: Context) -> Readout:
    return Readout("area", ctx.t("thresholds.area_name"), roc_area(ctx))


def d_prime_figure(ctx: Context) -> Readout:
    distance = d_prime(ctx.scene.problem)
    return Readout("d-prime", ctx.t("thresholds.d_prime"), "—" if distance is None else fixed(distance))
