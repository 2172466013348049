from itertools import pairwise

import pytest

from scripts.harness import boundary, centre_of, drag, readout, settle, visit


@pytest.fixture
def playground(server, page):
    visit(page, server.url)
    return page


def test_the_boundary_and_the_error_move_before_the_button_is_released(playground):
    before, error = boundary(playground), readout(playground, "error")
    drag(playground, "mean-0", -70, 30, release=False)
    playground.wait_for_function(
        "error => document.querySelector('[data-readout=error]').innerText !== error", arg=error
    )
    assert boundary(playground) != before
    assert "scene=" not in playground.url
    playground.mouse.up()
    settle(playground)
    assert "scene=" in playground.url


def test_a_second_drag_at_once_neither_remounts_nor_pulls_the_handle_back(playground):
    playground.evaluate("""() => {
        window.graph = document.querySelector('.js-plotly-plot');
        const handle = document.querySelector('[data-handle=mean-0]');
        window.places = [];
        new MutationObserver(() => places.push(handle.getBoundingClientRect().x))
            .observe(handle, { attributeFilter: ['style'] });
    }""")
    x, y = centre_of(playground, "[data-handle=mean-0]")
    playground.mouse.move(x, y)
    for leg in (1, 2, 3):
        playground.mouse.down()
        playground.mouse.move(x - 30 * leg, y, steps=3)
        playground.mouse.up()
    settle(playground)
    places = playground.evaluate("places")
    assert max(later - earlier for earlier, later in pairwise(places)) < 1
    assert centre_of(playground, "[data-handle=mean-0]") == pytest.approx((x - 90, y), abs=1.5)
    assert playground.evaluate("graph === document.querySelector('.js-plotly-plot')")


def test_a_reload_a_link_and_a_return_all_give_the_same_picture(playground, new_page):
    drag(playground, "axis-1-0", -30, 40)
    picture = boundary(playground)
    other = new_page()
    visit(other, playground.url)
    assert boundary(other) == picture

    playground.reload()
    settle(playground)
    assert boundary(playground) == picture

    playground.get_by_role("link", name="Practice").click()
    playground.wait_for_function("document.querySelector('.lab')?.stage.page === 'practice'")
    playground.get_by_role("link", name="Playground", exact=True).click()
    playground.wait_for_function("document.querySelector('.lab')?.stage.page === 'playground'")
    settle(playground)
    assert boundary(playground) == picture
    assert playground.url == other.url


def test_undo_and_redo_walk_through_the_edits(playground):
    pictures = [boundary(playground)]
    for handle in ("mean-0", "mean-1"):
        drag(playground, handle, 25, 25)
        pictures.append(boundary(playground))
    for keys, expected in [("Control+z", 1), ("Control+z", 0), ("Control+Shift+z", 1)]:
        playground.keyboard.press(keys)
        settle(playground)
        assert boundary(playground) == pictures[expected]


def test_a_textbook_problem_can_be_typed_and_a_bad_entry_is_explained_beside_it(playground):
    playground.get_by_role("button", name="Case 1").click()
    for j, mean in enumerate(("-1", "1")):
        playground.locator(".class-row button").nth(j).click()
        playground.locator(f"#mean-{j} input").nth(0).fill(mean)
        playground.locator(f"#mean-{j} input").nth(1).fill("0")
        playground.locator(f"#covariance-{j} input").fill("1")
        playground.keyboard.press("Enter")
    playground.locator("input[form=priors]").first.fill("1/2")
    playground.keyboard.press("Enter")
    settle(playground)
    assert readout(playground, "error") == "15.87 %"

    playground.locator("#covariance-1 input").fill("-2")
    playground.keyboard.press("Enter")
    settle(playground)
    assert "not positive definite" in playground.locator("#covariance-1 .refusal").inner_text()
    assert readout(playground, "error") == "15.87 %"


def test_a_name_stays_text_on_the_plot_and_the_page(playground):
    name = "<b>$x$</b> *a* &amp;"
    playground.locator(".class-row button").first.click()
    playground.locator("#name-0 input").fill(name)
    playground.keyboard.press("Enter")
    settle(playground)
    assert name in playground.locator(".class-row").first.inner_text()
    assert name in playground.locator(".js-plotly-plot").text_content()


def test_arrow_keys_move_a_handle_and_the_numbers_are_announced(playground):
    x, y = centre_of(playground, "[data-handle=mean-0]")
    playground.locator("[data-handle=mean-0]").focus()
    playground.keyboard.press("Shift+ArrowLeft")
    settle(playground)
    assert centre_of(playground, "[data-handle=mean-0]") == pytest.approx((x - 24, y), abs=1)
    assert readout(playground, "error") in " ".join(
        playground.locator(".lab [aria-live]").text_content().split()
    )


def test_dragging_the_background_pans(playground):
    x, y = centre_of(playground, "[data-handle=mean-0]")
    playground.mouse.move(x - 200, y + 150)
    playground.mouse.down()
    playground.mouse.move(x - 150, y + 120, steps=3)
    playground.mouse.up()
    settle(playground)
    assert centre_of(playground, "[data-handle=mean-0]") == pytest.approx((x + 50, y - 30), abs=1)


def test_on_a_phone_a_finger_drags_without_scrolling(server, new_page):
    phone = new_page(390, 780, has_touch=True, is_mobile=True, locale="zh-CN")
    visit(phone, server.url)
    assert phone.get_by_role("button", name="重置").is_visible()
    x, y = centre_of(phone, "[data-handle=mean-0]")
    touch = phone.context.new_cdp_session(phone)
    for kind, rise in [("touchStart", 0), ("touchMove", 20), ("touchMove", 60)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(phone)
    assert centre_of(phone, "[data-handle=mean-0]") == pytest.approx((x, y - 60), abs=1.5)
    assert phone.evaluate("scrollY") == 0


def test_text_written_in_place_during_a_drag_is_what_a_whole_page_would_show(server, new_page):
    page, shown = new_page(1366, 1400), "document.querySelector('.lab .content').textContent"
    visit(page, f"{server.url}/?preset=three-classes")
    drag(page, "probe", 150, -90, release=False)
    page.wait_for_function("document.querySelector('[data-readout=decision]').textContent.includes('2')")
    page.wait_for_timeout(500)
    during = page.evaluate(shown)
    page.mouse.up()
    settle(page)
    assert page.evaluate(shown) == during


@pytest.mark.parametrize(("dx", "dy"), [(-345, 0), (0, 350), (0, -390), (1000, 0)])
def test_a_handle_dragged_past_the_edge_stays_within_reach(playground, dx, dy):
    drag(playground, "mean-0", dx, dy)
    assert playground.locator("[data-handle=mean-0]").is_visible()
