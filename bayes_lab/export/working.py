"""The scene's numbers and worked formulas as a LaTeX file."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.export.naming import stem_of
from bayes_lab.lecture.overlays import board_of
from bayes_lab.panels.worked import given_formulas
from bayes_lab.text.inline import inline
from bayes_lab.text.latex import document, escaped, escaped_label
from bayes_lab.text.maths import Formula

_COLOUR = re.compile(r"\\textcolor\{#([0-9a-fA-F]{6})\}")
_UNSEEN = re.compile(r"\\textcolor\[HTML\]\{\w+\}|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+(?=\{)|[{}_^ ]")
_COMMANDS = {"i": "textit", "b": "textbf", "sub": "textsubscript", "sup": "textsuperscript"}
# About as many symbols as a line holds.
_LINE = 64
_FITTED = (
    r"\usepackage{graphicx}",
    r"\newcommand{\fitted}[1]{\resizebox{\ifdim\width>0.9\linewidth 0.9\linewidth\else\width\fi}{!}"
    r"{$\displaystyle #1$}}",
)


class ExportWorking(Job, frozen=True):
    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File(f"{stem_of(ctx.state)}.tex", working_of(ctx).encode())


def working_of(ctx: Context) -> str:
    board, title = board_of(ctx), ctx.scene.labels.title
    readings = (ctx.t("export.reading", name=each.label, value=each.value) for each in board.readouts)
    heading = escaped_label(title) if title else _words(ctx.t(f"pages.{ctx.page.slug}"))
    parts = [
        rf"\section*{{{heading}}}",
        *map(_displayed, [*(board.givens or given_formulas(ctx)), *board.formulas]),
        " \\\\\n".join(map(_words, readings)),
    ]
    body = "\n\n".join(filter(None, parts))
    packages = [
        *(_FITTED if r"\fitted{" in body else ()),
        *([r"\usepackage{cancel}"] if r"\cancel{" in body else []),
    ]
    return document(body, preamble=packages)


def _displayed(formula: Formula) -> str:
    latex = _COLOUR.sub(lambda match: rf"\textcolor[HTML]{{{match[1].upper()}}}", formula.latex)
    lines: list[str] = []
    for part in filter(None, map(str.strip, latex.split(r"\qquad"))):
        # A part that begins with a relation carries on from the one before.
        joined = (
            f"{lines[-1]} {part}"
            if lines and part[0] == "="
            else rf"{lines[-1]} \qquad {part}"
            if lines
            else part
        )
        if lines and _length(joined) <= _LINE:
            lines[-1] = joined
        else:
            lines.append(part)
    rows = [rf"\fitted{{{line}}}" if _length(line) > _LINE else line for line in lines]
    maths = " \\\\[1ex]\n".join(rows)
    if len(rows) > 1:
        maths = f"\\begin{{gathered}}[c]\n{maths}\n\\end{{gathered}}"
    caption = _words(formula.caption) + "\n" if formula.caption else ""
    tag = rf" \tag{{{formula.number}}}" if formula.number else ""
    return f"{caption}\\begin{{equation*}}\n{maths}{tag}\n\\end{{equation*}}"


def _length(latex: str) -> int:
    return len(re.sub(r"\\[a-zA-Z]+", "xx", _UNSEEN.sub("", latex.replace(r"\qquad", "xxxx"))))


def _words(label: Markup) -> str:
    # MathML spells bold letters in Unicode's mathematical alphabets, which TeX's fonts lack.
    simple = re.sub("[𝐀-𝟿]", lambda letter: unicodedata.normalize("NFKC", letter[0]), inline(label))
    pieces = re.split("<(/?[a-z]+)>", simple)
    pieces[::2] = [escaped(unescape(text)) for text in pieces[::2]]
    pieces[1::2] = ["}" if tag[0] == "/" else rf"\{_COMMANDS[tag]}{{" for tag in pieces[1::2]]
    return "".join(pieces)
