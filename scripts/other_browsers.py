"""Firefox and WebKit for the tests, through Selenium: Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from scripts.harness import LAPTOP
from scripts.programs import installed_firefox, installed_geckodriver, installed_webkit


def missing(browser: str) -> list[str]:
    """The programs that "firefox" or "webkit" needs and this computer lacks."""
    needs = {
        "firefox": {"Firefox": installed_firefox(), "geckodriver": installed_geckodriver()},
        "webkit": {"MiniBrowser": installed_webkit(), "WebKitWebDriver": shutil.which("WebKitWebDriver")},
    }[browser] | {"Xvfb": shutil.which("Xvfb")}
    return [name for name, path in needs.items() if not path]


@contextmanager
def driven(browser: str, home: Path) -> Iterator[WebDriver]:
    """On a screen of its own, with whatever it writes kept in ``home``."""
    with _screen() as display:
        env = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
        env |= {"DISPLAY": display, "HOME": str(home), "LANG": "C.UTF-8"}
        with {"firefox": _firefox, "webkit": _webkit}[browser](env) as driver:
            # Without a window manager, only the whole window's size can be set.
            bars = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_rect(0, 0, LAPTOP["width"], LAPTOP["height"] + bars)
            yield driver


@contextmanager
def _screen() -> Iterator[str]:
    # Xvfb picks a free number itself, so parallel runs cannot collide.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            if not (xvfb.stdout and (number := xvfb.stdout.readline().strip())):
                raise RuntimeError("Xvfb did not start")
            yield f":{number}"
        finally:
            xvfb.terminate()


def _firefox(env: dict[str, str]) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = installed_firefox() or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(installed_geckodriver(), env=env))


def _webkit(env: dict[str, str]) -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = installed_webkit() or ""
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver") or "", env=env)
    return webdriver.WebKitGTK(options, service)
