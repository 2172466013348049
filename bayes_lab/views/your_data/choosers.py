"""The controls that choose a table, its columns, its classes and the model."""

from typing import Literal

from markupsafe import Markup

from bayes_core import InputError
from bayes_lab.board.context import Context
from bayes_lab.panels.controls import button, disclosure, file_button, menu, segments, switch
from bayes_lab.panels.icons import icon
from bayes_lab.scene.model import MAX_CLASSES
from bayes_lab.tables.notes import shortened
from bayes_lab.text.html import Content, el
from bayes_lab.views.your_data.choice import TableSession
from bayes_lab.views.your_data.edits import (
    ChooseClasses,
    ChooseColumn,
    ChooseModel,
    OpenExample,
    OpenTable,
    Refit,
)
from bayes_lab.views.your_data.examples import EXAMPLES
from bayes_lab.views.your_data.jobs import ForgetTables, UploadTable
from bayes_lab.views.your_data.plots import model_name
from bayes_lab.views.your_data.ranking import features
from bayes_lab.views.your_data.sample import MODELS
from bayes_lab.views.your_data.study import Study
from bayes_lab.views.your_data.uploads import UPLOADS

_ACCEPTED = ".csv,.tsv,.txt,.data,.dat,.xlsx"
_ROLES: tuple[Literal["x", "y", "label"], ...] = ("x", "y", "label")
_ABOUT_CLASSES = ("many_labels", "few_labels", "class_unmeasured")


def source_buttons(ctx: Context) -> Content:
    t = ctx.t
    return [
        file_button([icon("upload"), t("your-data.upload")], UploadTable(), _ACCEPTED, "primary"),
        menu(ctx, "paste", t("your-data.paste"), lambda: _paste_box(ctx)),
        menu(ctx, "tables", [t("your-data.tables"), icon("down")], lambda: _tables(ctx)),
    ]


def _paste_box(ctx: Context) -> Content:
    t = ctx.t
    words = t.plain("your-data.paste_here")
    box = el("textarea", data_paste=UploadTable(), placeholder=words, aria_label=words)
    return el(
        "div.stack.paste-box", el("p", t("your-data.paste_how")), box, el("p.note", t("your-data.privacy"))
    )


def _tables(ctx: Context) -> Content:
    t, owner = ctx.t, TableSession.of(ctx.state).owner
    examples = (button(t(f"your-data.examples.{name}"), OpenExample(name), "item") for name in EXAMPLES)
    own = [button(title, OpenTable(owner, number), "item") for number, title in UPLOADS.titles(owner).items()]
    forget = button([icon("close"), t("your-data.forget")], kind="item", data_job=ForgetTables())
    return [
        el("h3", t("your-data.examples.title")),
        examples,
        [el("h3", t("your-data.own_tables")), own, forget] if own else None,
    ]


def columns_panel(ctx: Context, study: Study, fault: str = "") -> Markup:
    """The classes are one click away, unless they are the way round the refusal with the code ``fault``."""
    choice, dataset, t = study.choice, study.dataset, ctx.t
    measured = sorted({*features(dataset, choice.classes), choice.x, choice.y})
    offered = measured, measured, range(len(dataset.headings))
    pickers = (
        el(
            "label",
            el("span.note", t(f"your-data.roles.{role}")),
            el(
                "select",
                (el("option", heading(ctx, study, k), value=k, selected=k == chosen) for k in columns),
                data_edit=ChooseColumn(role),
                data_role=role,
            ),
        )
        for role, columns, chosen in zip(
            _ROLES, offered, (choice.x, choice.y, choice.classes.column), strict=True
        )
    )
    needed = fault in _ABOUT_CLASSES or fault.endswith("_own")
    return el(
        "div.column-choice",
        el("div.pickers", pickers),
        None if needed else disclosure(ctx, "labels", t("your-data.choose_classes")),
        _classes(ctx, study) if needed or "labels" in ctx.ui.unfolded else None,
        data_key="columns",
    )


def heading(ctx: Context, study: Study, column: int) -> str:
    return shortened(ctx.t.name(study.dataset.headings[column]))


def _classes(ctx: Context, study: Study) -> Markup:
    labels = study.dataset.labels(study.choice.classes.column)
    chosen = labels.chosen(study.choice.classes.used)
    boxes = (
        switch(
            [shortened(ctx.t.name(label)), " ", el("span.note", f"{count:,}")],
            ChooseClasses((k,)),
            k in chosen,
        )
        for k, (label, count) in enumerate(zip(labels.offered, labels.counts, strict=True))
    )
    more = ctx.t("your-data.commonest", count=len(labels.offered), total=f"{labels.total:,}")
    return el("div.label-choice", boxes, el("p.note", more) if labels.total > len(labels.offered) else None)


def model_panel(ctx: Context, study: Study) -> Markup:
    model, t = study.choice.model, ctx.t
    options = ((model_name(ctx, each), ChooseModel(each), each == model) for each in MODELS)
    return el(
        "div.model-choice",
        segments(t.plain("controls.fitted_model"), options),
        el("p.note", t(f"your-data.assumes.{model}")),
        data_key="model",
    )


def ways_on(ctx: Context, study: Study, fault: InputError) -> Content:
    """Buttons for those of a refusal's remedies that are known to work."""
    t = ctx.t
    if fault.code == "not_the_fit":
        return button(t("your-data.refit"), Refit(), "primary")
    labels = study.dataset.labels(study.choice.classes.column)
    if fault.code == "many_labels":
        commonest = sorted(range(len(labels.counts)), key=lambda k: -labels.counts[k])[:MAX_CLASSES]
        edit = ChooseClasses(tuple(commonest), only=True)
        return button(t("your-data.use_commonest", count=MAX_CLASSES), edit)
    others = [
        button(t("your-data.use_model", model=model_name(ctx, model)), ChooseModel(model))
        for model in MODELS
        if _can_fit(Study(study.dataset, study.choice._replace(model=model)))
    ]
    chosen = labels.chosen(study.choice.classes.used)
    blamed = [
        k for k in chosen if shortened(labels.offered[k]) == fault.fields.get("label") and len(chosen) > 2
    ]
    leave = (
        button(t("your-data.leave_out", label=fault.fields["label"]), ChooseClasses((k,), value=False))
        for k in blamed
    )
    return [leave, others]


def _can_fit(study: Study) -> bool:
    try:
        study.scene()
    except InputError:
        return False
    return True
