"""The first three promises as a user meets them, on every page, with prompt replies and with late ones.

tests/lab/promises/ holds every step and preset to them, without a browser.
"""

import pytest

from bayes_lab.views import SITE
from scripts.harness import centre_of, drag, readout, settle, visit
from tests.browser.dragging import PICTURE, drag_on

# Holds back the stage's replies on either host, or drops them once `dead` is set on the socket.
LATE = """window.WebSocket = class extends WebSocket {
  addEventListener(type, action, options) {
    const ours = type === "message" && this.url.endsWith("/live");
    if (ours) window.liveSocket = this;
    const late = (event) => this.dead || setTimeout(() => action(event), DELAY);
    super.addEventListener(type, ours ? late : action, options);
  }
};
window.Worker = class extends Worker {
  addEventListener(type, action, options) {
    const late = (event) => setTimeout(() => action(event), DELAY);
    super.addEventListener(type, type === "message" ? late : action, options);
  }
}"""
PRIORS = "input[form=priors]"


@pytest.fixture(params=[0, 300], ids=["prompt", "late"])
def user(request, new_page):
    page = new_page()
    page.add_init_script(LATE.replace("DELAY", str(request.param)))
    return page


def values(page, selector):
    return page.locator(selector).evaluate_all("fields => fields.map((field) => field.value)")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
    settle(page)


def type_priors(page, *texts):
    page.locator(PRIORS).first.select_text()
    for k, text in enumerate(texts):
        while not page.locator(PRIORS).nth(k).evaluate("field => field === document.activeElement"):
            page.keyboard.press("Tab")
        page.keyboard.type(text, delay=120)
    keys(page, "Enter")


@pytest.mark.parametrize("slug", SITE.slugs)
def test_a_page_uses_keeps_and_undoes_what_the_user_does(server, user, slug):
    address, grip = drag_on(slug)
    visit(user, f"{server.url}/{address}")
    start = user.evaluate(PICTURE)
    user.locator(grip).focus()
    keys(user, *["ArrowLeft"] * 4)
    nudged = user.evaluate(PICTURE)

    press(user, "Axis limits")
    limit = user.locator("#window input").first
    low = str(float(limit.input_value()) - 1.25)
    limit.fill("1//2")
    user.locator("#window input").last.click()
    user.locator(".masthead").click(position={"x": 700, "y": 20})
    settle(user)
    assert "“1//2” is not a number" in user.locator(".notice").inner_text()
    press(user, "Axis limits")
    limit.fill(low)
    keys(user, "Enter")
    assert float(limit.input_value()) == pytest.approx(float(low))
    assert user.evaluate(PICTURE) != nudged
    keys(user, "Control+z")
    assert user.evaluate(PICTURE) == nudged != start
    keys(user, "Escape")

    here = user.url
    user.get_by_role("link", name="Practice" if slug == "playground" else "Open in the playground").click()
    settle(user)
    user.go_back()
    settle(user)
    assert (user.url, user.evaluate(PICTURE)) == (here, nudged)
    if onward := user.locator(".pager [aria-keyshortcuts=PageDown]").all():
        onward[0].dblclick(delay=60)
        settle(user)
        keys_in_order = [step.key for step in SITE.page(slug).steps]
        was = keys_in_order.index(here.split("step=")[1].split("&")[0])
        assert f"step={keys_in_order[was + 1]}&" in user.url
        user.go_back()
        settle(user)
        assert (user.url, user.evaluate(PICTURE)) == (here, nudged)
    # Past the journeys between steps, which undo also retraces, one press takes back all four arrows.
    keys(user, *["Control+z"] * (3 if onward else 1))
    assert user.evaluate(PICTURE) == start


def test_priors_typed_with_tab_are_checked_together(server, user):
    visit(user, f"{server.url}/?preset=three-classes")
    type_priors(user, "0.5", "0.4", "0.3")
    assert "sum to 1.2" in user.locator("#priors .refusal").inner_text()
    assert values(user, PRIORS) == ["0.5", "0.4", "0.3"]
    keys(user, "Escape")
    assert values(user, PRIORS) == ["0.3", "0.4", "0.3"]


def test_a_late_frame_does_not_spoil_the_field_that_was_tabbed_into(server, user):
    visit(user, server.url)
    user.locator(PRIORS).first.fill("1/4")
    user.keyboard.press("Enter")
    user.locator(PRIORS).last.select_text()
    settle(user)
    user.keyboard.type("3/5")
    keys(user, "Enter")
    assert values(user, PRIORS) == ["0.4", "0.6"]


def test_a_refused_covariance_stays_until_its_panel_goes_and_is_then_reported(server, user):
    visit(user, server.url)
    user.locator(".class-row button").first.click()
    for field, text in zip(range(4), "1224", strict=True):
        user.locator("#covariance-0 input").nth(field).fill(text)
    user.locator("#losses input").last.click()
    settle(user)
    assert values(user, "#covariance-0 input") == list("1224")
    assert "singular" in user.locator("#covariance-0 .refusal").inner_text()
    user.locator(".class-row button").last.click()
    settle(user)
    assert "was not used. Σ is singular" in user.locator(".notice").inner_text()


def test_undo_just_after_enter_takes_back_the_whole_entry(server, user):
    visit(user, server.url)
    user.locator(".class-row button").first.click()
    user.locator("#mean-0 input").first.select_text()
    keys(user, "2", "Tab", "1", "Enter", "Control+z")
    user.locator("[data-readout=error]").click()
    settle(user)
    assert (values(user, "#mean-0 input"), "scene=" in user.url) == (["-1.6", "-0.3"], False)


def test_a_double_click_removes_one_class_and_one_slide(server, user):
    visit(user, f"{server.url}/?preset=six-classes")
    user.locator(".class-row button").first.click()
    user.get_by_role("button", name="Remove", exact=True).dblclick(delay=60)
    settle(user)
    assert len(values(user, PRIORS)) == 5
    press(user, "Deck")
    press(user, "Add the ready-made lecture")
    count = user.locator(".deck li").count()
    user.get_by_role("button", name="Remove slide 1", exact=True).dblclick(delay=60)
    settle(user)
    assert user.locator(".deck li").count() == count - 1
    keys(user, "Control+z")
    assert user.locator(".deck li").count() == count


def there_and_back(user):
    user.get_by_role("link", name="Open in the playground").click()
    settle(user)
    user.go_back()
    settle(user)


def test_marks_outlast_a_trip_to_the_playground(server, user):
    visit(user, f"{server.url}/practice?seed=7031&step=discriminants")
    user.locator("#entry-0").fill("77")
    keys(user, "Enter")
    there_and_back(user)
    assert "seed=7031" in user.url
    assert (values(user, "#entry-0"), user.locator(".part[data-verdict=wrong]").count()) == (["77"], 1)


@pytest.mark.server_only
def test_an_upload_outlasts_a_trip_to_the_playground(server, user):
    visit(user, f"{server.url}/your-data")
    rows = "".join(f"{k % 7 + 3 * (k % 2)},{k * k % 11},{'ab'[k % 2]}\n" for k in range(40))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,class\n{rows}".encode()}
    user.locator("input[type=file]").first.set_input_files(table)
    user.get_by_text("40 of 40 rows").wait_for()
    there_and_back(user)
    assert "40 of 40 rows" in readout(user, "rows")


def test_the_clicker_works_after_typing_and_undo_stays_on_its_slide(server, user):
    visit(user, f"{server.url}/?present=1&veil=1")
    user.locator(PRIORS).first.fill("0.2")
    keys(user, "PageDown")
    assert "veil" not in user.url and values(user, PRIORS) == ["0.2", "0.8"]
    keys(user, "Escape")
    for name in ("Deck", "Add the ready-made lecture", "Present from slide 2"):
        press(user, name)
    user.locator(PRIORS).first.fill("0.2")
    keys(user, "Enter", "ArrowRight")
    third = user.url
    keys(user, "Control+z")
    assert (readout(user, "slide").split()[0], user.url) == ("3", third)
    for key in ("Escape", "p", "PageUp"):
        keys(user, key)
    assert readout(user, "slide") == "2 / 24"


@pytest.mark.server_only
def test_a_connection_that_dies_silently_is_noticed_and_replaced(server, page):
    page.add_init_script(LATE.replace("DELAY", "0"))
    visit(page, server.url)
    error = readout(page, "error")
    page.evaluate("liveSocket.dead = true")
    drag(page, "mean-0", -60, 0, release=False)
    page.mouse.up()
    page.locator(".offline-notice").wait_for()
    settle(page)
    assert readout(page, "error") != error
    assert page.locator(".offline-notice").is_hidden()


def test_slides_that_cannot_be_stored_stay_for_now_and_the_user_is_told(server, page):
    visit(page, server.url)
    press(page, "Deck")
    press(page, "Add this scene")
    page.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; }"
    )
    press(page, "Add this scene")
    assert "storage is full" in page.locator(".notice").inner_text()
    page.get_by_role("link", name="Practice").click()
    press(page, "Deck (2)")


def test_the_camera_is_in_the_link(server, new_page):
    def eye(page):
        return page.evaluate(
            "Object.values(document.querySelector('.js-plotly-plot').layout.scene.camera.eye)"
        )

    page, other = new_page(), new_page()
    visit(page, f"{server.url}/?preset=three-features")
    start, (x, y) = eye(page), centre_of(page, "[data-plot=main]")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y + 30, steps=4)
    page.mouse.up()
    settle(page)
    visit(other, page.url)
    assert eye(other) == pytest.approx(eye(page))
    assert eye(page) != pytest.approx(start, abs=0.1)
    keys(page, "Control+z")
    assert eye(page) == pytest.approx(start)


@pytest.mark.server_only
def test_learning_curves_are_in_the_link(server, new_page):
    page, other = new_page(), new_page()
    visit(page, f"{server.url}/your-data")
    press(page, "Learning curve")
    # A seed whose curves the server has not drawn, as after a restart.
    visit(other, f"{page.url}&seed=4711")
    assert "120" in readout(other, "trials")


def test_while_presenting_esc_takes_back_a_refused_entry_and_page_down_sends_a_typed_one(server, user):
    visit(user, f"{server.url}/?present=1")
    start = values(user, PRIORS)
    type_priors(user, "2")
    keys(user, "Escape")
    assert (values(user, PRIORS), user.locator(".presenter").count()) == (start, 1)
    user.locator(PRIORS).first.fill("0.8")
    keys(user, "PageDown", "b")
    assert values(user, PRIORS) == ["0.8", "0.2"]


def test_a_refusal_follows_the_language_and_a_double_click_adds_one_slide(server, user):
    visit(user, server.url)
    press(user, "Deck")
    user.get_by_role("button", name="Add this scene").dblclick()
    settle(user)
    assert user.locator(".deck li").count() == 1
    keys(user, "Escape")
    type_priors(user, "2")
    press(user, "中文")
    assert "先验" in user.locator("#priors [data-refusal]").inner_text()


def test_what_is_typed_while_the_next_step_is_on_its_way_is_reported(server, new_page):
    page = new_page()
    page.add_init_script(LATE.replace("DELAY", "1500"))
    visit(page, f"{server.url}/practice?seed=42")
    page.keyboard.press("PageDown")
    page.locator("input[data-draft]").first.fill("0.18")
    settle(page)
    assert "was not used" in page.locator(".notice").inner_text()
