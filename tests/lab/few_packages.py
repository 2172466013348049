"""Use a page with only the packages that a browser has: python -m tests.lab.few_packages SLUG QUERY..."""

import json
import sys

# None makes every import of a package fail. This comes first, before anything could load one.
LACKING = ("scipy", "pandas", "pyarrow", "PIL", "vl_convert", "psutil", "streamlit", "starlette", "plotly")
sys.modules.update(dict.fromkeys(LACKING))

from bayes_lab.stage.job_runner import JobRun  # noqa: E402
from tests.lab.conftest import Client  # noqa: E402
from tests.lab.markup import tags  # noqa: E402
from tests.lab.promises.tour import actions, drags  # noqa: E402

_DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 90"><text>x</text></svg>'


def run(user, job, attached=b""):
    order = {"page": user.page, "state": user.state, "job": job, "file_name": "" if attached else None}
    running = JobRun()
    running.take(json.dumps(order).encode() + b"\n" + attached)
    *_, last = map(json.loads, running.lines())
    assert "refusal" not in last, (job, last)
    return last


def export(user):
    """The kinds of file that were made."""
    user.send({"op": "Show", "name": "menu", "value": "download"})
    for tag in tags(user.html):
        kind = tag.get("data-export")
        if kind in ("latex", "script", "svg", "png"):
            last = run(user, json.loads(tag["data-job"]))
            if kind == "svg":
                run(user, last["then"] | {"value": [len(_DRAWING)]}, _DRAWING)
            yield kind


def use(slug, query):
    user = Client(slug, query)
    assert "refusal" not in user.reply
    made, start = set(export(user)), user.state
    for edit in drags(user):
        assert "refusal" not in user.send(edit, live=True), edit
        assert "refusal" not in user.send(edit), edit
    user.send(state=start)
    for edit in actions(user):
        # A button may be refused with a reason, but a failed import has none.
        assert user.send(edit, page=slug, state=start).get("code") != "unexpected", edit
    return made


if __name__ == "__main__":
    for query in sys.argv[2:]:
        print(query, file=sys.stderr)
        print(*use(sys.argv[1], query))
