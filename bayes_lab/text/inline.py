"""Reading a view's own HTML back, so that its sliders and numbers need not be declared a second time."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from markupsafe import Markup

from bayes_lab.text.html import Content, el, join

_VOID = frozenset({"input", "br", "hr", "img"})
_KEPT = frozenset({"i", "b", "sub", "sup"})
_SCRIPTS = {"msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup")}
_DIGITS = {"sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def parsed(*content: Content) -> Element:
    parser = _Parser()
    parser.feed(str(el("div", content)))
    return parser.builder.close()


def has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def inline(element: Element) -> Markup:
    """What the element shows, in the few tags that a plot's text can have."""
    if has_class(element, "unseen") or element.tag in ("select", "svg"):
        return Markup()
    if element.tag in _SCRIPTS:
        base, *scripts = map(inline, element)
        return join(base, map(el, _SCRIPTS[element.tag], scripts))
    if element.tag == "mfrac":
        return Markup("/").join(map(inline, element))
    content = join(element.text, ([inline(child), child.tail] for child in element))
    if element.tag == "mi" and len(content) == 1:
        return el("i", content)
    return el(element.tag, content) if element.tag in _KEPT else content


def headlines(numbers: Markup | None) -> list[tuple[str, Markup, Markup]]:
    """What ``readouts.figures`` was given: each number's name, label and value."""
    cells = (cell for part in parsed(numbers).iter() if has_class(part, "figures") for cell in part)
    return [(cell.get("data-key", ""), inline(cell[0]).strip(), inline(cell[1])) for cell in cells]


def plain(html: Markup) -> str:
    """For an option or a placeholder, which takes no markup."""
    lowered = re.sub(r"<(sub|sup)>(\d+)</\1>", lambda match: match[2].translate(_DIGITS[match[1]]), html)
    return Markup(lowered).striptags()
