"""The programs that the tests drive. Run as a module, this installs those that are missing."""

import os
import platform
import shutil
import subprocess
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def installed_chromium() -> str | None:
    """The one named by BAYES_LAB_CHROMIUM, or else the first on the PATH."""
    return os.environ.get("BAYES_LAB_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def _is_debian_root() -> bool:
    """Only root may install packages, and Ubuntu has a snap in Chromium's place."""
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


def main() -> None:
    packages = [] if installed_chromium() else ["chromium", "fonts-liberation", "fonts-noto-cjk"]
    if _is_debian_root():
        # Elsewhere, the one test that needs nginx is skipped without it.
        packages += [] if shutil.which("nginx") else ["nginx-light"]
        if packages:
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            subprocess.run(["apt-get", "install", "-y", "--no-install-recommends", *packages], check=True)
    elif packages:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
