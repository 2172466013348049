import socket
from types import SimpleNamespace

from bayes_lab.hosts.server import network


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
