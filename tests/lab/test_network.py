import socket
from types import SimpleNamespace

import pytest

from bayes_lab import network
from bayes_lab.hosts.cli import main


def test_the_classrooms_network_comes_before_virtual_ones(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "Ethernet": "169.254.3.3",
        "unplugged": "10.0.0.9",
        "Wi-Fi": "192.168.1.20",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    assert network.own_addresses() == ["192.168.1.20", "169.254.3.3", "172.17.0.1", "172.20.0.1"]


@pytest.mark.parametrize(
    ("root", "shared", "expected"),
    [
        ("http://127.0.0.1:8501/", "10.1.2.3", "http://10.1.2.3:8501/"),
        ("http://localhost/lab/", "10.1.2.3", "http://10.1.2.3/lab/"),
        ("https://localhost.example/", "10.1.2.3", "https://localhost.example/"),
        ("http://127.0.0.1:8501/", "localhost", "http://127.0.0.1:8501/"),
    ],
)
def test_only_a_loopback_address_gives_way_to_the_shared_one(root, shared, expected):
    assert network.reachable(root, shared) == expected


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit):
        main(["--port", str(port := taken.getsockname()[1])])
    assert f"port {port} is in use" in capsys.readouterr().err
