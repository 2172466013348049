"""Run the app, the checks or a benchmark from a fresh checkout, with only Python installed.

python scripts/run.py app [options]    start Bayes Lab
python scripts/run.py test [options]   the linters, mypy and every test; options go to pytest
python scripts/run.py benchmark NAME   a module of benchmarks/

Everything is installed into .venv, and again whenever a requirements file changes.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def run(*command: str) -> None:
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def install(requirements: str) -> None:
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"{requirements}.{hashlib.sha256(lists).hexdigest()[:12]}"
    if not stamp.exists():
        if not shutil.which("python", path=PROGRAMS):
            venv.create(ENVIRONMENT, with_pip=True)
        run(PYTHON, "-m", "pip", "install", "--requirement", requirements)
        stamp.touch()


def main(task: str = "", *options: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Bayes Lab needs Python 3.11 or newer.")
    if task == "app":
        install("requirements.txt")
        run(PYTHON, "-m", "bayes_lab", *options)
        return
    if task != "test" and not (task == "benchmark" and options):
        sys.exit(__doc__)
    install("requirements-dev.txt")
    run(PYTHON, "-m", "scripts.programs")
    if task == "benchmark":
        run(PYTHON, "-m", f"benchmarks.{options[0]}", *options[1:])
        return
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(str(PROGRAMS / "oxlint"), "--deny-warnings", "bayes_lab")
    run(PYTHON, "-m", "pytest", *options)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
