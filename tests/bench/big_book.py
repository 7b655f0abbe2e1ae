"""A scorebook of 1,000 games against one of 10,000."""

import json
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import mean, median

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.bench.report import print_figure, print_heading
from tests.bench.socket_client import SocketClient
from tests.tools.samples import THREE_HANDS, make_game_json
from tests.tools.server import Server
from tests.tools.strategies import play_random_taps

SIZES = (1_000, 10_000)
FAMILY = ["Ruth", "Nick", "Max", "Sue", "Zoë", "Al", "Jo", "Pat"]


def make_backup(size):
    """Build a JSON backup of finished games, four to an evening, three in four Firehouse."""
    chance, played = random.Random(1), []
    while len(played) < 100:
        rules = (
            chance.choice(list(RULE_SETS.values())[1:])
            if len(played) % 4 == 0
            else RULE_SETS["firehouse"]
        )
        *_, (_, record) = play_random_taps(
            chance, Game(rules, tuple(FAMILY[: rules.player_counts[-1]])), 120
        )
        played += [record.game] * record.sheet.is_finished
    games = (
        replace(
            game := played[n % 100],
            id=f"g{n}",
            players=tuple(chance.sample(FAMILY, len(game.players))),
            date=str(date(2026, 1, 1) - timedelta(7 * (n // 4))),
        ).as_json()
        for n in range(size)
    )
    return json.dumps({"format": 1, "games": list(games)}).encode()


def wait_for_import(server, status, headers, page):
    """Poll an import's page until the import ends, and return its URL and text."""
    assert status == 303, page
    url, key = headers["Location"], {"Authorization": f"Bearer {server.key}"}
    while "Refresh" in (reply := server.send("GET", url, headers=key))[1]:
        time.sleep(0.05)
    return url, reply[2].decode()


def preview_import(server, data):
    part = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    headers = {
        "Authorization": f"Bearer {server.key}",
        "Content-Type": "multipart/form-data; boundary=cut",
    }
    sent = server.send("POST", "/import", part + data + b"\r\n--cut--\r\n", headers)
    return wait_for_import(server, *sent)


def confirm_import(server, url, size):
    sent = server.send("POST", url, headers={"Authorization": f"Bearer {server.key}"})
    assert f"{size} games added" in wait_for_import(server, *sent)[1]


def _time_import(server, data, size):
    """Return the seconds that the preview and the import take through the pages."""
    start = time.perf_counter()
    confirm_import(server, preview_import(server, data)[0], size)
    return time.perf_counter() - start


def time_download(server, path):
    start = time.perf_counter()
    status, _, body = server.send("GET", path, headers={"Authorization": f"Bearer {server.key}"})
    assert status == 200
    return time.perf_counter() - start, body


def read_peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 10**6


def _measure_sequentially(measure):
    return measure(0), measure(1)


def _measure_concurrently(measure):
    """Repeat the small job while the large one runs, since a shared machine's speed drifts."""
    with ThreadPoolExecutor(1) as pool:
        large, small = pool.submit(measure, 1), [measure(0)]
        while not large.done():
            small.append(measure(0))
    return mean(small), large.result()


def run():
    print_heading("10,000 games against 1,000 (medians)")
    with ExitStack() as stack:

        def start_server():
            return stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory())))

        def compare(name, most, rounds, measure, one_round=_measure_sequentially):
            times = [one_round(measure) for _ in range(rounds)]
            small, large = map(median, zip(*times, strict=True))
            ratio = median(big / little for little, big in times)
            print_figure(
                name,
                ratio,
                "×",
                most=most,
                beside=f"{small * 1000:,.1f} and {large * 1000:,.1f} ms",
            )
            return small

        servers, peaks = [None, None], []

        def load(files, n):
            if servers[n]:
                peaks.append(read_peak_megabytes(servers[n]))
                servers[n].stop()
            servers[n] = start_server()
            return _time_import(servers[n], files[n], SIZES[n])

        backups = [make_backup(size) for size in SIZES]
        compare(
            "Import JSON, with its preview",
            11,
            3,
            lambda n: load(backups, n),
            _measure_concurrently,
        )
        sheets = [time_download(server, "/export.csv")[1] for server in servers]
        compare(
            "Import CSV, with its preview", 11, 3, lambda n: load(sheets, n), _measure_concurrently
        )

        def export(kind, n):
            return time_download(servers[n], f"/export.{kind}")[0]

        for kind in ("json", "csv"):
            compare(f"Export {kind.upper()}", 11, 5, partial(export, kind), _measure_concurrently)
        time_download(servers[1], "/history/print?sheets=1")
        phones = [SocketClient(server.port).join(server.key) for server in servers]
        for server in servers:
            server.call_api("POST", "/games", make_game_json(*THREE_HANDS, id="now"))
        pages = {
            name: compare(
                f"{name} page", most, rounds, lambda n, p=path: phones[n].time_request("GET", p)
            )
            for name, path, most, rounds in (
                ("Game", "/games/now", 1.5, 100),
                ("Finished game’s", "/games/g5", 1.5, 100),
                ("Home", "/", 1.5, 100),
                ("History", "/history", 1.5, 100),
                ("Statistics", "/statistics", 11, 9),
            )
        }
        print_figure(
            "Statistics over history, at 1,000",
            pages["Statistics"] / pages["History"],
            "×",
            most=25,
        )
        print_figure(
            "Peak server memory, through all of it",
            max(*peaks, read_peak_megabytes(servers[1])),
            "MB",
            most=150,
        )
