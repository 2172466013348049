"""Checking the exact error against a count on seeded samples."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from bayes_core import Problem
from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.board import Part, group
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import SetSetting
from bayes_lab.drawing.axes import between
from bayes_lab.drawing.plot import Plot
from bayes_lab.panels.controls import button
from bayes_lab.panels.figure import placed_figure
from bayes_lab.panels.readouts import figures
from bayes_lab.scene.settings import Settings
from bayes_lab.scene.state import HOME
from bayes_lab.scene.view_edits import Reseed
from bayes_lab.text.digits import number, percent
from bayes_lab.text.html import el

_FEWEST_POWER, _MOST_POWER = 2, 6
_Z = 1.959963984540054


class PlaygroundSettings(Settings, frozen=True):
    page = HOME

    draws: Annotated[int, Meta(ge=0, le=_MOST_POWER)] = 0
    """The number of samples, as a power of ten."""


class Tally(NamedTuple):
    """The mean loss after each of ``counts`` samples, and its 95 % interval."""

    counts: Floats
    mean: Floats
    low: Floats
    high: Floats


@lru_cache(maxsize=16)
def tally(problem: Problem, seed: int, size: int, *, errors: bool) -> Tally:
    """A larger ``size`` extends the same sequence of samples."""
    labels, noise = (np.random.default_rng([seed, stream, 1]) for stream in (0, 1))
    truth = np.searchsorted(problem.priors.cumsum()[:-1], labels.random(size), side="right")
    x = noise.standard_normal((size, problem.dimension))
    for j, density in enumerate(problem.classes):
        x[truth == j] = density.colour(x[truth == j])
    action = problem.decide(x)
    losses = (action != truth) & (action < len(problem.classes)) if errors else problem.loss[action, truth]
    n = np.unique(np.geomspace(10, size, 200).round().astype(int))
    mean = losses.cumsum()[n - 1] / n
    if errors:
        # Wilson's interval, which stays honest when no error has been seen yet.
        centre = (mean + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        reach = _Z * np.sqrt(mean * (1 - mean) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    else:
        centre, reach = (
            mean,
            _Z * np.sqrt(np.maximum(np.square(losses).cumsum()[n - 1] / n - mean**2, 0) / (n - 1)),
        )
    return Tally(
        n.astype(float), mean, np.maximum(centre - reach, 0) if errors else centre - reach, centre + reach
    )


def sampling_panel(ctx: Context) -> Part:
    """Counting is too slow for a drag, so it stays with the scene at the press, greyed out, until release."""
    scene, t = ctx.settled, ctx.t
    power = PlaygroundSettings.of(scene).draws
    more = max(power + 1, _FEWEST_POWER)
    draw = button(t("sampling.draw", count=_grouped(10**more)), SetSetting("draws", more), "primary")
    again = (
        button(t("sampling.again"), Reseed()),
        button(t("sampling.clear"), SetSetting("draws", 0), "quiet"),
    )
    started = power >= _FEWEST_POWER
    words = [
        el("p", t("sampling.about")),
        el("div.row", draw if more <= _MOST_POWER else None, again if started else None),
    ]
    if not started:
        return el("div.columns", el("div.stack", words))
    counted = tally(scene.problem, scene.seed, 10**power, errors=scene.tied)
    exact = results.exact_if_possible(ctx)
    kind, written = ("error", percent) if scene.tied else ("risk", number)
    numbers = figures(
        ("counted", t(f"sampling.counted_{kind}", count=_grouped(10**power)), written(counted.mean[-1])),
        ("interval", t("sampling.interval"), written(counted.low[-1]) + " – " + written(counted.high[-1])),
    )
    target = figures(("exact", t("sampling.exact"), getattr(exact, kind) if exact else "—"))
    plot = ctx.plot("sampling", t.plain("plots.sampling"))
    plot.waiting = ctx.live
    if not ctx.live:
        _draw(ctx, plot, counted, kind, getattr(exact.values, kind) if exact else None)
    stale = ".stale" if ctx.live else ""
    return group(
        "div.columns",
        group("div.stack", words, group(f"div.count{stale}", numbers), target),
        group(f"div.count{stale}", placed_figure(ctx, plot)),
    )


def _draw(ctx: Context, plot: Plot, counted: Tally, kind: str, exact: float | None) -> None:
    unit = 100 if kind == "error" else 1
    counts, mean, low, high = counted.counts, *(unit * values for values in counted[1:])
    # The first few samples have intervals so wide that they would squash the rest.
    later = counts >= np.sqrt(10 * counts[-1])
    shown = [low[later].min(), high[later].max(), *([] if exact is None else [unit * exact])]
    margin = 0.25 * (max(shown) - min(shown)) or 1.0
    ylim = float(max(min(shown) - margin, 0 if kind == "error" else -np.inf)), float(max(shown) + margin)
    axes = plot.add_axes(
        (1, float(np.log10(counts[-1]))),
        ylim,
        ctx.t("sampling.count"),
        ctx.t(f"sampling.axis_{kind}"),
        log="x",
    )
    colour = ctx.scene.classes[0].colour
    axes.areas([between(counts, low, high)], colour, 0.16)
    axes.curve(counts, mean, colour)
    if exact is not None:
        axes.curve(counts[[0, -1]], [unit * exact] * 2, width=1.6, dash="dash")
        axes.labels(
            [(counts[-1] * 0.95, unit * exact)], [ctx.t("sampling.exact")], anchor="top left", offset=(0, 12)
        )


def _grouped(count: int) -> str:
    return f"{count:,}".replace(",", "\u202f")
