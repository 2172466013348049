"""The ``bayes-lab`` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).parent


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="bayes-lab", description="Start Bayes Lab and open it in a browser."
    )
    parser.add_argument(
        "--port", type=_port, help="the port to listen on (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(argv)

    # A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
    root = _PACKAGE / "installed" if (_PACKAGE / "installed").is_dir() else _PACKAGE.parent
    arguments = ["run", str(root / "app.py")]
    if options.port is not None:
        arguments.append(f"--server.port={options.port}")
    if options.no_browser:
        arguments.append("--server.headless=true")

    # Streamlit's command line, unlike App.run(), finds the config beside the script.
    from streamlit.web.cli import main as streamlit

    streamlit(arguments, prog_name="streamlit")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number from 1 to 65535")
    return int(text)
