"""The addresses at which phones can reach this computer. Nothing here sends any traffic."""

import ipaddress
import socket
import sys
from pathlib import Path

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "tailscale")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "wireguard")


def home_address() -> str:
    """The likeliest address on the home network; loopback if there is no network."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = ipaddress.ip_address(text)
            if not address.is_loopback and not address.is_link_local:
                found.append(
                    (virtual, not text.startswith("192.168."), not address.is_private, text)
                )
    return min(found)[-1] if found else "127.0.0.1"


def local_name() -> str | None:
    """This computer's `.local` name, where the system announces one."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        announced = name.endswith(".local")  # otherwise the router chose this name
    else:
        announced = sys.platform == "win32" or Path("/run/avahi-daemon/pid").exists()
    return f"{name.partition('.')[0].lower()}.local" if announced and name.isascii() else None
