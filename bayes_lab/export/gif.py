"""An animation as an animated GIF that runs there and back."""

import io
from collections.abc import Iterator
from typing import ClassVar

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Progress, Report
from bayes_lab.export.frames import Frames
from bayes_lab.export.naming import stem_of
from bayes_lab.export.sketches import Lengths, damaged, drawn, sketches
from bayes_lab.export.stills import Stem
from bayes_lab.export.svg import opened_png
from bayes_lab.scene.state import Short

_FRAMES = 41
_CROSSING_MS = 3300
_PAUSE_MS = 500
_MOST_PIXELS = 1280 * 720


class ExportGif(Job, frozen=True):
    plot: Short
    animation: Short

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        frames, figures = Frames(ctx, self.plot, self.animation, _FRAMES), []
        for printout, _ in frames:
            figures.append(printout.figure())
            yield Progress(0.2 * len(figures) / len(frames.states))
        yield sketches(figures, "png", 1, then=FinishGif(stem_of(ctx.state, self.plot)))


class FinishGif(Job, frozen=True):
    limit: ClassVar[int] = 40_000_000
    stem: Stem
    value: Lengths = ()

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        from PIL import Image

        pictures, frames = drawn(attached, self.value), []
        if len(pictures) < 2:
            raise damaged()
        for picture in pictures:
            try:
                frame = opened_png(picture, _MOST_PIXELS).convert("RGB")
            except OSError as error:
                raise damaged() from error
            frames.append(frame.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE))
            yield Progress(0.8 + 0.15 * len(frames) / len(pictures))
        # A GIF counts time in hundredths of a second.
        each = min(round(_CROSSING_MS / len(frames), -1), _PAUSE_MS)
        there = [_PAUSE_MS, *[each] * (len(frames) - 2)]
        film = io.BytesIO()
        frames[0].save(
            film, "GIF", save_all=True, append_images=frames[1:] + frames[-2:0:-1], duration=there * 2, loop=0
        )
        yield File(f"{self.stem}.gif", film.getvalue())
