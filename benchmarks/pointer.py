"""Timing one drag in a real browser."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Frame, Page

from scripts.harness import CENTRE, centre_of, mouse_of, settle

_PROBE = (Path(__file__).parent / "drag_probe.js").read_text(encoding="utf-8")


class Drag(NamedTuple):
    redraws_a_second: float
    delay_ms: float
    """From a pointer position to the screen frame that shows it or a later one, at the 95th percentile."""


def time_drag(page: Page | Frame, selector: str, seconds: float = 4, *, anything: bool = False) -> Drag:
    """Press a handle, a slider or a plot's background for real, and move it from inside the page.

    Playwright's own mouse waits for each frame, which would cap the rate. A redraw is a screen frame in
    which the boundary has changed or, with ``anything``, any trace or number.
    """
    page.locator(selector).scroll_into_view_if_needed()
    pressed, (x, y) = page.locator(selector).element_handle(), centre_of(page, selector)
    mouse = mouse_of(page)
    mouse.move(x, y)
    mouse.down()
    # A frame has coordinates of its own.
    x, y = pressed.evaluate(CENTRE)
    measured = pressed.evaluate(
        _PROBE, {"x": x, "y": y, "reach": 40, "seconds": seconds, "anything": anything}
    )
    mouse.up()
    settle(page)
    return Drag(measured["rate"], float(np.percentile(measured["delays"] or [np.nan], 95)))
