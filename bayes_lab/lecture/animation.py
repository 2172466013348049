"""Running one of a view's sliders or handles from end to end. Play, GIF and HTML export share these."""

import math
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
from markupsafe import Markup, escape

from bayes_core import InputError
from bayes_lab.board.board import Board, Slider
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import applied
from bayes_lab.drawing.axes import Axes, Handle
from bayes_lab.lecture.overlays import board_of
from bayes_lab.scene.decoding import changed
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.model import Scene
from bayes_lab.scene.shape_edits import snapped
from bayes_lab.scene.state import State
from bayes_lab.text.digits import fixed, number
from bayes_lab.text.inline import inline

_MOST_STOPS = 201
# The share of an axis, at each end, that a handle stays out of.
_INSET = 0.15


@dataclass(frozen=True)
class Animation:
    """``edit`` with each of ``values`` in turn, every time from the scene that the animation began with.

    ``now`` is the place in ``values`` nearest to the present one, which ``shown`` puts in words.
    """

    key: str
    label: Markup
    edit: Edit
    values: list[Any]
    now: int
    shown: Markup

    def states(self, ctx: Context, most: int) -> list[State]:
        """From one end to the other in equal strides, so that a film of them runs evenly."""
        return list(self._stops(ctx, most).values())

    def through_now(self, ctx: Context, most: int) -> tuple[list[State], int]:
        """``states`` with the present one in place of its nearest, and where among them it is."""
        stops = self._stops(ctx, most)
        nearest = min(stops, key=lambda place: abs(place - self.now))
        return list((stops | {nearest: ctx.state}).values()), list(stops).index(nearest)

    def _stops(self, ctx: Context, most: int) -> dict[int, State]:
        stride = math.ceil((len(self.values) - 1) / (most - 1))
        states = {}
        for place in range(0, len(self.values), stride):
            # The scene may refuse the far end of a slider, as it would in a drag.
            with suppress(InputError):
                states[place] = applied(changed(self.edit, value=self.values[place]), ctx.site, ctx.state)
        if len(states) < 2:
            raise _motionless()
        return states

    def roomiest(self, ctx: Context) -> Scene:
        """The scene whose axes the whole animation should keep, so that no curve outgrows them."""

        def height(state: State) -> float:
            plot = board_of(replace(ctx, state=state)).plot
            return sum(axes.ylim[1] - axes.ylim[0] for axes in plot.axes) if plot else 0

        states = self.states(ctx, _MOST_STOPS)
        return max((ctx.state, states[0], states[-1]), key=height).scene


def animation_named(ctx: Context, key: str) -> Animation:
    for animation in animations_of(ctx, board_of(ctx)):
        if animation.key == key:
            return animation
    raise _motionless()


def _motionless() -> InputError:
    return InputError("no_animation", "that cannot be animated in this scene")


def animations_of(ctx: Context, board: Board) -> list[Animation]:
    # The small dots turn and stretch shapes, which a straight path would not do in any way worth watching.
    handles = (
        _of_handle(ctx, axes, handle)
        for axes in (board.plot.axes if board.plot else ())
        for handle in axes.handles
        if handle.shape != "dot" and handle.moves
    )
    animations: dict[str, Animation] = {}
    for animation in (*map(_of_slider, board.sliders), *handles):
        # A number may have both a slider and a handle.
        if len(animation.values) > 1:
            animations.setdefault(animation.label.striptags(), animation)
    return list(animations.values())


def _of_slider(slider: Slider) -> Animation:
    (low, high), step = slider.reach or (slider.low, slider.high), slider.step
    taken = np.unique(np.linspace(0, math.floor((high - low) / step + 1e-9), _MOST_STOPS).round())
    values = [min(float(f"{low + step * count:.12g}"), high) for count in taken]
    key = f"slider-{zlib.crc32(msgspec.json.encode(slider.edit)):x}"
    shown = inline(slider.shown or _written(slider.value, step))
    return Animation(key, inline(slider.label), slider.edit, values, _nearest(values, slider.value), shown)


def _of_handle(ctx: Context, axes: Axes, handle: Handle) -> Animation:
    along = 1 if handle.moves == "y" else 0
    (low, high), now = (axes.xlim, axes.ylim)[along], handle.at[along]
    span = high - low
    ends = min(low + _INSET * span, max(now, low)), max(high - _INSET * span, min(now, high))
    places = [snapped(place, span) for place in np.linspace(*ends, _MOST_STOPS).tolist()]
    values = [(handle.at[0], place) if along else (place, handle.at[1]) for place in places]
    label = ctx.t("play.across", name=handle.label) if handle.moves == "xy" else escape(handle.label)
    shown = number(10**now, 3) if "xy"[along] in axes.log else _written(now, span / 400)
    return Animation(handle.name, label, handle.edit, values, _nearest(places, now), shown)


def _nearest(values: list[float], value: float) -> int:
    return int(np.abs(np.subtract(values, value)).argmin())


def _written(value: float, step: float) -> Markup:
    return fixed(value, max(0, -math.floor(math.log10(step))))
