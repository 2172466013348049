"""Timing a first visit."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from scripts.harness import LAPTOP, visit

# A server loads its pages in its first idle seconds. Start-up is timed by itself.
WARMING_SECONDS = 15


@contextmanager
def new_tab(browser: Browser) -> Iterator[Page]:
    """With an empty cache, in a window that has finished opening, which would otherwise be timed too."""
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.wait_for_timeout(2000)
        yield page


def time_opening(browser: Browser, url: str) -> float:
    """Seconds until the plot can be dragged."""
    with new_tab(browser) as page:
        start = time.perf_counter()
        visit(page, url)
        return time.perf_counter() - start
