"""How long a table takes from its upload to the screen, and the other waits of the page "Your data"."""

import io
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from scripts.harness import LAPTOP, Server, chromium, settle, visit

_SIZES = (150, 100_000)


def table_file(count: int, format: str) -> bytes:
    """Four features and three overlapping classes."""
    random = np.random.default_rng(0)
    codes = random.integers(3, size=count)
    x = (random.normal(size=(count, 4)) + codes[:, None] * [2, 1, -1, 0.5]) * [3, 1, 8, 400] + [
        40,
        17,
        200,
        4000,
    ]
    frame = pd.DataFrame(x.round(2), columns=["length", "depth", "flipper", "mass"])
    frame["species"] = np.array(["north", "south", "west"])[codes]
    if format == "csv":
        return frame.to_csv(index=False).encode()
    file = io.BytesIO()
    frame.to_excel(file, index=False)
    return file.getvalue()


def rows(page: Page, url: str) -> Iterator[tuple[str, float]]:
    """Each wait's name and milliseconds. Learning curves are remembered, so give a fresh server."""
    visit(page, f"{url}/your-data?lang=en")
    for count in _SIZES:
        for format in ("csv", "xlsx"):
            upload = partial(_upload, page, f"{count}.{format}", table_file(count, format))
            yield f"{count:,} rows of {format}, from upload to plot", _milliseconds(upload)
    yield f"{_SIZES[-1]:,} rows, ranking six pairs", _milliseconds(partial(_rank, page))
    yield f"{_SIZES[-1]:,} rows, download with posteriors", _milliseconds(partial(_download, page))
    yield "learning curves of two classes", _milliseconds(partial(_learn, page))


def _milliseconds(act: Callable[[], None]) -> float:
    start = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - start)


def _upload(page: Page, name: str, data: bytes) -> None:
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    page.wait_for_function("name => document.querySelector('.usage').innerText.startsWith(name)", arg=name)
    settle(page)


def _rank(page: Page) -> None:
    page.get_by_role("button", name="Rank the pairs").click()
    page.wait_for_selector("[data-readout=pair-5]")


def _download(page: Page) -> None:
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the rows").click()
    download.value.path()


def _learn(page: Page) -> None:
    page.click("[data-view=learning]")
    page.get_by_role("button", name="Draw again").wait_for()
    settle(page)


def main() -> None:
    with Server() as server, chromium() as browser:
        for name, milliseconds in rows(browser.new_page(viewport=LAPTOP), server.url):
            print(f"{name:45}{milliseconds:8.0f} ms")


if __name__ == "__main__":
    main()
