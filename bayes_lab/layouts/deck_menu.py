"""The menu in which a lecturer makes a deck."""

from urllib.parse import parse_qs

from markupsafe import Markup

from bayes_lab.board.context import Context
from bayes_lab.layouts.export_menu import deck_export
from bayes_lab.lecture.deck import (
    AddChapter,
    AddSlide,
    ClearDeck,
    MoveSlide,
    OpenDeck,
    PresentSlide,
    RemoveSlide,
    RetakeSlide,
    SaveDeck,
    TypeCaption,
    key_of,
)
from bayes_lab.panels.controls import button, field, file_button, form, icon_button, leading_to, tool_menu
from bayes_lab.panels.icons import icon
from bayes_lab.scene.state import Slide
from bayes_lab.text.html import el


def deck_menu(ctx: Context) -> Markup:
    count = len(ctx.state.deck)
    label = ctx.t.plain("deck.counted", count=count) if count else ctx.t.plain("deck.title")
    return tool_menu(ctx, "deck", label, lambda: _editor(ctx))


def _editor(ctx: Context) -> Markup:
    t, deck = ctx.t, ctx.state.deck
    first = PresentSlide(0, key_of(deck, deck[0])) if deck else None
    return el(
        "div.deck.stack",
        el(
            "div.row",
            button([icon("plus"), t("deck.add")], AddSlide(), "primary", data_once=True),
            button([icon("present"), t("deck.play")], first, disabled=not deck, data_fullscreen=True),
        ),
        el("ol", (_row(ctx, *each) for each in enumerate(deck))) if deck else el("p.note", t("deck.empty")),
        el(
            "div.row",
            button([icon("download"), t("deck.save")], kind="small", data_job=SaveDeck(), disabled=not deck),
            file_button([icon("upload"), t("deck.open")], OpenDeck(), ".json", "small"),
            button(t("deck.chapter"), AddChapter(), "small", data_once=True),
            button(t("deck.clear"), ClearDeck(), "small") if deck else None,
        ),
        deck_export(ctx) if deck else None,
    )


def _row(ctx: Context, place: int, slide: Slide) -> Markup:
    t, number, count = ctx.t, place + 1, len(ctx.state.deck)
    which, visit = (place, key_of(ctx.state.deck, slide)), t.plain("deck.show", number=number)
    places = (el("option", str(n), selected=n == number) for n in range(1, count + 1))
    caption = field(
        "caption", slide.caption, t.plain("deck.caption", number=number), placeholder=_title(ctx, slide)
    )
    return el(
        "li",
        el("select", places, data_edit=MoveSlide(*which), aria_label=t.plain("deck.move", number=number)),
        form(f"caption-{place}", TypeCaption(*which), caption),
        el(
            "a.button.quiet.small",
            icon("eye"),
            title=visit,
            aria_label=visit,
            **leading_to(ctx, slide.page, slide.link),
        ),
        icon_button(
            "present", t.plain("deck.resume", number=number), PresentSlide(*which), data_fullscreen=True
        ),
        icon_button("reset", t.plain("deck.retake", number=number), RetakeSlide(*which)),
        icon_button("close", t.plain("deck.remove", number=number), RemoveSlide(*which)),
    )


def _title(ctx: Context, slide: Slide) -> str:
    step = parse_qs(slide.link).get("step", [""])[0]
    key = next((key for key in (f"{slide.page}.{step}.title", f"pages.{slide.page}") if key in ctx.t), None)
    return ctx.t(key).striptags() if key else ""
