"""Bayes Lab's pages and pictures. ``figure`` and ``scene_from`` are for scripts and notebooks."""

from bayes_lab.scripting import figure, scene_from

__all__ = ["figure", "scene_from"]
