"""Bayes Lab's pages and pictures. The names here are for scripts and notebooks."""

from bayes_lab.hosts.scripting import figure, readouts
from bayes_lab.hosts.widget import widget
from bayes_lab.scene.build import scene_from

__all__ = ["figure", "readouts", "scene_from", "widget"]
