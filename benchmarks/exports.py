"""How long each export takes in Chromium, from the click to the saved file. A still's target is 2 s."""

import time
from collections.abc import Iterator

from playwright.sync_api import Page

from scripts.harness import Server, chromium, settle, visit


def rows(page: Page, url: str) -> Iterator[tuple[str, float]]:
    """Each export's name and milliseconds. The first PDF includes finding the computer's fonts."""
    visit(page, f"{url}/?preset=six-classes")
    _press(page, "text=3-D surface")
    _press(page, "button[aria-label=Export]")
    _press(page, ".export button:has-text('4K')")
    for plot, words in (("main", "six classes"), ("surface", "3-D surface")):
        for name, format in (("SVG", "svg"), ("PDF", "pdf"), ("4K PNG", "png")):
            yield f"{name}, {words}", _timed(page, f"[data-key={plot}] [data-export={format}]")
    for name, format in (("GIF", "gif"), ("HTML", "html")):
        yield f"{name} of an animation, six classes", _timed(page, f"[data-export={format}]")


def _press(page: Page, selector: str) -> None:
    page.click(selector)
    settle(page)


def _timed(page: Page, selector: str) -> float:
    began = time.perf_counter()
    with page.expect_download(timeout=120_000) as download:
        page.click(selector)
    download.value.path()
    elapsed = time.perf_counter() - began
    settle(page)
    return 1000 * elapsed


def main() -> None:
    with Server() as server, chromium() as browser:
        for name, milliseconds in rows(browser.new_page(viewport={"width": 1366, "height": 768}), server.url):
            print(f"{name:32}{milliseconds:8.0f} ms")


if __name__ == "__main__":
    main()
