"""What only the static site has: the wait for Python, its failures, and what it lacks."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from bayes_lab.hosts.site.pins import PINS
from bayes_lab.text.catalogue import catalogue
from scripts.harness import FileServer, boundary, drag, install_wheel, readout, settle, visit

TRACES = ".scatterlayer .trace"
LESSON = "minimum-error?step=threshold"


def hold_python(page):
    """Gives the function that lets it load."""
    held = []
    page.context.route("**/packages.bin", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()
        settle(page)

    return release


def alert(page):
    return page.locator("#sign[role=alert]")


@pytest.mark.parametrize(("locale", "width"), [("en-GB", 1366), ("zh-CN", 390)])
def test_a_steps_text_and_picture_show_before_python_has_loaded(site, new_page, locale, width):
    page, t = new_page(width, locale=locale), catalogue(locale[:2])
    release = hold_python(page)
    page.clock.install()
    page.goto(f"{site.url}/{LESSON}")
    page.wait_for_selector(f".scaled {TRACES}", state="attached")
    assert page.inner_text(".step-title") == t.plain("minimum-error.threshold.title")
    assert page.inner_text("#sign[role=status]") == t.plain("site.loading")
    picture, place = (page.locator(each).first.bounding_box() for each in (".main-svg", ".plot"))
    assert max(picture[side] / place[side] for side in ("width", "height")) == pytest.approx(1, abs=0.01)
    assert page.locator(".handle:visible").count() == 0
    error = page.locator("[data-readout]").first.inner_text()
    # Neither a press nor a long wait is taken for anything.
    page.keyboard.press("PageDown")
    page.mouse.move(place["x"] + 150, place["y"] + 60)
    page.mouse.down()
    page.mouse.move(place["x"] + 220, place["y"] + 60, steps=3)
    page.mouse.up()
    page.clock.fast_forward(60_000)
    assert page.locator(".offline-notice").is_hidden()

    release()
    assert "step=threshold" in page.url
    assert "scene=" not in page.url
    assert page.locator("[data-readout]").first.inner_text() == error
    expect(page.locator("#sign, .scaled, [inert]")).to_have_count(0)
    assert page.locator(".handle:visible").count() > 0
    assert page.evaluate(
        "[...document.fonts].some((f) => /Source Sans/.test(f.family) && f.status === 'loaded')"
    )


@pytest.mark.parametrize("how", ["link", "reload"])
def test_a_changed_scene_gets_the_steps_words_but_not_its_picture_or_numbers(site, new_page, how):
    author = new_page()
    visit(author, f"{site.url}/{LESSON}")
    drag(author, "mean-0", -40, 0)
    # With no step in the address, a tab goes on from where it was.
    page, url = (new_page(), author.url) if how == "link" else (author, f"{site.url}/minimum-error")
    numbers, release = author.locator("[data-readout]").all_inner_texts(), hold_python(page)
    page.goto(url)
    expect(page.locator(".step-title")).to_have_text(catalogue("en").plain("minimum-error.threshold.title"))
    assert page.locator(".prose").first.is_visible()
    assert page.locator(".plot-frame, [data-readout]:visible, input:visible, .formulas:visible").count() == 0
    release()
    assert page.locator("[data-readout]").all_inner_texts() == numbers


def test_links_made_on_either_host_open_on_the_other(site, streamlit, new_page):
    for maker, opener, address in ((site, streamlit, "gaussian-cases"), (streamlit, site, "")):
        one, other = new_page(), new_page()
        visit(one, f"{maker.url}/{address}")
        drag(one, "mean-0", -40, 10)
        one.get_by_role("button", name="Link").click()
        link = one.locator("[data-link]").first.get_attribute("data-link")
        assert link.startswith(f"{maker.url}/{address}?")
        visit(other, link.replace(maker.url, opener.url))
        assert other.url.removeprefix(opener.url) == one.url.removeprefix(maker.url)
        assert boundary(other) == boundary(one)


def test_a_host_may_serve_a_page_with_no_redirect_and_know_no_type_for_webassembly(site, page):
    def serve(pattern, file, kind):
        page.context.route(pattern, lambda route: route.fulfill(path=file, content_type=kind))

    serve("**/quadrics", site.files / "quadrics" / "index.html", "text/html")
    serve("**/*.wasm", next(site.files.rglob("*.wasm")), "application/octet-stream")
    for address in ("quadrics", "quadrics/index.html"):
        visit(page, f"{site.url}/{address}")
        assert page.url.startswith(f"{site.url}/quadrics?step=")


def test_it_runs_in_a_frame_with_no_origin_where_the_host_allows_that(site, page):
    def as_github_pages(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"access-control-allow-origin": "*"})

    page.context.route("**/assets/**", as_github_pages)
    page.goto(site.plain_url)
    source = f"{site.url}/gaussian-cases?embed=1"
    page.set_content(f'<iframe sandbox="allow-scripts" width="800" height="560" src="{source}"></iframe>')
    frame = page.query_selector("iframe").content_frame()
    settle(frame)
    before = boundary(frame)
    drag(frame, "mean-0", -40, 0)
    assert boundary(frame) != before


def test_only_the_newest_request_is_answered_and_a_job_lets_it_in(site, page):
    visit(page, f"{site.url}/{LESSON}")
    page.get_by_role("button", name="Export").click()
    answered, lines_before, lines = page.evaluate(
        """async (job) => {
          const { stage } = document.querySelector(".lab"), { transport } = stage.channel;
          const answered = [], asked = stage.describe();
          let lines = 0, linesBefore;
          transport.onReply = (text) => {
            answered.push(JSON.parse(text).id);
            linesBefore = lines;
          };
          const order = new Blob([JSON.stringify({ ...asked, job }), "\\n"]);
          for await (const line of transport.jobLines(order, stage.signal)) {
            if (++lines === 1) for (let id = 1; id <= 200; id += 1) transport.send({ ...asked, id });
          }
          return [answered, linesBefore, lines];
        }""",
        json.loads(page.get_attribute("[data-export=html]", "data-job")),
    )
    assert answered[-1] == 200
    assert len(answered) < 100
    assert lines_before < lines / 2


def test_each_package_has_its_licence_notice(site):
    notices = re.split("=+\n(.+)\n={79}\n", (site.files / "licences.txt").read_text("utf-8"))
    by_name = dict(zip(notices[1::2], notices[2::2], strict=True))
    for name in (*map(str, PINS), "Python"):
        assert re.search("Copyright|Mozilla Public License|License.*MIT", by_name[name]), name


def test_a_visit_needs_no_spare_module(site, page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    visit(page, site.url)
    drag(page, "mean-0", -40, 0)
    assert "packages.bin" in asked
    assert "spare.zip" not in asked


@pytest.mark.parametrize(
    "name", ["stage.js", "stage.css", "plotly.min.js", "worker.js", "pyodide.asm.wasm", "packages.bin"]
)
def test_a_failed_download_is_told_and_a_reload_mends_it(site, browser, name):
    with browser.new_context() as context:
        page = context.new_page()
        context.route(f"**/{name}", lambda route: route.fulfill(status=503))
        page.goto(site.url)
        alert(page).wait_for()
        assert "did not download" in alert(page).inner_text()
        assert name in alert(page).inner_text()
        if name == "packages.bin":
            context.unroute(f"**/{name}")
            with page.expect_navigation():
                page.get_by_role("button", name="Reload").click()
            settle(page)


def test_a_runtime_that_will_not_start_is_told(site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        context.route("**/*.wasm", lambda route: route.fulfill(body="", content_type="application/wasm"))
        page.goto(site.url)
        assert "Python could not run" in alert(page).inner_text()


def test_an_unsupported_browser_is_told_what_it_lacks(site, new_page):
    page = new_page(locale="zh-CN")
    page.add_init_script("delete window.WebAssembly")
    page.goto(site.url)
    assert alert(page).inner_text() == catalogue("zh").plain("site.unsupported", detail="WebAssembly")


def test_a_file_opened_from_disk_says_how_to_serve_it(site, page):
    page.goto((site.files / "index.html").as_uri())
    assert "python -m http.server" in alert(page).inner_text()


def test_without_javascript_the_page_says_so(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(site.url)
    assert "needs JavaScript" in page.locator("noscript p:visible").first.inner_text()


def test_pdf_and_gif_say_that_they_need_the_installed_app(site, page):
    visit(page, site.url)
    page.get_by_role("button", name="Export").click()
    for lacking, nearest in (("pdf", "svg"), ("gif", "html")):
        assert page.locator(f"[data-export={lacking}]").is_disabled()
        assert page.locator(f"[data-export={nearest}]").is_enabled()
        note = page.get_by_text(f"{lacking.upper()} needs the installed app")
        assert nearest.upper() in note.inner_text()


def test_your_data_shows_a_links_fit_and_leads_to_the_playground(site, streamlit, new_page):
    installed, page = new_page(), new_page()
    visit(installed, f"{streamlit.url}/your-data")
    installed.locator("input[form=priors]").first.fill("0.7")
    installed.keyboard.press("Enter")
    settle(installed)
    visit(page, installed.url.replace(streamlit.url, site.url))
    assert "need the installed app" in page.inner_text(".step-title")
    for each in (installed, page):
        each.get_by_role("link", name="Open in the playground").click()
        settle(each)
    assert page.locator("input[form=priors]").first.input_value() == "0.7"
    assert readout(page, "error") == readout(installed, "error")


def test_an_installed_wheel_builds_a_site_from_any_folder(page, tmp_path):
    installed = install_wheel(tmp_path)
    command = [next((installed / "bin").glob("bayes-lab*")), "site", "out"]
    variables = os.environ | {"PYTHONPATH": str(installed)}
    said = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=True)
    assert "The site is in out." in said.stdout
    with FileServer(tmp_path, "out") as served:
        visit(page, f"{served.url}/{LESSON}")
        assert page.locator(TRACES).count() > 0
