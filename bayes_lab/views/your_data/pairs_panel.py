"""The ranking of pairs of features, in which a click chooses a pair."""

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.panels.controls import button, state
from bayes_lab.text.html import Content, el
from bayes_lab.views.your_data.choosers import heading
from bayes_lab.views.your_data.dataset import Ranking
from bayes_lab.views.your_data.edits import ChooseFeatures
from bayes_lab.views.your_data.jobs import RankPairs
from bayes_lab.views.your_data.plots import model_name
from bayes_lab.views.your_data.ranking import MOST_RANKED, features, ready_ranking
from bayes_lab.views.your_data.study import Study


def pairs_panel(ctx: Context, study: Study) -> Markup:
    t, choice = ctx.t, study.choice
    ranking = ready_ranking(study.dataset, choice.classes, choice.model)
    return el(
        "section.best-pairs",
        el("h2", t("your-data.pairs.title")),
        _ranked(ctx, study, ranking) if ranking else button(t("your-data.pairs.rank"), data_job=RankPairs()),
        el("p.note", t("your-data.pairs.about", model=model_name(ctx, choice.model)))
        if not ranking or ranking.best
        else None,
    )


def _ranked(ctx: Context, study: Study, ranking: Ranking) -> Content:
    t, choice = ctx.t, study.choice
    rows = (
        button(
            [
                el("span", heading(ctx, study, x), " × ", heading(ctx, study, y)),
                el("span.note", t("your-data.pairs.rows", count=f"{count:,}")),
                el("span.value", error, data_readout=f"pair-{place}"),
            ],
            ChooseFeatures(x, y),
            "quiet",
            aria_pressed=state({x, y} == {choice.x, choice.y}),
        )
        for place, (x, y, count, _, error) in enumerate(ranking.best)
    )
    total = len(features(study.dataset, choice.classes))
    cause = "some" if len(ranking.columns) == MOST_RANKED else "no_serials"
    some = t(f"your-data.pairs.{cause}", count=len(ranking.columns), total=total)
    return [
        el("div.ranking", rows),
        el("p.note", some) if len(ranking.columns) < total else None,
        el("p.note", t("your-data.pairs.unfitted", count=ranking.unfitted)) if ranking.unfitted else None,
    ]
