"""The ``bayes-lab`` command."""

import argparse
import os
import re
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from bayes_lab.hosts.server.network import LINK_ROOT, LOOPBACK, is_free, is_listening, own_addresses
from bayes_lab.hosts.site.errors import BuildError

_PACKAGE = Path(__file__).parents[1]
# Windows may reserve several hundred in a row.
_USUAL_PORTS = range(8501, 10000)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"[\w-]+(\.[\w-]+)*", re.ASCII)


def main(argv: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(argv)
    if options.command == "site":
        _write_site(options.folder)
    else:
        _serve(parser, options)


def _write_site(folder: Path) -> None:
    from bayes_lab.hosts.site.build import build

    try:
        # One write for each line, since several downloads report at once.
        build(folder, lambda line: print(f"{line}\n", end="", flush=True))
    except BuildError as error:
        sys.exit(f"The site was not built. {error}")
    print(f"The site is in {folder}. Put it on any web host, or try it with:")
    print(f'    python -m http.server --bind {LOOPBACK} --directory "{folder}"')
    print("PDF, GIF and reading your own tables need the installed app. Their controls say so.")


def _serve(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    sharing = options.share is not None
    bound = "0.0.0.0" if sharing else LOOPBACK
    ports = [options.port] if options.port else _USUAL_PORTS
    port = next((port for port in ports if is_free(bound, port)), None)
    if port is None:
        parser.error(f"port {ports[0]} is in use or reserved; choose another with --port")
    # A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
    root = _PACKAGE / "installed" if (_PACKAGE / "installed").is_dir() else _PACKAGE.parent
    arguments = ["run", str(root / "app.py"), "--logger.hideWelcomeMessage=true"]
    arguments += [f"--server.address={bound}", f"--server.port={port}"]
    lines = [f"Bayes Lab is running at http://{LOOPBACK}:{port}/ (Ctrl+C stops it)."]
    hosts, link_root = ["localhost", LOOPBACK], ""

    if sharing:
        addresses = own_addresses()
        if not addresses:
            parser.error("this computer is on no network; join one, or start a hotspot, and try again")
        shared = options.share or addresses[0]
        hosts += [shared, *addresses]
        link_root = f"http://{shared}:{port}/"
        lines.append(f"Anyone on your network can open {link_root}")
        lines += [f"If the class is on another network, try --share {a}" for a in addresses if a != shared]

    if public := options.public_url:
        if not public.scheme:
            if not sharing:
                parser.error("--public-url needs a whole URL, with http:// or https://, or else --share")
            public = urlsplit(f"http://{public.netloc}{'' if port == 80 else f':{port}'}/")
        hosts.append(public.hostname)
        arguments.append(f"--server.corsAllowedOrigins={public.scheme}://{public.netloc}")
        link_root = public.geturl()

    arguments += [f"--server.allowedHosts={host}" for host in hosts]
    if link_root:
        os.environ[LINK_ROOT] = link_root
        lines.append(f"Links and QR codes use {link_root}")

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
    parser.add_argument(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help="the address that people open, such as https://lab.example.edu/bayes/ behind a proxy; "
        "with --share, a name such as laptop.local will do",
    )
    about = "write the whole app as plain files for any web host; needs Node.js"
    site = parser.add_subparsers(dest="command").add_parser("site", help=about, description=about)
    site.add_argument("folder", type=Path, metavar="FOLDER", help="new, empty, or made by an earlier build")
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


def _public_url(text: str) -> SplitResult:
    """As a browser would write it, since origins are compared as text. A bare name has no scheme."""
    if _NAME.fullmatch(text):
        return urlsplit(f"//{text.lower()}")
    wrong = argparse.ArgumentTypeError(f"{text!r} is not an address such as https://lab.example.edu/bayes/")
    try:
        url = urlsplit(text)
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise wrong from None
    if url.scheme not in _DEFAULT_PORTS or "@" in url.netloc or url.query or url.fragment:
        raise wrong
    if ":" in name:
        name = f"[{name}]"
    elif not _NAME.fullmatch(name):
        raise wrong
    host = name if port in (None, _DEFAULT_PORTS[url.scheme]) else f"{name}:{port}"
    return url._replace(netloc=host, path=f"{url.path.rstrip('/')}/")


def _address(text: str) -> str:
    try:
        return str(IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20") from None
