import csv

import pytest
from playwright.sync_api import expect

from scripts.harness import boundary, readout, settle, visit

pytestmark = pytest.mark.server_only

CELLS = "长\t重\t鱼\n" + "".join(
    f"{20 + k % 7 + 4 * (k % 2)},5\t{900 + 37 * (k % 11)}\t{'鲈鲑'[k % 2]}\n" for k in range(40)
)


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def test_a_student_uploads_adjusts_downloads_and_carries_the_fit_to_the_playground(server, page, new_page):
    visit(page, f"{server.url}/your-data")
    upload(page, "fish.csv", ("Fish\n\n" + CELLS + "21\tNA\t鲈\n").replace("\t", ";").encode("gbk"))
    expect(page.locator(".usage")).to_contain_text("40 of 41 rows used", timeout=60_000)
    settle(page)
    before = boundary(page)
    page.locator("[data-slider=prior-0]").fill("0.8")
    settle(page)
    assert boundary(page) != before
    assert page.url == f"{server.url}/your-data?lang=en"
    error = readout(page, "error")

    upload(page, "broken.csv", b'x,y,k\n1,2,a\n3,4,"b\n')
    expect(page.locator(".notice")).to_contain_text("Row 3 has a quotation mark", timeout=60_000)
    page.reload()
    settle(page)
    assert readout(page, "error") == error
    other = new_page()
    visit(other, page.url)
    assert "342 of 344" in readout(other, "rows")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download the rows").click()
    assert download.value.suggested_filename == "fish-decisions.csv"
    header, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (header[4:7], len(rows)) == (["P(鲈|x)", "P(鲑|x)", "decision"], 41)

    page.get_by_role("link", name="Open in the playground").click()
    page.wait_for_selector("[data-handle=mean-0]")
    settle(page)
    assert readout(page, "error") == error


def test_pasted_cells_are_fitted_and_their_figure_is_exported(server, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, f"{server.url}/your-data")
    page.evaluate("text => navigator.clipboard.writeText(text)", CELLS)
    page.get_by_role("button", name="Paste").click()
    page.locator("textarea").press("Control+V")
    expect(page.locator(".usage")).to_contain_text("Pasted cells", timeout=60_000)
    page.locator("[data-role=x]").select_option(label="重")
    page.click("[data-view=models]")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.locator("[data-export=svg]").click()
    drawing = download.value.path().read_text("utf-8")
    assert all(word in drawing for word in ("QDA", "Naive Bayes", "重", "鲈"))
