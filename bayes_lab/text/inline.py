"""A label, which may hold a short formula, for places that cannot show MathML."""

import re
from xml.etree.ElementTree import Element, fromstring

from markupsafe import Markup

from bayes_lab.text.html import Content, el, join

_KEPT = frozenset({"i", "b", "sub", "sup"})
_SCRIPTS = {"msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup")}
_DIGITS = {"sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}


def inline(label: Content) -> Markup:
    """With only the tags that a plot's text can have: <i>, <b>, <sub> and <sup>."""
    return _inline(fromstring(str(el("span", label))))


def plain(label: Content) -> str:
    """For an option or a placeholder, which takes no markup."""
    lowered = re.sub(r"<(sub|sup)>(\d+)</\1>", lambda m: m[2].translate(_DIGITS[m[1]]), inline(label))
    return Markup(lowered).striptags()


def _inline(element: Element) -> Markup:
    if element.tag in _SCRIPTS:
        base, *scripts = map(_inline, element)
        return join(base, map(el, _SCRIPTS[element.tag], scripts))
    if element.tag == "mfrac":
        return Markup("/").join(map(_inline, element))
    content = join(element.text, ([_inline(child), child.tail] for child in element))
    if element.tag == "mi" and len(content) == 1:
        return el("i", content)
    return el(element.tag, content) if element.tag in _KEPT else content
