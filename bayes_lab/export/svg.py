"""The SVG that a browser drew, cut down to shapes and text. Nothing in it can name a file or an address."""

import base64
import io
import re
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from bayes_lab.export.sketches import damaged

if TYPE_CHECKING:
    from PIL.Image import Image

NAMESPACE = "http://www.w3.org/2000/svg"
_LINK = "http://www.w3.org/1999/xlink"
_ELEMENTS = frozenset(
    ["svg", "g", "defs", "clipPath", "pattern", "path", "rect", "circle", "line", "text", "tspan", "image"]
)
_ATTRIBUTES = re.compile(
    r"id|d|[cdr]?[xy]|[xy][12]|r|width|height|viewBox|transform|style|text-anchor|clip-path|opacity"
    r"|fill|fill-rule|stroke|stroke-width|patternUnits|preserveAspectRatio|data-places"
)
_OUTWARD = re.compile(r"url\((?!['\"]?#)|[\\@]", re.IGNORECASE)
_BITMAP = "data:image/png;base64,"
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_DEEPEST = 40
_MOST_PIXELS = 40_000_000


def cleaned(drawn: bytes) -> Element:
    try:
        text = drawn.decode()
        # A DOCTYPE could define entities; text cannot hold a bare "<".
        if "<!" in text:
            raise damaged()
        root = ElementTree.fromstring(text)
    except (UnicodeError, ElementTree.ParseError) as error:
        raise damaged() from error
    if root.tag != f"{{{NAMESPACE}}}svg" or not re.fullmatch(
        r"0 0 [1-9]\d{1,3} [1-9]\d{1,3}", root.get("viewBox", "")
    ):
        raise damaged()
    _clean(root, 0, defining=False)
    return root


def written(root: Element, width: float, unit: str = "") -> str:
    across, down = map(float, root.attrib["viewBox"].split()[2:])
    size = {"width": f"{width:.6g}{unit}", "height": f"{width * down / across:.6g}{unit}"}
    root.attrib |= size | {"xmlns": NAMESPACE, "xmlns:xlink": _LINK, "xml:space": "preserve"}
    for text in root.iter("text"):
        text.attrib.pop("data-places", None)
    return ElementTree.tostring(root, encoding="unicode").replace("&amp;\u200b", "&amp;")


def opened_png(data: bytes, most_pixels: int) -> "Image":
    from PIL.Image import DecompressionBombError, open

    _check_png(data, most_pixels)
    try:
        return open(io.BytesIO(data), formats=["PNG"])
    except (OSError, ValueError, DecompressionBombError) as error:
        raise damaged() from error


def _check_png(data: bytes, most_pixels: int) -> None:
    """By its header, so that an SVG needs no Pillow, which a browser's Python lacks."""
    width, height = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    if not data.startswith(_PNG_START) or not 0 < width * height <= most_pixels:
        raise damaged()


def _clean(element: Element, depth: int, *, defining: bool) -> None:
    if depth > _DEEPEST:
        raise damaged()
    element.tag, link = element.tag.rpartition("}")[2], element.get(f"{{{_LINK}}}href", "")
    # A pattern that used patterns could take for ever to draw.
    defining = defining or element.tag in ("pattern", "clipPath")
    element.attrib = {
        name: value
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name)
        and value
        and not _OUTWARD.search(value)
        and not (defining and "url(" in value)
    }
    if element.tag == "image":
        element.set("xlink:href", _bitmap(link))
    element[:] = [child for child in element if child.tag.removeprefix(f"{{{NAMESPACE}}}") in _ELEMENTS]
    for child in element:
        _clean(child, depth + 1, defining=defining)
    # Plotly leaves dozens of empty layers, which would clutter a drawing program.
    element[:] = [child for child in element if not _is_empty(child)]


def _is_empty(element: Element) -> bool:
    if element.tag == "path":
        return "d" not in element.attrib or bool(
            re.search(r"fill: none;.*stroke-width: 0(px)?;", element.get("style", ""))
        )
    return element.tag in ("g", "defs") and not len(element)


def _bitmap(link: str) -> str:
    """A 3-D plot is one PNG inside the SVG."""
    try:
        data = base64.b64decode(link.removeprefix(_BITMAP), validate=True)
    except ValueError as error:
        raise damaged() from error
    _check_png(data, _MOST_PIXELS)
    return _BITMAP + base64.b64encode(data).decode()
