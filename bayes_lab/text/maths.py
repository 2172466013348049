"""Formulas are written once, in LaTeX, and shown as MathML. A user's text never enters one."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from html import unescape
from itertools import count

from latex2mathml.converter import convert
from markupsafe import Markup

from bayes_lab.text.html import el

_DECIMAL = re.compile(r"(?<![\d.])(\d+\.\d+)")
_SLOT = re.compile(r"(\d+)\.0(?!\d)")
_STYLED = re.compile(r'<mi mathvariant="(bold|bold-italic)">([^<]+)</mi>')
# A minus after an opening bracket, a comma or a relation is a sign, and takes no space.
_SIGN = re.compile(r"(&#x000(?:28|2C|3C|3D|3E|5B);</mo>(?:<mtext>&#x000A0;</mtext>)?)<mo>(?=&#x02212;)")
_TIGHT = re.compile(r"<mo(?: stretchy=\"false\")?>(?=&#x0(?:007C|2016|002F);)")
# The font's prime is already small and raised, so it must not be set as a superscript.
_PRIME = re.compile(r"(?<![A-Za-z_^])([A-Za-z])'")
_CARRYING_ON = re.compile(r"\\qquad(?=\s*=)")
_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML" display="inline"'


@dataclass(frozen=True)
class Formula:
    """One line of working, with its equation number if it has one.

    It may wrap at each top-level \\qquad, which leaves a gap, and \\allowbreak, which does not.
    """

    latex: str
    caption: Markup | None = None
    number: int | None = None


@lru_cache(maxsize=512)
def mathml(latex: str, *, display: bool = False) -> Markup:
    """Live numbers are slotted into a cached conversion, since converting takes about a millisecond."""
    pieces = _DECIMAL.split(latex)
    template = _template(tuple(pieces[::2]), display)
    return Markup(template.format(*pieces[1::2]))


def formula_html(formula: Formula) -> Markup:
    # An equals sign that starts a part carries on from the last, so it takes no gap.
    latex = _CARRYING_ON.sub(r"\\allowbreak {}", formula.latex)
    groups = (part.split(r"\allowbreak") for part in latex.split(r"\qquad") if part.strip())
    parts = (
        el("span", (mathml(piece, display=True) for piece in pieces if piece.strip())) for pieces in groups
    )
    return el(
        "div.formula",
        formula.caption and el("div.caption", formula.caption),
        el("div.working", parts, tabindex=0),
        el("span.equation-number", f"({formula.number})") if formula.number else None,
    )


def coloured(colour: str, latex: str) -> str:
    return rf"\textcolor{{{colour}}}{{{latex}}}"


@lru_cache(maxsize=2048)
def _template(between: tuple[str, ...], display: bool) -> str:
    slots = count()
    latex = between[0] + "".join(f"{next(slots)}.0{piece}" for piece in between[1:])
    latex = latex.replace(r"\mathrm{T}", r"\text{T}")
    latex = _PRIME.sub(r"{\1\\prime}", latex)
    converted = convert(latex).replace(_NAMESPACE, ' displaystyle="true"' if display else "")
    converted = converted.replace("<mi>ln</mi>", '<mo lspace="0.12em" rspace="0.17em">ln</mo>')
    converted = converted.replace("<mi>&#x02032;</mi>", "<mtext>&#x02032;</mtext>")
    # Only some browsers draw <menclose>, so the style sheets draw the stroke for all.
    converted = converted.replace('<menclose notation="updiagonalstrike">', '<mrow class="cancelled">')
    converted = converted.replace("</menclose>", "</mrow>")
    converted = _SIGN.sub(r'\1<mo form="prefix">', converted)
    converted = _TIGHT.sub('<mo stretchy="false" lspace="0" rspace="0">', converted)
    converted = _STYLED.sub(_styled_letter, converted).replace("{", "{{").replace("}", "}}")
    return _SLOT.sub(r"{\1}", converted)


def _styled_letter(match: re.Match[str]) -> str:
    """Browsers ignore mathvariant, and take bold letters from Unicode's mathematical alphabets."""
    name = unicodedata.name(unescape(match[2])).split()
    style = "BOLD" if match[1] == "bold" or name[1] == "CAPITAL" else "BOLD ITALIC"
    return f"<mi>{unicodedata.lookup(f'MATHEMATICAL {style} {name[1]} {name[-1]}')}</mi>"
