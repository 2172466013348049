"""Every page but /your-data works with only the packages that a browser has."""

import subprocess
import sys
from pathlib import Path

import pytest

from bayes_lab.views import SITE
from tests.lab.promises.places import places


@pytest.mark.parametrize("slug", [slug for slug in SITE.slugs if slug != "your-data"])
def test_every_step_and_preset_can_be_dragged_pressed_and_exported(slug):
    queries = [query for page, query in places() if page == slug]
    command = [sys.executable, "-m", "tests.lab.few_packages", slug, *queries]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) == {"latex", "script", "svg", "png"}
