"""An animation as a run of figures whose axes hold still."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.drawing.axes import Axes
from bayes_lab.export.printout import Printout
from bayes_lab.export.style import Style
from bayes_lab.lecture.animation import animation_named, animations_of
from bayes_lab.text.inline import inline

_GAP = Markup("\u00a0" * 6)


class Frames:
    """The animation called ``key`` as the plot called ``plot`` shows it, in at most ``most`` frames.

    With ``through_now``, the frame at ``start`` is the very scene on screen.
    """

    def __init__(self, ctx: Context, plot: str, key: str, most: int, *, through_now: bool = False) -> None:
        self.animation = animation_named(ctx, key)
        self.states, self.start = (
            self.animation.through_now(ctx, most) if through_now else (self.animation.states(ctx, most), 0)
        )
        # A GIF's transparency is all or nothing, which would fray every line.
        style = replace(Style.of(ctx.state), transparent=False)
        self._ctx, self._style, self._plot, self._pressed = ctx, style, plot, self.animation.roomiest(ctx)

    def __iter__(self) -> Iterator[tuple[Printout, Markup]]:
        """Each frame, and the moving value in words."""
        for state in self.states:
            printout = Printout(self._ctx.site, state, self._style, self._plot, self._pressed)
            for axes in printout.plot.axes:
                _mark_probe(axes)
            own = (
                each for each in animations_of(printout.ctx, printout.board) if each.key == self.animation.key
            )
            shown = next((each.shown for each in own), Markup())
            printout.plot.note = self._note(printout, shown)
            yield printout, shown

    def _note(self, printout: Printout, shown: Markup) -> Markup:
        """The moving value, and the first of the view's headline numbers."""
        pairs = [(self.animation.label, shown)]
        # The kind of boundary is a word, whose changing length would shake the numbers after it.
        numbers = [each for each in printout.board.readouts if each.name != "kind"]
        pairs += [(inline(each.label), inline(each.value)) for each in numbers[:2]]
        return _GAP.join(self._ctx.t("export.reading", name=name, value=value) for name, value in pairs)


def _mark_probe(axes: Axes) -> None:
    """On the plane only its handle shows the probe, to which the numbers may refer."""
    for handle in axes.handles:
        if handle.shape == "probe" and handle.moves == "xy":
            axes.marks([handle.at], symbol="x", size=11)
