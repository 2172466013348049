"""The browser's and the server's memory over minutes of dragging (ten, or the number given)."""

import sys
import time

import psutil

from benchmarks.opening import WARMING_SECONDS
from benchmarks.pointer import time_drag
from scripts.harness import LAPTOP, Server, chromium, settle, visit

_HELD = ("[data-handle=mean-0]", "[data-slider=prior-0]", "[data-handle=mean-1]")


def main(minutes: int = 10) -> None:
    with Server() as server, chromium() as browser:
        time.sleep(WARMING_SECONDS)
        page = browser.new_page(viewport=LAPTOP)
        visit(page, f"{server.url}/?preset=three-classes")
        tools = page.context.new_cdp_session(page)
        print(f"{'minute':>6}{'redraws/s':>11}{'JS heap MB':>12}{'DOM nodes':>11}{'server MB':>11}")
        for minute in range(1, minutes + 1):
            rates: list[float] = []
            end = time.monotonic() + 60
            while time.monotonic() < end:
                rates.append(time_drag(page, _HELD[len(rates) % len(_HELD)], 3).redraws_a_second)
                # Or the classes would drift out of the window.
                page.keyboard.press("Control+z")
                settle(page)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            resident = psutil.Process(server.process.pid).memory_info().rss / 1e6
            print(
                f"{minute:6}{sum(rates) / len(rates):11.1f}{heap:12.1f}{nodes:11}{resident:11.1f}", flush=True
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
