"""What can be swept in a view: its sliders and its handles. Play, GIF and HTML export share these."""

import math
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
import numpy as np
from markupsafe import Markup, escape

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.page import Board
from bayes_lab.drawing.axes import Axes, Handle
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.model import Scene
from bayes_lab.scene.shape_edits import snapped
from bayes_lab.scene.state import Edit, State, decode_named
from bayes_lab.text.digits import fixed, number
from bayes_lab.text.inline import has_class, inline, parsed

_MOST_STOPS = 201
# A class with a prior of 0 or 1 leaves nothing to decide.
_PRIORS = (0.02, 0.98)
# The share of an axis, at each end, that a handle stays out of.
_INSET = 0.15


@dataclass(frozen=True)
class Animation:
    """``edit`` with each of ``values`` in turn, every time from the scene that the sweep began with.

    ``now`` is the place in ``values`` nearest to the present one, which ``shown`` puts in words.
    """

    key: str
    label: Markup
    edit: dict[str, Any]
    values: list[Any]
    now: int
    shown: Markup

    def states(self, start: State, most: int) -> list[State]:
        """From one end to the other in equal strides, so that a film of them runs evenly."""
        stride = math.ceil((len(self.values) - 1) / (most - 1))
        states = []
        for value in self.values[::stride]:
            edit = decode_named(msgspec.Raw(msgspec.json.encode(self.edit | {"value": value})), Edit.kinds)
            # The scene may refuse the far end of a slider, as it would in a drag.
            with suppress(InputError):
                states.append(edit.apply(start))
        if len(states) < 2:
            raise _unsweepable()
        return states

    def roomiest(self, ctx: Context) -> Scene:
        """The scene whose axes the whole sweep should keep, so that no curve outgrows them."""

        def height(state: State) -> float:
            plot = board_of(replace(ctx, state=state, plots={})).plot
            return sum(axes.ylim[1] - axes.ylim[0] for axes in plot.axes) if plot else 0

        states = self.states(ctx.state, _MOST_STOPS)
        return max((ctx.state, states[0], states[-1]), key=height).scene


def animation_named(ctx: Context, key: str) -> Animation:
    for sweep in page_sweeps(ctx):
        if sweep.key == key:
            return sweep
    raise _unsweepable()


def _unsweepable() -> InputError:
    return InputError("no_sweep", "that cannot be swept in this scene")


def page_sweeps(ctx: Context) -> list[Animation]:
    """For a caller that has no Board: the view is made once more, apart from the frame's own plots."""
    apart = replace(ctx, plots={})
    return animations_of(apart, board_of(apart))


def has_moving_parts(board: Board) -> bool:
    """Whether there is a handle or a slider. Listing the sweeps is too slow for every frame."""
    handled = board.plot is not None and any(axes.handles for axes in board.plot.axes)
    parts = (*board.controls.values(), board.numbers, board.extra)
    return handled or any('type="range"' in part for part in parts if part)


def animations_of(ctx: Context, board: Board) -> list[Animation]:
    controls = parsed(board.controls.values(), board.numbers, board.extra)
    sliders = (
        _of_slider(parent, child)
        for parent in controls.iter()
        for child in parent
        if child.get("type") == "range" and "data-edit" in child.attrib and "disabled" not in child.attrib
    )
    # The small dots turn and stretch shapes, which a straight path would not do in any way worth watching.
    handles = (
        _of_handle(ctx, axes, handle)
        for axes in (board.plot.axes if board.plot else ())
        for handle in axes.handles
        if handle.shape != "dot" and handle.moves
    )
    sweeps: dict[str, Animation] = {}
    for sweep in (*sliders, *handles):
        # A number may have both a slider and a handle.
        if len(sweep.values) > 1:
            sweeps.setdefault(sweep.label.striptags(), sweep)
    return list(sweeps.values())


def _of_slider(parent: Element, track: Element) -> Animation:
    edit = msgspec.json.decode(track.attrib["data-edit"])
    low, high, step, now = (float(track.attrib[name]) for name in ("min", "max", "step", "value"))
    if edit["op"] == "SetPrior":
        low, high = max(low, _PRIORS[0]), min(high, _PRIORS[1])
    steps = math.floor((high - low) / step + 1e-9)
    taken = np.unique(np.linspace(0, steps, _MOST_STOPS).round())
    values = [min(float(f"{low + step * count:.12g}"), high) for count in taken]
    if has_class(parent, "slider"):
        label, shown = inline(parent[0]), inline(parent[-1])
    else:
        label, shown = escape(track.get("aria-label", "")), _written(now, step)
    key = f"slider-{zlib.crc32(track.attrib['data-edit'].encode()):x}"
    return Animation(key, label, edit, values, _nearest(values, now), shown)


def _of_handle(ctx: Context, axes: Axes, handle: Handle) -> Animation:
    along = 1 if handle.moves == "y" else 0
    (low, high), now = (axes.xlim, axes.ylim)[along], handle.at[along]
    span = high - low
    ends = min(low + _INSET * span, max(now, low)), max(high - _INSET * span, min(now, high))
    places = [snapped(place, span) for place in np.linspace(*ends, _MOST_STOPS).tolist()]
    values = [(handle.at[0], place) if along else (place, handle.at[1]) for place in places]
    label = ctx.t("play.across", name=handle.label) if handle.moves == "xy" else escape(handle.label)
    shown = number(10**now, 3) if "xy"[along] in axes.log else _written(now, span / 400)
    return Animation(
        handle.name, label, msgspec.to_builtins(handle.edit), values, _nearest(places, now), shown
    )


def _nearest(values: list[float], value: float) -> int:
    return int(np.abs(np.subtract(values, value)).argmin())


def _written(value: float, step: float) -> Markup:
    return fixed(value, max(0, -math.floor(math.log10(step))))
