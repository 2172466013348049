"""What Streamlit runs for every visit: the navigation, and the page that the URL names."""

from pathlib import Path

import streamlit as st

from bayes_lab.hosts.server.mount import language
from bayes_lab.scene.state import HOME
from bayes_lab.text.catalogue import catalogue
from bayes_lab.views import SITE


def navigate(scripts: Path) -> None:
    texts = catalogue(language())
    pages = {
        slug: st.Page(
            scripts / f"{slug.replace('-', '_')}.py",
            title=texts.plain(f"pages.{slug}"),
            url_path=slug,
            default=slug == HOME,
        )
        for slugs in SITE.sections.values()
        for slug in slugs
    }
    st.session_state["pages"] = pages
    menus = {
        texts.plain(f"sections.{section}") if section else "": [pages[slug] for slug in slugs]
        for section, slugs in SITE.sections.items()
    }
    current = st.navigation(menus, position="top")
    art = Path(__file__).parents[2] / "stage" / "static"
    st.set_page_config(page_title=f"{current.title} · Bayes Lab", page_icon=art / "icon.svg", layout="wide")
    st.logo(art / "logo.svg", size="large")
    current.run()
