"""Run the app, the checks or a benchmark from a fresh checkout, with only Python installed.

python scripts/run.py app [options]    start Bayes Lab
python scripts/run.py test [options]   the linters, mypy and every test; options go to pytest
python scripts/run.py benchmark NAME   a module of benchmarks/

The project and the versions in requirements-lock.txt are installed into .venv, and again whenever
a requirements file changes. A .venv that another Python made, or whose install failed, is made anew.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LOCK = "requirements-lock.txt"
OLDEST, NEWEST = (3, 11), (3, 15)
# Installed beside the rest, because pip's own build environment would ignore the lock.
BUILDERS = ("editables", "hatch-requirements-txt", "hatchling")


def run(*command: str) -> None:
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def install(requirements: str) -> None:
    # A .venv's programs hold its full path, so one that was moved is as useless as another Python's.
    maker = ENVIRONMENT / f"made.{digest(os.path.realpath(sys.base_prefix), sys.version, str(ROOT))}"
    lists = [path.read_bytes() for path in (*sorted(ROOT.glob("requirements*.txt")), ROOT / "pyproject.toml")]
    stamp = ENVIRONMENT / f"installed.{requirements}.{digest(*lists)}"
    unfinished = ENVIRONMENT / "unfinished"
    usable = maker.exists() and shutil.which("python", path=PROGRAMS)
    if usable and stamp.exists():
        return
    if not usable or unfinished.exists():
        create()
        maker.touch()
    unfinished.touch()
    # The app's stamp outlives a failed install of the test tools, so that the app still starts offline.
    for old in ENVIRONMENT.glob("installed.*"):
        if old.suffix != stamp.suffix:
            old.unlink()
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
    run(*pip, "--only-binary=:all:", *constraints(), "--requirement", requirements, *BUILDERS)
    run(*pip, "--no-deps", "--no-build-isolation", "--editable", ".")
    # Python 3.11 reads this path in the system's code page, and may not start if it has a Chinese name.
    for pointer in ENVIRONMENT.glob("**/site-packages/*bayes_lab.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), "ascii")
    unfinished.unlink()
    stamp.touch()


def create() -> None:
    if os.name == "nt" and Path(sys.prefix).resolve() == ENVIRONMENT:
        sys.exit("Windows cannot rebuild .venv while it is in use. Type deactivate, and try again.")
    if ENVIRONMENT.is_symlink():
        # What it leads to is not ours to clear.
        ENVIRONMENT.unlink()
    print(f"Making a new .venv with Python {sys.version.split()[0]}.", flush=True)
    # Unlike venv.create, the command links the interpreter. A copy aborts with several macOS builds.
    run(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))


def constraints() -> list[str]:
    if sys.version_info[:2] <= NEWEST:
        return ["--constraint", LOCK]
    # The locked versions are older than this Python, so they have no wheels for it.
    print("Bayes Lab is untested on this Python, and takes the newest packages.", flush=True)
    return []


def main(task: str = "", *options: str) -> None:
    if sys.version_info < OLDEST:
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
    if sys.version_info[:2] == OLDEST:
        run(PYTHON, "-m", "mypy")
    else:
        print("Skipping mypy: SciPy's type stubs are installed only on Python 3.11.", flush=True)
    run(str(PROGRAMS / "lint-imports"), "--no-cache")
    run(str(PROGRAMS / "oxlint"), "--deny-warnings", "bayes_lab")
    if options:
        run(PYTHON, "-m", "pytest", *options)
        return
    run(PYTHON, "-m", "pytest", "--ignore=tests/browser", "--numprocesses=auto", "--maxprocesses=8")
    # One at a time: a browser and its server already fill two cores, and some of these tests count frames.
    run(PYTHON, "-m", "pytest", "tests/browser")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
