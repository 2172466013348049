import re

import pytest

from scripts.harness import Server, chromium

# Streamlit probes these under a deep link's own path before it finds the app's root.
HARMLESS = ("_stcore/health", "_stcore/host-config")
# Browsers take any name under .localhost for this computer.
OWN = re.compile(r"http://(127\.0\.0\.1|\w+\.localhost):|blob:|data:|file:")


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()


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
            if message.type == "error" and not message.location["url"].endswith(HARMLESS):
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
