import random

import pytest
from axe_playwright_python.sync_playwright import Axe

from bayes_lab.board.address import path_of
from bayes_lab.text.catalogue import catalogue
from bayes_lab.views import SITE
from scripts.harness import centre_of, drag, settle, visit
from tests.browser.dragging import PICTURE, drag_on

LESSONS = (*SITE.sections["lessons"], "thresholds", "error-bounds")


@pytest.mark.smoke
@pytest.mark.parametrize("slug", SITE.slugs)
def test_a_page_follows_a_drag_live(server, page, slug):
    address, grip = drag_on(slug)
    visit(page, f"{server.url}/{address}")
    before = page.evaluate(PICTURE)
    x, y = centre_of(page, grip)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 30, y, steps=2)
    page.wait_for_function(
        f"before => document.querySelector('.lab.held') && {PICTURE} !== before", arg=before
    )
    page.mouse.up()
    settle(page)
    assert page.evaluate(PICTURE) != before
    assert page.locator(".notice").inner_text() == ""


@pytest.mark.parametrize(("language", "width", "height"), [("en", 1366, 768), ("zh", 390, 780)])
@pytest.mark.parametrize("slug", LESSONS)
def test_a_learner_can_walk_every_step(server, new_page, slug, language, width, height):
    page, t = new_page(width, height, locale=language), catalogue(language)
    visit(page, f"{server.url}/{slug}")
    for number, step in enumerate(SITE.page(slug).steps):
        if number:
            page.get_by_role("button", name=t.plain("lesson.next"), exact=True).click()
            settle(page)
        assert f"step={step.key}&" in page.url
        if step.question:
            page.locator(".question button").nth(step.question.options.index(step.question.right)).click()
            page.wait_for_selector(".verdict.right")
            settle(page)
        assert page.locator(".step-title").inner_text().strip()
        assert page.locator(".notice").inner_text() == ""
        assert page.locator(".plot").count() == page.locator(".plot .js-plotly-plot").count()
        assert page.evaluate("document.querySelector('.lab').scrollWidth") <= width, step.key


def test_the_language_switch_keeps_the_scene_and_reaches_the_navigation(server, page):
    visit(page, f"{server.url}/minimum-error?step=threshold")
    drag(page, "mean-0", -30, 0)
    before = page.url
    page.get_by_role("button", name="中文").click()
    page.get_by_role("link", name="实验台", exact=True).wait_for()
    settle(page)
    assert page.url == before.replace("lang=en", "lang=zh")


@pytest.mark.parametrize(
    ("address", "scheme"),
    [
        *((path_of(slug), "light") for slug in SITE.slugs),
        ("?preset=six-classes", "dark"),
        ("?present=1", "light"),
    ],
)
def test_axe_finds_nothing_serious(server, new_page, address, scheme):
    page = new_page(color_scheme=scheme)
    visit(page, f"{server.url}/{address}")
    faults = serious_faults(page)
    if address == "":
        for menu in page.locator(".toolbar .menu > button, .class-row button").all():
            menu.click()
            settle(page)
            faults += serious_faults(page)
            page.keyboard.press("Escape")
            settle(page)
    assert faults == []


def serious_faults(page):
    found = Axe().run(page, context=".lab").response["violations"]
    grave = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"][:160]) for each in grave for node in each["nodes"]]


def test_after_any_walk_the_picture_matches_the_address(server, new_page):
    page, witness, chance = new_page(), new_page(), random.Random(8)

    def pick(selector):
        shown = page.locator(selector).filter(visible=True).all()
        return chance.choice(shown) if shown else None

    def move():
        if handle := pick("[data-handle]"):
            handle.scroll_into_view_if_needed()
            drag(page, handle.get_attribute("data-handle"), chance.uniform(-90, 90), chance.uniform(-90, 90))

    def click(selector):
        if control := pick(selector):
            control.click()

    def preset():
        if page.get_by_role("button", name="Presets").count():
            page.get_by_role("button", name="Presets").click()
            settle(page)
            click(".popup button")

    def change_page():
        slug = chance.choice(["playground", "playground", *LESSONS])
        page.evaluate("slug => document.querySelector('.lab').stage.visit(slug, '')", slug)
        page.wait_for_function("slug => document.querySelector('.lab')?.stage.page === slug", arg=slug)

    acts = [move] * 4 + [preset, change_page, page.reload]
    acts += [lambda: click("input[type=range]"), lambda: click(".steps button, .toolbar .segments button")]
    acts += [lambda: page.keyboard.press("Control+z"), lambda: page.keyboard.press("Control+y")]
    visit(page, server.url)
    for turn in range(1, 61):
        chance.choice(acts)()
        settle(page)
        if turn % 10 == 0:
            visit(witness, page.url)
            assert witness.url == page.url
            assert witness.evaluate(PICTURE) == page.evaluate(PICTURE), turn
            witness.evaluate("sessionStorage.clear()")
