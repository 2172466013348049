from bayes_lab.views.practice.kinds import KINDS, exercise_of
from scripts.harness import centre_of, drag, settle, visit

FULL_WIDTH = str.maketrans("0123456789.-", "０１２３４５６７８９。－")
OVERFLOWING = """[...document.querySelectorAll('.content, .working')]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).length"""


def answer(page, exercise):
    for part, value, row in zip(exercise.parts, exercise.answers, page.locator(".part").all(), strict=True):
        if part.options:
            row.locator("button").nth(part.options.index(value)).tap()
        else:
            for number, field in zip(value, row.locator("input").all(), strict=True):
                field.fill(f"{number:.2f}".translate(FULL_WIDTH))
    page.locator("form [type=submit]").tap()
    settle(page)


def test_a_whole_set_on_a_phone(server, new_page):
    page = new_page(390, 660, is_mobile=True, has_touch=True)
    visit(page, f"{server.url}/practice?seed=2024&lang=zh")
    for kind in KINDS:
        assert page.locator(".step-title").bounding_box()["y"] > 50
        answer(page, exercise_of(kind, 2024))
        assert page.evaluate(OVERFLOWING) == 0
        page.locator(".pager [aria-keyshortcuts=PageDown]").tap()
        settle(page)
    page.reload()
    settle(page)
    assert page.inner_text("[data-readout=first]") == str(len(KINDS))


def test_a_reload_keeps_an_answer_that_was_not_checked_yet(server, page):
    visit(page, f"{server.url}/practice?step=shared&seed=5")
    page.locator("#entry-2").press_sequentially("1 - ln 2")
    settle(page)
    page.reload()
    settle(page)
    assert page.input_value("#entry-2") == "1 - ln 2"


def test_a_link_to_the_first_set_opens_it_in_a_tab_that_had_another(server, page):
    visit(page, f"{server.url}/practice?step=risk")
    link, givens = page.url, page.inner_text(".givens")
    visit(page, f"{server.url}/practice?step=risk&seed=5")
    assert page.inner_text(".givens") != givens
    visit(page, link)
    assert page.inner_text(".givens") == givens


def test_the_worksheet_downloads(server, page):
    visit(page, f"{server.url}/practice?seed=5&lang=zh")
    page.click("[data-key=set] > button")
    with page.expect_download() as download:
        page.get_by_text("附参考答案").click()
    assert download.value.suggested_filename == "bayes-lab-set-5-zh-with-key.tex"
    assert "参考答案：第 5 套" in download.value.path().read_text(encoding="utf-8")


def test_handles_snap_to_a_circle(server, page):
    visit(page, f"{server.url}/practice?step=shape-circle")
    for j in (0, 1):
        (x, y), (right, _), (_, top) = (
            centre_of(page, f"[data-handle={name}]") for name in (f"mean-{j}", f"axis-{j}-0", f"axis-{j}-1")
        )
        drag(page, f"axis-{j}-0", (y - top) - (right - x) + 4, 3)
    assert page.inner_text("[data-readout=made]") == "circle"
