"""Small pictures for buttons, and the classes' markers."""

from functools import cache

from markupsafe import Markup

from bayes_lab.scene.model import Marker

_STROKES = {
    "undo": "M6 3 2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 0 1 0 7H7",
    "redo": "m10 3 3.5 3.5L10 10m3.5-3.5H6a3.5 3.5 0 0 0 0 7h3",
    "reset": "M2.5 2.5v4h4M2.8 6.3A5.5 5.5 0 1 1 2.6 9",
    "link": "m6.5 9.5 3-3M7 4.5l1.5-1.5a3.18 3.18 0 0 1 4.5 4.5L11.5 9"
    "M9 11.5 7.5 13A3.18 3.18 0 0 1 3 8.5L4.5 7",
    "outward": "M7 3.5H2.5v10h10V9M9.5 2.5h4v4M13.5 2.5l-6 6",
    "plus": "M8 3v10M3 8h10",
    "minus": "M3 8h10",
    "fit": "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
    "axes": "M3 2v11h11M1.5 4 3 2l1.5 2M12 11.5l2 1.5-2 1.5",
    "close": "m4 4 8 8M12 4l-8 8",
    "down": "m4 6.5 4 4 4-4",
    "left": "m10 3.5-4.5 4.5 4.5 4.5",
    "right": "m6 3.5 4.5 4.5L6 12.5",
    "up": "m4 9.5 4-4 4 4",
    "check": "m3 8.5 3.5 3.5L13 4.5",
    "download": "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
    "upload": "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M2.5 13.5h11",
    "copy": "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
    "play": "M4.5 2.5v11L13 8z",
    "pause": "M5 3v10M11 3v10",
    "present": "M1.5 2.5h13M2.5 2.5v8h11v-8M8 10.5v1.2M5 14l3-2.3 3 2.3",
    "share": "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5v4M13.5 9.5v1M12.5 13.5h1",
    "deck": "M2 5.5h9.5v8H2zM4.5 3H14v8",
    "eye": "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8"
    "M6.5 8a1.5 1.5 0 0 0 3 0 1.5 1.5 0 0 0-3 0",
    "pin": "M6 2h4M6.5 2v4L4 9.5h8L9.5 6V2M8 9.5V14",
    "controls": "M2 5h12M2 11h12M6 3v4M10.5 9v4",
    "formula": "M12 3H4l4.5 5L4 13h8",
    "menu": "M2 4h12M2 8h12M2 12h12",
    "moon": "M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z",
    "layers": "m8 2 6 3.5L8 9 2 5.5zM2 10l6 3.5 6-3.5",
}
_SHAPES: dict[Marker, str] = {
    "circle": "M1 8a7 7 0 0 0 14 0A7 7 0 0 0 1 8",
    "square": "M2 2h12v12H2z",
    "triangle-up": "m8 1 8 13H0z",
    "diamond": "m8 0 8 8-8 8-8-8z",
    "triangle-down": "m8 15 8-13H0z",
    "cross": "M5.5 1h5v4.5H15v5h-4.5V15h-5v-4.5H1v-5h4.5z",
    "star": "m8 0 2.2 5.7L16 6l-4.6 4 1.6 6-5-3.4L3 16l1.6-6L0 6l5.8-.3z",
    "hexagon": "m8 0 7 4v8l-7 4-7-4V4z",
}
_SVG = '<svg class="{}" viewBox="0 0 16 16" aria-hidden="true"><path d="{}"/></svg>'


@cache
def icon(name: str) -> Markup:
    return Markup(_SVG).format("icon", _STROKES[name])


@cache
def marker(shape: Marker) -> Markup:
    return Markup(_SVG).format("marker", _SHAPES[shape])
