"""Take the README's screenshots and its recording again: ``python -m scripts.pictures``."""

import io
import math

from PIL import Image
from playwright.sync_api import Page

from scripts.harness import LAPTOP, ROOT, Server, centre_of, chromium, visit

_IMAGES = ROOT / "docs" / "images"
_FRAMES = 28


def _loop(page: Page, handle: str, across: float, up: float) -> list[Image.Image]:
    """Once round an ellipse that starts at the handle."""
    x, y = centre_of(page, f"[data-handle={handle}]")
    page.mouse.move(x, y)
    page.mouse.down()
    frames = []
    for frame in range(1, _FRAMES + 1):
        angle = 2 * math.pi * frame / _FRAMES
        page.mouse.move(x + across * (1 - math.cos(angle)), y - up * math.sin(angle))
        page.wait_for_timeout(150)
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB").crop((0, 98, 1366, 698))
        frames.append(shot.resize((956, 420), Image.Resampling.LANCZOS))
    page.mouse.up()
    return frames


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        for name, language in (("playground", "en"), ("playground-zh", "zh")):
            page = browser.new_page(viewport=LAPTOP, locale=language)
            visit(page, server.url)
            page.screenshot(path=_IMAGES / f"{name}.png")
        page = browser.new_page(viewport=LAPTOP)
        visit(page, f"{server.url}/?preset=three-classes")
        frames = _loop(page, "mean-0", 55, 90) + _loop(page, "axis-2-0", 45, 50)
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(_IMAGES / "drag.gif", save_all=True, append_images=rest, duration=70, loop=0)


if __name__ == "__main__":
    main()
