"""The addresses at which phones can reach this computer. Nothing here sends any traffic."""

import ipaddress
import re
import socket
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

_VIRTUAL = (
    *("docker", "podman", "cni", "flannel", "veth", "lxc", "lxd", "incus"),  # containers
    *("br-", "bridge", "virbr", "vmnet", "vmenet", "vnic", "vbox"),  # virtual machines
    *("tun", "tap", "utun", "wg", "ppp", "ipsec", "zt", "tailscale", "nordlynx"),  # tunnels
)
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "wireguard", "tunnel", "zerotier", "bluetooth")
_LABEL = re.compile(r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)")


def list_local_addresses() -> list[str]:
    """The likeliest to be on the home network first. Loopback if there is no network."""
    doubts = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                doubts[text] = (
                    not _is_plugged_in(adapter.name, text),
                    virtual,
                    text.endswith(".1"),  # at home that is the router: this network is our own
                    not text.startswith("192.168."),
                    not address.is_private,
                )
    return sorted(doubts, key=lambda text: (doubts[text], text)) or ["127.0.0.1"]


def _is_plugged_in(adapter: str, address: str) -> bool:
    """An unplugged adapter keeps its address. Linux says it is down; Windows will not bind it."""
    with suppress(OSError):
        if Path("/sys/class/net", adapter, "operstate").read_text().strip().endswith("down"):
            return False
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


def is_valid_hostname(name: str) -> bool:
    """Whether it can be a link's host. A computer's own name need not be: MOMS_PC, Zoë."""
    return all(_LABEL.fullmatch(label) for label in name.split("."))


def find_local_hostname() -> str | None:
    """This computer's `.local` name, where the system announces one."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        announced = name.endswith(".local")  # otherwise the router chose this name
    else:
        announced = sys.platform == "win32" or Path("/run/avahi-daemon/pid").exists()
    local = f"{name.partition('.')[0]}.local"
    return local.lower() if announced and is_valid_hostname(local) else None
