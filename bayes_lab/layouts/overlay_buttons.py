"""The buttons that hide the boundary and pin its ghost."""

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.lecture.overlays import HideBoundary, PinGhost
from bayes_lab.panels.controls import icon_button, state


def hide_button(ctx: Context) -> Markup:
    edit = HideBoundary(not ctx.hiding)
    label = ctx.t.plain("present.reveal" if ctx.hiding else "present.hide")
    # Clickers have a key that blanks the slide, which sends B or a full stop.
    return icon_button("eye", label, edit, aria_pressed=state(ctx.hiding), aria_keyshortcuts="B .")


def ghost_button(ctx: Context) -> Markup:
    pinned = ctx.state.ghost is not None
    label = ctx.t.plain("present.unpin" if pinned else "present.pin")
    return icon_button("pin", label, PinGhost(not pinned), aria_pressed=state(pinned), aria_keyshortcuts="G")
