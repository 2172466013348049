"""Naming regions on the plot, in place of a legend."""

import numpy as np
from markupsafe import Markup

from bayes_core.arrays import Floats
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, action_name, region_label
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.clearance import clearance
from bayes_lab.drawing.labels import half_sizes, place_labels
from bayes_lab.text.html import join

_CELL_PIXELS, _SIZE, _PLACES_TRIED = 16, 1.2, 24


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
    actions = list(texts)
    # During a drag, the labels stay put until one is no longer in its region.
    places = ctx.reused(
        ("region labels", axes.box),
        lambda: _roomiest(ctx, axes, texts),
        axes.xlim,
        axes.ylim,
        fits=lambda old: not np.isnan(old).any() and ctx.scene.problem.decide(old).tolist() == actions,
    )
    axes.labels(places, list(texts.values()), [action_colour(ctx, i) for i in actions], size=_SIZE)


def _roomiest(ctx: Context, axes: Axes, texts: dict[int, Markup]) -> Floats:
    """Where each region has most room, off borders, edges, means and, if it can, lines."""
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
    room = clearance(clear)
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
    room += 4 * np.minimum(clearance(clear), enough)
    own = np.array([np.where(decision == action, room, 0).ravel() for action in texts])
    best = np.argsort(-own, axis=1, kind="stable")[:, :_PLACES_TRIED]
    rooms = np.take_along_axis(own, best, axis=1)
    centres = np.where(rooms[..., None] > 0, grid.reshape(-1, 2)[best], np.nan)
    halves = half_sizes(axes, list(texts.values()), _SIZE)
    return place_labels(axes, centres, halves, np.where(rooms > 0, -rooms, np.inf))
