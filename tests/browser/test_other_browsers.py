"""Firefox and WebKit: every page, and the faults that only they have shown."""

import base64
import io
import json
import os
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bayes_lab.views import SITE
from scripts.other_browsers import driven, missing
from tests.browser.dragging import PICTURE, drag_on

# Notes uncaught errors, and the files that the page saves: MiniBrowser would ask where to put them.
WATCH = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
HTMLAnchorElement.prototype.click = async function () {
  const reader = new FileReader();
  reader.onload = () => (window.saved = reader.result.split(",")[1]);
  reader.readAsDataURL(await (await fetch(this.href)).blob());
};
"""
PRIOR = "[data-slider=prior-0]"

# On a busy machine the site's Python can take WebKit over a minute to start.
pytestmark = pytest.mark.server_only


class Tab:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: self.value(expression), expression)

    def settle(self):
        # A font that arrives late changes the formulas' height, and so the plot's.
        self.until("document.querySelector('.lab')?.stage.settled && document.fonts.status === 'loaded'")

    def visit(self, address):
        self.driver.get(f"{self.root}/{address}")
        self.driver.execute_script(WATCH)
        self.settle()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, selector):
        self.find(selector).click()
        self.settle()

    def exported(self, name):
        if not self.driver.find_elements(By.CSS_SELECTOR, "[data-export]"):
            self.press(".lab button[aria-label=Export]")
        self.value("window.saved = null")
        self.press(f"[data-export={name}]")
        return base64.b64decode(self.until("window.saved"))


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    if lacking := missing(request.param):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not installed: {', '.join(lacking)}")
    with driven(request.param, tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture
def tab(driver, server):
    opened = Tab(driver, server.url)
    yield opened
    ActionChains(driver).reset_actions()
    faults = opened.value("window.faults ?? []")
    # The next test starts as a new visitor.
    driver.get(f"{server.plain_url}")
    driver.execute_script("sessionStorage.clear(); localStorage.clear()")
    assert faults == []


@pytest.mark.smoke
@pytest.mark.parametrize("slug", SITE.slugs)
def test_a_page_follows_a_drag_live_and_exports_its_figure(tab, slug):
    address, grip = drag_on(slug)
    tab.visit(address)
    tab.value(f"window.before = {PICTURE}")
    pointer = ActionChains(tab.driver, duration=0)
    pointer.click_and_hold(tab.find(grip)).move_by_offset(-15, 0).move_by_offset(-15, 0).perform()
    tab.until(f"document.querySelector('.lab.held') && {PICTURE} !== window.before")
    pointer.release().perform()
    tab.until("!document.querySelector('.lab.held')")
    tab.settle()
    assert tab.value(f"{PICTURE} !== window.before")
    assert tab.find(".lab .notice").text == ""
    picture = Image.open(io.BytesIO(tab.exported("png")))
    assert picture.size == (1920, 1080)
    coloured = np.asarray(picture.convert("RGB").convert("HSV"))[..., 1] > 100
    assert coloured.sum() > 1000


def test_an_svg_is_exported(tab):
    tab.visit("minimum-error?step=threshold")
    assert "healthy" in "".join(ElementTree.fromstring(tab.exported("svg")).itertext())


def test_a_pdf_is_exported(tab):
    tab.visit("minimum-error?step=threshold")
    assert tab.exported("pdf").startswith(b"%PDF")


def test_arrow_keys_held_on_a_slider_leave_the_fields_and_the_address_right(tab):
    tab.visit("minimum-error?step=threshold")
    tab.value(f"window.slider = document.querySelector('{PRIOR}')")
    start, step = tab.value("[slider.valueAsNumber, Number(slider.step)]")
    tab.value("slider.focus()")
    # As many presses as four seconds of key repeat, which is more writes than WebKit allows the address.
    keys = ActionChains(tab.driver)
    for key in [Keys.LEFT] * 30 + [Keys.RIGHT] * 45 + [Keys.LEFT] * 45:
        keys.send_keys(key).pause(1 / 30)
    keys.perform()
    tab.settle()
    assert tab.value("window.faults") == []
    wanted = pytest.approx(start - 30 * step)
    assert tab.value("slider.valueAsNumber") == wanted
    assert float(tab.find(".class-row .field").get_property("value")) == wanted
    tab.value("sessionStorage.clear()")
    tab.driver.refresh()
    tab.settle()
    assert float(tab.find(PRIOR).get_property("value")) == wanted


def test_an_address_that_cannot_be_written_holds_nothing_up_and_is_written_later(tab):
    tab.visit("")
    tab.value("void (window.allowed = History.prototype.replaceState)")
    tab.value("void (History.prototype.replaceState = () => { throw new DOMException('', 'SecurityError') })")
    for _ in range(2):
        before = tab.value(PICTURE)
        tab.find(PRIOR).send_keys(Keys.PAGE_UP)
        tab.until("(lab => lab.channel.idle && lab.plots.settled)(document.querySelector('.lab').stage)")
        assert tab.value(PICTURE) != before
    assert "scene=" not in tab.value("location.search")
    tab.value("void (History.prototype.replaceState = window.allowed)")
    tab.until("location.search.includes('scene=')")


def strokes(tab):
    """Whether the style sheet strikes a cancelled term, and whether the browser adds any ink of its own."""
    term = tab.find("math .cancelled, math menclose")
    tab.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", term)

    def inked(style):
        tab.driver.execute_script(
            "for (const part of arguments[0].children) part.style.opacity = 0;"
            "arguments[0].style.cssText = arguments[1]",
            term,
            style,
        )
        # Cut from the whole window, since WebKit's screenshot of one element lacks the stroke.
        picture = Image.open(io.BytesIO(tab.driver.get_screenshot_as_png())).convert("L")
        box = tab.driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", term)
        inside = box["left"] + 3, box["top"] + 3, box["right"] - 3, box["bottom"] - 3
        darkest, palest = picture.crop(inside).getextrema()
        return palest - darkest > 40

    return inked(""), inked("background: none")


def test_a_cancelled_term_has_one_stroke_on_screen_and_in_an_exported_page(tab, tmp_path):
    tab.visit("gaussian-cases?step=terms")
    assert strokes(tab) == (True, False)
    (tmp_path / "sweep.html").write_bytes(tab.exported("html"))
    tab.driver.get((tmp_path / "sweep.html").as_uri())
    tab.until("document.querySelector('math') && document.fonts.status === 'loaded'")
    assert strokes(tab) == (True, False)


def test_play_and_copying_a_figure_need_nothing_that_safari_16_lacks(tab):
    tab.visit("minimum-error?step=threshold")
    tab.value("[delete AbortSignal.any, delete window.OffscreenCanvas]")
    tab.press(".play .menu > button")
    tab.find("[data-animation]").click()
    tab.until(f"document.querySelector('{PRIOR}').valueAsNumber > 0.7")
    tab.press("[data-command=pause]")
    tab.press(".lab button[aria-label=Export]")
    tab.value("delete Promise.withResolvers")
    tab.find("[data-export=copy]").click()
    notice = tab.until("document.querySelector('.lab .notice').textContent")
    button = tab.find("[data-export=copy]")
    assert notice in (button.get_attribute("data-done"), button.get_attribute("data-saved"))


def test_the_keys_that_end_chinese_input_leave_the_form_alone(tab):
    tab.visit("")
    field, before = tab.find(".lab form .field"), tab.value("location.search")
    field.send_keys(Keys.END, "1")
    typed = field.get_property("value")
    for key in ("Enter", "Escape"):
        # As Safari sends them: after the composition has ended.
        event = json.dumps({"key": key, "keyCode": 229, "bubbles": True, "cancelable": True})
        tab.value(f"document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {event}))")
        tab.settle()
        assert (field.get_property("value"), tab.value("location.search")) == (typed, before)
    field.send_keys(Keys.ENTER)
    tab.until("location.search.includes('scene=')")


def test_a_link_is_copied_without_the_clipboard_api(tab):
    tab.visit("?preset=reject")
    tab.value("delete Navigator.prototype.clipboard")
    tab.press(".lab button[aria-label=Link]")
    link = tab.find("[data-link]").get_attribute("data-link")
    tab.find("[data-link]").click()
    tab.until("document.querySelector('.lab .notice').textContent.includes('Link copied')")
    tab.value("document.body.appendChild(document.createElement('textarea')).focus()")
    ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    assert tab.until("document.activeElement.value") == link
