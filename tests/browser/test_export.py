"""Exports made through the menu and opened in other programs, and Play."""

import io
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from PIL import Image

from scripts.harness import settle, visit

TITLE = "贝叶斯 Σ_{1} ‖w‖ ω₁ <b>R&D;"


def press(page, selector):
    page.click(selector)
    settle(page)


def open_menu(page, url, *choices):
    visit(page, url)
    press(page, "button[aria-label=Export]")
    for words in choices:
        press(page, f".export button:has-text('{words}')")


def exported(page, name):
    with page.expect_download() as download:
        page.click(f"[data-export={name}]")
    return download.value.path().read_bytes()


def poppler(program, data, *options):
    if not shutil.which(program):
        pytest.skip(f"{program} is needed")
    return subprocess.run([program, *options], input=data, capture_output=True, check=True).stdout


def test_svg_and_pdf_are_vectors_with_the_words_as_typed(server, page):
    open_menu(page, f"{server.url}/?preset=reject", "Paper column", "Greyscale", "Title and labels")
    page.fill("input[name=title]", TITLE)
    # Straight from the field to the button, as people do.
    svg, pdf = ElementTree.fromstring(exported(page, "svg")), exported(page, "pdf")
    words = ["".join(text.itertext()).replace("\u200b", "") for text in svg.findall(".//{*}text")]
    assert "贝叶斯 Σ1 ‖w‖ ω₁ <b>R&D;" in words
    assert svg.get("width") == "3.5in"
    assert svg.findall(".//{*}pattern")
    assert not svg.findall(".//{*}image")
    assert b"252 x 202.5 pts" in poppler("pdfinfo", pdf, "-")
    assert len(poppler("pdfimages", pdf, "-list", "-").splitlines()) == 2
    text = "".join(poppler("pdftotext", pdf, "-raw", "-", "-").decode().split())
    assert "贝叶斯Σ1‖w‖ω₁<b>R&D;" in text
    pixels = Image.open(io.BytesIO(poppler("pdftoppm", pdf, "-png", "-"))).convert("HSV")
    assert pixels.getextrema()[1:] == ((0, 0), (pytest.approx(26, abs=26), 255))


def test_png_in_4k_on_no_ground_and_on_the_clipboard(server, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_menu(page, f"{server.url}/minimum-error?step=threshold", "4K", "Transparent")
    picture = Image.open(io.BytesIO(exported(page, "png")))
    assert (picture.size, picture.getpixel((2, 2))[3]) == ((3840, 2160), 0)
    page.click("[data-export=copy]")
    page.wait_for_selector(".notice:has-text('Figure copied')")
    blob = "(await navigator.clipboard.read())[0].getType('image/png')"
    assert page.evaluate(f"async () => (await createImageBitmap(await {blob})).width") == 3840


def test_without_a_clipboard_the_figure_is_saved(server, page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    open_menu(page, server.url)
    assert Image.open(io.BytesIO(exported(page, "copy"))).size == (1920, 1080)
    assert "saved as a PNG" in page.inner_text(".notice")


def test_a_character_that_no_font_has_gets_a_message_and_no_file(server, page):
    downloads = []
    page.on("download", downloads.append)
    open_menu(page, server.url, "Title and labels")
    page.fill("input[name=class0]", "a\u0380")
    page.click("[data-export=png]")
    page.wait_for_selector(".notice:has-text('U+0380')")
    settle(page)
    assert downloads == []


def test_a_3d_plot_is_a_bitmap_in_the_pdf(server, page):
    visit(page, server.url)
    press(page, "text=3-D surface")
    press(page, "button[aria-label=Export]")
    with page.expect_download() as download:
        page.click("[data-key=surface] [data-export=pdf]")
    assert b"1920" in poppler("pdfimages", download.value.path().read_bytes(), "-list", "-")


def test_a_deck_comes_as_one_zip(server, page):
    for query in ("?preset=reject", "minimum-error?step=ratio"):
        visit(page, f"{server.url}/{query}")
        press(page, ".menu[data-key=deck] > button")
        press(page, ".deck .primary")
    archive = zipfile.ZipFile(io.BytesIO(exported(page, "deck-pdf")))
    assert archive.namelist() == ["01-playground.pdf", "02-minimum-error-ratio.pdf"]
    assert b"healthy" in poppler("pdftotext", archive.read(archive.namelist()[1]), "-", "-")


def test_a_sweep_as_a_gif_and_as_a_page_that_needs_no_server(server, page, new_page, tmp_path):
    open_menu(page, f"{server.url}/minimum-error?step=threshold", "Paper column")
    page.evaluate(
        "window.shares = []; setInterval(() => shares.push(document.querySelector('progress').value), 30)"
    )
    film = Image.open(io.BytesIO(exported(page, "gif")))
    assert (film.n_frames, film.size, film.info["loop"]) == (64, (896, 720), 0)
    assert len(set(page.evaluate("shares"))) > 5

    (tmp_path / "sweep.html").write_bytes(exported(page, "html"))
    alone = new_page(offline=True)
    alone.goto((tmp_path / "sweep.html").as_uri())
    alone.locator("input").fill("24")
    assert alone.inner_text("output") == "0.50"
    assert "15.87" in alone.text_content(".annotation-text")
    assert alone.locator("math").count()


def test_play_goes_there_and_back_and_one_undo_takes_it_all_back(server, page):
    visit(page, f"{server.url}/minimum-error?step=threshold")
    press(page, ".play .menu > button")
    page.locator("[data-animation]").first.click()
    prior = "document.querySelector('[data-slider=prior-0]').valueAsNumber"
    page.wait_for_function(f"{prior} > 0.9")
    assert page.evaluate("document.querySelector('.js-plotly-plot').layout.yaxis.range[1]") > 0.5
    page.wait_for_function(f"{prior} < 0.85")
    press(page, "[data-command=pause]")
    assert page.is_visible(".play .menu > button")
    assert "scene=" in page.url
    page.keyboard.press("Control+Z")
    page.wait_for_function(f"{prior} === 0.6")
