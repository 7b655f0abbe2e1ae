"""An import of 10,000 games while 30 tables play, and files that should be refused at once."""

import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from tests.bench import big_book, throughput
from tests.bench.report import figure, heading
from tests.tools.samples import said
from tests.tools.server import Server

TABLES = 30
JUNK = {
    "48 MB of empty games": lambda: b'{"games":[' + b"{}," * 16_000_000 + b"{}]}",
    "49 million commas": lambda: b"date,player 1,player 2\n" + b"," * 49_000_000,
    "100,001 games": lambda: json.dumps({"games": [said()] * 100_001}).encode(),
}


def run():
    heading(f"Importing 10,000 games while {TABLES} tables of four phones play")
    data = big_book.backup(10_000)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        with closing(open_database(server.folder)) as database:
            keys = [
                scorebooks.get_key(scorebooks.create_scorebook(database)) for _ in range(TABLES)
            ]
        url = big_book.preview(server, data)[0]
        tables = [throughput.Table(server, key) for key in keys]
        with ThreadPoolExecutor(TABLES + 1) as pool:
            start = time.perf_counter()
            adding = pool.submit(lambda: (big_book.add(server, url, 10_000), time.perf_counter()))
            parts = list(pool.map(lambda t: throughput.play([t], start, adding.done), tables))
        seconds = adding.result()[1] - start
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    figure("Errors", len(errors), most=0)
    beside = (
        f"{max(polls) * 1000:.0f} ms in {seconds:.1f} s; slowest save {max(saves) * 1000:.0f} ms"
    )
    figure(
        "Slowest poll, share of the import’s time", max(polls) / seconds, most=0.1, beside=beside
    )
    for name, make in JUNK.items():
        with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
            data, start = make(), time.perf_counter()
            assert "Nothing was imported" in big_book.preview(server, data)[1]
            beside = f"peak memory {big_book.peak_megabytes(server):.0f} MB"
            figure(f"Refusing {name}", time.perf_counter() - start, "s", most=5, beside=beside)
