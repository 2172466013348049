"""The end of a set: how it went, and what to do next."""

from collections import Counter
from typing import get_args

from markupsafe import Markup

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import GoToStep
from bayes_lab.panels.controls import button
from bayes_lab.panels.readouts import figures
from bayes_lab.text.html import el
from bayes_lab.views.practice.kinds import KINDS
from bayes_lab.views.practice.own_line import ROUNDS
from bayes_lab.views.practice.progress import NewSet, Outcome, ReplaceSetWork, work_on


def summary_board(ctx: Context) -> Board:
    t = ctx.t
    outcomes = {kind: work_on(ctx.state, kind).outcome for kind in KINDS}
    counts = Counter(outcomes.values())
    unfinished = next((kind for kind, outcome in outcomes.items() if outcome == "open"), None)
    solved = counts["first"] + counts["later"]
    headline = t(
        "practice.summary.unfinished" if unfinished else "practice.summary.complete",
        seed=ctx.scene.seed,
        solved=solved,
        count=len(KINDS),
    )
    tally = (
        (name, t(f"practice.outcomes.{name}"), str(counts[name]))
        for name in get_args(Outcome)
        if counts[name]
    )
    onward = [
        button(t("practice.summary.resume"), GoToStep(unfinished), "primary") if unfinished else None,
        button(t("practice.set.new"), NewSet(), "" if unfinished else "primary"),
        button(t("practice.summary.challenge"), GoToStep(next(iter(ROUNDS)))),
        button(t("practice.summary.again"), ReplaceSetWork(), "quiet"),
    ]
    rows = (_row(ctx, number, kind, outcome) for number, (kind, outcome) in enumerate(outcomes.items(), 1))
    return Board(
        extra=el(
            "div.results",
            el("h2.step-title", headline, data_readout="result"),
            figures(*tally),
            el("div.row", onward),
            el("div.review", rows),
        )
    )


def _row(ctx: Context, number: int, kind: str, outcome: Outcome) -> Markup:
    words = [
        el("span.number", str(number)),
        el("span", ctx.t(f"practice.{kind}.title")),
        el("span.note", ctx.t(f"practice.outcomes.{outcome}")),
    ]
    return button(words, GoToStep(kind), "quiet", data_outcome=outcome)
