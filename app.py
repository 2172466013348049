"""Bayes Lab. Start it with ``streamlit run app.py``."""

from pathlib import Path

import streamlit as st

from bayes_lab.hosts.server.mount import navigate
from bayes_lab.hosts.server.routes import middleware, routes
from bayes_lab.hosts.server.warming import warming


# A callable, not a script: with pages/ beside a script, a deep link on a fresh server would skip it.
def main() -> None:
    navigate(Path(__file__).resolve().parent / "pages")


app = st.App(main, lifespan=warming, routes=routes(), middleware=middleware())
