"""The marks and the axes of a 3-D plot."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from bayes_core.geometry.mesh import Mesh
from bayes_lab.drawing.axes import Dash, Trace, plot_text
from bayes_lab.drawing.look import Look
from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.model import Limits

_GAP = np.full((1, 3), np.nan)
_LIGHTING = {"ambient": 0.72, "diffuse": 0.5, "specular": 0.12, "roughness": 0.6, "fresnel": 0.1}


class Solids:
    """Makes ``plot`` a 3-D one, whose box has the side lengths in ``shape`` and is seen from ``eye``."""

    def __init__(
        self,
        plot: Plot,
        titles: Sequence[Markup],
        limits: Sequence[Limits],
        shape: Sequence[float],
        eye: Sequence[float],
    ) -> None:
        self._plot, self._look, self._limits = plot, plot.look, limits
        # Plotly fits a scene to the plot's height, so a narrow plot has to stand further back.
        back = max(1, 1.15 * shape[0] ** 0.7 * plot.size[1] / plot.size[0])
        centre, place = np.array([0, 0, -0.14 * shape[0]]), back * np.array(eye)
        if plot.camera:
            place = centre + math.dist(place, centre) / math.hypot(*plot.camera) * np.array(plot.camera)
        plot.space = {
            **{f"{k}axis": _axis(plot.look, titles[n], limits[n]) for n, k in enumerate("xyz")},
            "aspectmode": "manual",
            "aspectratio": dict(zip("xyz", shape, strict=True)),
            "camera": {
                "eye": dict(zip("xyz", place.tolist(), strict=True)),
                "center": dict(zip("xyz", centre.tolist(), strict=True)),
            },
            "dragmode": "turntable",
            "hovermode": False,
            "annotations": [],
        }

    def mesh(self, mesh: Mesh, colour: str, opacity: float = 1) -> Trace:
        faces = dict(zip("ijk", mesh.faces.T.tolist(), strict=True))
        lighting = _LIGHTING | {"facenormalsepsilon": 0, "vertexnormalsepsilon": 0}
        return self._add("mesh3d", mesh.points, **faces, color=colour, opacity=opacity, lighting=lighting)

    def lines(self, paths: Iterable[ArrayLike], colour: str, width: float, dash: Dash = "solid") -> Trace:
        points = np.vstack([_GAP, *(piece for path in paths for piece in (path, _GAP))])
        line = {"color": colour, "width": width * self._look.scale, "dash": dash}
        return self._add("scatter3d", points, mode="lines", line=line)

    def marks(self, points: ArrayLike, colour: str, size: float, symbol: str = "circle") -> Trace:
        marker = {"color": self._look.line(colour), "size": size * self._look.scale, "symbol": symbol}
        return self._add("scatter3d", points, mode="markers", marker=marker)

    def label(
        self, point: ArrayLike, text: Markup, colour: str, offset: tuple[float, float], *, led: bool = False
    ) -> None:
        """An annotation, which no surface can hide, ``offset`` pixels away. A ``led`` one has a leader."""
        assert self._plot.space is not None
        look, (dx, dy) = self._look, (self._look.scale * pixels for pixels in offset)
        leader = {
            "ax": dx,
            "ay": -dy,
            "arrowhead": 0,
            "arrowwidth": look.scale,
            "arrowcolor": look.text(colour),
        }
        plate = {"bgcolor": look.wash(look.ground, 0.6), "borderpad": 0}
        self._plot.space["annotations"].append(
            {
                **dict(zip("xyz", np.asarray(point).tolist(), strict=True)),
                "text": plot_text(text),
                "font": {"size": 1.25 * look.text_size, "color": look.text(colour)},
                **(leader | plate if led else {"showarrow": False, "xshift": dx, "yshift": dy}),
            }
        )

    def _add(self, kind: str, points: ArrayLike, **style: Any) -> Trace:
        columns = {
            name: column.round(5 - math.floor(math.log10(high - low))).tolist()
            for name, column, (low, high) in zip(
                "xyz", np.reshape(points, (-1, 3)).T, self._limits, strict=True
            )
        }
        self._plot.solids.append({"type": kind, **columns, "hoverinfo": "skip", **style})
        return self._plot.solids[-1]


def blend(*colours: str) -> str:
    channels = np.mean([list(bytes.fromhex(colour[1:])) for colour in colours], axis=0)
    return "#" + bytes(channels.astype(np.uint8)).hex()


def quilt(points: np.ndarray) -> Mesh:
    """The triangles of a grid of points, of shape (rows, columns, 3), whose rows close into rings."""
    index = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    following = np.roll(index, -1, axis=1)
    corners = (index[:-1], index[1:], following[1:], index[:-1], following[1:], following[:-1])
    return Mesh(points.reshape(-1, 3), np.stack(corners, axis=-1).reshape(-1, 3))


def _axis(look: Look, title: Markup, limits: Limits) -> dict[str, Any]:
    margin = 0.004 * (limits[1] - limits[0])
    return {
        "title": {"text": plot_text(title), "font": {"size": 1.1 * look.text_size}},
        # Plotly drops the points of a line that lie on the edge of the range.
        "range": [limits[0] - margin, limits[1] + margin],
        "nticks": 6,
        "tickfont": {"size": 0.8 * look.text_size, "color": look.muted},
        "tickangle": 0,
        "exponentformat": "power",
        "showbackground": True,
        "backgroundcolor": "#1a1e25" if look.dark else "#f8f9fb",
        "gridcolor": "#343a44" if look.dark else "#dfe2e6",
        "zeroline": False,
        "showspikes": False,
    }
