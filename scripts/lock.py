"""Move requirements-lock.txt to the newest versions, if the app's all have wheels wherever it runs.

python -m scripts.lock
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from scripts.run import LOCK, NEWEST, OLDEST, PROGRAMS, ROOT, run

PYTHONS = [f"3.{minor}" for minor in range(OLDEST[1], NEWEST[1] + 1)]
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
_MACOS = {"MACOSX_DEPLOYMENT_TARGET": "12.0"}
_HEADER = "# The versions that scripts/run.py installs. To refresh them: python3 -m scripts.lock\n"


def resolve(uv: Path, *options: str) -> str:
    command = [str(uv), "pip", "compile", "--quiet", "--no-header", "--no-annotate", "--only-binary=:all:"]
    done = subprocess.run(
        [*command, *options], cwd=ROOT, env=os.environ | _MACOS, stdout=subprocess.PIPE, text=True
    )
    if done.returncode:
        sys.exit(f"{LOCK} is unchanged: no wheels satisfy {' '.join(options)}")
    return done.stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Not in .venv, which cannot be installed while the lock disagrees with the requirements.
        programs, draft = Path(folder, PROGRAMS.name), Path(folder, LOCK)
        run(sys.executable, "-m", "venv", folder)
        run(str(programs / "python"), "-m", "pip", "install", "--quiet", "uv")
        uv = programs / "uv"
        universal = ("--universal", f"--python-version={PYTHONS[0]}")
        constrained = ("--constraint", str(draft))
        # The app's come first, so that no test tool holds them back.
        draft.write_text(resolve(uv, "requirements.txt", *universal), "utf-8")
        pins = resolve(uv, "requirements-dev.txt", *constrained, *universal)
        draft.write_text(pins, "utf-8")

        def check(target: tuple[str, str]) -> str:
            python, system = target
            options = (f"--python-version={python}", f"--python-platform={system}")
            resolve(uv, "requirements.txt", *constrained, *options)
            return f"Python {python} on {system} has every wheel."

        with ThreadPoolExecutor(len(SYSTEMS)) as pool:
            for line in pool.map(check, product(PYTHONS, SYSTEMS)):
                print(line)
    (ROOT / LOCK).write_text(_HEADER + pins, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
