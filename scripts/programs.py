"""The programs that the tests drive. Run as a module, this installs those that are missing."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FONTS = ("fonts-liberation", "fonts-noto-cjk")
# They check the exports and the hosting guide. They are large, so outside CI their tests skip without them.
_CHECKERS = (
    "fonts-noto-color-emoji",
    "lmodern",
    "nginx-light",
    "poppler-utils",
    "texlive-lang-chinese",
    "texlive-latex-recommended",
    "texlive-xetex",
)
# Firefox and WebKit, on a virtual screen. Outside CI their tests skip too.
_OTHER_BROWSERS = (
    "dbus-x11",
    "firefox-esr",
    "libegl1",
    "libgl1-mesa-dri",
    "libgles2",
    "webkit2gtk-driver",
    "xauth",
    "xvfb",
)
# Debian has no geckodriver, so it comes from conda-forge.
_GECKO = Path(__file__).resolve().parent.parent / ".venv" / "gecko"


def installed_chromium() -> str | None:
    """The one named by BAYES_LAB_CHROMIUM, or else the first on the PATH."""
    return os.environ.get("BAYES_LAB_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def installed_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def installed_geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=_GECKO / "bin")


def installed_webkit() -> str | None:
    return next(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")), None)


def _is_debian_root() -> bool:
    """Only root may install packages, and Ubuntu has a snap in Chromium's place."""
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


def _lacks(package: str) -> bool:
    query = subprocess.run(
        ["dpkg-query", "-Wf${db:Status-Status}", package], capture_output=True, check=False
    )
    return query.stdout != b"installed"


def main() -> None:
    if os.environ.get("CI") and not installed_geckodriver():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(_GECKO)]
        subprocess.run(
            [*create, "--override-channels", "--channel", "conda-forge", "geckodriver"], check=True
        )
    if not _is_debian_root():
        if not installed_chromium():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        return
    wanted = [*_FONTS, *(_CHECKERS + _OTHER_BROWSERS if os.environ.get("CI") else ())]
    missing = [*filter(_lacks, wanted), *([] if installed_chromium() else ["chromium"])]
    # They build the static site.
    missing += [] if shutil.which("node") and shutil.which("npm") else ["nodejs", "npm"]
    if missing:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
        subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    main()
