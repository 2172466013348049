"""What has been imported makes no difference to an answer, and an answer imports no host."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from bayes_lab.views import SITE

ROOT = Path(__file__).parents[3]

_PRELUDE = """
import json, sys
from bayes_lab.stage.protocol import Conversation

def send(page, state=None, **fields):
    return json.loads(Conversation().answer(json.dumps({"id": 1, "page": page, "state": state, **fields})))

def edited(page, edit, query=""):
    return send(page, send(page, arrival={"query": query})["state"], edit=edit)
"""


def result_of(code):
    """The value that ``code`` gives to ``result``. It may call ``send`` and ``edited``."""
    source = f"{_PRELUDE}\n{dedent(code)}\nprint(json.dumps(result))"
    run = subprocess.run(
        [sys.executable, "-c", source], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_shared_edit_works_with_no_other_page_imported():
    prior, pages = result_of("""
        reply = edited("playground", {"op": "MovePrior", "value": [0.3, 0]})
        pages = {name.split(".")[2] for name in sys.modules if name.startswith("bayes_lab.views.")}
        result = reply["state"]["scene"]["classes"][0]["prior"], sorted(pages)
    """)
    assert (prior, pages) == (0.3, ["playground"])


def test_a_pages_own_edit_is_refused_elsewhere_before_and_after_that_page_is_opened():
    before, imported, at_home, after = result_of("""
        edit = {"op": "MoveCut", "value": [0.5, 0]}
        result = [edited("playground", edit), "bayes_lab.views.thresholds" in sys.modules]
        result += [edited("thresholds", edit), edited("playground", edit)]
    """)
    assert not imported
    assert "refusal" not in at_home
    assert before["code"] == "malformed"
    assert before == after


def test_frames_and_jobs_import_no_host_and_nothing_that_only_an_export_needs():
    menus, files, modules = result_of("""
        from bayes_lab.stage.job_runner import JobRun
        from bayes_lab.views import SITE

        menus, files = [], []
        for slug in SITE.slugs:
            reply = edited(slug, {"op": "Show", "name": "menu", "value": "download"})
            menus.append("data-export" in reply["html"] and "refusal" not in reply)
            run = JobRun()
            order = {"page": slug, "state": reply["state"], "job": {"op": "ExportWorking"}}
            run.take(json.dumps(order).encode() + b"\\n")
            files += [json.loads(line).get("name", "") for line in run.lines()]
        result = menus, files, sorted({name.split(".")[0] for name in sys.modules})
    """)
    assert menus == [True] * len(SITE.slugs)
    assert [Path(name).suffix for name in files] == [".tex"] * len(SITE.slugs)
    assert {"streamlit", "starlette", "psutil", "PIL", "vl_convert"}.intersection(modules) == set()
