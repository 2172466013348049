"""The modules that no page was seen to import. They stay out of the first download, and come on demand."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

INDEX = "spare.txt"


class Spare:
    def __init__(self, names: Sequence[str], download: Callable[[], bytes], folder: Path) -> None:
        self._names, self._download, self._folder = frozenset(names), download, folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self._folder.exists():
            with ZipFile(io.BytesIO(self._download())) as archive:
                archive.extractall(self._folder)
        return PathFinder.find_spec(name, [str(self._folder.joinpath(*name.split(".")[:-1]))])


def install(packages: str, download: Callable[[], bytes]) -> None:
    sys.meta_path.append(Spare(Path(packages, INDEX).read_text("utf-8").split(), download, Path("/spare")))
