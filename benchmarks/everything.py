"""Every feature, timed through the interface that users call. Name parts to run only those."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from bayes_lab.board.address import path_of
from bayes_lab.scene.model import LAYERS
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import HOME
from bayes_lab.views import SITE
from benchmarks import exports, library, tables
from benchmarks.opening import WARMING_SECONDS, new_tab, time_opening
from benchmarks.pointer import time_drag
from scripts.harness import LAPTOP, Server, chromium, settle, visit

_DRAG_SECONDS = 1.2
_UNTIL_SHOWN = """async (act, page) => {
  const start = performance.now();
  act();
  const stage = () => document.querySelector(".lab")?.stage;
  do await new Promise(requestAnimationFrame);
  while (!stage()?.settled || (page && stage().page !== page));
  return performance.now() - start;
}"""
# One of each kind of handle and slider on show.
_MOVERS = """() => {
  const kinds = new Map();
  for (const mover of document.querySelectorAll(".lab [data-handle], .lab input[type=range]")) {
    const edit = JSON.parse(mover.dataset.edit ?? "{}");
    const kind = mover.dataset.handle?.replace(/[-\\d]+$/, "") ?? `slider ${edit.name ?? edit.op}`;
    if (mover.checkVisibility() && !mover.disabled && !kinds.has(kind)) kinds.set(kind, mover);
  }
  return kinds;
}"""


class Row(NamedTuple):
    name: str
    value: float
    unit: str
    target: float | None = None

    @property
    def shortfall(self) -> float:
        """Above 1, the target is missed."""
        if self.target is None:
            return 0
        return self.target / max(self.value, 0.1) if self.unit == "/s" else self.value / self.target

    def __str__(self) -> str:
        target = f"{self.target:g}" if self.target else ""
        decimals, verdict = 1 if self.value >= 1 else 3, "  MISSED" * (self.shortfall > 1)
        return f"{self.name:68}{self.value:10.{decimals}f} {self.unit:3}{target:>7}{verdict}"


def _shown(page: Page, act: str, slug: str = "") -> float:
    """Milliseconds from a line of JavaScript to the screen frame that shows its effect."""
    return float(page.evaluate(f"({_UNTIL_SHOWN})(() => {{ {act} }}, '{slug}')"))


def _loads(browser: Browser, url: str) -> Iterator[Row]:
    with new_tab(browser) as page:
        start = time.perf_counter()
        with Server(command=[sys.executable, "-m", "bayes_lab", "--no-browser", "--port={port}"]) as fresh:
            visit(page, fresh.url)
            yield Row("command to draggable plot", 1000 * (time.perf_counter() - start), "ms", 5000)
    with new_tab(browser) as page:
        for _ in range(4):
            start = time.perf_counter()
            visit(page, url)
        yield Row(
            "later load of the playground, from the cache", 1000 * (time.perf_counter() - start), "ms", 2000
        )
    for slug in SITE.slugs:
        waits = [time_opening(browser, f"{url}/{path_of(slug)}") for _ in range(3)]
        yield Row(
            f"first load, empty cache, median of 3: {slug}", 1000 * statistics.median(waits), "ms", 2000
        )


def _edits(page: Page, url: str) -> Iterator[Row]:
    visit(page, url)
    commit = "document.querySelector('.lab').stage.commit({{ op: 'LoadPreset', name: '{}' }})"
    waits = {name: _shown(page, commit.format(name)) for name in PRESETS}
    yield from _spread("preset", waits, 100)
    typing = """const field = document.querySelector('input[form=priors]');
        field.value = '{}';
        field.dispatchEvent(new Event('input', {{ bubbles: true }}));
        field.form.requestSubmit()"""
    for name in ("overview", "six-classes"):
        _shown(page, commit.format(name))
        yield from _spread(
            f"typed prior, {name}",
            {f"{n}/37": _shown(page, typing.format(f"{n}/37")) for n in range(3, 9)},
            100,
        )
    for slug in (*SITE.slugs[1:], HOME):
        link = f"document.querySelector('.lab').stage.visit('{slug}', '')"
        yield Row(f"page change: {slug}", _shown(page, link, slug), "ms", 500)
        steps = SITE.page(slug).steps
        turn = "document.querySelector('.lab').stage.commit({ op: 'Turn', by: 1 })"
        yield from _spread(f"step, {slug}", {step.key: _shown(page, turn) for step in steps[1:]}, 100)


def _spread(name: str, waits: dict[str, float], target: float) -> Iterator[Row]:
    if waits:
        worst = max(waits, key=lambda key: waits[key])
        yield Row(f"{name}: median", statistics.median(waits.values()), "ms", target)
        yield Row(f"{name}: slowest ({worst})", waits[worst], "ms", target)


def _drags_here(page: Page, name: str, target: float, only: str = "") -> Iterator[Row]:
    for kind in page.evaluate(f"[...({_MOVERS})().keys()]"):
        if only in kind:
            page.evaluate(f"kind => ({_MOVERS})().get(kind).toggleAttribute('data-timed', true)", kind)
            rate = time_drag(page, "[data-timed]", _DRAG_SECONDS, anything=True).redraws_a_second
            page.evaluate("document.querySelector('[data-timed]')?.removeAttribute('data-timed')")
            yield Row(f"drag {kind}: {name}", rate, "/s", target)
            page.keyboard.press("Control+z")
            settle(page)


def _layers(page: Page, url: str) -> Iterator[Row]:
    for preset, target in (("overview", 50), ("reject", 50), ("six-classes", 30)):
        visit(page, f"{url}/?preset={preset}")
        yield from _drags_here(page, preset, target)
        for layer in sorted(set(LAYERS) - PRESETS[preset].layers):
            visit(page, f"{url}/?preset={preset}")
            _shown(
                page, f"document.querySelector('.lab').stage.commit({{ op: 'SetLayer', layer: '{layer}' }})"
            )
            yield from _drags_here(page, f"{preset} with {layer}", target, only="mean")


def _steps(page: Page, url: str) -> Iterator[Row]:
    for slug in SITE.slugs[1:]:
        for step in SITE.page(slug).steps:
            answer = f"&answer={step.question.right}" if step.question else ""
            visit(page, f"{url}/{slug}?step={step.key}{answer}")
            if step.scene.dimension < 3:
                yield from _drags_here(page, f"{slug}/{step.key}", 50)


def main(*wanted: str) -> None:
    with Server() as server, chromium() as browser:
        time.sleep(WARMING_SECONDS)
        page, url = browser.new_page(viewport=LAPTOP), server.url
        parts: dict[str, Callable[[], Iterator[Row]]] = {
            "loads": lambda: _loads(browser, url),
            "edits": lambda: _edits(page, url),
            "layers": lambda: _layers(page, url),
            "steps": lambda: _steps(page, url),
            "exports": lambda: (Row(name, ms, "ms") for name, ms in exports.rows(page, url)),
            "tables": lambda: (Row(name, ms, "ms") for name, ms in tables.rows(page, url)),
            "library": lambda: (Row(name, ms, "ms") for name, ms in library.rows()),
        }
        if not parts.keys() >= set(wanted):
            sys.exit(f"The parts are: {', '.join(parts)}")
        rows = []
        for part in wanted or parts:
            print(f"\n{part:68}{'measured':>10}{'target':>11}")
            for row in parts[part]():
                print(row, flush=True)
                rows.append(row)
    missed = sorted((row for row in rows if row.shortfall > 1), key=lambda row: -row.shortfall)
    print(f"\n{len(missed)} of {len(rows)} rows miss their target.", *missed[:10], sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
