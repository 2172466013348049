"""Turning a frame into what changed since the one before."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bayes_lab.drawing.plot import Plot

_MOVING = ("x", "y", "text")
_encode = msgspec.json.Encoder().encode


class Patcher:
    """Remembers one browser's last frame, and nothing else about it."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._plots: dict[str, tuple[bytes, list[bytes]]] = {}

    def html(self, html: str) -> str | dict[int, str]:
        """The pieces between "<" signs that differ, or the whole when the structure has changed."""
        old, self._pieces = self._pieces, str(html).split("<")
        if len(old) != len(self._pieces):
            return str(html)
        return {index: piece for index, piece in enumerate(self._pieces) if piece != old[index]}

    def plots(self, plots: Sequence[Plot], *, live: bool) -> dict[str, Any]:
        patches = {plot.name: self._plot(plot) for plot in plots if not plot.waiting}
        if not live:
            self._plots = {name: self._plots[name] for name in patches}
        return patches

    def _plot(self, plot: Plot) -> dict[str, Any]:
        data, layout = plot.data(), plot.layout()
        keys = () if plot.space else _MOVING
        moving = [_encode({key: trace[key] for key in keys if key in trace}) for trace in data]
        style = _encode([layout, [{key: trace[key] for key in trace if key not in keys} for trace in data]])
        old_style, old_moving = self._plots.get(plot.name, (b"", []))
        self._plots[plot.name] = style, moving
        patch: dict[str, Any] = {
            "axes": [
                {
                    "box": axes.box,
                    "xlim": axes.xlim,
                    "ylim": axes.ylim,
                    "log": axes.log,
                    "pans": axes.pans,
                    "handles": axes.handles,
                }
                for axes in plot.axes
            ],
            "description": plot.description,
        }
        if style != old_style:
            return patch | {"figure": {"data": data, "layout": layout}}
        return patch | {
            "moved": {i: msgspec.Raw(new) for i, new in enumerate(moving) if new != old_moving[i]}
        }
