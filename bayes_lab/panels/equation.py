"""A boundary written as a student would write it: x2 = ..., or a centre and a radius."""

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from bayes_core import Boundary, Hyperplane, Kind, Line, Quadratic
from bayes_core.arrays import Floats
from bayes_core.geometry.equations import monomials
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_name, in_action_colour
from bayes_lab.panels.usage import changes, usage
from bayes_lab.text.digits import tex, tex_point, tex_sum
from bayes_lab.text.maths import Formula

_AROUND_AN_AXIS = (Kind.ELLIPTIC_CYLINDER, Kind.HYPERBOLIC_CYLINDER, Kind.LINE)


def cleaned(values: ArrayLike, scale: float) -> Floats:
    """Without what is only rounding noise beside ``scale``: a centre at 0 should not read 1e-17."""
    return np.where(np.abs(values) < 1e-11 * scale, 0.0, values)


def kind_name(ctx: Context, kind: Kind) -> Markup:
    return ctx.t(
        "kinds.surface" if kind == Kind.CURVE and ctx.scene.dimension != 2 else f"kinds.{kind.name.lower()}"
    )


def boundary_formulas(ctx: Context) -> list[Formula]:
    """Where the chosen pair of actions tie. Among more actions on a line, also the real boundaries."""
    scene, (i, k) = ctx.scene, ctx.scene.pair
    found = results.boundary(scene.problem, i, k)
    latex, kind = _surface(ctx, found), kind_name(ctx, found.kind)
    if len(scene.actions) == 2:
        return [Formula(latex, ctx.t("worked.boundary", kind=kind))]
    tie = ctx.t("worked.tie", first=action_name(ctx, i), second=action_name(ctx, k), kind=kind)
    if found.equation is not None:
        # Presenter mode shows no captions, so the formula itself says what it solves.
        latex = rf"{_equal_risks(ctx)}: \qquad {latex}"
    if used := usage(ctx):
        tie += ctx.t(f"worked.{'on_line' if scene.dimension == 1 else 'in_view'}.{used}")
    return [Formula(latex, tie), *([_changes_formula(ctx)] if scene.dimension == 1 else [])]


def _changes_formula(ctx: Context) -> Formula:
    parts = []
    for place, sides in changes(ctx.scene.problem):
        left, right = (in_action_colour(ctx, i, rf"\alpha_{i + 1}") for i in sides)
        parts.append(rf"x = {tex(float(cleaned(place, ctx.scene.window.spans[0])))}\ \ ({left}\to {right})")
    return Formula(r" \qquad ".join(parts) or r"\varnothing", ctx.t("worked.changes"))


def _equal_risks(ctx: Context) -> str:
    x = r"\mathbf{x}" if ctx.scene.dimension > 1 else "x"
    return " = ".join(rf"R(\alpha_{i + 1}\mid {x})" for i in ctx.scene.pair)


def _surface(ctx: Context, found: Boundary) -> str:
    if found.equation is None:
        return _equal_risks(ctx)
    if found.kind in (Kind.EMPTY, Kind.EVERYWHERE):
        return r"\varnothing" if found.kind == Kind.EMPTY else "0 = 0"
    scale = min(ctx.scene.window.spans)
    return r" \qquad ".join([*_equations(found, found.equation, scale), *_geometry(ctx, found, scale)])


def _equations(found: Boundary, equation: Quadratic, scale: float) -> list[str]:
    if found.points is not None:
        return [f"x = {tex(point)}" for point in cleaned(found.points, scale)]
    if found.lines is not None:
        return [_line(line, scale) for line in found.lines]
    if found.planes is not None:
        return [_plane(plane, scale) for plane in found.planes]
    W, w = equation.W, equation.w
    for k in reversed(range(w.size)):
        if w[k] and not W[k].any():
            solved = Quadratic(W / -w[k], np.where(np.arange(w.size) == k, 0, w / -w[k]), equation.w0 / -w[k])
            return [f"x_{k + 1} = {tex_sum(monomials(solved), wraps=True)}"]
    if (
        found.centre is None
        or found.semi_axes is None
        or np.count_nonzero(W) > np.count_nonzero(W.diagonal())
    ):
        terms = monomials(equation)
        terms = terms[1 + w.size :] + terms[1 : 1 + w.size] + terms[:1]
        sign = next(np.sign(coefficient) for coefficient, _ in terms if coefficient)
        return [tex_sum(((sign * coefficient, symbol) for coefficient, symbol in terms), wraps=True) + " = 0"]
    squares = [
        f"({tex_sum([(1, f'x_{k + 1}'), (-centre, '')])})^2" if centre else f"x_{k + 1}^2"
        for k, centre in enumerate(cleaned(found.centre, scale))
    ]
    if found.radius is not None:
        return [f"{' + '.join(squares)} = {tex(found.radius**2)}"]
    assert found.axes is not None
    features = np.abs(found.axes).argmax(axis=1)[: found.semi_axes.size]
    signs = np.sign(W.diagonal()[features] * W[features[0], features[0]])
    fractions = (
        rf"\frac{{{squares[k]}}}{{{tex(semi**2)}}}" for k, semi in zip(features, found.semi_axes, strict=True)
    )
    return [f"{tex_sum(zip(signs, fractions, strict=True))} = 1"]


def _line(line: Line, scale: float) -> str:
    (x, y), (run, rise) = cleaned(line.point, scale), cleaned(line.direction, 1e-3)
    if not run:
        return f"x_1 = {tex(x)}"
    intercept = float(cleaned(y - rise / run * x, max(abs(y), scale)))
    return f"x_2 = {tex_sum([(intercept, ''), (rise / run, 'x_1')])}"


def _plane(plane: Hyperplane, scale: float) -> str:
    """Solved for the last feature that it involves."""
    w = cleaned(plane.w, 1e-3)
    k = int(np.flatnonzero(w)[-1])
    slopes = -w / w[k]
    intercept = float(cleaned(-slopes @ plane.x0, max(np.abs(slopes) @ np.abs(plane.x0), scale)))
    return f"x_{k + 1} = {tex_sum([(intercept, ''), *((slopes[a], f'x_{a + 1}') for a in range(k))])}"


def _geometry(ctx: Context, found: Boundary, scale: float) -> list[str]:
    facts = {}
    if found.centre is not None and all(flat is None for flat in (found.lines, found.planes, found.points)):
        centre = tex_point(cleaned(found.centre, scale))
        if found.kind in _AROUND_AN_AXIS and found.axes is not None:
            facts["axis"] = rf"{centre} + t\,{tex_point(cleaned(found.axes[-1], 1e-3))}"
        else:
            facts["vertex" if found.kind == Kind.CONE else "centre"] = centre
        if found.radius is not None:
            facts["radius"] = tex(found.radius)
        elif found.semi_axes is not None:
            facts["semi_axes"] = r",\ ".join(map(tex, found.semi_axes))
    if found.vertex is not None:
        facts["vertex"] = tex_point(cleaned(found.vertex, scale))
    if found.asymptotes is not None:
        facts["asymptotes"] = r",\quad ".join(_line(line, scale) for line in found.asymptotes)
    return [rf"\text{{{ctx.t.plain(f'worked.{name}')}}}\ \ {value}" for name, value in facts.items()]
