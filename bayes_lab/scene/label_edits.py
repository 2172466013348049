"""Edits to the words on a plot."""

import zlib

from msgspec.structs import replace

from bayes_lab.scene.edit import Edit, Typed
from bayes_lab.scene.model import Labels, Scene

AXIS_PREFIX = "axis_"


def axis_key(default: str) -> str:
    """The name under which Labels keeps the user's words for the axis with this title."""
    return f"{AXIS_PREFIX}{zlib.crc32(default.encode()):x}"


class TypeLabels(Edit, frozen=True):
    """Fields "title", "feature0", "class0", "region0" and so on, and any ``axis_key``."""

    value: Typed = {}

    def change(self, scene: Scene) -> Scene:
        typed = {name: text.strip() for name, text in self.value.items()}
        axes = scene.labels.axes | {name: typed[name] for name in typed if name.startswith(AXIS_PREFIX)}

        def retyped(field: str, old: tuple[str, ...], count: int) -> tuple[str, ...]:
            texts = [typed.get(f"{field}{k}", old[k] if k < len(old) else "") for k in range(count)]
            return tuple(texts) if any(texts) else ()

        labels = Labels(
            typed.get("title", scene.labels.title),
            retyped("feature", scene.labels.features, scene.dimension),
            retyped("region", scene.labels.regions, len(scene.actions)),
            {name: text for name, text in axes.items() if text},
        )
        classes = tuple(replace(c, name=typed.get(f"class{j}", c.name)) for j, c in enumerate(scene.classes))
        # A label typed for a region is meant to be seen.
        named = any(text for name, text in typed.items() if name.startswith("region"))
        layers = scene.layers | {"region_labels"} if named else scene.layers
        return replace(scene, labels=labels, classes=classes, layers=layers)
