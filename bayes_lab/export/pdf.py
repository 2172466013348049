"""A cleaned SVG as a PDF, with the fonts of the computer that runs the app."""

import io
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from markupsafe import Markup

from bayes_core import InputError
from bayes_lab.export.fonts import FAMILIES, pdf_families, runs_of, script_of, uncommon
from bayes_lab.export.sketches import damaged, spelled
from bayes_lab.export.svg import NAMESPACE, written
from bayes_lab.scene.decoding import decode

Place = tuple[float, float]

_UNASSIGNED = "\u0378"
_SAMPLE = Markup(
    '<svg xmlns="{}" width="40" height="40">'
    '<text x="4" y="28" font-size="24" font-family="{}">{}</text></svg>'
)
_MOST_CHARACTERS = 2000


def pdf_of(root: Element, inches: float) -> bytes:
    import vl_convert

    texts = list(root.iter("text"))
    _check_fonts(["".join(text.itertext()) for text in texts])
    for text in texts:
        words = "".join(text.itertext())
        # Plotly's zero-width spaces round a subscript would also turn up in text copied from the PDF.
        if "\u200b" in words or any(script for script, _ in runs_of(words)):
            _set_in_runs(text)
    # The converter takes a pixel for a point.
    svg = written(root, 72 * inches).replace(FAMILIES, pdf_families(""))
    try:
        return vl_convert.svg_to_pdf(svg)
    except (RuntimeError, ValueError) as error:
        raise damaged() from error


def _check_fonts(lines: list[str]) -> None:
    characters = uncommon(lines)
    runs = sorted({(script, run) for line in lines for script, run in runs_of(line) if script})
    if max(len(characters), len(runs)) > _MOST_CHARACTERS:
        raise damaged()
    if missing := "".join(char for char in characters if _is_missing(char)):
        raise InputError(
            "pdf_font_missing", "no font has some of the characters", characters=spelled(missing)
        )
    # Whole runs, since a keycap or a flag is an emoji only when its characters are together.
    if pictures := "".join(run for script, run in runs if not _is_embeddable(run, pdf_families(script))):
        raise InputError("pdf_font_unfit", "a font cannot be embedded", characters=spelled(pictures))


@lru_cache(maxsize=4096)
def _is_embeddable(run: str, families: str) -> bool:
    """A font of coloured pictures has no outlines to embed: the converter fails, or leaves a blank."""
    import vl_convert
    from PIL import Image

    try:
        vl_convert.svg_to_pdf(str(_SAMPLE.format(NAMESPACE, families, run)))
    except (RuntimeError, ValueError):
        return False
    # Black ink on no ground leaves every colour channel at 0.
    return Image.open(io.BytesIO(_picture(run, families))).convert("RGB").getbbox() is None


def _is_missing(char: str) -> bool:
    """Whether it comes out just as a character that no font has."""
    families = pdf_families(script_of(char))
    return _picture(char, families) == _picture(_UNASSIGNED, families)


@lru_cache(maxsize=4096)
def _picture(char: str, families: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(str(_SAMPLE.format(NAMESPACE, families, char)))


def _set_in_runs(text: Element) -> None:
    """Give each run of one script its own font, at the place where the browser put it.

    Left to itself, the converter sets a whole mixed line in one fallback font, and draws boxes when
    the line needs two.
    """
    places = decode(text.get("data-places", "[]"), list[Place])
    if len(places) != len("".join(text.itertext()).encode("utf-16-le")) // 2:
        raise damaged()
    text.set("text-anchor", "start")
    _split(text, iter(places))


def _split(element: Element, places: Iterator[Place]) -> None:
    children = list(_runs(element.text, places))
    for child in element:
        _split(child, places)
        children += [child, *_runs(child.tail, places)]
        child.tail = None
    element.text, element[:] = None, children
    for name in ("x", "y", "dx", "dy"):
        element.attrib.pop(name, None)


def _runs(words: str | None, places: Iterator[Place]) -> Iterator[Element]:
    for script, run in runs_of(words or ""):
        # The browser counts in UTF-16 units.
        own = [next(places) for _ in run.encode("utf-16-le")[::2]]
        if run := run.replace("\u200b", ""):
            x, y = min(own)
            span = Element("tspan", x=f"{x:g}", y=f"{y:g}", style=f"font-family: {pdf_families(script)}")
            span.text = run
            yield span
