"""What the worker calls. Importing it tells the app what this host lacks."""

import gc
from collections.abc import Iterator

from bayes_lab.stage.job_runner import JobRun
from bayes_lab.stage.protocol import Conversation
from bayes_lab.stage.vocabulary import classes_of
from bayes_lab.views import SITE

# Pillow, vl-convert and pandas have no WebAssembly wheels.
SITE.lacks.update(("pdf", "gif"))
SITE.stand_ins["your-data"] = f"{__package__}.your_data"

conversation = Conversation()


def job_lines(body: memoryview) -> Iterator[str]:
    run = JobRun()
    run.take(bytes(body))
    return (line.decode() for line in run.lines())


def chores(first: str) -> Iterator[str]:
    """Loads a page at each turn, so that neither a first drag nor a change of page waits for it."""
    for slug in (first, *SITE.slugs):
        classes_of(slug)
        # What has been loaded stays, and looking through it for garbage would make drags stutter.
        gc.freeze()
        yield slug
