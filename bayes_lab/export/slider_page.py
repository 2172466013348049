"""An animation as one HTML file with a slider. It holds all that it needs, Plotly and its font too."""

import base64
import re
from collections.abc import Iterator
from importlib.resources import files

import msgspec
from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Job, Progress, Report
from bayes_lab.export.frames import Frames
from bayes_lab.export.naming import stem_of
from bayes_lab.scene.state import Short
from bayes_lab.text.html import el, join
from bayes_lab.text.maths import formula_html

_FRAMES = 51
_OWN = files("bayes_lab.export")
_STATIC = files("bayes_lab.stage") / "static"
# Nothing is fetched from anywhere. Plotly's 3-D plots compile code as they start.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; "
    "font-src data:; img-src data: blob:"
)


class ExportSliderPage(Job, frozen=True):
    plot: Short
    animation: Short

    def run(self, ctx: Context, attached: File | None) -> Iterator[Report]:
        frames, stops = Frames(ctx, self.plot, self.animation, _FRAMES, through_now=True), []
        for printout, shown in frames:
            formulas = join(map(formula_html, printout.board.formulas))
            stops.append({"figure": printout.figure(), "shown": str(shown), "formulas": str(formulas)})
            yield Progress(len(stops) / len(frames.states))
        body = _body(ctx, frames.animation.label, printout.plot.description, len(stops), frames.start)
        # With no "<" in it, no name can end the script early.
        data = msgspec.json.encode(stops).decode().replace("<", r"\u003c")
        plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
        scripts = [
            el("script", Markup(data), type="application/json", id="stops"),
            el("script", Markup(re.sub("<(?=/script|!--)", r"\\x3c", plotly))),
            el("script", Markup((_OWN / "slider_page.js").read_text(encoding="utf-8")), type="module"),
        ]
        page = el("html", _head(ctx), el("body", body, scripts), lang=ctx.state.language)
        yield File(f"{stem_of(ctx.state, self.plot)}.html", f"<!DOCTYPE html>\n{page}\n".encode())


def _head(ctx: Context) -> Markup:
    font = base64.b64encode((_STATIC / "fonts" / "stix-two-math.woff2").read_bytes()).decode()
    face = f'@font-face {{ font-family: "STIX Two Math"; src: url(data:font/woff2;base64,{font}) }}\n'
    css = "".join(
        each.read_text("utf-8") for each in (_OWN / "slider_page.css", _STATIC / "styles/formulas.css")
    )
    return el(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup('<meta http-equiv="Content-Security-Policy" content="{}">').format(_POLICY),
        el("title", ctx.scene.labels.title or ctx.t(f"pages.{ctx.page.slug}")),
        el("style", Markup(face + css)),
    )


def _body(ctx: Context, label: Markup, description: str, count: int, start: int) -> Markup:
    t = ctx.t
    return el(
        "main",
        el("div", el("div", id="plot"), id="frame", role="img", aria_label=description),
        el(
            "div.controls",
            el("button", t("export.play"), type="button", data_other=t.plain("play.pause")),
            el("label", el("span", label), el("input", type="range", min=0, max=count - 1, value=start)),
            el("output"),
        ),
        el("div.lab", id="formulas"),
    )
