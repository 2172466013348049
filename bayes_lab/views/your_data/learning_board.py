"""The view of the learning curves: which known scene they come from, and which model wins when."""

from itertools import groupby
from typing import get_args

from markupsafe import Markup

from bayes_lab.board import results
from bayes_lab.board.board import Board, Panel, group
from bayes_lab.board.context import Context
from bayes_lab.panels.controls import button, state
from bayes_lab.panels.figure import placed_figure
from bayes_lab.panels.readouts import table
from bayes_lab.plots.plane import draw_boundary, draw_ellipses, draw_regions
from bayes_lab.text.digits import fixed
from bayes_lab.text.html import el
from bayes_lab.views.your_data.choice import TableSettings, Truth
from bayes_lab.views.your_data.jobs import DrawCurves, ShowLearning, truth_of
from bayes_lab.views.your_data.learning import SIZES, TRUTHS, Curves, curves, run_trials, trials_wanted
from bayes_lab.views.your_data.plots import learning_plot, model_name
from bayes_lab.views.your_data.sample import MODELS


def learning_board(ctx: Context, *, fitted: bool) -> Board:
    """With ``fitted``, the scene is the fit to a table, and is offered as a truth."""
    truth = truth_of(ctx.scene)
    if not ctx.look.interactive:
        list(run_trials(truth, ctx.scene.seed))
    found = curves(truth, ctx.scene.seed)
    bayes = results.exact(ctx, results.minimum_error(truth.problem)).values.risk
    plot = learning_plot(ctx, bayes, found)
    complete = found is not None and found.trials == trials_wanted(truth)
    return Board(
        plot,
        controls={"truth": _truths(ctx, found, fitted)},
        numbers=_verdict(ctx, found) if found else None,
        extra=_truth_figure(ctx),
        scene=truth,
        job=None if complete else DrawCurves(TableSettings.of(ctx.scene).truth, ctx.scene.seed),
    )


def _truth_figure(ctx: Context) -> Panel:
    truth = truth_of(ctx.scene)
    own = ctx.showing(truth)
    plot = ctx.plot("truth", ctx.t.plain("your-data.plots.truth"))
    window, problem = truth.window, results.minimum_error(truth.problem)
    axes = plot.add_axes(window.x, window.y, None, None, scale="fill" if window.equal else "free")
    # No ticks, so no margin for them.
    axes.box = axes.box._replace(left=1, width=axes.box.width + axes.box.left)
    draw_regions(own, axes, problem)
    draw_ellipses(own, axes, problem.classes)
    draw_boundary(axes, problem, width=1.6)
    axes.marks([each.mean for each in truth.classes], [each.colour for each in truth.classes], size=7)
    return group("div.truth", placed_figure(ctx, plot), data_key="truth-figure")


def _truths(ctx: Context, found: Curves | None, fitted: bool) -> Markup:
    t, seed, chosen = ctx.t, ctx.scene.seed, TableSettings.of(ctx.scene).truth
    options = (
        button(t(f"your-data.truths.{name}"), ShowLearning(name, seed), aria_pressed=state(name == chosen))
        for name in get_args(Truth)
        if fitted or name in TRUTHS
    )
    draw = button(t("your-data.learning.again"), ShowLearning(chosen, (seed + 1) % 2**32))
    return el(
        "section.panel.stack",
        el("h2", t("controls.truth")),
        el("div.truths", options, role="group", aria_label=t.plain("controls.truth")),
        el(
            "div.row",
            draw,
            el(
                "span.note",
                t("your-data.learning.trials", count=found.trials if found else 0),
                data_readout="trials",
            ),
        ),
        data_key="truth",
    )


def _verdict(ctx: Context, found: Curves) -> Markup:
    t, winners = ctx.t, found.mean.argmin(axis=0).tolist()
    runs = [
        (model_name(ctx, MODELS[winner]), [size for size, _ in run])
        for winner, run in groupby(zip(SIZES, winners, strict=True), key=lambda pair: pair[1])
    ]
    spans = (
        t("your-data.learning.wins", model=name, sizes="–".join(map(str, sorted({sizes[0], sizes[-1]}))))
        for name, sizes in runs
    )
    rows = (
        [
            model_name(ctx, model),
            *(
                el("strong" if m == winners[k] else "span", fixed(100 * e, 1))
                for k, e in enumerate(found.mean[m])
            ),
        ]
        for m, model in enumerate(MODELS)
    )
    return el(
        "section.panel.stack.curve-verdict",
        el(
            "p",
            el("strong", t("your-data.learning.best")),
            " ",
            Markup(" · ").join(spans),
            data_readout="winners",
        ),
        table([str(size) for size in SIZES], rows, "curve"),
        el("p.note", t("your-data.learning.body")),
        data_key="verdict",
    )
