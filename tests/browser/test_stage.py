"""The stage by itself: under a host that is not Streamlit, and against Plotly's own drawing."""

import re

import numpy as np
import pytest

from bayes_lab.hosts.server.assets import revision
from scripts.harness import drag, settle, visit

TWO_STAGES = """<!DOCTYPE html><body><div id="a"></div><div id="b"></div><script type="module">
import { Stage } from "./_stage/REVISION/stage.js";
import { jobLines, Transport } from "./_stage/REVISION/transport.js";
const root = new URL(".", location.href);
for (const name of "ab") {
  const kept = new Map();
  new Stage(document.getElementById(name), {
    root,
    address: { opening: { page: "playground", query: "" }, settled: true, watch() {}, show() {} },
    connect: (listener) => new Transport(root, listener),
    runJob: (body, signal) => jobLines(root, body, signal),
    storage: () => ({ getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) }),
  });
}
</script>"""


@pytest.mark.server_only
def test_two_stages_share_a_document_and_nothing_else(server, new_page):
    page = new_page(1366, 800)
    # A file of the server's own, so that the browser lets the page reach the server.
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("url => history.replaceState(null, '', url)", "/two")
    page.set_content(TWO_STAGES.replace("REVISION", revision()))

    def priors():
        page.wait_for_function(
            "[...document.querySelectorAll('.lab')].filter((each) => each.stage.settled).length === 2"
        )
        return [page.locator(f"#{name} .class-row .field").first.input_value() for name in "ab"]

    assert priors() == ["0.4", "0.4"]
    for name, prior in (("a", "0.1"), ("b", "0.7")):
        page.locator(f"#{name} .class-row .field").first.fill(prior)
        page.keyboard.press("Enter")
    assert priors() == ["0.1", "0.7"]
    page.locator("#b [data-readout=error]").click()
    page.keyboard.press("Control+z")
    assert priors() == ["0.1", "0.4"]
    assert page.evaluate("[localStorage.length, sessionStorage.length, location.search]") == [0, 0, ""]


# A filled shape also has an outline, of no width.
DRAWN = """() => [...document.querySelectorAll('.lab .scatterlayer .trace')].map((trace) => [
  [...trace.querySelectorAll(trace.querySelector('.js-fill') ? '.js-fill' : '.js-line')]
    .map((path) => path.getAttribute('d')).join(''),
  ...[...trace.querySelectorAll('.point')].map((point) => point.getAttribute('transform')),
  ...[...trace.querySelectorAll('.textpoint text')].map(
    (text) => `${text.getAttribute('x')},${text.getAttribute('y')}`),
].join(' '))"""


def points_in_view(drawn, size):
    """Plotly cuts lines some way outside the axes, and leaves out a point that repeats."""
    pairs = re.findall(r"(-?[\d.]+),(-?[\d.]+)", drawn.replace("M0,0Z", ""))
    points = np.array(pairs, dtype=float).reshape(-1, 2)
    return points[((points >= 0) & (points <= size)).all(axis=1)]


@pytest.mark.parametrize(
    "address", ["?preset=reject", "minimum-error?step=ratio", "error-bounds?step=parts", "thresholds"]
)
def test_paths_moved_in_mid_drag_are_where_plotly_would_draw_them(server, page, address):
    visit(page, f"{server.url}/{address}")
    before = page.evaluate(DRAWN)
    page.evaluate("() => { Plotly.animate = () => { throw new Error('The drag left the fast path'); }; }")
    drag(page, "mean-0", -35, 20, release=False)
    page.wait_for_selector(".lab.held")
    # Both drawings are taken in one turn, so that no frame comes between them.
    moved, own = page.evaluate(
        f"""() => {{
          const drawn = {DRAWN}, graph = document.querySelector('.js-plotly-plot');
          const moved = drawn();
          Plotly.redraw(graph);
          return [moved, drawn()];
        }}"""
    )
    assert moved != before
    for ours, plotlys in zip(moved, own, strict=True):
        ours, plotlys = (points_in_view(each, 900) for each in (ours, plotlys))
        assert bool(len(ours)) == bool(len(plotlys))
        if len(ours):
            gaps = np.linalg.norm(ours[:, None] - plotlys, axis=2)
            assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.1


def test_the_header_is_in_the_users_language_and_the_theme_is_kept(server, new_page):
    page = new_page(locale="zh-CN")
    visit(page, server.url)
    page.get_by_role("button", name="深色主题").click()
    page.get_by_role("button", name="课程").click()
    page.get_by_role("link", name="4. 二次曲面").click()
    settle(page)
    assert page.title() == "4. 二次曲面 · Bayes Lab"
    page.reload()
    settle(page)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"
    assert page.evaluate("document.querySelector('.js-plotly-plot').layout.font.color") == "#e9ebef"
    assert re.findall("[A-Za-z]{3,}", page.locator("header:visible").inner_text()) == ["Bayes", "Lab"]
