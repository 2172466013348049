import re

import pytest

from bayes_lab.hosts.site.build import build
from scripts.harness import FileServer, Server, chromium

# Streamlit probes these under a deep link's own path before it finds the app's root.
HARMLESS = ("_stcore/health", "_stcore/host-config")
# Browsers take any name under .localhost for this computer.
OWN = re.compile(r"http://(127\.0\.0\.1|\w+\.localhost):|blob:|data:|file:")


def pytest_generate_tests(metafunc):
    if "server" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("server_only"):
        metafunc.parametrize("server", ["streamlit", "site"], indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_itemcollected(item):
    """The site brings its own Python and packages, so a smoke test on newer ones would learn nothing."""
    if hasattr(item, "callspec") and item.callspec.params.get("server") == "site":
        item.own_markers = [mark for mark in item.own_markers if mark.name != "smoke"]


@pytest.fixture(scope="session")
def streamlit():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder, prefix = tmp_path_factory.mktemp("host"), "course/bayes"
    build(folder / prefix)
    # Browsers ask the host for it when they show a file that is not a page.
    (folder / "favicon.ico").touch()
    with FileServer(folder, prefix) as running:
        yield running


@pytest.fixture
def server(request):
    """Each host in turn, unless the test is marked server_only."""
    return request.getfixturevalue(getattr(request, "param", "streamlit"))


# Not for the whole run: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens pages as separate users. The test fails on an exception, a console error or a foreign request."""
    contexts, faults = [], []

    def opened(width=1366, height=768, offline_at_times=False, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)

        def logged(message):
            # On the site, Python's log goes to the console.
            grave = message.type == "error" or "Traceback" in message.text
            if grave and not message.location["url"].endswith(HARMLESS):
                faults.append(message.text)

        def requested(request):
            if not OWN.match(request.url):
                faults.append(request.url)

        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", requested)
        if not offline_at_times:
            page.on("console", logged)
        return page

    yield opened
    seen = list(faults)
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture
def page(new_page):
    return new_page()
