"""Bayes Lab's pages and pictures. ``figure`` gives a plot for scripts and notebooks."""

from bayes_lab.scripting import figure

__all__ = ["figure"]
