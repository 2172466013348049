import json
import re
import shutil
import sys
from contextlib import ExitStack
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bayes_lab.hosts.server.network import own_addresses
from scripts.harness import ROOT, Server, boundary, drag, free_port, install_wheel, readout, settle, visit
from scripts.slow_network import delayed

pytestmark = pytest.mark.server_only

ARRIVAL = json.dumps({"id": 1, "page": "playground", "arrival": {"query": ""}})
COMMAND = [sys.executable, "-m", "bayes_lab", "--no-browser", "--port={port}"]


def status(server, method, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers=headers)
    return connection.getresponse().status


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def live(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/_stage/live", proxy=None, **options)


def test_by_default_only_this_computer_and_this_site_get_in(server):
    assert listening(server) == {"127.0.0.1"}
    assert status(server, "GET", "/", Host="rebound.example") == 400
    assert status(server, "POST", "/_stage/job", Origin="http://other.example") == 403
    assert status(server, "GET", "/_stage/x/routes.py") == 404
    with pytest.raises(InvalidStatus), live(server, origin="http://other.example"):
        pass
    with live(server, origin=server.url) as socket:
        socket.send(ARRIVAL)
        assert "state" in json.loads(socket.recv())


def test_a_flood_is_cut_off_and_others_are_still_answered(server):
    with live(server) as other, live(server) as flooder:
        with pytest.raises(ConnectionClosed, match="too many messages"):
            for _ in range(200_000):
                flooder.send(ARRIVAL)
        other.send(ARRIVAL)
        assert "state" in json.loads(other.recv())


def test_students_scenes_never_mix(server, new_page):
    one, two = new_page(), new_page()
    for page in (one, two):
        visit(page, server.url)
    picture = boundary(two)
    drag(one, "mean-0", -50, 0)
    two.reload()
    settle(two)
    assert boundary(two) == picture != boundary(one)


def test_a_restart_in_mid_drag_is_announced_and_loses_nothing(server, new_page):
    page, undisturbed = new_page(offline_at_times=True), new_page()
    visit(undisturbed, server.url)
    drag(undisturbed, "mean-1", 30, 0)
    drag(undisturbed, "mean-0", -60, 20)
    with Server() as own:
        visit(page, own.url)
        drag(page, "mean-1", 30, 0)
        drag(page, "mean-0", -60, 20, release=False)
        own.kill()
        page.get_by_text("Reconnecting; your scene is safe").wait_for()
        page.mouse.up()
        own.start()
        page.get_by_text("Reconnecting; your scene is safe").wait_for(state="hidden")
        settle(page)
        assert boundary(page) == boundary(undisturbed)
        assert page.url.split("?")[1] == undisturbed.url.split("?")[1]


def test_with_the_live_route_blocked_the_picture_still_follows_on_release(server, new_page):
    page = new_page(offline_at_times=True)
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url, ...rest) { super(String(url).replace('_stage/live', '_stage/blocked'), ...rest); }
    }""")
    visit(page, server.url)
    error = readout(page, "error")
    drag(page, "mean-0", -60, 0)
    assert readout(page, "error") != error


def test_on_a_slow_network_several_frames_are_in_flight(server, page):
    traffic = []

    def watch(socket):
        if socket.url.endswith("/live"):
            socket.on("framesent", lambda _: traffic.append(">"))
            socket.on("framereceived", lambda _: traffic.append("<"))

    page.on("websocket", watch)
    with delayed(server.port, 0.3) as url:
        visit(page, url)
        traffic.clear()
        drag(page, "mean-0", -60, 0)
    assert ">>>" in "".join(traffic)


@pytest.mark.skipif(not own_addresses(), reason="this computer is on no network")
def test_share_listens_to_the_network_and_puts_its_address_in_links(page):
    with Server("--share", command=COMMAND) as shared:
        visit(page, shared.url)
        address = f"{own_addresses()[0]}:{shared.port}"
        assert listening(shared) <= {"0.0.0.0", "::"}
        assert f"http://{address}/" in shared.log()
        assert status(shared, "GET", "/", Host=address) == 200
        assert status(shared, "GET", "/", Host="rebound.example") == 400
        page.get_by_role("button", name="Link").click()
        assert (
            page.locator("[data-link]")
            .first.get_attribute("data-link")
            .startswith(f"http://{address}/?scene=")
        )


def works_at(page, root):
    """A deep link, a live drag, Streamlit's navigation, a link, a QR code, an export and an upload."""
    visit(page, f"{root}minimum-error?step=plane")
    before = boundary(page)
    drag(page, "mean-0", -40, 0, release=False)
    page.wait_for_selector(".lab.held")
    assert boundary(page) != before
    page.mouse.up()
    page.get_by_role("link", name="Open in the playground").click()
    page.wait_for_selector(".workspace")
    assert page.url.startswith(f"{root}?scene=")
    page.get_by_role("button", name="Link").click()
    assert page.locator("[data-link]").first.get_attribute("data-link").startswith(f"{root}?scene=")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the scene").click()
    page.get_by_role("button", name="Show a QR code").click()
    assert page.inner_text(".qr strong") == root.removesuffix("/")
    saved = boundary(page)
    visit(page, f"{root}?preset=reject")
    assert boundary(page) != saved
    page.get_by_role("button", name="Link").click()
    page.locator("input[type=file]").set_input_files(download.value.path())
    page.wait_for_url(lambda url: "preset=" not in url)
    settle(page)
    assert boundary(page) == saved


def nginx(folder, port, workers, host):
    """The documented set-up on loopback. ``host`` is what it sends as the Host header."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    config = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    config = re.sub(r":850([12]);", lambda match: f":{workers[int(match[1]) - 1].port};", config)
    config = config.replace("listen 80;", f"listen 127.0.0.1:{port};").replace("$http_host", host)
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = "daemon off; master_process off; pid pid; events {}"
    (folder / "nginx.conf").write_text(f"{whole} http {{ access_log off; {folders} {config} }}")
    return Server(command=["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port=port)


def test_the_documented_proxy_serves_two_workers_whether_or_not_it_rewrites_the_host(new_page, tmp_path):
    port = free_port()
    root = f"http://lab.localhost:{port}/bayes/"
    with ExitStack() as stack:
        workers = [stack.enter_context(Server("--public-url", root, command=COMMAND)) for _ in range(2)]
        for host in ("$http_host", "$proxy_host", "127.0.0.1"):
            with nginx(tmp_path, port, workers, host):
                page = new_page()
                works_at(page, root)
                page.close()
        worker = workers[0]
        assert listening(worker) == {"127.0.0.1"}
        assert status(worker, "GET", "/", Host="rebound.example") == 400
        assert status(worker, "POST", "/_stage/job", Origin="http://other.example") == 403


def test_behind_a_proxy_that_was_not_named_the_refusal_says_what_to_do(server, new_page, tmp_path):
    page = new_page(offline_at_times=True)
    with nginx(tmp_path, free_port(), [server, server], "127.0.0.1") as front:
        visit(page, f"{front.url}/bayes/")
        page.get_by_role("button", name="Link").click()
        page.get_by_role("button", name="Save the scene").click()
        page.wait_for_selector(".notice:has-text('--public-url')")
    assert f"'{front.url}'" in server.log()


@pytest.mark.skipif(not own_addresses(), reason="this computer is on no network")
def test_a_shared_laptop_answers_to_its_name_and_puts_it_in_links(page):
    with Server("--share", "--public-url=laptop.localhost", command=COMMAND) as shared:
        root = f"http://laptop.localhost:{shared.port}/"
        works_at(page, root)
        visit(page, shared.url)
        page.get_by_role("button", name="Link").click()
        assert page.locator("[data-link]").first.get_attribute("data-link").startswith(root)


def test_streamlits_own_path_prefix_works_too(page):
    with Server("--server.baseUrlPath=bayes") as prefixed:
        works_at(page, f"{prefixed.url}/bayes/")


@pytest.mark.parametrize("copies", [True, False])
def test_in_another_sites_frame_a_link_is_copied_or_else_shown(server, new_page, tmp_path, copies):
    (tmp_path / "index.html").write_text(
        f'<textarea></textarea><iframe src="{server.url}/" width="1200" height="700"></iframe>'
    )
    page = new_page(offline_at_times=True)
    if not copies:
        page.add_init_script("document.execCommand = () => false")
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "{port}"]
    with Server(command=command, folder=tmp_path) as site:
        page.goto(f"http://course.localhost:{site.port}/")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Link").click()
    link = frame.locator("[data-link]").first.get_attribute("data-link")
    frame.get_by_role("button", name="Copy the link").click()
    frame.get_by_text("Link copied" if copies else "The browser would not copy").wait_for()
    assert frame.locator(".by-hand input").first.is_visible() != copies
    if not copies:
        page.keyboard.press("ControlOrMeta+C")
    page.locator("textarea").press("ControlOrMeta+V")
    assert page.input_value("textarea") == link


def test_the_built_wheel_runs_from_any_folder_with_its_theme_and_a_deep_link(page, tmp_path):
    site = install_wheel(tmp_path)
    assert {path.name for path in site.glob("[a-z]*") if "." not in path.name} == {
        "bayes_core",
        "bayes_lab",
        "bin",
    }
    command = [str(next((site / "bin").glob("bayes-lab*"))), "--no-browser", "--port={port}"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site))
        with Server(command=command, folder=tmp_path) as installed:
            visit(page, f"{installed.url}/minimum-error?step=threshold")
            assert listening(installed) == {"127.0.0.1"}
            accent = page.evaluate("getComputedStyle(document.querySelector('.primary')).backgroundColor")
            assert accent == "rgb(11, 98, 164)"
