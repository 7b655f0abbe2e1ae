"""The `serve` and `link` commands."""

import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing
from typing import Any

from flask import Flask
from waitress.server import create_server

from ..book import scorebooks
from ..web import network
from ..web.app import build_app
from ..web.settings import Settings
from ..web.storage import database
from . import awake, listening, terminal_code
from .listening import FIRST_PORT, Address, AlreadyRunning
from .opening import first_scorebook

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
SERVER: dict[str, Any] = {
    "threads": 4,
    "connection_limit": 1000 if os.name == "posix" else 500,  # Windows watches 512 sockets at most
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    "outbuf_high_watermark": 2_000_000,
    "max_request_body_size": 1_000_000_000,  # our own exports may be this large
}
PROXY: dict[str, Any] = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"},
}


def serve(options: Namespace) -> None:
    settings = Settings.from_environment(public=options.public, behind_proxy=options.behind_proxy)
    app = build_app(settings)
    with closing(database(app)):
        key = scorebooks.key_of(scorebooks.first(database(app)))
        try:
            with listening.listen(settings.folder, options.host, options.port) as listener:
                _stop_on_signals()
                _announce(app, options, listener, key)
                _run(app, options, listener)
        except AlreadyRunning as running:
            address = Address(_usual_address(settings).host, running.port)
            print(_invitation("Already running, in another window.", address.link(key)), flush=True)
            if not options.no_browser and _has_screen():
                webbrowser.open(address.link(key))


def link(options: Namespace) -> None:
    with first_scorebook() as book:
        if options.new:
            scorebooks.replace_key(book)
        key = scorebooks.key_of(book)
    print(_usual_address(Settings.from_environment()).link(key))


def _usual_address(settings: Settings) -> Address:
    return listening.remembered(settings.folder) or Address(network.addresses()[0], FIRST_PORT)


def _invitation(news: str, link: str) -> str:
    how = "Scan the code with each phone, or open this link:"
    return f"{news} {how}\n\n  {link}\n\n{terminal_code.draw(link)}"


def _announce(app: Flask, options: Namespace, listener: socket.socket, key: str) -> None:
    settings: Settings = app.config["SETTINGS"]
    bound, port = listener.getsockname()[:2]
    if options.host in EVERY_INTERFACE:
        (host, *others), name, here = network.addresses(), network.local_name(), "127.0.0.1"
    else:
        host = here = options.host if network.is_valid_name(options.host) else bound
        others, name = [], None
    app.config.update(HOME_HOST=host, OTHER_HOSTS=others, LOCAL_NAME=name)

    lines = [_invitation("Pinochle Scorekeeper is ready.", Address(host, port).link(key))]
    if others:
        lines.append("If a phone cannot open that, try this computer’s other addresses:")
        lines += [f"  {Address(other, port).link(key)}" for other in others]
    if name:
        lasting = Address(name, port).link(key)
        lines.append(f"To bookmark, as it outlasts a change of address: {lasting}")
    if was := listening.remember(settings.folder, Address(host, port)):
        lines.append(f"The address has changed (it was {was}), so phones need to scan again.")
    where = "the PostgreSQL database" if settings.database_url else settings.folder
    lines += [f"Your data is in {where}", "Keep this window open while you play. Ctrl+C stops it."]
    print("\n".join(lines), flush=True)
    if not options.no_browser and _has_screen():
        opened = Address(here, port).link(key)
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()


def _run(app: Flask, options: Namespace, listener: socket.socket) -> None:
    if not (options.behind_proxy or options.public):
        awake.start(database(app))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy = PROXY if options.behind_proxy else {}
    create_server(app, sockets=[listener], **SERVER, **proxy).run()


def _stop_on_signals() -> None:
    """On SystemExit waitress finishes the requests in hand, and then the database is closed."""

    def stop(*_: object) -> None:
        for each in STOPS:
            signal.signal(each, signal.SIG_IGN)  # a second Ctrl+C must not cut the closing short
        sys.exit()

    for each in STOPS:
        if signal.getsignal(each) != signal.SIG_IGN:  # as under nohup
            signal.signal(each, stop)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))
