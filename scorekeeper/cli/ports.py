"""Choosing the port to serve on, and remembering the address that phones know."""

import json
import socket
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from scorekeeper.book.sqlite_files import hold_lock, is_lock_held
from scorekeeper.pinochle.errors import InputError

FIRST_PORT = 8250
LAST_ADDRESS = "address.json"


@dataclass(frozen=True)
class ServerAddress:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def make_join_link(self, key: str) -> str:
        return f"http://{self}/join/{key}"


class AlreadyRunningError(Exception):
    def __init__(self, port: int) -> None:
        self.port = port


def load_last_address(folder: Path) -> ServerAddress | None:
    with suppress(OSError, ValueError):
        match json.loads((folder / LAST_ADDRESS).read_text()):
            case {"host": str(host), "port": int(port)} if 0 < port < 65536:
                return ServerAddress(host, port)
    return None


def save_address(folder: Path, address: ServerAddress) -> ServerAddress | None:
    """Save the address, and return the different one that it replaces, if any."""
    last = load_last_address(folder)
    if last and last.port != address.port and _is_port_served(folder, last.port):
        return None  # one more process, beside the one that phones know
    with suppress(OSError):  # only a convenience: a full disk must not stop the serving
        (folder / LAST_ADDRESS).write_text(json.dumps(asdict(address)))
    return None if last == address else last


@contextmanager
def listen_on_port(folder: Path, host: str | None, wanted: int | None) -> Iterator[socket.socket]:
    """Bind a port, and mark it as this data folder's for as long as the block lasts."""
    with _bind_socket(folder, host, wanted) as listener, ExitStack() as stack:
        with suppress(OSError, sqlite3.Error):
            stack.enter_context(hold_lock(folder, f"port-{listener.getsockname()[1]}", wait=1))
        yield listener


def _is_port_served(folder: Path, port: int) -> bool:
    return is_lock_held(folder, f"port-{port}")


def _bind_socket(folder: Path, host: str | None, wanted: int | None) -> socket.socket:
    family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
    dual = host == "::" and socket.has_dualstack_ipv6()  # the link then gives an IPv4 address
    usual = last.port if (last := load_last_address(folder)) else FIRST_PORT
    reason = ""
    for port in [*range(usual, min(usual + 20, 65536)), 0] if wanted is None else [wanted]:
        try:
            address = (host or "", port)
            return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=dual)
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        time.sleep(0.1)  # a second process from the same double click may be about to mark it
        if _is_port_served(folder, port):
            raise AlreadyRunningError(port)
    where = f"{host or 'this computer'}{'' if wanted is None else f', port {wanted}'}"
    raise InputError(f"Cannot listen on {where}: {reason}.")
