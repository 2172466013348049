"""Reading what a Client has on its main plot."""

import re

import numpy as np

from bayes_lab.stage.protocol import Conversation


def whole_plot(page):
    """A new conversation gets the whole figure, not what changed."""
    page.conversation = Conversation()
    return page.send()["plots"]["main"]


def named(traces, name):
    return [each for each in traces if each.get("name") == name]


def trace(page, name):
    """The x and y of the one trace with this name."""
    (found,) = named(whole_plot(page)["figure"]["data"], name)
    return np.array([found["x"], found["y"]], dtype=float)


def handles(page):
    return {each["name"]: each["at"] for axes in whole_plot(page)["axes"] for each in axes["handles"]}


def shown(page, name):
    """A readout of everyday size as a number, without its colour or its per cent sign."""
    return float(re.sub(r"<[^>]*>|%", "", page.readout(name)))
