"""Naming regions on the plot, in place of a legend."""

import numpy as np
from markupsafe import Markup

from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, action_name, region_label
from bayes_lab.drawing.axes import Axes
from bayes_lab.text.html import join

_CELL_PIXELS = 16


def region_texts(ctx: Context, *, numbered: bool) -> dict[int, Markup]:
    """A class's own label already names its region, so only other actions are spelled out."""
    texts = {}
    # The user's own choice holds also in a view that picks its layers.
    numbered = numbered or "region_labels" in ctx.scene.layers
    for i in range(len(ctx.scene.actions)):
        words = None if ctx.scene.decides_class(i) else action_name(ctx, i)
        if numbered or words:
            texts[i] = join(
                region_label(ctx, i) if numbered else None, " " if numbered and words else None, words
            )
    return texts


def draw_region_labels(ctx: Context, axes: Axes, *, numbered: bool) -> None:
    texts = region_texts(ctx, numbered=numbered)
    if not texts:
        return
    actions, name = list(texts), ("region labels", axes.box)
    # During a drag, the labels stay put until one is no longer in its region.
    if name in ctx.kept:
        places = ctx.kept[name][1]
        if np.isnan(places).any() or ctx.scene.problem.decide(places).tolist() != actions:
            del ctx.kept[name]
    places = ctx.reused(name, lambda: _roomiest(ctx, axes, actions), axes.xlim, axes.ylim)
    axes.labels(places, list(texts.values()), [action_colour(ctx, i) for i in actions], size=1.2)


def _roomiest(ctx: Context, axes: Axes, actions: list[int]) -> Floats:
    """Where each region has most room, off borders, edges, means and, if it can, lines."""
    from scipy.ndimage import distance_transform_edt  # Slow to import, and most scenes never need it.

    cell = max(_CELL_PIXELS, axes.box.width / 80)
    x = np.linspace(*axes.xlim, int(axes.box.width / cell) + 3)
    y = np.linspace(*axes.ylim, int(axes.box.height / cell) + 3)
    grid = np.stack(np.meshgrid(x, y), axis=-1)
    decision = ctx.scene.problem.decide(grid)
    clear = np.zeros(decision.shape, dtype=bool)
    middle = decision[1:-1, 1:-1]
    neighbours = (decision[:-2, 1:-1], decision[2:, 1:-1], decision[1:-1, :-2], decision[1:-1, 2:])
    clear[1:-1, 1:-1] = np.logical_and.reduce([middle == neighbour for neighbour in neighbours])
    for category in ctx.scene.classes:
        # The marker, and the class's own label beside it.
        near = np.abs(grid - category.mean) < np.multiply(axes.pixel, max(cell / 2, 1.2 * ctx.look.text_size))
        clear[near.all(axis=-1)] = False
    room = np.asarray(distance_transform_edt(clear))
    drawn = [
        (trace["x"], trace["y"]) for trace in axes.traces if trace["mode"] == "lines" and "fill" not in trace
    ]
    cells = (np.hstack([np.empty((2, 0)), *drawn]).T - grid[0, 0]) / (grid[1, 1] - grid[0, 0])
    columns, rows = (
        cells[((cells >= 0) & (cells <= (x.size - 1, y.size - 1))).all(axis=1)].round().astype(int).T
    )
    clear[rows, columns] = False
    # Being clear of lines counts most, until there is space enough for the words.
    enough = 2.5 * ctx.look.text_size / cell
    room += 4 * np.minimum(distance_transform_edt(clear), enough)
    places = []
    for action in actions:
        own = np.where(decision == action, room, 0)
        places.append(grid.reshape(-1, 2)[own.argmax()] if own.any() else (np.nan, np.nan))
    return np.array(places)
