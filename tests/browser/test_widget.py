"""The notebook's widget, in a real JupyterLab."""

import pytest

from scripts.harness import boundary, centre_of, drag, readout, settle
from scripts.jupyter import command, in_kernel, jupyterlab, view

CELLS = [
    "import bayes_lab\nfrom bayes_core import *\nfirst = bayes_lab.widget(height=340)\nfirst",
    "second = bayes_lab.widget(height=340)\nsecond",
    "first",
]
MEAN = "[data-handle=mean-0]"


@pytest.fixture(scope="module")
def lab():
    with jupyterlab() as running:
        yield running


@pytest.fixture
def page(new_page):
    return new_page(1200, 900)


def shows(frame, error):
    frame.locator("[data-readout=error]", has_text=error).wait_for()
    settle(frame)


@pytest.mark.smoke
def test_a_drag_reaches_python_and_the_widgets_other_view_but_not_another_widget(lab, page):
    lab.run(page, CELLS)
    twin, other, dragged = (view(page, cell) for cell in (2, 1, 0))
    in_kernel(page, "heard = []; first.observe(heard.append, 'problem')")
    start, drawn = readout(dragged, "error"), boundary(dragged)
    drag(dragged, "mean-0", 40, 20, release=False)
    dragged.wait_for_selector(".lab.held")
    assert boundary(dragged) != drawn
    page.mouse.up()
    settle(dragged)

    error = readout(dragged, "error")
    assert error != start
    assert (
        in_kernel(page, "print(len(heard), f'{100 * evaluate(first.problem).error:.2f} %')") == f"1 {error}"
    )
    shows(twin, error)
    assert readout(other, "error") == start

    in_kernel(page, "first.problem = Problem([Gaussian(-1, 1), Gaussian(1, 1)])")
    shows(dragged, "15.87 %")
    shows(twin, "15.87 %")
    assert readout(other, "error") == start


def test_styles_and_keys_stay_on_their_own_side_and_a_scaled_pointer_is_right(lab, page):
    lab.run(page, [*CELLS[:2], "print('last')"])
    frame = view(page, 1)
    page.add_style_tag(content="button { display: none !important } iframe { scale: 0.6 }")
    assert page.evaluate("[typeof Plotly, document.querySelector('.lab')]") == ["undefined", None]
    (x, y), start = centre_of(frame, MEAN), readout(frame, "error")
    drag(frame, "mean-0", 30, -20)
    assert readout(frame, "error") != start
    assert centre_of(frame, MEAN) == pytest.approx((x + 30, y - 20), abs=1.5)

    # In the notebook, the arrow would move to the next cell and B would add one.
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    frame.locator(MEAN).focus()
    before = page.evaluate(active)
    for key in ("Shift+ArrowDown", "b"):
        page.keyboard.press(key)
    settle(frame)
    assert centre_of(frame, MEAN)[1] == pytest.approx(y - 20 + 0.6 * 24, abs=2)
    assert (page.evaluate(active), page.locator(".jp-Cell").count()) == (before, 3)

    # After a drag they are the notebook's again.
    drag(frame, "mean-0", -20, 0)
    page.wait_for_function("document.activeElement.matches('.jp-Cell')")
    page.keyboard.press("ArrowDown")
    page.wait_for_function(f"{active} === 2")


def test_a_busy_kernel_gets_only_the_newest_move_and_jobs_and_themes_work(lab, page):
    cell = """import os, time, bayes_lab
from bayes_lab.stage.protocol import Conversation
asked, answer = [], Conversation.answer
def held(self, message):
    asked.append(message)
    while not os.path.exists("free"):
        time.sleep(0.01)
    return answer(self, message)
shown = bayes_lab.widget()
shown"""
    lab.run(page, [cell])
    frame = view(page, 0)
    start = readout(frame, "error")
    in_kernel(page, "Conversation.answer = held")
    drag(frame, "mean-0", 60, 20, release=False)
    box = frame.locator("[data-handle=mean-0]").bounding_box()
    page.mouse.move(box["x"] + 90, box["y"], steps=3)
    drawn = boundary(frame)
    (lab.folder / "free").touch()
    frame.wait_for_function("!document.querySelector('.lab').stage.channel.transport.underWay")
    assert boundary(frame) != drawn
    page.mouse.up()
    settle(frame)
    # Of seven moves, the first three and the last. A long silence would have one of them sent again.
    moves = "{str(json.loads(each)['edit']) for each in asked if json.loads(each).get('live')}"
    assert in_kernel(page, f"import json; print(len({moves}))") == "4"
    assert readout(frame, "error") != start

    with page.expect_download() as saved:
        frame.evaluate("""() => {
          const job = Object.assign(document.createElement("button"), { type: "button" });
          job.dataset.job = '{"op": "SaveScene"}';
          document.querySelector(".content").appendChild(job).click();
          job.remove();
        }""")
    assert saved.value.suggested_filename.endswith(".json")

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    frame.wait_for_selector(".lab.dark")


def test_a_moved_cell_keeps_its_scene(lab, page):
    lab.run(page, [CELLS[0], "print('last')"])
    frame = view(page, 0)
    drag(frame, "mean-0", 40, 20)
    error = readout(frame, "error")
    page.locator(".jp-Cell .jp-InputPrompt").last.click()
    command(page, "notebook:move-cell-up")
    page.locator(".jp-Cell").first.get_by_text("print").wait_for()
    moved = view(page, 1)
    assert readout(moved, "error") == error
    drag(moved, "mean-0", -20, 0)
    assert readout(moved, "error") != error
