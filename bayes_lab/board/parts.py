"""The pieces of a Board. Each has its HTML, and says as data what that HTML shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from bayes_lab.drawing.plot import Plot
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Limits
from bayes_lab.text.html import Attribute, Content, el, join


class Slider(NamedTuple):
    """``shown`` is its value in words. An animation keeps to ``reach``, where that is given."""

    label: Markup
    edit: Edit
    value: float
    low: float
    high: float
    step: float
    shown: Markup | None = None
    reach: Limits | None = None


class Readout(NamedTuple):
    """A headline number. ``name`` is its data-readout, and ``choice`` a menu that follows its label."""

    name: str
    label: Markup
    value: Markup | str
    choice: Markup | None = None


@dataclass(frozen=True, slots=True)
class Panel:
    """HTML with the sliders, read-outs and plots in it. ``el`` takes the HTML alone; ``group`` keeps all."""

    html: Markup
    sliders: Sequence[Slider] = ()
    readouts: Sequence[Readout] = ()
    plots: Sequence[Plot] = ()

    def __iter__(self) -> Iterator[Markup]:
        yield self.html


Part = Markup | Panel


def group(selector: str, /, *children: Content, **attributes: Attribute) -> Panel:
    whole = gathered(*children)
    return Panel(el(selector, whole.html, **attributes), whole.sliders, whole.readouts, whole.plots)


def gathered(*children: Content) -> Panel:
    parts = list(_parts(children))
    panels = [part for part in parts if isinstance(part, Panel)]
    return Panel(
        join(*parts),
        [slider for panel in panels for slider in panel.sliders],
        [readout for panel in panels for readout in panel.readouts],
        [plot for panel in panels for plot in panel.plots],
    )


def _parts(children: Iterable[Content]) -> Iterator[str | Panel]:
    for child in children:
        if isinstance(child, str | Panel):
            yield child
        elif child is not None:
            yield from _parts(child)
