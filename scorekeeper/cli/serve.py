"""The `serve` and `link` commands."""

import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from typing import Any

from flask import Flask
from waitress.server import create_server

from scorekeeper.book import restore
from scorekeeper.book.scorebooks import get_first_scorebook, get_key, replace_key
from scorekeeper.cli import keep_awake, ports, qr_code
from scorekeeper.cli.ports import FIRST_PORT, AlreadyRunningError, ServerAddress
from scorekeeper.cli.scorebook import describe_earlier_scorebook, open_first_scorebook
from scorekeeper.web import access, network
from scorekeeper.web.app import build_app
from scorekeeper.web.settings import Settings
from scorekeeper.web.storage import get_database

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
NOT_IN_JOURNAL = "The key is kept out of the journal. Run “scorekeeper link” to see the join link."
UPLOAD_MARGIN_BYTES = 10_000_000
STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
SERVER: dict[str, Any] = {
    "threads": 4,
    "connection_limit": 1000 if os.name == "posix" else 500,  # Windows watches 512 sockets at most
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    "outbuf_high_watermark": 2_000_000,
}
PROXY: dict[str, Any] = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"},
}


def run_serve(options: Namespace) -> None:
    settings = Settings.from_environment(public=options.public, behind_proxy=options.behind_proxy)
    if options.behind_proxy and options.host is None:
        options.host = "127.0.0.1"  # anyone else who could connect could forge the proxy's headers
    app = build_app(settings)
    with closing(get_database(app)):
        key = get_key(get_first_scorebook(get_database(app)))
        try:
            with ports.listen_on_port(settings.folder, options.host, options.port) as listener:
                _stop_on_signals()
                _print_startup_message(app, options, listener, key)
                _run_server(app, options, listener)
        except AlreadyRunningError as running:
            address = ServerAddress(_get_usual_address(settings).host, running.port)
            print(
                _format_invitation("Already running, in another window.", address, key), flush=True
            )
            if not options.no_browser and _has_screen():
                webbrowser.open(_make_browser_link(app, address))


def run_link(options: Namespace) -> None:
    settings = Settings.from_environment()
    with open_first_scorebook(settings, may_start=not options.new) as book:
        if options.new:
            replace_key(book)
        key = get_key(book)
    print(
        NOT_IN_JOURNAL if _is_output_journal() else _get_usual_address(settings).make_join_link(key)
    )


def _get_usual_address(settings: Settings) -> ServerAddress:
    return ports.load_last_address(settings.folder) or ServerAddress(
        network.list_local_addresses()[0], FIRST_PORT
    )


def _is_output_journal() -> bool:
    """Return whether standard output is the system journal, which systemd names in a variable."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        return os.getenv("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


def _make_browser_link(app: Flask, address: ServerAddress) -> str:
    """Return a join link without the key, since every account can read a browser's command line."""
    return address.make_join_link(access.make_ticket(app, get_first_scorebook(get_database(app))))


def _format_invitation(news: str, address: ServerAddress, key: str) -> str:
    if _is_output_journal():
        return f"{news} Its address is http://{address}/\n{NOT_IN_JOURNAL}"
    how, link = "Scan the code with each phone, or open this link:", address.make_join_link(key)
    return f"{news} {how}\n\n  {link}\n\n{qr_code.render_qr_code(link)}"


def _print_startup_message(
    app: Flask, options: Namespace, listener: socket.socket, key: str
) -> None:
    settings: Settings = app.config["SETTINGS"]
    bound, port = listener.getsockname()[:2]
    if options.host in EVERY_INTERFACE:
        (host, *others), name, here = (
            network.list_local_addresses(),
            network.find_local_hostname(),
            "127.0.0.1",
        )
    else:
        host = here = options.host if network.is_valid_hostname(options.host) else bound
        others, name = [], None
    app.config.update(HOME_HOST=host, OTHER_HOSTS=others, LOCAL_NAME=name)

    lines = [_format_invitation("Pinochle Scorekeeper is ready.", ServerAddress(host, port), key)]
    if others and not _is_output_journal():
        lines.append("If a phone cannot open that, try this computer’s other addresses:")
        lines += [f"  {ServerAddress(other, port).make_join_link(key)}" for other in others]
    if name and not _is_output_journal():
        lasting = ServerAddress(name, port).make_join_link(key)
        lines.append(f"To bookmark, as it outlasts a change of address: {lasting}")
    if was := ports.save_address(settings.folder, ServerAddress(host, port)):
        lines.append(f"The address has changed (it was {was}), so phones need to scan again.")
    lines.append(f"Your data is in {settings.location}")
    if earlier := restore.offer_earlier_scorebooks(get_database(app)):
        lines += ["", "This scorebook has no games yet.", *map(describe_earlier_scorebook, earlier)]
        lines += [""] if settings.is_hosted else ["Or bring it back on the home page now.", ""]
    lines.append("Keep this window open while you play. Ctrl+C stops it.")
    print("\n".join(lines), flush=True)
    if not options.no_browser and _has_screen():
        opened = _make_browser_link(app, ServerAddress(here, port))
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()


def _run_server(app: Flask, options: Namespace, listener: socket.socket) -> None:
    settings: Settings = app.config["SETTINGS"]
    if not settings.is_hosted:
        keep_awake.start_keeping_awake(get_database(app))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy = PROXY if options.behind_proxy else {}
    # Waitress writes a whole body to disk before any key is checked. The margin leaves a file that
    # is a little too large to the app, whose refusal is plainer.
    largest = settings.max_upload_bytes + (UPLOAD_MARGIN_BYTES if settings.public else 0)
    create_server(app, sockets=[listener], max_request_body_size=largest, **SERVER, **proxy).run()


def _stop_on_signals() -> None:
    """Make each stopping signal end the server, so that the database is closed.

    Waitress gives running requests five seconds, and cancels those in its queue. A tap that gets no
    answer stays on its phone, which sends it again.
    """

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
