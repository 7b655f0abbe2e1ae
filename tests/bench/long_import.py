"""An import of 10,000 games while 30 tables play, and files that should be refused at once."""

import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from tests.bench import big_book, throughput
from tests.bench.report import print_figure, print_heading
from tests.tools.samples import make_game_json
from tests.tools.server import Server

TABLES = 30
INVALID_FILES = {
    "48 MB of empty games": lambda: b'{"games":[' + b"{}," * 16_000_000 + b"{}]}",
    "49 million commas": lambda: b"date,player 1,player 2\n" + b"," * 49_000_000,
    "100,001 games": lambda: json.dumps({"games": [make_game_json()] * 100_001}).encode(),
}


def run():
    print_heading(f"Importing 10,000 games while {TABLES} tables of four phones play")
    data = big_book.make_backup(10_000)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        with closing(open_database(server.folder)) as database:
            keys = [
                scorebooks.get_key(scorebooks.create_scorebook(database)) for _ in range(TABLES)
            ]
        url = big_book.preview_import(server, data)[0]
        tables = [throughput.SimulatedTable(server, key) for key in keys]
        with ThreadPoolExecutor(TABLES + 1) as pool:
            start = time.perf_counter()
            adding = pool.submit(
                lambda: (big_book.confirm_import(server, url, 10_000), time.perf_counter())
            )
            parts = list(
                pool.map(lambda t: throughput.simulate_tables([t], start, adding.done), tables)
            )
        seconds = adding.result()[1] - start
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    print_figure("Errors", len(errors), most=0)
    beside = (
        f"{max(polls) * 1000:.0f} ms in {seconds:.1f} s; slowest save {max(saves) * 1000:.0f} ms"
    )
    print_figure(
        "Slowest poll, share of the import’s time", max(polls) / seconds, most=0.1, beside=beside
    )
    for name, make in INVALID_FILES.items():
        with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
            data, start = make(), time.perf_counter()
            assert "Nothing was imported" in big_book.preview_import(server, data)[1]
            beside = f"peak memory {big_book.read_peak_megabytes(server):.0f} MB"
            print_figure(
                f"Refusing {name}", time.perf_counter() - start, "s", most=5, beside=beside
            )
