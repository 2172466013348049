"""The scene's numbers and worked formulas as a LaTeX file."""

import re
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.board.names import action_name, class_label
from bayes_lab.board.page import Board
from bayes_lab.board.site import HOME
from bayes_lab.export.naming import stem_of
from bayes_lab.export.printout import about_the_plot
from bayes_lab.lecture.overlays import board_of
from bayes_lab.panels.worked import discriminant_formulas
from bayes_lab.text.digits import tex, tex_column, tex_matrix
from bayes_lab.text.inline import headlines, inline, parsed
from bayes_lab.text.latex import document, escaped, escaped_label
from bayes_lab.text.maths import Formula
from bayes_lab.views.minimum_risk.calculator import calculator
from bayes_lab.views.minimum_risk.homework import likelihoods_of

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
    # The playground has these under its plot, beside the Board's own.
    formulas = [*(discriminant_formulas(ctx) if ctx.page.slug == HOME else ()), *board.formulas]
    heading = escaped_label(title) if title else _words(ctx.t(f"pages.{ctx.page.slug}"))
    parts = [
        rf"\section*{{{heading}}}",
        *map(_displayed, [*_givens(about_the_plot(ctx)), *formulas]),
        _headlines(ctx, board),
    ]
    body = "\n\n".join(filter(None, parts))
    packages = [
        *(_FITTED if r"\fitted{" in body else ()),
        *([r"\usepackage{cancel}"] if r"\cancel{" in body else []),
    ]
    return document(body, preamble=packages)


def _givens(ctx: Context) -> list[Formula]:
    scene, givens = ctx.scene, []
    for j, category in enumerate(scene.classes):
        latex = rf"P(\omega_{j + 1}) = {tex(category.prior)} \qquad {_density(ctx, j)}"
        givens.append(
            Formula(latex, ctx.t("export.class", name=class_label(ctx, j)) if category.name else None)
        )
    if not scene.zero_one:
        actions = Markup(ctx.t.plain("export.comma")).join(
            action_name(ctx, i) for i in range(len(scene.actions))
        )
        losses = tex_matrix(action.loss for action in scene.actions)
        givens.append(Formula(rf"(\lambda_{{ij}}) = {losses}", ctx.t("export.losses", actions=actions)))
    return givens


def _density(ctx: Context, j: int) -> str:
    scene, category = ctx.scene, ctx.scene.classes[j]
    # The calculator is given likelihoods, and its Gaussians only stand in for them.
    if ctx.page.step(ctx.state.step).view is calculator:
        return rf"p(x\mid\omega_{j + 1}) = {tex(likelihoods_of(scene)[j], 6)}"
    mean, cov = (
        (r"\boldsymbol{\mu}", r"\boldsymbol{\Sigma}") if scene.dimension > 1 else (r"\mu", r"\sigma^2")
    )
    return rf"{mean}_{j + 1} = {tex_column(category.mean)} \qquad {cov}_{j + 1} = {tex_matrix(category.cov)}"


def _headlines(ctx: Context, board: Board) -> str:
    readings = (
        ctx.t("export.reading", name=name, value=value) for _, name, value in headlines(board.numbers)
    )
    return " \\qquad\n".join(map(_words, readings))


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


def _words(html: Markup) -> str:
    return _text_of(parsed(inline(parsed(html))))


def _text_of(element: Element) -> str:
    def plain(text: str | None) -> str:
        # MathML spells bold letters in Unicode's mathematical alphabets, which TeX's fonts lack.
        return escaped(
            "".join(unicodedata.normalize("NFKC", c) if "𝐀" <= c <= "𝟿" else c for c in text or "")
        )

    children = (rf"\{_COMMANDS[child.tag]}{{{_text_of(child)}}}{plain(child.tail)}" for child in element)
    return plain(element.text) + "".join(children)
