"""What exported files are called."""

import re

from bayes_lab.scene.state import State

_LONGEST = 48


def stem_of(state: State, plot: str = "", caption: str = "") -> str:
    """From the caption, the title or else the page and step, in characters that any file system takes."""
    title = caption or state.scene.labels.title
    words = re.findall(r"[^\W_]+", title) or re.findall(r"[^\W_]+", f"{state.page} {state.step}")
    stem = "-".join(words)[:_LONGEST].rstrip("-")
    return stem if plot in ("", "main") else f"{stem}-{plot}"
