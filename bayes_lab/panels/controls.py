"""Buttons, sliders, fields and menus. Each carries the edit that the browser sends when it is used."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

from markupsafe import Markup

from bayes_lab.board.address import path_of
from bayes_lab.board.board import Panel, Slider, group
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import Job
from bayes_lab.panels.icons import icon
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.ui_edits import Show, Unfold
from bayes_lab.text.digits import editable, number
from bayes_lab.text.html import Attribute, Content, el, join, spoken


def button(label: Content, edit: Edit | None = None, kind: str = "", **attributes: Attribute) -> Markup:
    """``kind`` is any of "quiet", "small", "primary" and "item", joined by dots."""
    selector = f"button.button.{kind}" if kind else "button.button"
    content = join(label)
    if "<math" in content:
        # Screen readers do not look inside MathML for a button's name.
        attributes.setdefault("aria_label", spoken(content))
    return el(selector, content, type="button", data_edit=edit, **attributes)


def icon_button(name: str, label: str, edit: Edit | None = None, **attributes: Attribute) -> Markup:
    return button(icon(name), edit, "quiet.small", title=label, aria_label=label, **attributes)


def file_button(label: Content, job: Job, accept: str, kind: str = "") -> Markup:
    """Runs ``job`` on the file that the user picks. ``accept`` lists endings, as in ".csv,.tsv"."""
    picker = el("input.unseen", type="file", accept=accept, data_job=job, data_limit=job.limit)
    return el(f"label.button.{kind}" if kind else "label.button", label, picker)


def state(on: bool) -> str:
    """For aria-pressed and aria-expanded, which need the word and not just their presence."""
    return "true" if on else "false"


def segments(label: str, options: Iterable[tuple[Content, Edit, bool]], kind: str = "") -> Markup:
    """One choice among a few: each option is its words, its edit, and whether it is the one in force."""
    buttons = (button(words, edit, kind, aria_pressed=state(chosen)) for words, edit, chosen in options)
    return el("div.segments", buttons, role="group", aria_label=label)


def disclosure(ctx: Context, name: str, label: Content) -> Markup:
    """A button that puts ``name`` in ``ctx.ui.unfolded``, or takes it out again."""
    shown = name in ctx.ui.unfolded
    return expander(label, Unfold(name, not shown), shown)


def expander(label: Content, edit: Edit, shown: bool, **attributes: Attribute) -> Markup:
    return button([label, icon("down")], edit, "quiet.small", aria_expanded=state(shown), **attributes)


def track(own: Slider, **attributes: Attribute) -> Panel:
    """A bare slider. It sends its edit all the while it slides."""
    scale = {"min": own.low, "max": own.high, "step": own.step, "value": own.value}
    return Panel(el("input", type="range", **scale, data_edit=own.edit, **attributes), [own])


def slider(
    label: Content,
    edit: Edit,
    value: float,
    low: float,
    high: float,
    step: float,
    *,
    shown: Content = None,
    colour: str | None = None,
    unseen: str = "",
) -> Panel:
    words = join(number(value) if shown is None else shown)
    return group(
        "label.slider",
        el("span", label, el("span.unseen", unseen) if unseen else None),
        # A slider may run over places on a scale of its own, which would mean nothing read aloud.
        track(Slider(join(label), edit, value, low, high, step, words), aria_valuetext=spoken(words)),
        el("span.value", words, aria_hidden="true"),
        style=colour and f"--colour:{colour}",
    )


def switch(label: Content, edit: Edit, on: bool, **attributes: Attribute) -> Markup:
    return el(
        "label.switch",
        el("input", type="checkbox", checked=on, data_edit=edit, **attributes),
        el("span", label),
    )


def field(name: str, value: float | str, label: str, kind: str = "", **attributes: Attribute) -> Markup:
    """A number, or words if ``value`` is a string. It belongs inside a ``form``, or names one."""
    classes = ".words" * isinstance(value, str) + (f".{kind}" if kind else "")
    return el(
        f"input.field{classes}",
        type="text",
        name=name,
        value=value if isinstance(value, str) else editable(value),
        aria_label=label,
        autocomplete="off",
        spellcheck="false",
        **attributes,
    )


def form(name: str, edit: Edit, *children: Content, explicit: bool = False) -> Panel:
    """Its typed fields become the edit's value, and a refusal shows below them.

    An ``explicit`` form sends all of its fields, and only on Enter or from a button of type submit.
    """
    refusal = el("p.refusal", role="alert", data_refusal=name, data_own=True)
    return group("form", children, refusal, id=name, data_edit=edit, data_explicit=explicit)


def menu(
    ctx: Context,
    name: str,
    label: Content,
    content: Callable[[], Content],
    *,
    kind: str = "",
    leftwards: bool = False,
    title: str | None = None,
) -> Markup:
    """``content`` is built only while the menu is open."""
    shown = ctx.ui.menu == name
    edit = Show("menu", "" if shown else name)
    return el(
        "div.menu.leftwards" if leftwards else "div.menu",
        button(label, edit, kind, aria_expanded=state(shown), title=title, aria_label=title),
        el("div.popup", content()) if shown else None,
        data_key=name,
        data_dismiss=edit if shown else None,
    )


def tool(name: str, label: str, edit: Edit | None = None, **attributes: Attribute) -> Markup:
    """A button of the toolbar. Its words give way to its icon on a narrow screen."""
    return button([icon(name), el("span.label", label)], edit, "quiet", aria_label=label, **attributes)


def tool_menu(ctx: Context, name: str, label: str, content: Callable[[], Content]) -> Markup:
    words = [icon(name), el("span.label", label)]
    return menu(ctx, name, words, content, kind="quiet", leftwards=True, title=label)


def icon_menu(ctx: Context, name: str, label: str, content: Callable[[], Content]) -> Markup:
    return menu(ctx, name, icon(name), content, kind="quiet.small", leftwards=True, title=label)


def panel(name: str, title: Content, *children: Content, tools: Content = None) -> Panel:
    head = el("div.panel-head", el("h2", title), tools and el("div.end", tools))
    return group("section.panel", head, children, data_key=name)


def leading_to(ctx: Context, slug: str, query: str = "") -> dict[str, str]:
    """The attributes of a link to another page, which the stage follows without loading a new document."""
    return {
        "href": f"./{path_of(quote(slug, safe=''))}?{query}{'&' * bool(query)}lang={ctx.state.language}",
        "data_visit": slug,
    }
