"""A picture of the classes and a chart about them, in one plot: side by side, or stacked on a phone."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from bayes_lab.context import Context
from bayes_lab.plots.axes import Axes
from bayes_lab.plots.plot import Plot
from bayes_lab.scene.model import Limits


class Pair:
    """``picture`` makes the main plot, here in a ``share`` of its width. "plots.<chart>" describes the rest."""

    def __init__(
        self, ctx: Context, picture: Callable[[Context], Plot], chart: str, share: float = 0.52
    ) -> None:
        width, height = ctx.plot("main", "").size
        self._across = width > height
        self._share = share if self._across else 0.46
        part = (width * share, height) if self._across else (width, height * self._share)
        self.plot = picture(replace(ctx, sizes={"main": part}))
        # Axes are placed in pixels from the top left, so the picture stays put as its plot grows.
        self.plot.size = width, height
        self.plot.description = ctx.t.plain(
            "plots.pair", picture=self.plot.description, chart=ctx.t.plain(f"plots.{chart}")
        )
        self.picture = self.plot.axes[0]

    def chart(
        self,
        xlim: Limits,
        ylim: Limits,
        x_title: Markup,
        y_title: Markup,
        *,
        square: bool = False,
        log: bool = False,
    ) -> Axes:
        cell = (self._share, 0, 1, 1) if self._across else (0, self._share, 1, 1)
        scale: Literal["exact", "free"] = "exact" if square else "free"
        axes = self.plot.add_axes(
            xlim, ylim, x_title, y_title, cell=cell, scale=scale, log="y" if log else ""
        )
        if log:
            # Whole powers of ten only.
            axes.y_options["dtick"] = math.ceil((ylim[1] - ylim[0]) / axes.y_options["nticks"])
        return axes
