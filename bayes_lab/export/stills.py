"""One plot, or every slide of the deck, as SVG, PDF or PNG."""

import io
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Meta
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Notice, Progress, Report
from bayes_lab.export.naming import stem_of
from bayes_lab.export.pdf import pdf_of
from bayes_lab.export.printout import Figure, Printout
from bayes_lab.export.sketches import Lengths, Sketches, damaged, drawn, sketches
from bayes_lab.export.style import Style
from bayes_lab.export.svg import cleaned, written
from bayes_lab.lecture.deck import slides_in
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.state import Short

Format = Literal["svg", "pdf", "png"]
Stem = Annotated[str, Meta(pattern=r"\A[\w-]{1,120}\Z")]
FORMATS: tuple[Format, ...] = ("svg", "pdf", "png")


class ExportStill(Job, frozen=True):
    plot: Short
    format: Format

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        style, stem = Style.of(ctx.state), stem_of(ctx.state, self.plot)
        figure = Printout(ctx.site, ctx.state, style, self.plot).figure()
        then = None if self.format == "png" else FinishStill(stem, self.format)
        yield _sketches([figure], style, self.format, then, name=f"{stem}.png")


class FinishStill(Job, frozen=True):
    limit: ClassVar[int] = 16_000_000
    stem: Stem
    format: Format
    value: Lengths = ()

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        yield File(f"{self.stem}.{self.format}", _finished(ctx, drawn(attached, self.value)[0], self.format))


class ExportDeck(Job, frozen=True):
    """Files are numbered as the slides are. A slide that has no plot has no file."""

    format: Format

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        style, slides = Style.of(ctx.state), slides_in(ctx.site, ctx.state)
        figures, stems, bare = [], [], []
        for number, (state, caption) in enumerate(slides, 1):
            # The words typed for axes are part of the one style.
            labels = replace(state.scene.labels, axes=ctx.scene.labels.axes | state.scene.labels.axes)
            state = replace(state, scene=replace(state.scene, labels=labels))
            shown = board_of(Context(ctx.site, replace(state, present=True))).plot
            try:
                figures.append(Printout(ctx.site, state, style, shown.name if shown else "").figure())
                stems.append(f"{number:02}-{stem_of(state, caption=caption)}")
            except InputError as error:
                if error.code != "no_plot":
                    raise
                bare.append(number)
            yield Progress(0.2 * number / len(slides))
        if not figures:
            raise InputError("deck_without_plots", "no slide of the deck has a plot")
        yield _sketches(figures, style, self.format, FinishDeck(tuple(stems), self.format))
        if bare:
            yield Notice(ctx.t("export.bare_slides", numbers=", ".join(map(str, bare))))


class FinishDeck(Job, frozen=True):
    limit: ClassVar[int] = 80_000_000
    stems: tuple[Stem, ...]
    format: Format
    value: Lengths = ()

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        pictures, packed = drawn(attached, self.value), io.BytesIO()
        if len(pictures) != len(self.stems):
            raise damaged()
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            for count, (stem, picture) in enumerate(zip(self.stems, pictures, strict=True), 1):
                archive.writestr(f"{stem}.{self.format}", _finished(ctx, picture, self.format))
                yield Progress(0.8 + 0.2 * count / len(pictures))
        yield File(f"bayes-lab-deck-{self.format}.zip", packed.getvalue())


def _sketches(
    figures: list[Figure], style: Style, format: Format, then: Job | None, **naming: str
) -> Sketches:
    if format == "png":
        return sketches(figures, "png", style.png_scale, then=then, **naming)
    return sketches(figures, "svg", 1, then=then, **naming)


def _finished(ctx: Context, picture: bytes, format: Format) -> bytes:
    inches = Style.of(ctx.state).paper.inches
    if format == "pdf":
        return pdf_of(cleaned(picture), inches)
    return written(cleaned(picture), inches, "in").encode() if format == "svg" else picture
