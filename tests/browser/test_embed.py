"""An embedded scene, in a page of another origin."""

import sys

import pytest

from bayes_lab.layouts.embed import SANDBOX
from scripts.harness import CENTRE, Server, boundary, drag, readout, settle, visit

MEAN = "[data-handle=mean-0]"
TALL = '<div style="height: 3000px"></div>'


@pytest.fixture
def course(tmp_path):
    """Opens a page with this body, and gives its frames once they are drawn."""
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "{port}"]
    with Server(command=command, folder=tmp_path) as site:

        def opened(page, body):
            head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            icon = '<link rel="icon" href="data:,">'
            (tmp_path / "index.html").write_text(f"<!DOCTYPE html>{head}{icon}{body}", "utf-8")
            page.goto(f"http://course.localhost:{site.port}/")
            frames = [each.content_frame() for each in page.query_selector_all("iframe")]
            for frame in frames:
                settle(frame)
            return frames

        yield opened


def framed(server, address="?embed=1", width=800, height=560):
    size = f'width="{width}" height="{height}" style="max-width: 100%; border: 0"'
    return f'<iframe src="{server.url}/{address}" {size} sandbox="{SANDBOX}"></iframe>'


def test_the_copied_code_gives_a_scene_to_drag_reset_and_open(server, new_page, course):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, f"{server.url}/?preset=three-classes")
    authors = readout(page, "error")
    page.get_by_role("button", name="Link").click()
    page.get_by_role("button", name="Choose its controls").click()
    page.locator(".embed-choice").get_by_label("Priors").uncheck()
    settle(page)
    page.get_by_role("button", name="Copy embed code").click()
    page.get_by_text("Embed code copied").wait_for()

    (frame,) = course(page, page.evaluate("navigator.clipboard.readText()"))
    assert frame.locator("header:visible, input[type=range]").count() == 0
    assert readout(frame, "error") == authors
    drawn = boundary(frame)
    drag(frame, "mean-0", 50, 10, release=False)
    frame.wait_for_selector(".lab.held")
    assert boundary(frame) != drawn
    # Let go outside the frame, and come back.
    page.mouse.move(1000, 300)
    page.mouse.up()
    page.mouse.move(300, 300)
    settle(frame)
    readers = readout(frame, "error")
    assert readers != authors

    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in Bayes Lab").click()
    settle(opened.value)
    assert readout(opened.value, "error") == readers
    assert opened.value.locator("header.masthead").is_visible()
    opened.value.close()
    frame.get_by_role("button", name="Reset").click()
    settle(frame)
    assert readout(frame, "error") == authors


def test_the_plot_fills_a_frame_of_any_size(server, page, course):
    sized = framed(server), framed(server, "?embed=1&controls=none")
    for frame, share in zip(course(page, "".join(sized)), (0.5, 0.85), strict=True):
        for width, height in ((800, 560), (320, 560), (640, 360), (1300, 700)):
            element = frame.frame_element()
            element.evaluate(
                "(frame, size) => Object.assign(frame, size)", {"width": width, "height": height}
            )
            element.scroll_into_view_if_needed()
            frame.wait_for_function(
                "([width, area]) => innerWidth === width && document.querySelector('.main-svg').clientWidth"
                " * document.querySelector('.main-svg').clientHeight > area"
                " && document.querySelector('.main-svg').clientWidth <= width",
                arg=[width, share * width * height],
            )
            assert frame.evaluate("document.documentElement.scrollHeight") <= height


def test_embeds_leave_each_other_the_full_app_and_the_pages_history_and_focus_alone(server, page, course):
    visit(page, server.url)
    start = readout(page, "error")
    drag(page, "mean-0", 60, 0)
    stored = """Object.fromEntries(Object.entries({ ...sessionStorage, ...localStorage })
      .filter(([key]) => key.startsWith("bayes-lab:")))"""
    before, entries = page.evaluate(stored), page.evaluate("history.length")
    lesson = framed(server, "minimum-error?step=rare&embed=1", 400, 400)
    # On the app's own origin, where the frames could read the tab's storage.
    page.goto(server.plain_url)
    page.set_content(f"<input autofocus>{2 * framed(server, width=400, height=400)}{lesson}")
    page.locator("input").focus()
    first, second, question = (each.content_frame() for each in page.query_selector_all("iframe"))
    for frame in (first, second, question):
        settle(frame)
    assert page.evaluate("document.activeElement.localName") == "input"
    assert [readout(first, "error"), readout(second, "error")] == [start, start]

    drag(first, "mean-0", 30, 0)
    assert readout(first, "error") != readout(second, "error") == start
    question.get_by_role("button", name="About even").click()
    question.wait_for_selector(".verdict")
    page.wait_for_function("document.activeElement === document.body")
    assert (page.evaluate(stored), page.evaluate("history.length")) == (before, entries + 1)


@pytest.mark.parametrize("address", ["?embed=1", "quadrics?embed=1&step=space"])
def test_the_wheel_and_a_finger_scroll_the_page(server, new_page, course, address):
    page = new_page(420, 700, has_touch=True)
    (frame,) = course(page, framed(server, address) + TALL)
    assert frame.locator(".plot canvas").count() > 0 or address == "?embed=1"
    window = "JSON.stringify(document.querySelector('.lab').stage.memory.state.scene.window)"
    before = frame.evaluate(window)
    page.mouse.move(100, 280)
    page.mouse.wheel(0, 60)
    page.wait_for_function("scrollY === 60")

    touch = page.context.new_cdp_session(page)
    for kind, heights in (("touchStart", [230]), ("touchMove", range(220, 90, -10))):
        for y in heights:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 100, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 120")
    settle(frame)
    assert frame.evaluate(window) == before


def test_in_a_scaled_slide_a_handle_follows_the_pointer_and_the_slides_keep_their_keys(server, page, course):
    keys = (
        "<script>const keys = []; document.addEventListener('keydown', ({ key }) => keys.push(key))</script>"
    )
    (frame,) = course(page, f'<div style="transform: scale(0.7)">{framed(server)}</div>{keys}')

    def on_screen(selector):
        """Playwright's own boxes leave out the scale of another origin's frame."""
        box, inner = frame.frame_element().bounding_box(), frame.eval_on_selector(selector, CENTRE)
        return box["x"] + 0.7 * inner[0], box["y"] + 0.7 * inner[1]

    for selector, (dx, dy) in ((MEAN, (40, -30)), ("[data-slider=prior-0]", (20, 0))):
        (x, y), before = on_screen(selector), readout(frame, "error")
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=4)
        page.mouse.up()
        settle(frame)
        assert readout(frame, "error") != before
        if selector == MEAN:
            assert on_screen(MEAN) == pytest.approx((x + dx, y + dy), abs=1.5)
        page.wait_for_function("document.activeElement === document.body")
        page.keyboard.press("ArrowRight")
    assert page.evaluate("keys") == ["ArrowRight"] * 2

    # With Control, the wheel is meant for the plot.
    page.mouse.move(*on_screen(MEAN))
    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    frame.wait_for_function("document.querySelector('.lab').stage.memory.state.scene.window?.x?.[0] < -5")
