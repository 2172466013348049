"""Finding Chromium. Run as a module, this installs it if there is none."""

import os
import shutil
import subprocess
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def installed_chromium() -> str | None:
    """The one named by BAYES_LAB_CHROMIUM, or else the first on the PATH."""
    return os.environ.get("BAYES_LAB_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def _has_debian_package() -> bool:
    """Only root may install it, and Ubuntu has a snap in its place."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    offer = subprocess.run(["apt-cache", "show", "chromium"], capture_output=True, check=False)
    return b"Package: chromium\n" in offer.stdout


if __name__ == "__main__" and not installed_chromium():
    if _has_debian_package():
        packages = ["chromium", "fonts-liberation", "fonts-noto-cjk"]
        subprocess.run(["apt-get", "install", "-y", "--no-install-recommends", *packages], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
