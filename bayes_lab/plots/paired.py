"""A picture of the classes and a chart about them, in one plot: side by side, or stacked on a phone."""

import math
from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes
from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.model import Limits

_STACKED_SHARE = 0.44
# Side by side, neither is drawn much taller than the chart is wide.
_TALLEST = 1.2


class Pair:
    """``picture`` makes the main plot, here in a ``share`` of its width. The text "plots.<chart>"
    describes the chart.
    """

    def __init__(
        self,
        ctx: Context,
        picture: Callable[[Context], Plot],
        chart: str,
        *,
        share: float = 0.5,
        square: bool = False,
    ) -> None:
        width, height = ctx.plot("main", "").size
        self._across, self._square = width > height, square
        if self._across:
            room = (1 - share) * width
            part = share * width, min(height, room - 1.6 * ctx.look.text_size if square else _TALLEST * room)
        else:
            part = width, _STACKED_SHARE * height
        self._cell = (share, 0.0, 1.0, 1.0) if self._across else (0.0, _STACKED_SHARE, 1.0, 1.0)
        self.plot = picture(replace(ctx, sizes={"main": part}))
        # Axes are placed in pixels from the top left, so the picture stays put as its plot grows.
        self.plot.size = width, height
        self.plot.description = ctx.t.plain(
            "plots.pair", picture=self.plot.description, chart=ctx.t.plain(f"plots.{chart}")
        )
        self.picture = self.plot.axes[0]
        # Fewer would leave a narrow picture with a single tick.
        self.picture.x_options["nticks"] = max(self.picture.x_options["nticks"], 5)
        if self._across:
            box = self.picture.box
            self.picture.box = box._replace(top=box.top + (height - part[1]) // 2)

    def chart(
        self, xlim: Limits, ylim: Limits, x_title: Markup, y_title: Markup, *, log: bool = False
    ) -> Axes:
        axes = self.plot.add_axes(xlim, ylim, x_title, y_title, cell=self._cell, log="y" if log else "")
        if self._across:
            axes.box = axes.box._replace(top=self.picture.box.top, height=self.picture.box.height)
        if self._square:
            side = min(axes.box.width, axes.box.height)
            axes.box = axes.box._replace(width=side, height=side)
            axes.x_options["nticks"] = axes.y_options["nticks"] = self.picture.y_options["nticks"]
        if log:
            # Whole powers of ten only.
            axes.y_options["dtick"] = math.ceil((ylim[1] - ylim[0]) / axes.y_options["nticks"])
        return axes


ACCENT = "#9440c0"

# A little past 0 and 1, so that a curve along an edge is not cut in half.
UNIT = (-0.015, 1.015)
