import io
import json
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from scripts.harness import boundary, drag, readout, settle, visit

FORMATS = Path(__file__).parents[1] / "formats"


def click(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def upload(page, data):
    picker = page.wait_for_selector(".popup input[type=file]", state="attached")
    picker.set_input_files({"name": "a.json", "mimeType": "", "buffer": data})
    # The stage empties it when the job has ended.
    page.wait_for_function("picker => !picker.files.length", arg=picker)
    settle(page)


def download(page, name):
    with page.expect_download() as saved:
        click(page, name)
    return saved.value.path().read_bytes()


def test_a_clicker_turns_the_page_even_just_after_a_drag(server, page):
    visit(page, f"{server.url}/minimum-error?present=1")
    drag(page, "mean-0", 20, 0)
    press(page, "ArrowRight")
    assert readout(page, "slide").startswith("2 /")
    page.locator("input[type=range]").first.click()
    press(page, "ArrowLeft")
    assert readout(page, "slide").startswith("1 /")
    press(page, "PageDown", "PageDown", "PageUp", "Escape")
    assert "step=posteriors" in page.url
    assert "present" not in page.url


def test_a_deck_is_kept_played_across_pages_and_saved(server, page, new_page):
    visit(page, f"{server.url}/?preset=reject")
    click(page, "Deck")
    click(page, "Add this scene")
    page.get_by_label("Caption of slide 1").fill("Doubt <pays>")
    press(page, "Enter")
    visit(page, f"{server.url}/minimum-error?step=threshold")
    click(page, "Deck (1)")
    click(page, "Add this scene")
    saved = download(page, "Save")

    click(page, "Present the deck")
    assert page.locator(".presenter h1").inner_text() == "Doubt <pays>"
    page.reload()
    settle(page)
    press(page, "PageDown")
    assert readout(page, "slide") == "2 / 2"
    press(page, "Escape")
    page.wait_for_function("document.title.includes('Minimum error')")
    page.wait_for_selector(".lesson")
    assert "/minimum-error?step=threshold" in page.url

    other = new_page()
    visit(other, server.url)
    click(other, "Deck")
    upload(other, saved)
    assert other.get_by_label("Caption of slide 1").input_value() == "Doubt <pays>"


def test_a_saved_scene_opens_from_any_page(server, page, new_page):
    visit(page, server.url)
    drag(page, "mean-1", 40, -30)
    click(page, "Link")
    saved = download(page, "Save the scene")
    other = new_page()
    visit(other, f"{server.url}/minimum-error")
    click(other, "Link")
    upload(other, saved)
    other.wait_for_function("document.title.startsWith('Playground')")
    other.wait_for_selector(".workspace")
    settle(other)
    assert boundary(other) == boundary(page)


def test_a_bad_file_is_explained_and_leaves_the_scene_alone(server, page):
    visit(page, server.url)
    picture, good = boundary(page), (FORMATS / "scene-1.json").read_bytes()
    click(page, "Link")
    for data, cause in [
        (good[:-40], "damaged"),
        (json.dumps(json.loads(good) | {"version": 3}).encode(), "newer Bayes Lab"),
        (b" " * 5_000_000, "limit of 32 KB"),
    ]:
        upload(page, data)
        assert cause in page.locator(".notice").inner_text()
        assert boundary(page) == picture


def test_the_copied_link_and_the_qr_code_lead_to_the_same_picture(server, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, server.url)
    drag(page, "mean-1", 40, -30)
    click(page, "Link")
    click(page, "Copy the link")
    copied = page.evaluate("navigator.clipboard.readText()")
    click(page, "Show a QR code")
    # About as many pixels as a phone at the back of a hall gives the screen.
    scanned = zxingcpp.read_barcode(Image.open(io.BytesIO(page.screenshot())).resize((400, 225))).text
    for url in (copied, scanned):
        other = new_page()
        visit(other, url)
        assert boundary(other) == boundary(page)


@pytest.mark.parametrize(("width", "height", "least"), [(1024, 768, 20), (1920, 1080, 28)])
def test_presenter_mode_fills_the_screen_with_large_text(server, new_page, width, height, least):
    page = new_page(width, height)
    visit(page, f"{server.url}/?present=1&strip=off")
    assert page.locator(".plot").bounding_box()["height"] > 0.9 * height
    assert (
        page.evaluate("parseFloat(getComputedStyle(document.querySelector('.xtick text')).fontSize)") >= least
    )


def focused(page):
    return page.evaluate(
        "(({ariaLabel, className, tagName}) => ariaLabel || className || tagName)(document.activeElement)"
    )


def test_the_focus_outlives_menus_dialogs_steps_and_presenter_mode(server, page):
    def enter(name):
        page.get_by_role("button", name=name).first.focus()
        press(page, "Enter")

    visit(page, f"{server.url}/minimum-error?step=rare")
    enter("About even")
    assert focused(page) == "side"
    press(page, "PageDown")
    assert focused(page) == "side"
    enter("Link")
    enter("Show a QR code")
    press(page, "Tab")
    assert page.locator(".qr button:focus").count() == 1
    press(page, "Escape")
    assert focused(page) == "Link"
    enter("Deck")
    enter("Add this scene")
    enter("Remove slide 1")
    assert page.locator(".deck :focus").count() == 1
    press(page, "Escape")
    enter("Present")
    assert focused(page) == "presenter"
    enter("Show a QR code")
    press(page, "PageDown")
    assert focused(page) == "Show a QR code"
    assert page.locator(".qr").count() == 0
    assert "step=threshold" in page.url
    press(page, "Escape")
    assert focused(page) == "Present"
    visit(page, f"{server.url}/minimum-error?step=posteriors")
    enter("Back")
    assert focused(page) not in ("BODY", "button")


@pytest.mark.parametrize(
    "slide",
    [
        "minimum-error?step=posteriors",
        "gaussian-cases?step=tilt&answer=better",
        "missing-and-noisy?step=errors",
        "thresholds?step=own&controls=numbers",
        "?preset=six-classes",
        "?controls=numbers.losses.priors&strip=off",
    ],
)
def test_a_small_projector_cuts_nothing_off(server, new_page, slide):
    page = new_page(1024, 768)
    visit(page, f"{server.url}/{slide}&present=1")
    cut = page.locator(".presenter :is(.side, .formulas, .tag > span, .bars .name)").evaluate_all(
        """(parts) => parts
          .filter((p) => p.scrollWidth > p.clientWidth || (!p.tabIndex && p.scrollHeight > p.clientHeight))
          .map((part) => part.innerText)"""
    )
    assert cut == []
