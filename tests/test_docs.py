"""Every ```pycon block in the README and under docs/ gives the output that it shows."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest

import bayes_core

ROOT = Path(__file__).parents[1]
PYCON = re.compile(r"^ *```pycon\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
    if PYCON.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names, report = page.read_text("utf-8"), {}, []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    # A page's blocks share their names, and whatever print options they set end with the page.
    with np.printoptions():
        for block in PYCON.finditer(text):
            line = text.count("\n", 0, block.start(1))
            test = doctest.DocTestParser().get_doctest(block[1], names, page.name, str(page), line)
            runner.run(test, out=report.append, clear_globs=False)
            names = test.globs
    assert runner.tries > 0
    assert runner.failures == 0, "".join(report)


def test_the_library_reference_mentions_every_public_name():
    text = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in bayes_core.__all__ if not re.search(rf"`{name}\b", text)] == []
