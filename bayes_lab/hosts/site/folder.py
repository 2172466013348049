"""The folder that a site goes into. A build replaces only what an earlier build wrote there."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from bayes_lab.hosts.site.errors import BuildError
from bayes_lab.hosts.site.trees import write

RECORD = ".bayes-lab-site"
_HEADING = "# bayes-lab site wrote these files, and will replace them."


def check(folder: Path) -> set[str]:
    """Refuses a folder that is someone else's. Gives the files that the last build left in it."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a new or empty folder.")
    if not folder.exists() or not any(folder.iterdir()):
        return set()
    record = folder / RECORD
    lines = record.read_text("utf-8", "replace").splitlines() if record.is_file() else []
    if lines[:1] != [_HEADING]:
        raise BuildError(
            f"{folder} holds files that bayes-lab site did not make. Name a new or empty folder."
        )
    # The record may have been edited, so it counts only for what really lies inside.
    inside = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder).as_posix() for path in inside}.intersection(lines)


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """What the owner has added since, such as a CNAME or .git, stays."""
    old = check(folder)
    if taken := sorted(name for name in files.keys() - old if os.path.lexists(folder / name)):
        raise BuildError(f"{folder / taken[0]} was not made by bayes-lab site. Move it, and try again.")
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that the next build can take over from an interrupted one.
    _record(folder, old | files.keys())
    for name in old:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()
    write(folder, files)
    _record(folder, files)


def _record(folder: Path, names: Collection[str]) -> None:
    (folder / RECORD).write_text("\n".join([_HEADING, *sorted(names), ""]), "utf-8")
