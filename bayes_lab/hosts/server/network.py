"""This computer's addresses."""

import re
import socket
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"
_LOCAL = re.compile(r"\A(https?://)(?:localhost|127\.0\.0\.1)(?=[:/])")
# Adapters of containers, virtual machines and VPNs, which a class's phones cannot reach.
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        # Windows takes two seconds to refuse a connection.
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


def own_addresses() -> list[str]:
    """Those that other computers might reach, the likeliest first."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]


def reachable(url: str, shared_host: str) -> str:
    """``url`` as others must write it: a loopback address means something else on each computer."""
    return url if shared_host == "localhost" else _LOCAL.sub(lambda match: match[1] + shared_host, url)
