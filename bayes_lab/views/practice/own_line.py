"""A challenge: place a straight boundary by eye, and be scored by its excess risk."""

import math
from collections.abc import Sequence
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta
from msgspec.structs import replace

from bayes_core import Gaussian, Problem, evaluate, linear_rule
from bayes_lab.board import results
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Handle
from bayes_lab.lecture.turning import Turn
from bayes_lab.panels.controls import button
from bayes_lab.panels.icons import icon
from bayes_lab.panels.readouts import figures
from bayes_lab.plots.plane import borders, draw_boundary, draw_regions, plane
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Matrix, Scene, Window
from bayes_lab.scene.presets import sharing
from bayes_lab.scene.settings import Settings
from bayes_lab.scene.shape_edits import Point, dragged_to
from bayes_lab.scene.state import State
from bayes_lab.text.digits import certain, fixed, tex_matrix
from bayes_lab.text.html import el
from bayes_lab.text.maths import Formula
from bayes_lab.views.practice.best_line import best_line_risk
from bayes_lab.views.practice.notation import chain, given_priors
from bayes_lab.views.practice.progress import SLUG, with_win

_OWN = "#7a1fa2"
# For each star, how far a line's risk may lie above the best line's, as a share of it.
_STARS = (0.5, 0.15, 0.03)


def _round(classes: Sequence[Gaussian], priors: Sequence[float], loss: Matrix | None = None) -> Scene:
    window = Window((-5, 5), (-4, 4))
    return scene_of(
        Problem(classes, priors, loss), window=window, layers=["regions", "boundaries", "ellipses"]
    )


ROUNDS = {
    "line-slant": _round(sharing([[1.5, 1.1], [1.1, 1.3]], [(-1.1, 0.3), (1.1, 0.3)]), (0.5, 0.5)),
    "line-priors": _round(sharing([[1.4, 0], [0, 1.4]], [(-1.3, -0.5), (1.1, 0.9)]), (0.85, 0.15)),
    "line-losses": _round(
        sharing([[1, -0.5], [-0.5, 1.5]], [(-1, 0.4), (1.2, 0.4)]), (0.6, 0.4), ((0, 8), (1, 0))
    ),
    "line-curve": _round(
        [Gaussian((-1.2, 0), [[0.3, 0.1], [0.1, 0.6]]), Gaussian((1, 0.6), [[2.4, -0.6], [-0.6, 1.8]])],
        (0.5, 0.5),
    ),
}


_Place = Annotated[float, Meta(ge=-1e6, le=1e6)]


class LineSettings(Settings, frozen=True):
    """The two ends of the student's line, and whether it has been scored."""

    page = SLUG

    first: tuple[_Place, _Place] = (-2.5, -2.5)
    second: tuple[_Place, _Place] = (2.5, -2.5)
    scored: bool = False

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.first, self.second


class MoveLineEnd(Edit, frozen=True):
    end: Annotated[int, Meta(ge=0, le=1)]
    value: Point = (0, 0)

    def change(self, scene: Scene) -> Scene:
        x, y, *_ = dragged_to(scene, (0, 0), self.value)
        return LineSettings.put(scene, **{"second" if self.end else "first": (x, y)})


class ScoreLine(Edit, frozen=True):
    def apply(self, state: State) -> State:
        if state.step not in ROUNDS:
            return state
        scene = LineSettings.put(state.scene, scored=True)
        stars = _stars(scene.problem, _risk(scene.problem, own_rule(scene)))
        return replace(with_win(state, "first" if stars == 3 else "later"), scene=scene)


def _rule(angle: float, offset: float) -> Problem:
    return linear_rule([math.cos(angle), math.sin(angle)], -offset)


def _risk(problem: Problem, rule: Problem) -> float:
    return evaluate(problem, rule=rule).risk


def own_rule(scene: Scene) -> Problem:
    """The student's line, with its two sides shared out in whichever way costs less."""
    (x0, y0), (x1, y1) = LineSettings.of(scene).ends
    angle = math.atan2(y1 - y0, x1 - x0) + math.pi / 2
    offset = x0 * math.cos(angle) + y0 * math.sin(angle)
    both = _rule(angle, offset), _rule(angle + math.pi, -offset)
    return min(both, key=lambda rule: _risk(scene.problem, rule))


def _stars(problem: Problem, risk: float) -> int:
    return sum(risk <= (1 + margin) * best_line_risk(problem) for margin in _STARS)


def line_board(ctx: Context) -> Board:
    scene, t = ctx.scene, ctx.t
    rule, scored = own_rule(scene), LineSettings.of(scene).scored
    plot = plane(ctx, handles=[], layers=["ellipses"])
    axes = plot.axes[0]
    with axes.underneath():
        draw_regions(ctx, axes, rule)
    if scored:
        draw_boundary(axes, scene.problem, dash="dash")
    with axes.telling():
        axes.lines(borders(axes, rule), ctx.look.text(_OWN), width=3)
        for k, at in enumerate(LineSettings.of(scene).ends):
            label = t.plain("practice.line.end", number=k + 1)
            axes.handles.append(Handle(f"end-{k}", at, MoveLineEnd(k), label, ctx.look.text(_OWN)))
    facts = chain(given_priors(scene.problem.priors), rf"[\lambda_{{ij}}] = {tex_matrix(scene.problem.loss)}")
    if not scored:
        score = el("div.row", button(t("practice.line.score"), ScoreLine(), "primary"))
        return Board(plot, {"challenge": score}, formulas=[Formula(facts)], rule=rule)
    own, best = results.exact(ctx, rule=rule), results.exact(ctx)
    numbers = figures(
        ("risk", t("practice.line.own"), own.risk),
        ("least-risk", t("practice.line.least"), best.risk),
        ("excess", t("practice.line.excess"), fixed(own.values.risk - best.values.risk, 4)),
    )
    return Board(plot, {"challenge": _verdict(ctx, own.values.risk)}, numbers, [Formula(facts)], rule=rule)


def _verdict(ctx: Context, risk: float) -> Markup:
    t, problem = ctx.t, ctx.scene.problem
    stars = _stars(problem, risk)
    return el(
        "div.stack",
        el(
            "p.rating",
            el("span.stars", "★" * stars + "☆" * (len(_STARS) - stars), data_readout="stars"),
            t(f"practice.line.stars.{stars}"),
            data_announce=True,
        ),
        el("div.row", button([t("practice.next_challenge"), icon("right")], Turn(1), "primary")),
        el("p.hint", t(f"practice.{ctx.state.step}.lesson", best=certain(best_line_risk(problem), 1e-7))),
    )
