import os
import socket

import pytest

from bayes_lab.hosts import cli
from bayes_lab.hosts.server import network
from scripts.harness import free_port


@pytest.fixture
def started(monkeypatch):
    """Runs the command up to Streamlit's start, and gives the options that Streamlit would get."""
    given = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: given.extend(arguments))
    monkeypatch.setattr(cli, "_greet", lambda *_: None)
    monkeypatch.setattr(cli, "own_addresses", lambda: ["192.168.1.20"])

    def start(*options):
        cli.main(options)
        return given

    return start


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit):
        cli.main(["--port", str(port := taken.getsockname()[1])])
    assert f"port {port} is in use" in capsys.readouterr().err


def test_a_port_that_cannot_be_bound_leads_to_the_next(started, monkeypatch):
    with socket.socket() as silent, socket.create_server(("127.0.0.1", 0)) as listening:
        silent.bind(("127.0.0.1", 0))
        ports = [silent.getsockname()[1], listening.getsockname()[1], free_port()]
        monkeypatch.setattr(cli, "_USUAL_PORTS", ports)
        assert f"--server.port={ports[2]}" in started()


@pytest.mark.parametrize(
    ("options", "origin", "path"),
    [
        (["HTTPS://Lab.Example:443/user/Ada"], "https://lab.example", "/user/Ada/"),
        (["http://lab.example:8080"], "http://lab.example:8080", "/"),
        (["http://[fd00::1]:8080/"], "http://[fd00::1]:8080", "/"),
        (["https://例子.example"], "https://xn--fsqu00a.example", "/"),
        (["Laptop.local", "--share"], "http://laptop.local:8501", "/"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(started, monkeypatch, options, origin, path):
    monkeypatch.setattr(cli, "is_free", lambda *_: True)
    given = started("--public-url", *options)
    assert f"--server.corsAllowedOrigins={origin}" in given
    assert ("--server.address=127.0.0.1" in given) == ("--share" not in options)
    assert network.public_root() == origin + path


@pytest.mark.parametrize(
    "url",
    [
        "laptop.local",
        "lab.example/bayes",
        "ftp://lab.example",
        "https://",
        "https://*.example",
        "https://lab.example:port",
        "https://ada@lab.example",
        "https://lab.example/?token=1",
    ],
)
def test_a_public_address_that_cannot_work_is_refused(started, monkeypatch, capsys, url):
    monkeypatch.setattr(cli, "is_free", lambda *_: True)
    with pytest.raises(SystemExit):
        started("--public-url", url)
    assert "--public-url" in capsys.readouterr().err.splitlines()[-1]
