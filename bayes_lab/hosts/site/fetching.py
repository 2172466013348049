"""Getting the pinned packages through npm and pip, which know their registries, mirrors and proxies."""

import tarfile
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile

from bayes_lab.hosts.site.cache import cached
from bayes_lab.hosts.site.pins import PYTHON, Pin
from bayes_lab.hosts.site.tools import node_program, pip, run


def fetch(pin: Pin, say: Callable[[str], None] = lambda _: None) -> Path:
    """The package's archive, from the cache if it is there."""

    def download(folder: Path) -> None:
        say(f"Downloading {pin}")
        failure = f"{pin} could not be downloaded. Check the network, and the registry that is set for it."
        run(_command(pin), folder, failure)

    folder = cached(f"downloads/{pin.name}-{pin.version}-{pin.platform or 'npm'}", download)
    return next(folder.glob("*.whl" if pin.platform else "*.tgz"))


def members(pin: Pin, *patterns: str) -> dict[str, bytes]:
    """The package's files whose paths match any of these patterns."""

    def wanted(name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    if pin.platform:
        with ZipFile(fetch(pin)) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if wanted(name) and name[-1] != "/"}
    with tarfile.open(fetch(pin), "r|gz") as package:
        named = ((each.name.removeprefix("package/"), each) for each in package)
        return {
            name: file.read() for name, each in named if wanted(name) and (file := package.extractfile(each))
        }


def _command(pin: Pin) -> list[str]:
    if not pin.platform:
        return [*node_program("npm"), "pack", "--loglevel=error", f"{pin.name}@{pin.version}"]
    target = ["--only-binary=:all:", f"--platform={pin.platform}", f"--python-version={PYTHON}"]
    quiet = ["--quiet", "--disable-pip-version-check", "--no-input"]
    return [*pip(), "download", *quiet, "--no-deps", *target, f"{pin.name}=={pin.version}"]
