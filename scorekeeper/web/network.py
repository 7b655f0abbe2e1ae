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


def list_local_addresses() -> list[str]:
    """Return the addresses, likeliest to be on the home network first, or else loopback."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                ranks[text] = (
                    not _is_plugged_in(adapter.name, text),
                    virtual,
                    text.endswith(".1"),  # at home that is the router: this network is our own
                    not text.startswith("192.168."),
                    not address.is_private,
                )
    return sorted(ranks, key=lambda text: (ranks[text], text)) or ["127.0.0.1"]


def _is_plugged_in(adapter: str, address: str) -> bool:
    """Return whether it is up. Unplugged, it keeps its address, but Windows will not bind it."""
    with suppress(OSError):
        if Path("/sys/class/net", adapter, "operstate").read_text().strip().endswith("down"):
            return False
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


def is_valid_hostname(name: str) -> bool:
    """Return whether a name can be a link's host. A computer's need not be: MOMS_PC, Zoë."""
    return all(re.fullmatch(r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)", part) for part in name.split("."))


def find_local_hostname() -> str | None:
    """Return this computer's `.local` name, if the system announces one."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        announced = name.endswith(".local")  # otherwise the router chose this name
    else:
        announced = sys.platform == "win32" or Path("/run/avahi-daemon/pid").exists()
    local = f"{name.partition('.')[0]}.local"
    return local.lower() if announced and is_valid_hostname(local) else None
