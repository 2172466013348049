"""The page's view and its layout."""

from typing import get_args

from markupsafe import Markup
from msgspec.structs import replace

from bayes_core import InputError
from bayes_lab.board.board import Board
from bayes_lab.board.context import Context, Page, Step
from bayes_lab.board.page_edits import SetSetting
from bayes_lab.layouts.toolbar import playground_link, toolbar
from bayes_lab.panels.classes import priors_panel
from bayes_lab.panels.controls import button, state
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.panels.losses import losses_panel
from bayes_lab.text.html import Content, el, join
from bayes_lab.views.your_data.choice import TableSession, TableSettings, View
from bayes_lab.views.your_data.choosers import columns_panel, model_panel, source_buttons, ways_on
from bayes_lab.views.your_data.examples import EXAMPLES, example
from bayes_lab.views.your_data.jobs import DownloadRows, ShowLearning
from bayes_lab.views.your_data.learning_board import learning_board
from bayes_lab.views.your_data.pairs_panel import pairs_panel
from bayes_lab.views.your_data.plots import fit_plot, models_plot
from bayes_lab.views.your_data.preview import preview, usage_line
from bayes_lab.views.your_data.sample import DRAWN, DRAWN_SMALL
from bayes_lab.views.your_data.scores import errors_panel, models_panel
from bayes_lab.views.your_data.study import Study, is_private, study_of

# A fault in the choice of classes, which leaves no pair of features to rank.
_NO_CLASSES = ("many_labels", "few_labels")


def _shown(ctx: Context) -> str:
    return TableSettings.of(ctx.scene).view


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
            "columns": ctx.reused("columns", lambda: columns_panel(ctx, study)),
            **({"fitted_model": ctx.reused("model", lambda: model_panel(ctx, study))} if single else {}),
            "priors": priors_panel(ctx),
            "losses": losses_panel(ctx, growable=False),
        },
        numbers=errors_panel(ctx, study) if single else models_panel(ctx, study),
        scene=replace(ctx.settled, layers=ctx.settled.layers | {"probe"}),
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


def _layout(ctx: Context, board: Board) -> Markup:
    study, fault = _standing(ctx)
    if _shown(ctx) == "learning":
        side = el("div.side", board.controls["truth"], board.extra, board.numbers, data_key="learning")
        content = el("div.workspace", figure(ctx, board.plots[0], ctx.t("your-data.learning.caption")), side)
    elif study is None:
        content = join(board.extra)
    elif fault:
        pairs = None if fault.code in _NO_CLASSES else pairs_panel(ctx, study)
        main = el("div.stack", board.extra, preview(ctx, study))
        content = el("div.workspace.unfitted", main, el("div.stack", board.controls.values(), pairs))
    else:
        content = _fitted(ctx, study, board)
    top = toolbar(
        ctx, board, el("h1.unseen", ctx.t("pages.your-data")), source_buttons(ctx), _views(ctx, fault is None)
    )
    return el("div.your-data", top, content, data_shown=_shown(ctx))


def _fitted(ctx: Context, study: Study, board: Board) -> Markup:
    t, sample, controls = ctx.t, study.sample, board.controls
    onward = el(
        "div.row.panel",
        button([icon("download"), t("your-data.download")], data_job=DownloadRows()),
        playground_link(ctx, board),
    )
    side = el(
        "div.side",
        ctx.reused("usage", lambda: usage_line(ctx, study)),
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
        el("div.workspace", figure(ctx, board.plots[0], caption), side),
        el(
            "div.below",
            ctx.reused("table", lambda: el("div.columns", preview(ctx, study), pairs_panel(ctx, study))),
        ),
    )


def _views(ctx: Context, fitted: bool) -> Content:
    curves = ShowLearning(TableSettings.of(ctx.scene).truth if fitted else "similar", ctx.scene.seed)
    buttons = (
        button(
            ctx.t(f"your-data.views.{name}"),
            curves if name == "learning" else SetSetting("view", name),
            aria_pressed=state(name == _shown(ctx)),
            data_view=name,
        )
        for name in get_args(View)
    )
    return el("div.segments", buttons, role="group", aria_label=ctx.t.plain("your-data.views.title"))


_OPENING = Study(example("penguins"), EXAMPLES["penguins"]).scene()

PAGE = Page(
    "your-data",
    [Step("", _OPENING, _view, free=True)],
    _layout,
    private=is_private,
    spare=("columns", "losses"),
    settings=TableSettings,
    session=TableSession,
)
