"""One Plotly figure, laid out here so that Python and the browser agree on every pixel."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from bayes_lab.drawing.axes import Axes, Box, Trace, plot_text
from bayes_lab.drawing.labels import text_width
from bayes_lab.drawing.look import Look
from bayes_lab.scene.model import Limits

Cell = tuple[float, float, float, float]
Size = tuple[float, float]


@dataclass
class Plot:
    """Aligned plots are several Axes in one Plot. A 3-D plot has ``solids`` and a ``space`` instead.

    ``title`` and ``note`` each take a line above the axes, so they are set before any axes are added.
    """

    name: str
    size: Size
    look: Look
    description: str
    title: str = ""
    note: str = ""
    camera: tuple[float, float, float] | None = None
    axes: list[Axes] = field(default_factory=list)
    solids: list[Trace] = field(default_factory=list)
    space: dict[str, Any] | None = None
    waiting: bool = False
    """Too slow for a drag, so left empty: the last picture stays on screen until the release."""

    def add_axes(
        self,
        xlim: Limits,
        ylim: Limits,
        x_title: str | None,
        y_title: str | None,
        *,
        cell: Cell = (0, 0, 1, 1),
        scale: Literal["free", "fill", "exact"] = "free",
        pans: Literal["xy", "x", ""] = "",
        log: Literal["xy", "x", "y", ""] = "",
    ) -> Axes:
        """``cell`` is (left, top, right, bottom) as shares of the plot. A title of None also hides the ticks.

        To give both axes one scale, "fill" shows more of one and "exact" narrows the box. With ``pans``,
        dragging the background and the wheel move the scene's window.
        """
        box = self._box(cell, x_title is not None, _tick_length(ylim) if "y" not in log else 4)
        if scale != "free":
            spans = xlim[1] - xlim[0], ylim[1] - ylim[0]
            pixel = max(spans[0] / box.width, spans[1] / box.height)
            if scale == "fill":
                xlim, ylim = _widened(xlim, pixel * box.width), _widened(ylim, pixel * box.height)
            else:
                width, height = max(spans[0] / pixel, 1), max(spans[1] / pixel, 1)
                box = Box(
                    box.left + (box.width - width) / 2, box.top + (box.height - height) / 2, width, height
                )
        options = (
            self._axis_options(x_title, xlim, box.width / 1.3, "x" in log, standoff=0.25),
            self._axis_options(y_title, ylim, box.height, "y" in log, standoff=0.6),
        )
        self.axes.append(Axes(self.look, box, xlim, ylim, *options, pans=pans, log=log))
        return self.axes[-1]

    def data(self) -> list[Trace]:
        traces = list(self.solids)
        for index, axes in enumerate(self.axes):
            where = {"xaxis": f"x{index + 1}", "yaxis": f"y{index + 1}"} if index else {}
            traces += [trace | where for trace in axes.traces]
        return traces

    def layout(self) -> dict[str, Any]:
        look, (width, height) = self.look, self.size
        layout: dict[str, Any] = {
            "width": width,
            "height": height,
            "margin": {
                "l": 0,
                "r": 0,
                "t": self._head if self.space else 0,
                "b": 0,
                "autoexpand": False,
            },
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"family": look.font, "size": 0.9 * look.text_size, "color": look.ink},
            "showlegend": False,
            "hovermode": False,
        }
        if self.title:
            place = {"x": 0.5, "y": 1 - self._title_height / 2 / height, "yanchor": "middle"}
            layout["title"] = {
                "text": plot_text(self.title),
                "font": {"size": _fitting_size(plot_text(self.title), 1.25 * look.text_size, width)},
                **place,
            }
        if self.note:
            layout["annotations"] = [self._note_annotation()]
        if self.space:
            layout["scene"] = self.space
        for index, axes in enumerate(self.axes):
            suffix, box = str(index + 1) if index else "", axes.box
            across = [box.left / width, min(1, (box.left + box.width) / width)]
            up = [max(0, 1 - (box.top + box.height) / height), 1 - box.top / height]
            layout[f"xaxis{suffix}"] = {
                "domain": across,
                "range": axes.xlim,
                "anchor": f"y{suffix}",
                **_with_fitted_title(axes.x_options, box.width + look.text_size),
            }
            layout[f"yaxis{suffix}"] = {
                "domain": up,
                "range": axes.ylim,
                "anchor": f"x{suffix}",
                **_with_fitted_title(axes.y_options, box.height + look.text_size),
            }
        return layout

    def axis_titles(self) -> list[dict[str, Any]]:
        """Plotly's own title objects, whose "text" may be changed."""
        flat = [options for axes in self.axes for options in (axes.x_options, axes.y_options)]
        solid = [(self.space or {}).get(f"{name}axis", {}) for name in "xyz"]
        return [axis["title"] for axis in flat + solid if axis.get("title", {}).get("text")]

    def _note_annotation(self) -> dict[str, Any]:
        """Set from the left, so that it holds still while its digits change."""
        em, text = self.look.text_size, plot_text(self.note)
        left = self.axes[0].box.left if self.axes else em
        top = 0 if self.space else self._head
        return {
            "text": text,
            "font": {"size": _fitting_size(text, em, self.size[0] - left)},
            "showarrow": False,
            "xref": "paper",
            "yref": "paper",
            "x": 0,
            "y": 1,
            "xanchor": "left",
            "yanchor": "bottom",
            "xshift": left,
            "yshift": -top - 0.2 * em,
        }

    @property
    def _head(self) -> float:
        return self._title_height + (1.6 * self.look.text_size if self.note else 0)

    @property
    def _title_height(self) -> float:
        return 2.2 * self.look.text_size if self.title else 0

    def _box(self, cell: Cell, x_labelled: bool, tick_length: int) -> Box:
        em, width, height = self.look.text_size, self.size[0], self.size[1] - self._head
        left, top = cell[0] * width + (2.45 + 0.45 * tick_length) * em, self._head + cell[1] * height + em / 2
        right, bottom = cell[2] * width - 0.8 * em, self._head + cell[3] * height
        bottom -= (3.0 if x_labelled else 0.4) * em
        return Box(round(left), round(top), max(round(right - left), 1), max(round(bottom - top), 1))

    def _axis_options(
        self, title: str | None, limits: Limits, length: float, log: bool, standoff: float
    ) -> dict[str, Any]:
        look = self.look
        options: dict[str, Any] = {
            "showline": True,
            "mirror": True,
            "linecolor": look.muted,
            "linewidth": look.scale,
            "ticks": "outside",
            "ticklen": 4 * look.scale,
            "tickcolor": look.muted,
            "nticks": _tick_count(limits, max(3, round(length / (3.2 * look.text_size)))),
            "tickangle": 0,
            "showticklabels": title is not None,
            "exponentformat": "power",
            "minexponent": 4,
            "gridcolor": look.wash(look.ink, 0.05),
            "zeroline": False,
            "title": {
                "text": plot_text(title or ""),
                "font": {"size": 1.1 * look.text_size},
                "standoff": standoff * look.text_size,
            },
        }
        return options | {"type": "log", "minexponent": 0} if log else options


def _with_fitted_title(options: dict[str, Any], room: float) -> dict[str, Any]:
    title = options["title"]
    size = _fitting_size(title["text"], title["font"]["size"], room)
    return options | {"title": title | {"font": title["font"] | {"size": size}}}


def _fitting_size(text: str, size: float, room: float) -> float:
    """``size``, or as much less as keeps a line of Plotly's text within ``room`` pixels."""
    return max(1, round(min(size, room / max(text_width(text), 1)), 1))


def _widened(limits: Limits, span: float) -> Limits:
    middle = (limits[0] + limits[1]) / 2
    return middle - span / 2, middle + span / 2


def _tick_count(limits: Limits, wanted: int) -> int:
    """``wanted``, or 5 if Plotly's round step would then leave one tick, which gives no scale."""
    low, high = sorted(limits)
    rough = (high - low) / wanted
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next((factor * unit for factor in (2, 5) if factor * unit > rough), 10 * unit)
    return wanted if math.floor(high / step) > math.ceil(low / step) else max(wanted, 5)


def _tick_length(limits: Limits) -> int:
    """Characters in the longest tick label. Never under 4, so that everyday axes line up."""
    decimals = max(0, -math.floor(math.log10(abs(limits[1] - limits[0]) / 4)))
    return min(9, max(4, *(len(f"{limit:.{decimals}f}") for limit in limits)))
