"""A model's three errors, for the one in use or for all four."""

from markupsafe import Markup

from bayes_core import InputError
from bayes_core.estimation import CovarianceModel
from bayes_lab.board import results
from bayes_lab.board.board import Panel, group
from bayes_lab.board.context import Context
from bayes_lab.panels.controls import button, disclosure
from bayes_lab.panels.readouts import figures, table
from bayes_lab.text.digits import fixed, number
from bayes_lab.text.html import Content, el, paragraphs
from bayes_lab.views.your_data.edits import Refit
from bayes_lab.views.your_data.plots import model_name
from bayes_lab.views.your_data.sample import FOLDS, MODELS, Sample
from bayes_lab.views.your_data.study import Study, rule_of

_KINDS = ("training", "held_out", "error")


def errors_panel(ctx: Context, study: Study) -> Panel:
    """In a drag, cross-validation waits for the release, as does counting a table too large to draw."""
    sample, t = study.sample, ctx.t
    waiting = ctx.live and sample.drawn_size() < sample.size
    score = sample.score(study.choice.model, rule_of(ctx.settled if waiting else ctx.scene))
    held_out = sample.held_out(study.choice.model, rule_of(ctx.settled if ctx.live else ctx.scene))
    exact = results.exact(ctx)
    values = [_rate(score.wrong, sample), _rate(held_out, sample), exact.error]
    counts = t("your-data.wrong", wrong=f"{score.wrong:,}", count=f"{sample.size:,}")
    losses = t("your-data.mean_loss", loss=number(score.mean_loss), risk=exact.risk)
    return group(
        "section.panel.fit-errors" + ".sliding" * ctx.live + ".waiting" * waiting,
        figures(*((kind, t(f"your-data.kinds.{kind}"), v) for kind, v in zip(_KINDS, values, strict=True))),
        el("p.note", counts if ctx.settled.zero_one else losses, data_readout="counts"),
        el("p.note", t("your-data.no_folds")) if held_out is None else None,
        _why(ctx, sample),
        data_key="errors",
    )


def models_panel(ctx: Context, study: Study) -> Panel:
    """Twelve errors are too many for a drag, so they follow on release."""
    t, rows, refusals = ctx.t, [], []
    for model in MODELS:
        try:
            study.fitted(model)
            values = _errors(ctx, study.sample, model)
        except InputError as error:
            values = [Markup("—")] * len(_KINDS)
            refusals.append(el("p.note", model_name(ctx, model), " · ", t.refusal(error)))
        rows.append(
            [el("span", model_name(ctx, model), title=t(f"your-data.assumes.{model}").striptags()), *values]
        )
    numbers = table([t(f"your-data.kinds.{kind}") for kind in _KINDS], rows, "models")
    return group(
        "section.panel.fit-errors",
        group("div.stale" if ctx.live else "div", numbers),
        refusals,
        el("p.note", t("your-data.four_models")),
        _why(ctx, study.sample),
        data_key="errors",
    )


def _errors(ctx: Context, sample: Sample, model: CovarianceModel) -> list[Markup]:
    rule = rule_of(ctx.settled if ctx.live else ctx.scene)
    counts = sample.score(model, rule).wrong, sample.held_out(model, rule)
    return [
        *(_rate(wrong, sample) for wrong in counts),
        results.exact(ctx, sample.problem(model, rule)).error,
    ]


def _rate(wrong: int | None, sample: Sample) -> Markup:
    return Markup("—") if wrong is None else fixed(100 * wrong / sample.size, 2) + "\u00a0%"


def _why(ctx: Context, sample: Sample) -> Content:
    t, scene = ctx.t, ctx.settled
    counted = sample.has_priors(rule_of(scene).priors)
    untouched = counted and scene.zero_one
    reset = button(t("your-data.reset_rule"), Refit(), "quiet.small.end", disabled=untouched)
    top = el("div.row", disclosure(ctx, "why", t("your-data.why.title")), reset)
    if "why" not in ctx.ui.unfolded:
        return top
    body = t("your-data.why.body", folds=FOLDS, step=number(100 / sample.size, 2))
    return [top, el("div.why", paragraphs(body), None if counted else paragraphs(t("your-data.why.priors")))]
