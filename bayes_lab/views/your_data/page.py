"""The page's view and its layout."""

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.board.page import Board, Page, Step
from bayes_lab.layouts.toolbar import playground_link, toolbar
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.controls import button, state
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.panels.losses import losses_panel
from bayes_lab.scene.view_edits import SetParameter
from bayes_lab.text.html import Content, el, join
from bayes_lab.views.your_data.choice import whole_parameter
from bayes_lab.views.your_data.choosers import columns_panel, model_panel, source_buttons, ways_on
from bayes_lab.views.your_data.examples import EXAMPLES, example
from bayes_lab.views.your_data.jobs import VIEWS, DownloadRows, DrawCurves, truth_index
from bayes_lab.views.your_data.learning_board import learning_board, truth_figure
from bayes_lab.views.your_data.pairs_panel import pairs_panel
from bayes_lab.views.your_data.plots import fit_plot, models_plot
from bayes_lab.views.your_data.preview import preview, usage_line
from bayes_lab.views.your_data.sample import DRAWN, DRAWN_SMALL
from bayes_lab.views.your_data.scores import errors_panel, models_panel
from bayes_lab.views.your_data.study import Study, is_private, study_of

# A fault in the choice of classes, which leaves no pair of features to rank.
_NO_CLASSES = ("many_labels", "few_labels")


def _shown(ctx: Context) -> str:
    return VIEWS[whole_parameter(ctx.scene, "view", len(VIEWS))]


def _standing(ctx: Context) -> tuple[Study | None, InputError | None]:
    """The study, unless its table has gone, and whatever keeps it from being shown."""
    try:
        study = study_of(ctx.state)
    except InputError as error:
        return None, error
    return study, study.fault(ctx.scene)


def _view(ctx: Context) -> Board:
    study, fault = _standing(ctx)
    if _shown(ctx) == "learning":
        return learning_board(ctx, fitted=fault is None)
    if fault:
        return _hindered(ctx, study, fault)
    assert study is not None
    single = _shown(ctx) == "fit"
    return Board(
        fit_plot(ctx, study) if single else models_plot(ctx, study),
        controls={
            "columns": columns_panel(ctx, study),
            **({"fitted_model": model_panel(ctx, study)} if single else {}),
            "priors": priors_panel(ctx),
            "losses": losses_panel(ctx, growable=False),
        },
        numbers=errors_panel(ctx, study) if single else models_panel(ctx, study),
    )


def _hindered(ctx: Context, study: Study | None, fault: InputError) -> Board:
    message = el(
        "div.hindrance.stack",
        el("p", ctx.t.refusal(fault), role="status", data_readout="hindrance"),
        el("div.row", ways_on(ctx, study, fault)) if study else None,
        data_key="hindrance",
    )
    if study is None:
        return Board(extra=message)
    controls = {"columns": columns_panel(ctx, study, fault.code), "fitted_model": model_panel(ctx, study)}
    return Board(controls=controls, extra=message)


def _layout(ctx: Context, page: Page, board: Board) -> Markup:
    study, fault = _standing(ctx)
    if _shown(ctx) == "learning":
        side = el("div.side", board.controls["truth"], truth_figure(ctx), board.numbers, data_key="learning")
        content = el("div.workspace", figure(ctx, "main", ctx.t("your-data.learning.caption")), side)
    elif study is None:
        content = join(board.extra)
    elif fault:
        pairs = None if fault.code in _NO_CLASSES else pairs_panel(ctx, study)
        main = el("div.stack", board.extra, preview(ctx, study))
        content = el("div.workspace.unfitted", main, el("div.stack", board.controls.values(), pairs))
    else:
        content = _fitted(ctx, study, board)
    # Made last, since the Export menu lists the frame's plots.
    top = toolbar(
        ctx, page, el("h1.unseen", ctx.t("pages.your-data")), source_buttons(ctx), _views(ctx, fault is None)
    )
    return el("div.your-data", top, content, data_shown=_shown(ctx))


def _fitted(ctx: Context, study: Study, board: Board) -> Markup:
    t, sample, controls = ctx.t, study.sample, board.controls
    onward = el(
        "div.row.panel",
        button([icon("download"), t("your-data.download")], data_job=DownloadRows()),
        playground_link(ctx, replace(ctx.settled, parameters={}, layers=ctx.settled.layers | {"probe"})),
    )
    side = el(
        "div.side",
        usage_line(ctx, study),
        controls["columns"],
        controls.get("fitted_model"),
        board.numbers,
        controls["priors"],
        controls["losses"],
        onward,
    )
    drawn = sample.drawn_size(DRAWN if _shown(ctx) == "fit" else DRAWN_SMALL)
    subset = t("your-data.subset", count=f"{drawn:,}", total=f"{sample.size:,}")
    caption = [
        t("your-data.caption"),
        " ",
        subset if drawn < sample.size else t("your-data.ellipses"),
    ]
    return join(
        el("div.workspace", figure(ctx, "main", caption), side),
        el("div.below", el("div.columns", preview(ctx, study), pairs_panel(ctx, study))),
    )


def _views(ctx: Context, fitted: bool) -> Content:
    """Opening the learning curves also starts to draw them."""
    curves = DrawCurves(truth_index(ctx.scene) if fitted else 0, ctx.scene.seed)
    buttons = (
        button(
            ctx.t(f"your-data.views.{name}"),
            None if name == "learning" else SetParameter("view", place),
            data_job=curves if name == "learning" else None,
            aria_pressed=state(name == _shown(ctx)),
            data_view=name,
        )
        for place, name in enumerate(VIEWS)
    )
    return el("div.segments", buttons, role="group", aria_label=ctx.t.plain("your-data.views.title"))


_OPENING = Study(example("penguins"), EXAMPLES["penguins"]).scene()

PAGE = Page(
    "your-data",
    [Step("", _OPENING, _view, free=True)],
    _layout,
    private=is_private,
    spare=("columns", "losses"),
)
