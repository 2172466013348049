"""Putting the stage on a Streamlit page."""

from pathlib import Path

import streamlit as st

from bayes_lab.board.context import Page
from bayes_lab.hosts.server.assets import FILES, revision
from bayes_lab.hosts.server.network import public_root
from bayes_lab.scene.state import HOME
from bayes_lab.stage.protocol import Conversation
from bayes_lab.views import SITE

_LOADER = (Path(__file__).parent / "loader.js").read_text(encoding="utf-8")


def navigate(scripts: Path) -> None:
    """Run the script that the URL names. From there the stage goes from page to page by itself."""
    pages = [
        st.Page(scripts / f"{slug.replace('-', '_')}.py", url_path=slug, default=slug == HOME)
        for slug in SITE.slugs
    ]
    current = st.navigation(pages, position="hidden")
    st.set_page_config(page_title="Bayes Lab", page_icon=FILES["icon.svg"])
    current.run()


def show(page: Page) -> None:
    """The stage reads the URL and asks for frames itself. Streamlit carries them if the route is down."""

    def answer() -> None:
        st.session_state["reply"] = Conversation(public_root()).answer(str(st.session_state["stage"].request))

    stage = st.components.v2.component("bayes_lab_stage", js=_LOADER, isolate_styles=False)
    data = {"page": page.slug, "revision": revision(), "reply": st.session_state.pop("reply", None)}
    stage(key="stage", data=data, on_request_change=answer)
