"""The docs say what is true: their examples run and their links lead somewhere."""

import doctest
import re
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest

import bayes_core
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File
from bayes_lab.lecture.deck import OpenDeck
from bayes_lab.scene.link import from_json
from bayes_lab.scene.state import State
from bayes_lab.text.catalogue import LANGUAGES
from bayes_lab.views import SITE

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


def test_the_theory_points_at_real_functions_and_steps():
    text = (ROOT / "docs" / "theory.md").read_text("utf-8")
    steps = re.findall(r"`/([a-z-]+)\?step=([a-z-]+)`", text)
    assert len(steps) == 14
    assert [(slug, key) for slug, key in steps if SITE.page(slug).step(key).key != key] == []
    assert all(callable(attrgetter(name)(bayes_core)) for name in re.findall(r"`([A-Za-z_.]+)`", text))


def test_the_example_scene_and_deck_open():
    scene, deck = re.findall(
        r"```json\n(.*?)```", (ROOT / "docs" / "scene-format.md").read_text("utf-8"), re.DOTALL
    )
    state = State(from_json(scene.encode()))
    assert bayes_core.boundary(state.scene.problem).kind == "parabola"
    (edit,) = OpenDeck().run(Context(SITE, state), File("deck.json", deck.encode()))
    assert len(edit.slides) == 2


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_recipe_for_a_lesson_gives_one_that_passes_the_tests_of_every_step(tmp_path):
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    recipe = text.split("## Adding a lesson\n")[1].split("\n## ")[0]
    for folder in ("bayes_core", "bayes_lab", "pages", "tests/lab"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    (package := tmp_path / re.search(r"Make the package `(.*?)`", recipe)[1]).mkdir()
    (package / "__init__.py").touch()
    blocks = re.findall(r"`([^`]*)`:\n\n *```\w+\n(.*?) *```", recipe, re.DOTALL)
    assert [Path(name).suffix for name, _ in blocks] == [".py", ".py", ".toml"]
    for name, code in blocks:
        folders = [f"bayes_lab/text/{each}" for each in LANGUAGES] if name.endswith(".toml") else [""]
        for folder in folders:
            (tmp_path / folder / name).write_text(dedent(code), "utf-8")
    slug, listing = re.search(r'Add `"(.*?)"` to a section of `SITE` in `(.*?)`', recipe).groups()
    pages = (tmp_path / listing).read_text("utf-8")
    (tmp_path / listing).write_text(pages.replace('"more": (', f'"more": ("{slug}", '), "utf-8")

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr

    # Pytest fails if it selects nothing.
    run("-m", "pytest", "tests/lab/test_every_step.py", "-k", slug)
    run("-m", "pytest", "tests/lab/text/test_catalogue.py", "-k", "every_")
    script = "import runpy, bayes_lab.hosts.server.mount as mount; shown = []; mount.show = shown.append; "
    run("-c", f"{script}runpy.run_path({blocks[1][0]!r}); assert [page.slug for page in shown] == [{slug!r}]")
