"""The static site in Chromium: how soon it shows and wakes, what it downloads, and how fast it redraws."""

import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page

from bayes_lab.hosts.site.build import build
from benchmarks.opening import new_tab
from benchmarks.pointer import time_drag
from scripts.harness import boundary, centre_of, chromium, settle, visit
from scripts.slow_network import delayed
from scripts.static_host import Line, static_host

_RUNS = 3
_SLOWDOWN = 4
_SLICE_SECONDS = 0.002
_TARGETS = {"overview": 50, "three-classes": 50, "reject": 50, "six-classes": 30}
_MEAN = "[data-handle=mean-0]"
# By the page's own clock, which starts with the navigation.
_WATCH = """window.pictured = new Promise(function look(resolve) {
  if (document.querySelector(".lab .scatterlayer path")) resolve(performance.now());
  else requestAnimationFrame(() => look(resolve));
});"""
_FOLLOWED = """before => {
  const graph = document.querySelector(".js-plotly-plot");
  const { uid } = graph._fullData.find((trace) => trace.name === "boundary");
  return graph.querySelector(`.trace${uid} path`).getAttribute("d") !== before && performance.now();
}"""


class Visit(NamedTuple):
    """Seconds to the picture and to a boundary that has followed the pointer, and megabytes until then."""

    picture: float
    drag: float
    megabytes: float


def time_visit(page: Page, url: str, line: Line) -> Visit:
    sent = line.sent
    page.set_default_timeout(180_000)
    page.add_init_script(_WATCH)
    visit(page, url)
    before = boundary(page)[0]
    x, y = centre_of(page, _MEAN)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 20, y)
    followed = page.wait_for_function(_FOLLOWED, arg=before).json_value()
    page.mouse.up()
    settle(page)
    return Visit(page.evaluate("pictured") / 1000, followed / 1000, (line.sent - sent) / 1e6)


def time_visits(browser: Browser, url: str, line: Line, *, slow: bool) -> list[float]:
    """A first visit, a return in a new tab, and the seconds of a change of page."""
    with new_tab(browser) as page:
        # So that the process which will run the site exists, and can be slowed.
        page.goto(f"{url}licences.txt")
        with slowed(browser) if slow else nullcontext():
            first = time_visit(page, url, line)
        tab = page.context.new_page()
        page.close()
        tab.goto(f"{url}licences.txt")
        with slowed(browser) if slow else nullcontext():
            again = time_visit(tab, url, line)
            tab.get_by_role("button", name="Lessons").click()
            settle(tab)
            start = time.perf_counter()
            tab.locator("a[data-visit=gaussian-cases]").click()
            settle(tab)
            return [*first, again.picture, again.drag, time.perf_counter() - start]


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    """Lets this browser's pages run a quarter of the time. Chromium's own throttle would spare the worker."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in listed if each["type"] == "renderer"]
    done = threading.Event()

    def throttle() -> None:
        while not done.is_set():
            start = time.perf_counter()
            time.sleep(_SLICE_SECONDS)
            for process in renderers:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            time.sleep((_SLOWDOWN - 1) * min(time.perf_counter() - start, 5 * _SLICE_SECONDS))
            for process in renderers:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def print_openings(browser: Browser, url: str, line: Line) -> None:
    def row(name: str, cells: list[str]) -> None:
        print(f"{name:26}" + "".join(f"{cell:>10}" for cell in cells), flush=True)

    print(f"Seconds, the median of {_RUNS}: a first visit, a return, and a change of page")
    row("", ["picture", "drag", "MB", "picture", "drag", "page"])
    row("target", ["1.5", "4", "12"])
    for name, rate, slow in (
        ("loopback", float("inf"), False),
        ("20 Mbit/s", 20e6, False),
        (f"processor / {_SLOWDOWN}", float("inf"), True),
        (f"20 Mbit/s, processor / {_SLOWDOWN}", 20e6, True),
    ):
        line.bits_a_second = rate
        runs = [time_visits(browser, url, line, slow=slow) for _ in range(_RUNS)]
        row(name, [f"{statistics.median(column):.2f}" for column in zip(*runs, strict=True)])
    line.bits_a_second = float("inf")


def print_drags(browser: Browser, url: str, line: Line) -> None:
    print(f"\n{'Redraws a second':26}{'target':>10}{'loopback':>10}{'+300 ms':>10}{'slowed':>10}")
    with delayed(line.port, 0.3) as far:
        for preset, target in _TARGETS.items():
            rates = []
            for root, slow in ((url, False), (f"{far}/", False), (url, True)):
                with new_tab(browser) as page:
                    visit(page, f"{root}?preset={preset}")
                    with slowed(browser) if slow else nullcontext():
                        rates.append(time_drag(page, _MEAN).redraws_a_second)
            print(f"{preset:26}{target:10}" + "".join(f"{rate:10.1f}" for rate in rates), flush=True)


def main() -> None:
    with TemporaryDirectory() as folder:
        build(Path(folder), print)
        with static_host(Path(folder)) as line, chromium() as browser:
            url = f"http://127.0.0.1:{line.port}/"
            print_openings(browser, url, line)
            print_drags(browser, url, line)


if __name__ == "__main__":
    main()
