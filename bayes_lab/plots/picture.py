"""The main plot of any scene."""

from bayes_lab.board.context import Context
from bayes_lab.drawing.plot import Plot
from bayes_lab.plots.plane import plane
from bayes_lab.plots.rows import curve_rows
from bayes_lab.plots.space import space
from bayes_lab.scene.model import LAYERS, Layer

LAYERS_BY_DIMENSION: dict[int, tuple[Layer, ...]] = {
    1: ("regions", "boundaries", "minimum_error", "errors", "samples", "region_labels", "probe"),
    2: LAYERS,
    3: ("boundaries", "minimum_error", "ellipses", "normal", "samples", "probe"),
}


def picture(ctx: Context) -> Plot:
    if ctx.scene.dimension == 1:
        return curve_rows(
            ctx, ("joint", "posterior") if ctx.scene.zero_one else ("joint", "posterior", "risk")
        )
    return plane(ctx) if ctx.scene.dimension == 2 else space(ctx)
