"""Opening scenes of format 1, whose pages kept everything as floats in one list of ``parameters``."""

from collections.abc import Callable, Mapping
from itertools import count, takewhile
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from bayes_lab.scene.decoding import decode


class _Format1(Struct):
    version: Literal[1]
    actions: list[Raw] = []
    parameters: dict[str, float] = {}


def _within(low: float, high: float) -> Callable[[float], float]:
    """Format 1 took any number, and held it to its range when it was shown."""
    return lambda value: min(max(value, low), high)


def _one_of(*options: object) -> Callable[[float], object]:
    return lambda value: options[round(_within(0, len(options) - 1)(value))]


_SHARE, _COLUMN = _within(0, 1), _one_of(*range(200))
_CAMERA = _one_of(None, (1, 0, 0), (0, -1, 0), (0, -0.005, 1))
# By page and setting: the parameter that it was, and how to read that.
_SETTINGS: dict[str, dict[str, tuple[str, Callable[[float], object]]]] = {
    "playground": {"draws": ("draws", _one_of(*range(7)))},
    "minimum-error": {"threshold": ("threshold", float)},
    "minimum-risk": {"threshold": ("threshold", float)},
    "gaussian-cases": {"whitening": ("whitening", _SHARE)},
    "missing-and-noisy": {
        "feature": ("feature", _one_of(0, 1)),
        "noise": ("noise", _SHARE),
        "shape": ("shape", _one_of("gaussian", "uniform", "laplace")),
    },
    "thresholds": {"false_alarm": ("false_alarm", _SHARE), "actual": ("actual", _SHARE)},
    "error-bounds": {
        "exponent": ("exponent", _SHARE),
        "count": ("count", _one_of(1, *range(1, 51))),
        "correlation": ("correlation", _within(0, 0.99)),
    },
    "practice": {"scored": ("scored", lambda value: value > 0)},
    "your-data": {
        "example": ("example", _one_of("penguins", "iris")),
        "upload": ("table", lambda value: int(_within(0, 2**32 - 1)(value))),
        **{name: (name, _COLUMN) for name in ("x", "y", "label")},
        "classes": ("classes", lambda mask: [k for k in range(36) if int(max(mask, 0)) >> k & 1]),
        "model": ("model", _one_of("full", "shared", "diagonal", "spherical")),
        "view": ("view", _one_of("fit", "models", "learning")),
        "truth": ("truth", _one_of("similar", "unlike", "round", "table")),
    },
}


def upgraded(text: str | bytes) -> bytes:
    old, scene = decode(text, _Format1), decode(text, dict[str, Any])
    scene.pop("parameters", None)
    return msgspec.json.encode(scene | {"version": 2} | from_parameters(old.parameters, len(old.actions)))


def from_parameters(parameters: Mapping[str, float], actions: int) -> dict[str, Any]:
    """The fields ``pair``, ``camera`` and ``settings``. A name that no page read is left out."""
    settings = {
        page: {name: read(parameters[old]) for name, (old, read) in fields.items() if old in parameters}
        for page, fields in _SETTINGS.items()
    }
    # A "view" was a camera, except in a table's scene, which is the one with columns.
    camera = None if "x" in parameters else _CAMERA(parameters.get("view", 0))
    if "x" not in parameters:
        settings["your-data"].pop("view", None)
    if typed := list(takewhile(parameters.__contains__, (f"likelihood_{j}" for j in count()))):
        settings["minimum-risk"]["likelihoods"] = [_within(0, 1e6)(parameters[name]) for name in typed]
    for k, (end, x) in enumerate({"first": -2.5, "second": 2.5}.items()):
        if f"x{k}" in parameters or f"y{k}" in parameters:
            point = parameters.get(f"x{k}", x), parameters.get(f"y{k}", -2.5)
            settings["practice"][end] = list(map(_within(-1e6, 1e6), point))
    first, second = divmod(int(_within(0, 99)(parameters.get("pair", 1))), 10)
    pair = (first, second) if first < second < actions else (0, 1)
    return {"pair": pair, "camera": camera, "settings": {page: own for page, own in settings.items() if own}}
