"""This computer's addresses."""

import os
import socket
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"
# The environment variable in which the command leaves the address for links.
LINK_ROOT = "BAYES_LAB_LINK_ROOT"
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


def is_free(address: str, port: int) -> bool:
    """A port that nobody listens on may still be reserved, or bound by a program that takes no calls."""
    try:
        socket.create_server((address, port)).close()
    except OSError:
        return False
    # macOS and Windows let one program bind all addresses while another listens on loopback.
    return not is_listening(port)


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


def public_root() -> str:
    return os.environ.get(LINK_ROOT, "")
