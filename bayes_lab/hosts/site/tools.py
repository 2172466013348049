"""The programs that a build runs."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from bayes_lab.hosts.site.errors import BuildError

_LAST_LINES = 12


def node_program(name: str) -> list[str]:
    if found := shutil.which(name):
        return [found]
    raise BuildError(f"{name} is not on the PATH. Install Node.js 18 or newer, which brings node and npm.")


def pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    raise BuildError(f"This Python has no pip. Install it with: {sys.executable} -m ensurepip")


def run(
    command: Sequence[str], folder: Path, failure: str, listen: Callable[[str], None] = lambda _: None
) -> None:
    """``listen`` gets each line as it is written. If the program fails, its last ones follow ``failure``."""
    lines = []
    with subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(f"    {line.rstrip()}")
            listen(line.rstrip())
    if process.returncode:
        raise BuildError("\n".join([failure, *lines[-_LAST_LINES:]]))
