"""The picture of a problem with three features."""

import dataclasses
from collections.abc import Collection
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from bayes_core import Gaussian, Kind, Problem, hyperplane
from bayes_core.arrays import Floats
from bayes_core.geometry.border_meshes import BorderMesh, border_meshes
from bayes_lab.board import results
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, class_label, feature_label
from bayes_lab.drawing.plot import Plot
from bayes_lab.drawing.solids import Solids, blend, quilt
from bayes_lab.plots.classes import samples_of
from bayes_lab.scene.model import Layer

ELLIPSOID_SIGMAS = 2
CORNER_VIEW = (0.98, -1.85, 0.72)
# Many surfaces hide one another less from above.
_HIGH_VIEW = (0.65, -1.5, 1.5)
_BOX_SIGMAS = 2.7
_UNLIKE_RANGES = 6
_GLASS = "#8b93a7"
# WebGL has only these of the classes' markers.
_SYMBOLS = {"circle": "circle", "square": "square", "cross": "cross"}


def space(ctx: Context, *, layers: Collection[Layer] | None = None) -> Plot:
    """Redrawing in 3-D would slow a drag, so a live frame leaves the last picture on screen."""
    scene, problem, look = ctx.scene, ctx.scene.problem, ctx.look
    plot = ctx.plot("main", ctx.t.plain("plots.space"))
    if ctx.live and not ctx.ui.playing:
        return dataclasses.replace(plot, waiting=True)
    layers = ctx.visible(scene.layers if layers is None else layers)
    centre, reach = box_around(problem)
    limits = list(zip((centre - reach).tolist(), (centre + reach).tolist(), strict=True))
    few = len(scene.classes) == 2
    eye = CORNER_VIEW if few else _HIGH_VIEW
    solids = Solids(plot, [feature_label(ctx, k) for k in range(3)], limits, (1, 1, 1), eye)
    if "samples" in layers:
        for category, points in zip(scene.classes, samples_of(scene), strict=True):
            solids.marks(points, category.colour, 2.2)
    if "ellipses" in layers:
        for category in scene.classes:
            _draw_ellipsoid(solids, category.density, look.line(category.colour))
    if "minimum_error" in layers and not scene.zero_one:
        plain = meshes_of(results.minimum_error(problem))
        solids.lines((path for s in plain for path in s.rim or s.wires), look.muted, 2.5, "dash")
    if "boundaries" in layers:
        _draw_meshes(ctx, solids)
    if "normal" in layers:
        _draw_normal(ctx, solids, reach)
    if "probe" in layers and (np.abs(scene.probe - centre) <= reach).all():
        solids.lines([[scene.probe, (*scene.probe[:2], limits[2][0])]], look.muted, 2, "dot")
        solids.marks(scene.probe, look.ink, 4.5, "diamond")
        solids.label(scene.probe, Markup("<b>x</b>"), look.ink, (13, 9))
    # Labels lean outwards, so that those of close means part.
    ranks = np.argsort([category.mean[0] for category in scene.classes], kind="stable").argsort()
    for j, category in enumerate(scene.classes):
        solids.marks(category.mean, category.colour, 5.5, _SYMBOLS.get(category.marker, "diamond"))
        side = -1 if ranks[j] < len(ranks) / 2 else 1
        offset = (62 * side, 50) if few else (16 * side, 28)
        solids.label(category.mean, class_label(ctx, j), category.colour, offset, led=True)
    return plot


def box_around(problem: Problem) -> tuple[Floats, Floats]:
    """Its centre and half its sides. Features with like ranges share a scale, so a sphere looks round."""
    means = np.array([density.mean for density in problem.classes])
    spreads = _BOX_SIGMAS * np.sqrt([density.cov.diagonal() for density in problem.classes])
    low, high = (means - spreads).min(axis=0), (means + spreads).max(axis=0)
    found = results.boundary(problem) if len(problem.loss) == 2 else None
    if found and found.kind in (Kind.SPHERE, Kind.ELLIPSOID, Kind.ELLIPTIC_CYLINDER):
        # A closed surface is shown whole, unless that would dwarf the classes.
        assert found.centre is not None and found.axes is not None and found.semi_axes is not None
        extent = 1.05 * np.linalg.norm(found.axes[: found.semi_axes.size].T * found.semi_axes, axis=1)
        wider = np.minimum(low, found.centre - extent), np.maximum(high, found.centre + extent)
        if (wider[1] - wider[0] < 1.6 * (high - low)).all():
            low, high = wider
    reach = np.maximum((high - low) / 2, 1e-7 * np.abs(low))
    alike = reach.max() < _UNLIKE_RANGES * reach.min()
    return (low + high) / 2, np.full(3, reach.max()) if alike else reach


@lru_cache(maxsize=32)
def meshes_of(problem: Problem) -> list[BorderMesh]:
    cells = 32 if len(problem.loss) == 2 else 26 if len(problem.loss) < 5 else 18
    return border_meshes(problem, *box_around(problem), cells=cells)


def _draw_meshes(ctx: Context, solids: Solids) -> None:
    """Among several, a surface takes the blend of the colours on its two sides."""
    found, look = meshes_of(ctx.scene.problem), ctx.look
    for border in found:
        sides = [action_colour(ctx, i) for i in border.actions] if len(ctx.scene.actions) > 2 else [_GLASS]
        solids.mesh(border.mesh, blend(*sides), 0.25)["name"] = "boundary"
    solids.lines((path for border in found for path in border.wires), look.muted, 1.3)
    solids.lines((path for border in found for path in border.rim), look.ink, 3.5)


def _draw_ellipsoid(solids: Solids, density: Gaussian, colour: str) -> None:
    variances, directions = np.linalg.eigh(density.cov)
    axes = ELLIPSOID_SIGMAS * (directions * np.sqrt(variances.clip(0))).T
    down, around = np.meshgrid(np.linspace(0, np.pi, 21), np.arange(40) * np.pi / 20, indexing="ij")
    ball = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], axis=-1)
    solids.mesh(quilt(density.mean + ball @ axes), colour, 0.16)
    angles = np.linspace(0, 2 * np.pi, 61)[:, None]
    rings = (density.mean + np.cos(angles) * axes[k] + np.sin(angles) * axes[k - 1] for k in range(3))
    solids.lines(rings, colour, 2)


def _draw_normal(ctx: Context, solids: Solids, reach: Floats) -> None:
    problem, pair, look = ctx.scene.problem, ctx.scene.pair, ctx.look
    found, deciding = hyperplane(problem, *pair), results.boundary(problem, *pair).classes
    if found is None or deciding is None:
        return
    means = [problem.classes[j].mean for j in deciding]
    direction = found.w / reach / np.linalg.norm(found.w / reach)
    head = found.x0 + 0.45 * direction * reach
    sideways = np.linalg.svd(direction[None])[2][1:]
    barbs = [[head, head - (0.08 * direction + 0.03 * side) * reach] for side in (*sideways, *-sideways)]
    solids.lines([[*means, found.x0]], look.muted, 2, "dash")
    solids.lines([[found.x0, head], *barbs], look.ink, 4)
    solids.marks(found.x0, look.ink, 4)
    solids.label(found.x0, Markup("<b>x</b><sub>0</sub>"), look.ink, (8, -16))
    solids.label(head, Markup("<b>w</b>"), look.ink, (0, -16))
