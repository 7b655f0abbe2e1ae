"""The `serve` and `link` commands."""

import io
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

import segno
from flask import Flask
from waitress.server import create_server

from scorekeeper.book import restore
from scorekeeper.book.scorebooks import get_first_scorebook, get_key, replace_key
from scorekeeper.cli import keep_awake, ports
from scorekeeper.cli.files import describe_earlier_scorebook, open_first_scorebook
from scorekeeper.cli.ports import FIRST_PORT, AlreadyRunningError, ServerAddress
from scorekeeper.web import access, network
from scorekeeper.web.app import build_app
from scorekeeper.web.settings import MAX_WAITING, Settings
from scorekeeper.web.storage import get_database

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")
NOT_IN_JOURNAL = (
    "The key is not written to the journal. Run “scorekeeper link” to see the join link."
)
UPLOAD_MARGIN_BYTES = 10_000_000
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
SERVER: dict[str, Any] = {
    "threads": MAX_WAITING + 2,
    "connection_limit": 1000 if os.name == "posix" else 500,  # Windows watches 512 sockets at most
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    "outbuf_high_watermark": 2_000_000,
}
PROXY: dict[str, Any] = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"},
}
# A QR code's colors, from the fixed part of the palette: themes redefine the first sixteen.
WHITE_INK, BLACK_PAPER, WHITE_PAPER = "\033[38;5;231m", "\033[48;5;16m", "\033[48;5;231m"
PLAIN = "\033[0m"


def run_serve(options: Namespace) -> None:
    settings = Settings.from_environment(public=options.public, behind_proxy=options.behind_proxy)
    if options.behind_proxy and options.host is None:
        options.host = "127.0.0.1"  # anyone else who could connect could forge the proxy's headers
    # Waitress writes a whole body to disk before any key is checked. The margin leaves a file that
    # is a little too large to the app, whose refusal is plainer.
    largest = settings.max_upload_bytes + (UPLOAD_MARGIN_BYTES if settings.public else 0)
    config = SERVER | (PROXY if options.behind_proxy else {})
    config["max_request_body_size"] = largest
    app = build_app(settings)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with closing(get_database(app)) as database:
        key = get_key(get_first_scorebook(database))
        try:
            with ports.listen_on_port(settings.folder, options.host, options.port) as listener:
                _stop_on_signals()
                _announce_startup(app, options, listener, key)
                if not settings.is_hosted:
                    keep_awake.start_keeping_awake(database)
                create_server(app, sockets=[listener], **config).run()
        except AlreadyRunningError as running:
            address = ServerAddress(_get_address(settings).host, running.port)
            news = "Already running, in another window."
            print(_format_invitation(news, address, key), flush=True)
            if _may_open_browser(options):
                webbrowser.open(_make_browser_link(app, address))


def run_link(options: Namespace) -> None:
    settings = Settings.from_environment()
    with open_first_scorebook(settings, may_start=not options.new) as book:
        if options.new:
            replace_key(book)
        key = get_key(book)
    print(NOT_IN_JOURNAL if _is_output_journal() else _get_address(settings).make_join_link(key))


def _get_address(settings: Settings) -> ServerAddress:
    """Return the address used last, or else the one that would be tried first."""
    last = ports.load_last_address(settings.folder)
    return last or ServerAddress(network.list_local_addresses()[0], FIRST_PORT)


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
    return f"{news} {how}\n\n  {link}\n\n{_render_qr_code(link)}"


def _announce_startup(app: Flask, options: Namespace, listener: socket.socket, key: str) -> None:
    settings: Settings = app.config["SETTINGS"]
    bound, port = listener.getsockname()[:2]
    if options.host in EVERY_INTERFACE:
        host, *others = network.list_local_addresses()
        name, here = network.find_local_hostname(), "127.0.0.1"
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
        lines.append(f"Bookmark this link, which works even if the address changes: {lasting}")
    if was := ports.save_address(settings.folder, ServerAddress(host, port)):
        lines.append(f"The address has changed (it was {was}), so phones need to scan again.")
    lines.append(f"Your data is in {settings.location}")
    if earlier := restore.offer_earlier_scorebooks(get_database(app)):
        lines += ["", "This scorebook has no games yet.", *map(describe_earlier_scorebook, earlier)]
        lines += [""] if settings.is_hosted else ["Or restore it now, on the home page.", ""]
    lines.append("Keep this window open while you play. Ctrl+C stops it.")
    print("\n".join(lines), flush=True)
    if _may_open_browser(options):
        opened = _make_browser_link(app, ServerAddress(here, port))
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()


def _stop_on_signals() -> None:
    """Make each stopping signal end the server, so that the database is closed.

    Waitress gives running requests five seconds, and cancels those in its queue. A tap that gets no
    answer stays on its phone, which sends it again.
    """

    def stop(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl+C must not cut the closing short
        sys.exit()

    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def _may_open_browser(options: Namespace) -> bool:
    # Without a display, `webbrowser` would start a text browser in this very terminal.
    has_display = sys.platform != "linux" or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
    return bool(has_display) and not options.no_browser


def _render_qr_code(text: str) -> str:
    """Return a QR code, black on white, in half blocks or else in colored spaces."""
    if sys.platform == "win32":
        os.system("")  # leaves an older console understanding color codes
    code = segno.make(text, error="l")
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        squares = (f"{WHITE_PAPER}  ", f"{BLACK_PAPER}  ")
        rows = ["".join(squares[dark] for dark in row) for row in code.matrix_iter(border=2)]
    else:
        code.terminal(drawn := io.StringIO(), compact=True, border=2)
        rows = [WHITE_INK + BLACK_PAPER + row for row in drawn.getvalue().splitlines()]
    return "".join(f"{row}{PLAIN}\n" for row in rows)
