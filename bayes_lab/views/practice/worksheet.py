"""A set as a LaTeX worksheet, with its answer key on pages of its own."""

from collections.abc import Iterator

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Report
from bayes_lab.text.catalogue import Catalogue
from bayes_lab.text.latex import document, escaped
from bayes_lab.views.practice.answering import numeric_answers
from bayes_lab.views.practice.exercise import Exercise, Part
from bayes_lab.views.practice.kinds import KINDS, exercise_of

# Each exercise is one box, so that no page ends in the middle of it.
_PREAMBLE = (
    r"\newlength{\workspace}",
    r"\setlength{\workspace}{22mm} % Room for working, below each exercise.",
    r"\newcommand{\blank}[1][18mm]{\rule[-0.4ex]{#1}{0.4pt}}",
    r"\newenvironment{exercise}[1]{\par\begin{minipage}{\linewidth}\raggedright"
    r"\setlength{\parskip}{0.5em}\setlength{\lineskip}{0.5em}"
    r"\setlength{\lineskiplimit}{0.5em}\textbf{#1}\par}"
    r"{\end{minipage}\par\bigskip}",
    r"\raggedbottom",
)


class SaveWorksheet(Job, frozen=True):
    key: bool = True

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        seed = ctx.scene.seed
        name = f"bayes-lab-set-{seed}-{ctx.t.language}{'-with-key' * self.key}.tex"
        yield File(name, worksheet(ctx.t, seed, key=self.key).encode())


def worksheet(t: Catalogue, seed: int, *, key: bool = True) -> str:
    numbered = [(number, kind, exercise_of(kind, seed)) for number, kind in enumerate(KINDS, 1)]
    blocks = [
        _heading(t, "practice.sheet.title", seed),
        r"\hfill ".join(rf"{_text(t, f'practice.sheet.{line}')} \blank[50mm]" for line in ("name", "date")),
        _text(t, "practice.sheet.rules") + r"\bigskip",
        *(_box(t, number, kind, _question(t, kind, exercise)) for number, kind, exercise in numbered),
    ]
    if key:
        blocks += [r"\clearpage", _heading(t, "practice.sheet.key", seed)]
        blocks += [_box(t, number, kind, _solution(t, exercise)) for number, kind, exercise in numbered]
    return document("\n\n".join(blocks), preamble=_PREAMBLE)


def _text(t: Catalogue, key: str) -> str:
    """A text of the page. Those that a worksheet uses have no markup but their mathematics."""
    pieces = t.entries[key].strip().split("$")
    pieces[::2] = map(escaped, pieces[::2])
    return "$".join(pieces)


def _maths(latex: str) -> str:
    pieces = latex.replace(r"\boldsymbol", r"\bm").split(r"\qquad")
    written = ""
    for piece in map(str.strip, pieces):
        # A piece that goes on with the same sum follows it closely.
        gap = " " if piece.startswith(("=", r"\approx")) else "\\qquad\n"
        written += rf"{gap * bool(written)}\mbox{{$\displaystyle {piece}$}}"
    return written


def _heading(t: Catalogue, key: str, seed: int) -> str:
    return rf"\section*{{{escaped(t.plain(key, seed=seed))}}}"


def _box(t: Catalogue, number: int, kind: str, lines: list[str]) -> str:
    title = f"{number}. {_text(t, f'practice.{kind}.title')}"
    return f"\\begin{{exercise}}{{{title}}}\n" + "\n\n".join(lines) + "\n\\end{exercise}"


def _question(t: Catalogue, kind: str, exercise: Exercise) -> list[str]:
    return [
        _text(t, f"practice.{kind}.body"),
        "\\qquad\n".join(rf"\mbox{{{_maths(given)}}}" for given in exercise.givens),
        r"\rule{0pt}{\workspace}" + "\\qquad\n".join(_blank(t, part) for part in exercise.parts),
    ]


def _blank(t: Catalogue, part: Part) -> str:
    if part.options:
        boxes = r"\quad ".join(rf"\mbox{{$\square$ {_text(t, option)}}}" for option in part.options)
        asked = f"{_text(t, part.label)} {boxes}"
        return rf"\par {asked}" if len(part.options) > 3 else rf"\mbox{{{asked}}}"
    space = r"\blank" if part.size == 1 else r"(\blank, \blank)$^{\mathrm{T}}$"
    return rf"\mbox{{${part.label} =$ {space}}}"


def _solution(t: Catalogue, exercise: Exercise) -> list[str]:
    chosen = (
        rf"\qquad \mbox{{{_text(t, part.label)} {_text(t, value)}}}"
        for part, value in zip(exercise.parts, exercise.answers, strict=True)
        if isinstance(value, str)
    )
    answer = (
        rf"\textbf{{{_text(t, 'practice.answer')}}}\quad {_maths(numeric_answers(exercise))}{''.join(chosen)}"
    )
    working = (
        rf"{{\small {_text(t, f'practice.working.{caption}')}{f' ({equation})' if equation else ''}}}\\"
        f"\n{_maths(latex)}"
        for caption, latex, equation in exercise.working
    )
    return [
        rf"\colorbox{{black!7}}{{\parbox{{\dimexpr\linewidth-2\fboxsep}}{{\raggedright {answer}}}}}",
        *working,
    ]
