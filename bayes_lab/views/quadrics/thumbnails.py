"""A gallery of the kinds of boundary. Each thumbnail is drawn from the scene that it opens."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from bayes_core import Boundary, Kind, partition
from bayes_core.arrays import Floats
from bayes_core.geometry.border_meshes import border_meshes
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import LoadPreset
from bayes_lab.panels.controls import button, state
from bayes_lab.plots.space import CORNER_VIEW, box_around
from bayes_lab.text.catalogue import Catalogue
from bayes_lab.text.html import el
from bayes_lab.views.quadrics.scenes import CONICS, QUADRICS

_SIZE = np.array([240, 176])


def gallery(ctx: Context, kinds: Iterable[Kind]) -> Markup:
    """The kind on the stage is the one marked, so the mark follows a drag."""
    current = results.boundary(ctx.scene.problem).kind
    return _gallery(ctx.t, tuple(kinds), current)


@cache
def _gallery(t: Catalogue, kinds: tuple[Kind, ...], current: Kind) -> Markup:
    tiles = (
        button(
            [thumbnail(kind), el("span", t(f"kinds.{kind.name.lower()}"))],
            LoadPreset(preset_name(kind)),
            "thumbnail",
            aria_pressed=state(kind == current),
            data_kind=preset_name(kind),
        )
        for kind in kinds
    )
    return el("div.gallery", tiles, role="group", aria_label=t.plain("controls.gallery"))


def preset_name(kind: Kind) -> str:
    return kind.replace(" ", "-")


@cache
def thumbnail(kind: Kind) -> Markup:
    paths = _conic(kind) if kind in CONICS else _quadric(kind)
    return el("svg", paths, viewBox="0 0 {} {}".format(*_SIZE), aria_hidden="true")


def touching(found: Boundary, span: float) -> tuple[list[Floats], list[Floats]]:
    """The lines and the points where two scores touch without crossing, which no region's border shows."""
    if found.kind == Kind.DOUBLE_LINE and found.lines:
        return [line.point + np.outer([-span, span], line.direction) for line in found.lines], []
    return [], [found.centre] if found.kind == Kind.POINT and found.centre is not None else []


def _conic(kind: Kind) -> list[Markup]:
    scene = CONICS[kind]
    window = scene.window
    found = partition(scene.problem, window.x, window.y)
    lines, points = touching(results.boundary(scene.problem), max(window.spans))

    def traced(paths: Iterable[Floats]) -> str:
        return _outline(
            (path - (window.x[0], window.y[1])) / window.spans * _SIZE * (1, -1) for path in paths
        )

    regions = (
        el("path.region", d=traced(rings), fill=category.colour)
        for category, rings in zip(scene.classes, found.regions, strict=False)
    )
    return [
        *regions,
        el("path.border", d=traced(border.points for border in found.borders)),
        el("path.touch", d=traced(lines)),
        el("path.spot", d=traced(point + np.array([(0, 0), (0.05, 0)]) for point in points)),
    ]


def _quadric(kind: Kind) -> list[Markup]:
    problem = QUADRICS[kind].problem
    found = border_meshes(problem, *box_around(problem), cells=14, wires=6)
    right = np.cross((0, 0, 1), CORNER_VIEW)
    screen = np.array([axis / np.linalg.norm(axis) for axis in (right, np.cross(right, CORNER_VIEW))]).T
    seen = np.vstack([border.mesh.points for border in found]) @ screen
    middle, scale = (seen.min(axis=0) + seen.max(axis=0)) / 2, 0.92 * (_SIZE / np.ptp(seen, axis=0)).min()

    def traced(paths: Iterable[Floats]) -> str:
        return _outline((path @ screen - middle) * scale + _SIZE / 2 for path in paths)

    return [
        el("path.wire", d=traced(path for border in found for path in border.wires)),
        el("path.rim", d=traced(path for border in found for path in border.rim)),
    ]


def _outline(paths: Iterable[Floats]) -> str:
    """SVG path data in whole units, without the points that add no bend."""
    pieces = []
    for path in paths:
        kept = [path[0].tolist()]
        for point, following in pairwise(path[1:].tolist()):
            (ax, ay), (bx, by) = ((x - kept[-1][0], y - kept[-1][1]) for x, y in (point, following))
            if abs(ax * by - ay * bx) > 0.35 * math.hypot(bx, by):
                kept.append(point)
        pieces.append("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in (*kept, path[-1])))
    return "".join(pieces)
