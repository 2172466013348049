"""The practice page around its boards: the three activities, the run of steps, and the menu of the set."""

from markupsafe import Markup

from bayes_lab.board.board import Board
from bayes_lab.board.context import Context
from bayes_lab.layouts.deck_menu import deck_menu
from bayes_lab.layouts.export_menu import export_menu
from bayes_lab.layouts.lesson import pager
from bayes_lab.layouts.share import link_copier
from bayes_lab.layouts.toolbar import history_buttons, present_button, toolbar
from bayes_lab.panels.controls import button, field, form, menu, segments
from bayes_lab.panels.figure import figure
from bayes_lab.panels.icons import icon
from bayes_lab.scene.ui_edits import Show
from bayes_lab.text.html import Content, el, join, paragraphs
from bayes_lab.text.maths import formula_html
from bayes_lab.views.practice.kinds import KINDS
from bayes_lab.views.practice.own_line import ROUNDS
from bayes_lab.views.practice.progress import FIRST, SLUG, NewSet, PracticeSession, TypeSetNumber, work_on
from bayes_lab.views.practice.shapes import TARGETS, LeaveFor, is_made
from bayes_lab.views.practice.worksheet import SaveWorksheet

SUMMARY = "summary"
_ACTIVITIES = {"exercises": [*KINDS, SUMMARY], "line": list(ROUNDS), "shape": list(TARGETS)}


def layout(ctx: Context, board: Board) -> Markup:
    key = ctx.state.step
    activity = next(name for name, keys in _ACTIVITIES.items() if key in keys)
    own = [
        el("h1.unseen", ctx.t("pages.practice")),
        _activities(ctx, activity),
        _steps(ctx, _ACTIVITIES[activity]),
    ]
    bar = _set_toolbar(ctx, board, own) if activity == "exercises" else toolbar(ctx, board, own)
    return el(f"div.practice.{activity}", bar, _task(ctx, board, activity) if board.plot else board.extra)


def _task(ctx: Context, board: Board, activity: str) -> Markup:
    t, key, keys = ctx.t, ctx.state.step, _ACTIVITIES[activity]
    place = keys.index(key)
    if key in KINDS:
        equations = ", ".join(f"({number})" for number in KINDS[key].equations)
        where = t("practice.place", number=place + 1, count=len(KINDS), equations=equations)
        task = None
    else:
        where = t("practice.challenge_place", number=place + 1, count=len(keys))
        task = paragraphs(t(f"practice.{key}.body") + Markup("\n\n") + t(f"practice.{activity}.how"))
    side = el(
        "div.side",
        el("p.note", where),
        el("h2.step-title", t(f"practice.{key}.title")),
        task,
        board.numbers and el("section.panel", board.numbers, data_key="numbers"),
        (el(f"div.control.{name}-part", control) for name, control in board.controls.items()),
        data_key=key,
        tabindex=0,
    )
    back, onward = (LeaveFor(keys[k]) if 0 <= k < len(keys) else None for k in (place - 1, place + 1))
    label = [t("lesson.next"), icon("right")]
    below = pager(
        ctx, board, back, button(label, onward, disabled=onward is None, aria_keyshortcuts="PageDown")
    )
    formulas = el("div.formulas", map(formula_html, board.formulas), tabindex=0) if board.formulas else None
    return el(
        "div.lesson", el("div.story", side, below), el("div.scene", figure(ctx, board.plots[0]), formulas)
    )


def _activities(ctx: Context, current: str) -> Markup:
    """Each opens at its first step that is still to do."""

    def resumed(keys: list[str]) -> str:
        return next((key for key in keys if _outcome(ctx, key) == "open"), keys[0])

    options = (
        (ctx.t(f"practice.activities.{name}"), LeaveFor(resumed(keys)), name == current)
        for name, keys in _ACTIVITIES.items()
    )
    return segments(ctx.t.plain("pages.practice"), options)


def _outcome(ctx: Context, key: str) -> str:
    if key in KINDS:
        return work_on(ctx.state, key).outcome
    if is_made(ctx.state, key):
        return "first"
    return PracticeSession.of(ctx.state).won.get(key, "open")


def _steps(ctx: Context, keys: list[str]) -> Markup:
    def step(number: int, key: str) -> Markup:
        outcome, title = _outcome(ctx, key), ctx.t(f"practice.{key}.title").striptags()
        label = f"{number}. {title}, {ctx.t.plain(f'practice.outcomes.{outcome}')}" if key in KINDS else title
        return button(
            icon("check") if key == SUMMARY else str(number),
            LeaveFor(key),
            "small",
            title=label,
            aria_label=label,
            aria_current="step" if key == ctx.state.step else None,
            data_outcome=outcome,
        )

    steps = (step(number, key) for number, key in enumerate(keys, 1))
    return el("nav.steps", steps, aria_label=ctx.t.plain("lesson.steps"))


def _set_toolbar(ctx: Context, board: Board, own: Content) -> Markup:
    """The usual tools act on the page's scene, which during a set only carries the seed."""
    t = ctx.t
    label = [t("practice.set.name", seed=ctx.scene.seed), icon("down")]
    tools = [
        history_buttons(ctx),
        menu(ctx, "set", label, lambda: _set_menu(ctx), leftwards=True),
        export_menu(ctx, board) if board.plot else None,
        deck_menu(ctx),
        present_button(ctx),
    ]
    return el("div.toolbar", own, el("div.tools", tools))


def _set_menu(ctx: Context) -> Content:
    t, seed = ctx.t, ctx.scene.seed
    number = el(
        "label.row",
        t("practice.set.number"),
        field("seed", str(seed), t.plain("practice.set.number"), inputmode="numeric"),
    )
    return join(
        form("set", TypeSetNumber(), number),
        el("p.note", t("practice.set.about")),
        button([icon("plus"), t("practice.set.new")], NewSet(), "item"),
        el("h3", t("practice.set.class")),
        link_copier(
            ctx, t("practice.set.copy"), f"{ctx.root}{SLUG}?step={FIRST}&seed={seed}", t.plain("share.copied")
        ),
        button([icon("share"), t("share.qr")], Show("menu", "qr"), "item"),
        el("h3", t("practice.set.sheet")),
        button([icon("download"), t("practice.set.with_key")], kind="item", data_job=SaveWorksheet()),
        button(
            [icon("download"), t("practice.set.without_key")],
            kind="item",
            data_job=SaveWorksheet(key=False),
        ),
    )
