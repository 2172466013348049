"""Starting the app and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Frame, Mouse, Page, ViewportSize, sync_playwright

from scripts.programs import installed_chromium

ROOT = Path(__file__).resolve().parent.parent
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
_START_SECONDS = 90
# In the coordinates of the element's own frame.
CENTRE = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Server:
    """``streamlit run app.py`` on a free loopback port. ``command`` gets the port in place of {port}."""

    def __init__(
        self,
        *options: str,
        command: Sequence[str] | None = None,
        folder: Path = ROOT,
        port: int = 0,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Of the app's origin, but with no stage in it.
        self.plain_url = f"{self.url}/_stcore/health"
        streamlit = [sys.executable, "-m", "streamlit", "run", "app.py"]
        given = [*(command or [*streamlit, "--server.headless=true", "--server.port={port}"]), *options]
        self._command = [part.replace("{port}", str(self.port)) for part in given]
        self._folder = folder
        self._variables = dict(variables or {})

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile("a+b")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            cwd=self._folder,
            env=os.environ | self._variables,
            stdout=self._log,
            stderr=self._log,
        )
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")


class FileServer(Server):
    """A site, on Python's plain file server. It lies at ``prefix`` under the folder that is served."""

    def __init__(self, folder: Path, prefix: str) -> None:
        command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "--protocol=HTTP/1.1", "{port}"]
        super().__init__(command=command, folder=folder)
        self.url += f"/{prefix}"
        self.plain_url = f"{self.url}/licences.txt"
        self.files = folder / prefix


def install_wheel(scratch: Path) -> Path:
    """Builds the project's wheel, and gives the folder that it alone has been installed into."""
    target = scratch / "installed"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch], cwd=ROOT, check=True
    )
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", target, next(scratch.glob("*.whl"))], check=True)
    return target


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def chromium() -> Iterator[Browser]:
    """With none installed, Playwright uses its own download."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=_QUIET)
        yield browser
        browser.close()


def settle(page: Page | Frame) -> None:
    """Wait until every edit has been answered and drawn."""
    page.wait_for_function("document.querySelector('.lab')?.stage.settled")


def visit(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)


def centre_of(page: Page | Frame, selector: str) -> tuple[float, float]:
    box = page.locator(selector).bounding_box()
    if box is None:
        raise LookupError(f"{selector} is not on screen")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def mouse_of(page: Page | Frame) -> Mouse:
    return (page.page if isinstance(page, Frame) else page).mouse


def drag(page: Page | Frame, handle: str, dx: float, dy: float, *, release: bool = True) -> None:
    """Move the handle with this data-handle by so many pixels."""
    x, y = centre_of(page, f"[data-handle={handle}]")
    mouse = mouse_of(page)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + dx, y + dy, steps=4)
    if release:
        mouse.up()
        settle(page)


def boundary(page: Page | Frame) -> list[str]:
    """The boundary as it is on screen: the outlines of Plotly's own paths."""
    paths: list[str] = page.evaluate(
        """() => {
          const graph = document.querySelector(".js-plotly-plot");
          const { uid } = graph._fullData.find((trace) => trace.name === "boundary");
          return [...graph.querySelectorAll(`.trace${uid} path`)].map((path) => path.getAttribute("d"));
        }"""
    )
    return paths


def readout(page: Page | Frame, name: str) -> str:
    return " ".join(page.locator(f"[data-readout={name}]").first.inner_text().split())
