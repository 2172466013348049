"""A figure for printing in black: dashes tell the classes' curves apart, and hatching their areas."""

import re
from typing import Any

from bayes_lab.drawing.axes import Trace
from bayes_lab.drawing.look import Look
from bayes_lab.scene.model import Scene

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}|rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?([\d.e-]+))?\)")
# By the place of a class or action, and round again after the last.
_DASHES = ((), (10, 4), (2, 3), (11, 3, 2, 3), (5, 3), (11, 3, 2, 3, 2, 3), (20, 4), (2, 3, 2, 8), (6, 8))
_HATCHES = ("", "/", ".", "\\", "-", "|", "x", "+", "")
_TONES = ("#1a1a1a", "#858585", "#505050", "#a0a0a0")
# Light enough for a black line to show on them.
_SOLID_TONES = ("#8c8c8c", "#dcdcdc", "#646464", "#b4b4b4")
_BLACK = "#1a1a1a"
_NO_COLOURS = frozenset({"text", "name", "ticktext", *"xyzijk"})
# Channels that differ by less than this make a grey already.
_NEUTRAL = 30
# A fill up to this strength is a region's background; a stronger one is the thing to look at.
_BACKGROUND = 0.2


def in_grey(scene: Scene, look: Look, figure: dict[str, Any]) -> dict[str, Any]:
    inks = _Inks(scene, look)
    return {"data": list(map(inks.restyled, figure["data"])), "layout": inks.toned(figure["layout"])}


class _Inks:
    def __init__(self, scene: Scene, look: Look) -> None:
        own = [category.colour for category in scene.classes]
        own += [action.colour for i, action in enumerate(scene.actions) if not scene.decides_class(i)]
        self._scale = look.scale
        self._count = len(own)
        self._places = {
            shade.lower(): place
            for place, colour in enumerate(own)
            for shade in (colour, look.line(colour), look.text(colour))
        }
        self._others: dict[str, int] = {}

    def restyled(self, trace: Trace) -> Trace:
        changed: Trace = self.toned(trace, _TONES if trace["type"].startswith("scatter") else _SOLID_TONES)
        if trace["type"] != "scatter":
            return changed
        if "color" in trace.get("line", {}):
            changed["line"] = self._line(trace["line"])
        if "fillcolor" in trace:
            changed |= self._fill(trace["fillcolor"])
        return changed

    def _place(self, colour: str) -> int | None:
        """None for a grey. A colour of the view's own comes after the classes and actions."""
        if colour in self._places:
            return self._places[colour]
        channels = bytes.fromhex(colour[1:])
        if max(channels) - min(channels) < _NEUTRAL:
            return None
        return self._others.setdefault(colour, self._count + len(self._others))

    def _line(self, line: dict[str, Any]) -> dict[str, Any]:
        place = self._place(_split(line["color"])[0])
        if place is None or line.get("dash", "solid") != "solid":
            return line | {"color": self.toned(line["color"])}
        pattern = ",".join(f"{length * self._scale:g}px" for length in _DASHES[place % len(_DASHES)])
        return line | {"color": _BLACK, "dash": pattern or "solid"}

    def _fill(self, fill: str) -> Trace:
        colour, strength = _split(fill)
        place = self._place(colour)
        if place is None:
            return {"fillcolor": self.toned(fill)}
        shape = _HATCHES[place % len(_HATCHES)] if place < self._count else ""
        if not shape:
            return {"fillcolor": f"rgba(0,0,0,{strength * (0.7 if place == 0 else 1):.3g})"}
        faint, dots = strength <= _BACKGROUND, shape == "."
        pattern = {
            "shape": shape,
            "size": (13 if faint else 5) * (0.7 if dots else 1) * self._scale,
            "solidity": (0.05 if faint else 0.24) * (0.6 if dots else 1),
            "fgcolor": "#9a9a9a" if faint else "#444444",
            "fgopacity": 1,
        }
        return {"fillcolor": "rgba(0,0,0,0)", "fillpattern": pattern}

    def toned(self, value: Any, tones: tuple[str, ...] = _TONES) -> Any:
        """``value`` with its words in black, and every other colour in it as a grey."""
        if isinstance(value, dict):
            toned = {
                key: each if key in _NO_COLOURS else self.toned(each, tones) for key, each in value.items()
            }
            return toned | {
                key: value[key] | {"color": _BLACK} for key in ("font", "textfont") if key in value
            }
        if isinstance(value, list | tuple):
            return [self.toned(each, tones) for each in value]
        if not isinstance(value, str) or not _COLOUR.fullmatch(value):
            return value
        colour, opacity = _split(value)
        place = self._place(colour)
        level = sum(bytes.fromhex((colour if place is None else tones[place % len(tones)])[1:])) // 3
        return f"rgba({level},{level},{level},{opacity:g})"


def _split(colour: str) -> tuple[str, float]:
    """As #rrggbb and an opacity."""
    match = _COLOUR.fullmatch(colour)
    if match and match[1]:
        return "#" + bytes(map(int, match.groups()[:3])).hex(), float(match[4] or 1)
    return colour.lower(), 1.0
