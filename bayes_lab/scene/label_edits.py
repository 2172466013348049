"""Edits to the words on a plot."""

import zlib

from msgspec.structs import replace

from bayes_lab.scene.model import MAX_LABEL, Labels, check_text
from bayes_lab.scene.state import Edit, State, Typed

AXIS_PREFIX = "axis_"


def axis_key(default: str) -> str:
    """Where ``ui`` keeps the user's words for an axis that is no feature, and so has no place in a Scene."""
    return f"{AXIS_PREFIX}{zlib.crc32(default.encode()):x}"


class TypeLabels(Edit, frozen=True):
    """Fields "title", "feature0", "class0", "region0" and so on, and any ``axis_key``."""

    value: Typed = {}

    def apply(self, state: State) -> State:
        scene, typed = state.scene, {name: text.strip() for name, text in self.value.items()}

        def retyped(field: str, old: tuple[str, ...], count: int) -> tuple[str, ...]:
            texts = [typed.get(f"{field}{k}", old[k] if k < len(old) else "") for k in range(count)]
            return tuple(texts) if any(texts) else ()

        labels = Labels(
            typed.get("title", scene.labels.title),
            retyped("feature", scene.labels.features, scene.dimension),
            retyped("region", scene.labels.regions, len(scene.actions)),
        )
        classes = tuple(replace(c, name=typed.get(f"class{j}", c.name)) for j, c in enumerate(scene.classes))
        # A label typed for a region is meant to be seen.
        named = any(text for name, text in typed.items() if name.startswith("region"))
        layers = scene.layers | {"region_labels"} if named else scene.layers
        axes = {name: text for name, text in typed.items() if name.startswith(AXIS_PREFIX)}
        for text in axes.values():
            check_text(text, MAX_LABEL)
        return replace(
            state.with_ui(**axes), scene=replace(scene, labels=labels, classes=classes, layers=layers)
        )
