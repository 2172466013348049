"""What one build keeps for the next."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

VARIABLE = "BAYES_LAB_CACHE"


def cache_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen).absolute()
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / usual) / "bayes-lab"


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder that ``fill`` has filled, now or in an earlier build. An interrupted one leaves nothing."""
    entry = cache_folder() / name
    if not entry.is_dir():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=entry.parent, prefix=".") as scratch:
            draft = Path(scratch, "entry")
            draft.mkdir()
            fill(draft)
            # Another build may have got there first.
            if not entry.is_dir():
                draft.rename(entry)
    return entry
