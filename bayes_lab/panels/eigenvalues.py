"""Why a boundary is of its kind: the eigenvalues of W_i - W_j, and the equation along their axes."""

import numpy as np
from markupsafe import Markup

from bayes_core import Boundary, Kind
from bayes_lab import results
from bayes_lab.context import Context
from bayes_lab.markup.digits import number, tex, tex_matrix, tex_sum
from bayes_lab.markup.html import el
from bayes_lab.markup.maths import Formula, coloured
from bayes_lab.names import in_class_colour, symbol
from bayes_lab.panels.equation import cleaned
from bayes_lab.panels.summary import kind_name
from bayes_lab.plots.axes import Axes

_LABEL_INSET = np.array([52, 16])


def reason(ctx: Context) -> Markup:
    """The kind, and in words what makes it so."""
    kind = results.boundary(ctx.scene.problem).kind
    key = "axis" if kind == Kind.LINE and ctx.scene.dimension == 3 else kind.name.lower()
    words = ctx.t(f"quadrics.why.{key}") if ctx.scene.dimension > 1 else None
    return el(
        "div.reason",
        el("strong", kind_name(ctx, kind), data_readout="kind", data_announce=True),
        el("p", words),
    )


def eigenvalue_formulas(ctx: Context) -> list[Formula]:
    found = results.boundary(ctx.scene.problem)
    if found.classes is None or found.equation is None or found.eigenvalues is None:
        return []
    first, second = (in_class_colour(ctx, j, rf"\mathbf{{W}}_{j + 1}") for j in found.classes)
    values = (
        coloured(ctx.look.text(_colour(ctx, found, value)), f"a_{k + 1} = {tex(value)}")
        for k, value in enumerate(found.eigenvalues.tolist())
    )
    matrix, listed = tex_matrix(found.equation.W + 0.0), r"\quad ".join(values)
    return [Formula(rf"{first} - {second} = {matrix} \qquad {listed} \qquad {_canonical(found)}", number=12)]


def draw_eigenvectors(ctx: Context, axes: Axes) -> None:
    """The conic's own axes, each with its eigenvalue in the colour of the class that wins far along it."""
    found = results.boundary(ctx.scene.problem)
    origin = found.centre if found.vertex is None else found.vertex
    low, high = np.transpose([axes.xlim, axes.ylim])
    lines, labels = (
        [],
        {category.colour: ([], []) for category in ctx.scene.classes} | {ctx.look.muted: ([], [])},
    )
    if origin is not None and found.equation is not None and found.eigenvalues is not None and not ctx.veiled:
        inset = _LABEL_INSET * axes.pixel * ctx.look.scale
        directions = np.linalg.eigh(found.equation.W)[1].T
        for k, (value, direction) in enumerate(zip(found.eigenvalues.tolist(), directions, strict=True)):
            lines += _chord(origin, direction, low, high)
            for ends in _chord(origin, direction, low + inset, high - inset):
                places, texts = labels[_colour(ctx, found, value)]
                places.append(min(ends, key=lambda end: end[0] + 0.3 * end[1]))
                texts.append(symbol("a", k) + " = " + number(value, 3))
    axes.lines(lines, ctx.look.muted, width=1, dash="dash")
    for colour, (places, texts) in labels.items():
        axes.labels(places, texts, colour, offset=(0, 11))


def _chord(origin: np.ndarray, direction: np.ndarray, low: np.ndarray, high: np.ndarray) -> list[np.ndarray]:
    """The part of a line within a rectangle, if there is one."""
    steps = np.sort((np.array([low, high]) - origin) / np.where(direction, direction, 1e-200), axis=0)
    start, end = steps[0].max(), steps[1].min()
    return [origin + np.outer([start, end], direction)] if start < end else []


def _colour(ctx: Context, found: Boundary, eigenvalue: float) -> str:
    if found.classes is None or not eigenvalue:
        return ctx.look.muted
    return ctx.scene.classes[found.classes[eigenvalue < 0]].colour


def _canonical(found: Boundary) -> str:
    """g_i - g_j = 0 with the origin at the centre or the vertex, and u_k along the kth eigenvector."""
    equation, values = found.equation, found.eigenvalues
    assert equation is not None and values is not None
    terms = [(value, f"u_{k + 1}^2") for k, value in enumerate(values.tolist())]
    if found.vertex is not None or (equation.w.any() and not values.any()):
        gradient = equation.w if found.vertex is None else 2 * equation.W @ found.vertex + equation.w
        terms.append((float(np.linalg.norm(gradient)), f"u_{np.abs(values).argmin() + 1}"))
    elif found.centre is None or found.semi_axes is not None:
        centre = found.centre if found.centre is not None else -np.linalg.pinv(equation.W) @ equation.w / 2
        terms.append((float(cleaned(equation(centre), 1e-3)), ""))
    return f"{tex_sum(terms)} = 0"
