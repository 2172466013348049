"""Putting the stage on a Streamlit page."""

from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st

from bayes_lab.board.context import Page
from bayes_lab.hosts.server.assets import revision
from bayes_lab.hosts.server.network import public_root
from bayes_lab.stage.protocol import Conversation
from bayes_lab.text.catalogue import best_language, catalogue
from bayes_lab.views import SITE

_LOADER = (Path(__file__).parent / "loader.js").read_text(encoding="utf-8")


def language() -> str:
    """The language for Streamlit's own navigation: the stage's, once it has reported it."""
    return best_language([st.session_state.get("language"), st.query_params.get("lang"), st.context.locale])


def show(page: Page) -> None:
    """The stage reads the URL and asks for frames itself. Streamlit carries them if the route is down."""
    key = f"stage-{page.slug}"

    def adopt_language() -> None:
        st.session_state["language"] = str(st.session_state[key].language)

    def answer() -> None:
        st.session_state["reply"] = Conversation(public_root()).answer(str(st.session_state[key].request))

    texts = catalogue(language())
    stage = st.components.v2.component("bayes_lab_stage", js=_LOADER, isolate_styles=False)
    result = stage(
        key=key,
        data={
            "page": page.slug,
            "revision": revision(),
            "language": texts.language,
            "reply": st.session_state.pop("reply", None),
        },
        on_language_change=adopt_language,
        on_request_change=answer,
        on_visit_change=lambda: None,
    )
    if isinstance(result.visit, dict) and result.visit.get("page") in SITE.slugs:
        query = dict(parse_qsl(str(result.visit.get("query"))))
        st.switch_page(st.session_state["pages"][result.visit["page"]], query_params=query)
