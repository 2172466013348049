"""Boundary redraws a second while dragging in Chromium, beside a plain Streamlit page in the same run."""

import statistics
import sys
import time

from playwright.sync_api import Page

from benchmarks.opening import WARMING_SECONDS
from benchmarks.pointer import time_drag
from scripts.harness import LAPTOP, ROOT, Server, centre_of, chromium, visit
from scripts.slow_network import delayed

_DRAGS = {"mean": "[data-handle=mean-0]", "axis": "[data-handle=axis-0-0]", "prior": "[data-slider=prior-0]"}
_TARGETS = {"overview": 50, "three-classes": 50, "reject": 50, "six-classes": 30}
_CHANGE = """() => {
  const paths = () => [...document.querySelectorAll(".contourlayer path")];
  const picture = () => paths().map((path) => path.getAttribute("d")).join();
  const before = picture();
  window.changed = new Promise((resolve) => window.addEventListener("pointerup", async () => {
    const released = performance.now();
    while (picture() === before || !picture()) await new Promise(requestAnimationFrame);
    resolve(performance.now() - released);
  }, { once: true, capture: true }));
}"""


def plain_rate(page: Page) -> float:
    """st.slider reports only on release, so its best rate is one over the wait from release to redraw."""
    command = [sys.executable, "-m", "streamlit", "run", "plain_page.py", "--server.port={port}"]
    quiet = ("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    # From its own folder, so that it has Streamlit's defaults and not this app's settings.
    with Server(*quiet, command=command, folder=ROOT / "benchmarks") as server:
        page.goto(server.url)
        page.wait_for_selector(".contourlayer path")
        x, y = centre_of(page, "[data-testid=stSliderThumbValue]")
        y += 16
        waits = []
        for _ in range(12):
            page.evaluate(_CHANGE)
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x := x + 14, y)
            page.mouse.up()
            waits.append(page.evaluate("window.changed"))
            page.wait_for_timeout(300)
    return 1000 / float(statistics.median(waits))


def main() -> None:
    with chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        plain = plain_rate(page)
        print(f"st.slider + st.plotly_chart, 200 x 200 contour: {plain:.1f} redraws a second\n")
        print(f"{'scene':15}{'drag':7}{'redraws/s':>10}{'target':>8}{'x plain':>9}{'p95 ms':>8}")
        with Server() as server:
            time.sleep(WARMING_SECONDS)
            for preset, target in _TARGETS.items():
                for name, selector in _DRAGS.items():
                    visit(page, f"{server.url}/?preset={preset}")
                    rate, delay = time_drag(page, selector)
                    print(f"{preset:15}{name:7}{rate:10.1f}{target:8}{rate / plain:9.1f}{delay:8.1f}")
            with delayed(server.port, 0.1) as url:
                visit(page, f"{url}/?preset=three-classes")
                rate, delay = time_drag(page, _DRAGS["mean"])
                print(f"\nWith 100 ms of network delay: {rate:.1f} redraws a second, p95 {delay:.0f} ms")


if __name__ == "__main__":
    main()
