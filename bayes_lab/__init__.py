"""Bayes Lab's pages and pictures. ``figure`` and ``scene_from`` are for scripts and notebooks."""

from bayes_lab.hosts.scripting import figure
from bayes_lab.scene.build import scene_from

__all__ = ["figure", "scene_from"]
