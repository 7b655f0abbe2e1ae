"""The `serve` and `link` commands."""

import contextlib
import io
import json
import logging
import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path
from typing import Any

import segno
from waitress.server import create_server

from ..book import scorebooks
from ..pinochle.refusal import Refused
from ..web import network
from ..web.app import build_app
from ..web.settings import Settings
from ..web.storage import database
from . import awake
from .opening import first_scorebook

FIRST_PORT = 8250
EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
LAST_ADDRESS = "address.json"
SERVER: dict[str, Any] = {
    "threads": 4,
    "connection_limit": 1000 if os.name == "posix" else 500,  # Windows watches 512 sockets at most
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    "outbuf_high_watermark": 2_000_000,
    "max_request_body_size": 64_000_000,
}
PROXY: dict[str, Any] = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"},
}


def serve(options: Namespace) -> None:
    settings = Settings.from_environment(public=options.public, behind_proxy=options.behind_proxy)
    app = build_app(settings)
    last = _last_address(settings.folder)
    listener = _listen(options.host, options.port, last.get("port", FIRST_PORT))
    port, everywhere = listener.getsockname()[1], options.host in EVERY_INTERFACE
    host = network.home_address() if everywhere else options.host
    name = network.local_name() if everywhere else None
    app.config.update(HOME_HOST=host, LOCAL_NAME=name)
    key = scorebooks.key_of(scorebooks.first(database(app)))

    lines = ["Pinochle Scorekeeper is ready. Scan the code with each phone, or open this link:", ""]
    lines += [f"  {_link(host, port, key)}", "", _qr_code(_link(host, port, key))]
    if name:
        lines.append(f"To bookmark, as it outlasts a change of address: {_link(name, port, key)}")
    if last and last != {"host": host, "port": port}:
        was = f"{last['host']}:{last['port']}"
        lines.append(f"The address has changed (it was {was}), so phones need to scan again.")
    where = "the PostgreSQL database" if settings.database_url else settings.folder
    lines += [f"Your data is in {where}", "Keep this window open while you play. Ctrl+C stops it."]
    with contextlib.suppress(OSError):  # only a convenience: a full disk must not stop the serving
        settings.folder.mkdir(parents=True, exist_ok=True)
        (settings.folder / LAST_ADDRESS).write_text(json.dumps({"host": host, "port": port}))
    print("\n".join(lines), flush=True)

    if not options.no_browser and _has_screen():
        here = _link("127.0.0.1" if everywhere else host, port, key)
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    if not (options.behind_proxy or options.public):
        awake.start(database(app))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy = PROXY if options.behind_proxy else {}
    create_server(app, sockets=[listener], **SERVER, **proxy).run()


def link(options: Namespace) -> None:
    settings = Settings.from_environment()
    with first_scorebook() as book:
        if options.new:
            scorebooks.replace_key(book)
        key = scorebooks.key_of(book)
    last = _last_address(settings.folder)
    print(_link(last.get("host") or network.home_address(), last.get("port", FIRST_PORT), key))


def _link(host: str, port: int, key: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/join/{key}"


def _last_address(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError):
        match json.loads((folder / LAST_ADDRESS).read_text()):
            case {"host": str(host), "port": int(port)} if 0 < port < 65536:
                return {"host": host, "port": port}
    return {}


def _listen(host: str | None, wanted: int | None, usual: int) -> socket.socket:
    family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
    reason = ""
    for port in [*range(usual, min(usual + 20, 65536)), 0] if wanted is None else [wanted]:
        try:
            return socket.create_server((host or "", port), family=family, backlog=1024)
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
    where = f"{host or 'this computer'}{'' if wanted is None else f', port {wanted}'}"
    raise Refused(f"Cannot listen on {where}: {reason}.")


def _qr_code(text: str) -> str:
    """In half blocks where the terminal has them, else in coloured spaces."""
    code, drawn = segno.make(text, error="l"), io.StringIO()
    try:
        "▀▄█".encode(sys.stdout.encoding)
        code.terminal(drawn, compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(drawn, border=2)
    return drawn.getvalue()


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))
