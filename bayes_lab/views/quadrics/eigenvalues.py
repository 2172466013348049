"""Why a boundary is of its kind: the eigenvalues of W_i - W_j, and the equation along their axes."""

import math
from itertools import permutations

import numpy as np

from bayes_core import Boundary, Kind
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.board import Panel, Readout
from bayes_lab.board.context import Context
from bayes_lab.board.names import in_class_colour, symbol
from bayes_lab.drawing.axes import Axes
from bayes_lab.panels.equation import cleaned
from bayes_lab.panels.summary import boundary_name
from bayes_lab.text.digits import tex, tex_matrix, tex_sum
from bayes_lab.text.html import el, join
from bayes_lab.text.maths import Formula, coloured

_HALF_LABEL = np.array([50, 15])


def reason(ctx: Context) -> Panel:
    """The kind, and in words what makes it so."""
    kind = results.boundary(ctx.scene.problem, *ctx.scene.pair).kind
    key = "axis" if kind == Kind.LINE and ctx.scene.dimension == 3 else kind.name.lower()
    words = ctx.t(f"quadrics.why.{key}") if ctx.scene.dimension > 1 else None
    name = boundary_name(ctx)
    html = el("div.reason", el("strong", name, data_readout="kind", data_announce=True), el("p", words))
    return Panel(html, readouts=[Readout("kind", ctx.t("summary.boundary"), name)])


def eigenvalue_formulas(ctx: Context) -> list[Formula]:
    found = results.boundary(ctx.scene.problem, *ctx.scene.pair)
    if found.classes is None or found.equation is None:
        return []
    values = _eigenpairs(found)[0]
    difference = " - ".join(in_class_colour(ctx, j, rf"\mathbf{{W}}_{j + 1}") for j in found.classes)
    listed = r"\quad ".join(
        coloured(ctx.look.text(_colour(ctx, found, value)), f"a_{k + 1} = {tex(value)}")
        for k, value in enumerate(values.tolist())
    )
    # Three rows would take too much height from the picture.
    matrix = f" = {tex_matrix(found.equation.W + 0.0)}" if values.size < 3 else ":"
    return [Formula(rf"{difference}{matrix} \qquad {listed} \qquad {_canonical(found, values)}")]


def draw_eigenvectors(ctx: Context, axes: Axes) -> None:
    """The conic's own axes, each with its eigenvalue's sign in the colour of the class that it favours."""
    found = results.boundary(ctx.scene.problem, *ctx.scene.pair)
    origin = found.centre if found.vertex is None else found.vertex
    low, high = np.transpose([axes.xlim, axes.ylim])
    pixel = np.multiply(axes.pixel, ctx.look.scale)
    lines, labels = [], []
    if origin is not None:
        for k, (value, direction) in enumerate(zip(*_eigenpairs(found), strict=True)):
            lines += _chord(origin, direction, low, high)
            # Beside the line: above the more level one, near its left end, and right of the other's foot.
            across = np.array([-direction[1], direction[0]]) / pixel[::-1]
            across *= np.sign(across[1 - k]) / np.linalg.norm(across)
            beside = origin + across * (np.abs(across) @ _HALF_LABEL) * pixel
            for ends in _chord(beside, direction, low + _HALF_LABEL * pixel, high - _HALF_LABEL * pixel):
                # The sign alone: a label whose words change slows a drag.
                text = join(
                    symbol("u", k), ": ", symbol("a", k), f" {'<' if value < 0 else '>' if value else '='} 0"
                )
                labels.append((_colour(ctx, found, value), ends[ends[:, k].argmin()], text))
    axes.lines(lines, ctx.look.muted, width=1, dash="dash")
    for colour in (*(category.colour for category in ctx.scene.classes), ctx.look.muted):
        own = [label for label in labels if label[0] == colour]
        axes.labels([place for _, place, _ in own], [text for *_, text in own], colour)


def _eigenpairs(found: Boundary) -> tuple[Floats, Floats]:
    """The eigenvalues, and the eigenvectors as rows, ordered so that u_k is the one nearest to x_k."""
    assert found.equation is not None and found.eigenvalues is not None
    vectors = np.linalg.eigh(found.equation.W)[1].T
    order = max(map(list, permutations(range(len(vectors)))), key=lambda rows: np.abs(vectors[rows]).trace())
    return found.eigenvalues[order], vectors[order]


def _chord(origin: Floats, direction: Floats, low: Floats, high: Floats) -> list[Floats]:
    """The part of a line within a rectangle, if there is one."""
    steps = np.sort((np.array([low, high]) - origin) / np.where(direction, direction, 1e-200), axis=0)
    start, end = steps[0].max(), steps[1].min()
    return [origin + np.outer([start, end], direction)] if start < end else []


def _colour(ctx: Context, found: Boundary, eigenvalue: float) -> str:
    if found.classes is None or not eigenvalue:
        return ctx.look.muted
    return ctx.scene.classes[found.classes[int(eigenvalue < 0)]].colour


def _canonical(found: Boundary, values: Floats) -> str:
    """g_i - g_j = 0 with the origin at the centre or the vertex, and u_k along the kth eigenvector."""
    equation = found.equation
    assert equation is not None
    terms = [(value, f"u_{k + 1}^2") for k, value in enumerate(values.tolist())]
    if found.vertex is not None or (equation.w.any() and not values.any()):
        gradient = equation.w if found.vertex is None else 2 * equation.W @ found.vertex + equation.w
        k = int(np.where(values == 0, np.abs(gradient), -1).argmax())
        terms.append((math.copysign(math.hypot(*gradient), gradient[k]), f"u_{k + 1}"))
    elif found.centre is None or found.semi_axes is not None:
        centre = found.centre if found.centre is not None else -np.linalg.pinv(equation.W) @ equation.w / 2
        terms.append((float(cleaned(equation(centre), 1e-3)), ""))
    return f"{tex_sum(terms)} = 0"
