"""What happens at one point x: posteriors, conditional risks and the decision."""

from markupsafe import Markup

from bayes_lab.board import results
from bayes_lab.board.board import Panel, group
from bayes_lab.board.context import Context
from bayes_lab.board.names import action_colour, action_name, class_name
from bayes_lab.panels.controls import disclosure, field, form, panel
from bayes_lab.panels.readouts import Bar, bars, class_tag, readout, table
from bayes_lab.panels.worked import observation, written_risk
from bayes_lab.scene.view_edits import TypeProbe
from bayes_lab.text.digits import fixed, from_log, number
from bayes_lab.text.html import Content, el
from bayes_lab.text.maths import mathml


def probe_panel(ctx: Context) -> Panel:
    scene, t = ctx.scene, ctx.t
    decision = results.verdict(scene.problem, scene.probe).decision
    return panel(
        "probe",
        t("controls.probe"),
        ctx.reused("probe", lambda: _place_and_decision(ctx, decision), scene.probe, decision),
        group("div.bar-charts", posterior_bars(ctx), risk_bars(ctx)),
        _details(ctx) if "probe" in ctx.ui.unfolded else None,
        tools=disclosure(ctx, "probe", t("probe.more")),
    )


def _place_and_decision(ctx: Context, decision: int) -> Panel:
    fields = (
        field(str(k), v, ctx.t.plain("probe.feature", number=k + 1)) for k, v in enumerate(ctx.scene.probe)
    )
    verdict = el("strong.end", "→ ", readout("decision", action_name(ctx, decision)), data_announce=True)
    return form("probe", TypeProbe(), el("div.row", mathml(f"{observation(ctx)} ="), fields, verdict))


def posterior_bars(ctx: Context) -> Panel:
    posterior = results.verdict(ctx.scene.problem, ctx.scene.probe).posterior
    rows = (
        Bar(
            class_name(ctx, j),
            value,
            fixed(value, 4),
            ctx.look.line(ctx.scene.classes[j].colour),
            value == max(posterior),
        )
        for j, value in enumerate(posterior)
    )
    return bars("posterior", _title(ctx, "posterior"), rows)


def risk_bars(ctx: Context) -> Panel:
    """The dearest action here has the full bar, since only the comparison matters."""
    _, risks, decision = results.verdict(ctx.scene.problem, ctx.scene.probe)
    low, high = min(*risks, 0), max(*risks, 0)
    rows = (
        Bar(
            action_name(ctx, i),
            (risk - low) / (high - low or 1),
            written_risk(risk),
            ctx.look.line(action_colour(ctx, i)),
            i == decision,
        )
        for i, risk in enumerate(risks)
    )
    return bars("conditional-risk", _title(ctx, "risk"), rows)


def _title(ctx: Context, name: str) -> Markup:
    return ctx.t(f"probe.{name}" if ctx.scene.dimension > 1 else f"probe.scalar.{name}")


def _details(ctx: Context) -> Content:
    problem, x, t = ctx.scene.problem, ctx.scene.probe, ctx.t
    log_likelihood, g = problem.log_likelihood(x).tolist(), problem.discriminant(x).tolist()
    rows = (
        (class_tag(ctx, j), from_log(log_likelihood[j]), number(g[j]), number(float(density.mahalanobis(x))))
        for j, density in enumerate(problem.classes)
    )
    a, b = sorted(results.boundary(problem, *ctx.scene.pair).classes or (0, 1))
    point = observation(ctx)
    ratio = mathml(rf"p({point}\mid\omega_{a + 1})\,/\,p({point}\mid\omega_{b + 1}) =")
    return [
        table([_title(ctx, "likelihood"), _title(ctx, "discriminant"), t("probe.distance")], rows, "probe"),
        el(
            "p",
            t("probe.ratio"),
            " ",
            ratio,
            " ",
            readout("ratio", from_log(log_likelihood[a] - log_likelihood[b])),
        ),
    ]
