"""The top of every page: the way to the others, the language and the theme."""

from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.board.page_edits import SetLanguage
from bayes_lab.panels.controls import icon_button, leading_to, menu, segments, state
from bayes_lab.panels.icons import icon
from bayes_lab.scene.state import HOME
from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.text.html import Content, el

_LOGO = Markup((files("bayes_lab") / "stage" / "static" / "icon.svg").read_text(encoding="utf-8").strip())


def header(ctx: Context) -> Markup:
    t, sections = ctx.t, ctx.site.sections
    languages = (
        (el("span", catalogue(each)("language"), lang=each), SetLanguage(each), each == t.language)
        for each in LANGUAGES
    )

    def everything() -> Content:
        return [
            [el("h3", t(f"sections.{name}")) if len(slugs) > 1 else None, _links(ctx, slugs, "item")]
            for name, slugs in sorted(sections.items(), key=lambda section: len(section[1]) > 1)
        ]

    where = t.plain("tools.pages")
    return el(
        "header.masthead",
        el("a.brand", el("span", _LOGO, aria_hidden="true"), "Bayes Lab", **leading_to(ctx, HOME)),
        el("nav.wide", (_section(ctx, *section) for section in sections.items()), aria_label=where),
        el("div.languages", segments(t.plain("tools.language"), languages, "small")),
        icon_button(
            "moon", t.plain("tools.dark"), data_command="switchTheme", aria_pressed=state(ctx.look.dark)
        ),
        el(
            "nav.narrow",
            menu(ctx, "pages", icon("menu"), everything, kind="quiet", title=where),
            aria_label=where,
        ),
    )


def _section(ctx: Context, name: str, slugs: Sequence[str]) -> Content:
    if len(slugs) == 1:
        return _links(ctx, slugs, "quiet")
    kind, label = (
        "quiet.here" if ctx.state.page in slugs else "quiet",
        [ctx.t(f"sections.{name}"), icon("down")],
    )
    return menu(ctx, name, label, lambda: _links(ctx, slugs, "item"), kind=kind)


def _links(ctx: Context, slugs: Sequence[str], kind: str) -> Content:
    return [
        el(
            f"a.button.{kind}",
            ctx.t(f"pages.{slug}"),
            aria_current=slug == ctx.state.page and "page",
            **leading_to(ctx, slug),
        )
        for slug in slugs
    ]
