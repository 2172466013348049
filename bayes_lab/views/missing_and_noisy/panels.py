"""Controls, numbers and formulas for a feature that is lost or blurred. Equations 13 and 14."""

from collections.abc import Mapping

from markupsafe import Markup

from bayes_core.arrays import Floats
from bayes_lab.board import results
from bayes_lab.board.board import Panel, Part, group
from bayes_lab.board.context import Context
from bayes_lab.board.names import class_name, feature_label, in_class_colour
from bayes_lab.board.page_edits import SetSetting
from bayes_lab.panels.controls import segments, slider
from bayes_lab.panels.readouts import Bar, bars
from bayes_lab.text.digits import as_tex, fixed, from_log, number, tex, tex_matrix
from bayes_lab.text.html import el
from bayes_lab.text.maths import Formula, coloured, mathml
from bayes_lab.text.symbols import MU, SIGMA
from bayes_lab.views.missing_and_noisy.noise_errors import WAYS, contests
from bayes_lab.views.missing_and_noisy.sensor import SHAPES, Sensor, SensorSettings, marginal


def feature_switch(ctx: Context, name: str) -> dict[str, Part]:
    """``name`` is the control's: "hidden" or "noisy"."""
    bad = Sensor.of(ctx.scene).bad
    options = ((el("span", feature_label(ctx, k)), SetSetting("feature", k), k == bad) for k in (0, 1))
    return {name: _choice(ctx, name, segments(ctx.t.plain(f"controls.{name}"), options))}


def noise_controls(ctx: Context) -> dict[str, Part]:
    label = [ctx.t("controls.noise"), " ", mathml(r"\sigma_n^2")]
    shown = el("span", number(Sensor.of(ctx.scene).variance), data_readout="variance")
    amount = slider(label, SetSetting("noise"), SensorSettings.of(ctx.scene).noise, 0, 1, 0.01, shown=shown)
    return feature_switch(ctx, "noisy") | {"noise": amount}


def shape_switch(ctx: Context, sensor: Sensor) -> dict[str, Part]:
    options = (
        (ctx.t(f"missing-and-noisy.shape.{shape}"), SetSetting("shape", shape), shape == sensor.shape)
        for shape in SHAPES
    )
    return {
        "noise_shape": _choice(ctx, "noise_shape", segments(ctx.t.plain("controls.noise_shape"), options))
    }


def _choice(ctx: Context, name: str, options: Markup) -> Markup:
    return el("div.row", el("span", ctx.t(f"controls.{name}")), options)


def posterior_splits(ctx: Context, posteriors: Mapping[str, Floats], chosen: str = "") -> Panel:
    """A bar split between the two classes for each posterior, named by its text under this lesson."""
    first, second = (ctx.look.line(category.colour) for category in ctx.scene.classes)
    rows = (
        Bar(ctx.t(f"missing-and-noisy.{name}"), float(share), fixed(share, 4), first, name == chosen)
        for name, (share, _) in posteriors.items()
    )
    title = ctx.t("missing-and-noisy.posterior_of", name=class_name(ctx, 0))
    return group("div.compared.split", bars("posterior", title, rows), style=f"--rest:{second}")


def error_bars(ctx: Context, sensor: Sensor, ways: tuple[str, ...] = tuple(WAYS)) -> Panel:
    """A full bar is the error of tossing a coin."""
    pairs = contests(ctx.scene.problem, sensor)
    scores = {name: results.exact(ctx, *pairs[name]) for name in ways}
    rows = (
        Bar(
            ctx.t(f"missing-and-noisy.ways.{name}"),
            2 * (score.values.error or 0),
            score.error,
            ctx.look.line(WAYS[name][0]),
        )
        for name, score in scores.items()
    )
    title = ctx.t("missing-and-noisy.exact_error")
    return group("div.compared", bars("error", title, rows), data_announce=True)


def ordering_formula(ctx: Context, sensor: Sensor) -> Formula:
    """The four errors in the order that always holds."""
    clean, allowed, ignored, missing = (
        coloured(ctx.look.text(WAYS[name][0]), as_tex(results.exact(ctx, *pair).error))
        for name, pair in contests(ctx.scene.problem, sensor).items()
    )
    return Formula(
        rf"{clean} \le {allowed} \le \min({ignored},\ {missing})", ctx.t("missing-and-noisy.order")
    )


def integral_formula(ctx: Context, sensor: Sensor) -> Formula:
    """Equation 14 at the probe, which is 13 once the feature is lost."""
    problem, x = ctx.scene.problem, ctx.scene.probe
    good, bad = f"x_{sensor.good + 1}", f"x_{sensor.bad + 1}"
    if sensor.lost:
        given, point, weight = good, "x_1, x_2", rf"\,d{bad}"
        logs = marginal(problem, sensor.good).discriminant([x[sensor.good]])
    else:
        given, point = "x_1, x_2", "x_1, x_t" if sensor.bad else "x_t, x_2"
        weight = rf"\,p({bad}\mid x_t)\,dx_t"
        logs = sensor.seen(problem).discriminant(x)
    top, bottom = (rf"\int p({point}\mid\omega_{j})\,P(\omega_{j}){weight}" for j in "1j")
    name = in_class_colour(ctx, 0, rf"P(\omega_1\mid {given})")
    latex = rf"{name} = \frac{{{in_class_colour(ctx, 0, top)}}}{{\sum_j {bottom}}}"
    latex += r" \qquad"
    if sensor.shape == "gaussian":
        areas = [in_class_colour(ctx, j, as_tex(from_log(value))) for j, value in enumerate(logs.tolist())]
        latex += rf" = \frac{{{areas[0]}}}{{{' + '.join(areas)}}}"
    posterior = as_tex(fixed(sensor.posterior(problem, x)[0], 4))
    return Formula(f"{latex} = {posterior}", number=13 if sensor.lost else 14)


def marginal_formula(ctx: Context, good: int) -> Formula:
    """Each class's mean and covariance, with the lost feature's entries struck out."""

    def entry(value: float, kept: bool) -> float | str:
        return value if kept else rf"\cancel{{{tex(value)}}}"

    parts = []
    for j, category in enumerate(ctx.scene.classes):
        mu = tex_matrix([entry(value, k == good)] for k, value in enumerate(category.mean))
        sigma = tex_matrix(
            [entry(value, i == k == good) for k, value in enumerate(row)]
            for i, row in enumerate(category.cov)
        )
        parts.append(in_class_colour(ctx, j, rf"{MU}_{j + 1} = {mu},\ {SIGMA}_{j + 1} = {sigma}"))
    return Formula(r" \qquad ".join(parts))


def swollen_formula(ctx: Context, sensor: Sensor) -> Formula:
    """For Gaussian noise, the covariances add."""
    noise = [[sensor.variance if i == k == sensor.bad else 0 for k in (0, 1)] for i in (0, 1)]
    parts = [f"{SIGMA}_n = {tex_matrix(noise)}"]
    for j, category in enumerate(ctx.scene.classes):
        total = tex_matrix((category.density.cov + noise).tolist())
        parts.append(in_class_colour(ctx, j, f"{SIGMA}_{j + 1} + {SIGMA}_n = {total}"))
    return Formula(r" \qquad ".join(parts))


def noise_formula(sensor: Sensor) -> Formula:
    """The density of the noise, with the parameter that gives it the slider's variance."""
    bad = f"x_{sensor.bad + 1}"
    density, scale = {
        "gaussian": (rf"\exp(-({bad} - x_t)^2 / 2\sigma_n^2)", r"\sigma_n"),
        "uniform": (rf"1\ \ (|{bad} - x_t| \le a)", r"a = \sigma_n\sqrt{3}"),
        "laplace": (rf"\exp(-|{bad} - x_t| / b)", r"b = \sigma_n / \sqrt{2}"),
    }[sensor.shape]
    return Formula(rf"p({bad}\mid x_t) \propto {density} \qquad {scale} = {tex(sensor.scale)}")
