"""The ``bayes-lab`` command."""

import argparse
import threading
import time
import webbrowser
from collections.abc import Sequence
from ipaddress import IPv4Address
from pathlib import Path

from bayes_lab.hosts.server.network import LOOPBACK, is_listening, own_addresses

_PACKAGE = Path(__file__).parents[1]
_USUAL_PORTS = range(8501, 8601)


def main(argv: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(argv)
    port = options.port or next(port for port in _USUAL_PORTS if not is_listening(port))
    if is_listening(port):
        parser.error(f"port {port} is in use; choose another with --port")
    # A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
    root = _PACKAGE / "installed" if (_PACKAGE / "installed").is_dir() else _PACKAGE.parent
    arguments = ["run", str(root / "app.py"), f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    lines = [f"Bayes Lab is running at http://{LOOPBACK}:{port}/ (Ctrl+C stops it)."]

    if options.share is not None:
        addresses = own_addresses()
        if not addresses:
            parser.error("this computer is on no network; join one, or start a hotspot, and try again")
        shared = options.share or addresses[0]
        hosts = ["localhost", LOOPBACK, shared, *addresses]
        arguments += ["--server.address=0.0.0.0", f"--browser.serverAddress={shared}"]
        arguments += [f"--server.allowedHosts={host}" for host in hosts]
        lines.append(
            f"Anyone on your network can open http://{shared}:{port}/, which links and QR codes use."
        )
        lines += [f"If the class is on another network, try --share {a}" for a in addresses if a != shared]

    threading.Thread(target=_greet, args=(port, lines, not options.no_browser), daemon=True).start()
    # Streamlit's command line, unlike App.run(), finds the config beside the script.
    from streamlit.web.cli import main as streamlit

    streamlit(arguments, prog_name="streamlit")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayes-lab", description="Start Bayes Lab and open it in a browser."
    )
    parser.add_argument("--port", type=_port, help="the port (default: the first free one from 8501)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--share",
        nargs="?",
        const=False,
        type=_address,
        metavar="ADDRESS",
        help="let others on your network in; ADDRESS chooses which of this computer's addresses links use",
    )
    return parser


def _greet(port: int, lines: list[str], browse: bool) -> None:
    """Streamlit opens no browser for an app that has routes of its own."""
    while not is_listening(port):
        time.sleep(0.05)
    print("\n".join(lines), flush=True)
    if browse:
        webbrowser.open(f"http://{LOOPBACK}:{port}/")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number from 1 to 65535")
    return int(text)


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20") from None
