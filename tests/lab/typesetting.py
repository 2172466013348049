import shutil
import subprocess

import pytest


def typeset(source, folder):
    """The text of the PDF, made by the engine that the file's first line names."""
    engine = source.splitlines()[0].split()[-1]
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"{engine} and pdftotext are needed")
    (folder / "file.tex").write_text(source, encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "file.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-1500:]
    log = (folder / "file.log").read_text(errors="replace")
    assert "Missing character" not in log
    assert "Overfull" not in log
    return subprocess.check_output(["pdftotext", "file.pdf", "-"], cwd=folder, encoding="utf-8")
