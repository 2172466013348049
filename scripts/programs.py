"""The programs that the tests drive. Run as a module, this installs those that are missing."""

import os
import platform
import shutil
import subprocess
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FONTS = ("fonts-liberation", "fonts-noto-cjk")
# They check the exports and the hosting guide. They are large, so outside CI their tests skip without them.
_CHECKERS = (
    "lmodern",
    "nginx-light",
    "poppler-utils",
    "texlive-lang-chinese",
    "texlive-latex-recommended",
    "texlive-xetex",
)


def installed_chromium() -> str | None:
    """The one named by BAYES_LAB_CHROMIUM, or else the first on the PATH."""
    return os.environ.get("BAYES_LAB_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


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
    if not _is_debian_root():
        if not installed_chromium():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        return
    wanted = [*_FONTS, *(_CHECKERS if os.environ.get("CI") else ())]
    missing = [*filter(_lacks, wanted), *([] if installed_chromium() else ["chromium"])]
    if missing:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
        subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    main()
