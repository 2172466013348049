"""Starting a real JupyterLab and running a notebook in it, for the widget's tests and its benchmark."""

import json
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Frame, Page

from scripts.harness import ROOT, Server, settle

_OPTIONS = (
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port={port}",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    # Each of these would ask another host.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
_FOLDERS = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
_SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"


class Lab(NamedTuple):
    url: str
    token: str
    folder: Path

    def run(self, page: Page, cells: Sequence[str]) -> None:
        """Open a new notebook of these cells, and run them all."""
        name = secrets.token_hex(4)
        blank: dict[str, object] = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        notebook = {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "cells": [blank | {"source": source} for source in cells],
        }
        (self.folder / f"{name}.ipynb").write_text(json.dumps(notebook), "utf-8")
        page.goto(f"{self.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        page.wait_for_function(f"{_SESSION}?.session?.kernel?.status === 'idle'")
        command(page, "notebook:run-all-cells")


@contextmanager
def jupyterlab() -> Iterator[Lab]:
    """With this checkout's code, and none of the user's own settings."""
    with TemporaryDirectory() as temporary:
        folder, token = Path(temporary), secrets.token_hex()
        variables = {name: str(folder / f".{name}") for name in _FOLDERS}
        variables |= {"PYTHONPATH": str(ROOT), "JUPYTER_TOKEN": token}
        settings = Path(variables["JUPYTER_CONFIG_DIR"], "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        # Or a question about news covers part of the notebook.
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', "utf-8")
        start = [sys.executable, "-m", "jupyterlab", *_OPTIONS]
        with Server(command=start, folder=folder, variables=variables) as server:
            try:
                yield Lab(server.url, token, folder)
            finally:
                # Killed outright, it would leave its kernels behind.
                server.process.terminate()
                server.process.wait()


def command(page: Page, name: str, **arguments: str) -> None:
    page.evaluate("([name, given]) => window.jupyterapp.commands.execute(name, given)", [name, arguments])


def in_kernel(page: Page, code: str) -> str:
    """Run code in the open notebook's kernel, and return what it prints."""
    printed: str = page.evaluate(
        f"""async (code) => {{
          const running = {_SESSION}.session.kernel.requestExecute({{ code }});
          let printed = "";
          running.onIOPub = ({{ content }}) => (printed += content.text ?? "");
          const {{ content }} = await running.done;
          if (content.status !== "ok") throw new Error(`${{content.ename}}: ${{content.evalue}}`);
          return printed.trim();
        }}""",
        code,
    )
    return printed


def view(page: Page, cell: int) -> Frame:
    """The frame of the widget under a cell, scrolled to and drawn."""
    element = page.locator(".jp-Notebook .jp-Cell").nth(cell).locator("iframe")
    element.scroll_into_view_if_needed()
    frame = element.element_handle().content_frame()
    if frame is None:
        raise LookupError(f"cell {cell} shows no widget")
    settle(frame)
    return frame
