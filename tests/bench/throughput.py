"""The server against bare Flask, and under a club's load."""

import heapq
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from statistics import median

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from tests.bench.report import figure, heading, percentile
from tests.bench.wire import Wire
from tests.tools.samples import FOUR_HANDS, said
from tests.tools.server import Server

ROUNDS = 15
TABLES, PHONES, SECONDS, POLL, SAVE = 100, 4, 60, 1, 5


@contextmanager
def baseline(folder, kind):
    command = [sys.executable, "-m", "tests.bench.baseline", folder, kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield Wire(int(process.stdout.readline()))
        finally:
            process.kill()


def run():
    heading(f"Against bare Flask ({ROUNDS} alternating rounds, one kept-alive connection, medians)")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        baseline(folder, "bare") as bare,
        baseline(folder, "commit") as commit,
    ):
        phone, rounds = Wire(server.port).join(server.key), []
        for _ in range(ROUNDS):
            url = server.api("POST", "/games", said())[1]["url"]
            taps = list(phone.taps(FOUR_HANDS))
            rounds.append(
                [
                    sum(bare.seconds("GET", "/bare") for _ in range(400)) / 400,
                    sum(phone.seconds("GET", url + "/version") for _ in range(400)) / 400,
                    median(commit.seconds("POST", "/commit") for _ in taps),
                    median(phone.seconds("POST", url + "/tap", tap, 303) for tap in taps),
                ]
            )
            assert server.api("GET", url)[1]["hands"] == FOUR_HANDS
        url = server.api("POST", "/games", said(*FOUR_HANDS[:2], {"bidder": 0}))[1]["url"]
        page = median(phone.seconds("GET", url) for _ in range(100))
    bare, poll, commit, save = map(median, zip(*rounds, strict=True))
    beside = f"{1 / poll:,.0f} against {1 / bare:,.0f} a second"
    figure("Unchanged poll, share of bare throughput", bare / poll, least=0.4, beside=beside)
    beside = f"{save * 1000:.2f} against {commit * 1000:.2f} ms"
    figure("Saving a fact, times one committed row", save / commit, beside=beside)
    figure("Drawing up the next step", page * 1000, "ms")


class Table:
    """Four phones that poll, and fetch the page when the game has changed. One also taps."""

    polls_every = (POLL,) * PHONES

    def __init__(self, server, key):
        self.url = server.api("POST", "/games", said(), key)[1]["url"]
        self.phones = [Wire(server.port).join(key) for _ in range(PHONES)]
        for phone in self.phones:
            phone.more = "X-Swap: 1\r\n"  # as the page's script sends
        self.seen, self.taps = [b"1"] * PHONES, self.phones[0].taps(FOUR_HANDS)

    def poll(self, n):
        phone = self.phones[n]
        phone.seconds("GET", self.url + "/version")
        if phone.body != self.seen[n]:
            self.seen[n] = phone.body
            phone.seconds("GET", self.url)

    def save(self, n):
        self.phones[n].seconds("POST", self.url + "/tap", next(self.taps))
        self.seen[n] = str(int(self.seen[n]) + 1).encode()


def play(tables, start, stop=bool):
    """Waits are counted from when a request was due, so a queue cannot hide."""
    moments, due, waits = random.Random(tables[0].url), [], {"poll": [], "save": [], "error": []}
    for t in range(len(tables)):
        every = enumerate(tables[t].polls_every)
        due += [(moments.uniform(0, seconds), "poll", t, n) for n, seconds in every]
        due.append((moments.uniform(0, SAVE), "save", t, 0))
    heapq.heapify(due)
    while due[0][0] < SECONDS and time.perf_counter() < start + 2 * SECONDS and not stop():
        at, kind, t, n = heapq.heappop(due)
        if kind == "save" and not tables[t].taps:
            continue
        time.sleep(max(0, start + at - time.perf_counter()))
        try:
            getattr(tables[t], kind)(n)
            waits[kind].append(time.perf_counter() - start - at)
        except (OSError, AssertionError) as error:
            waits["error"].append(error)
        heapq.heappush(
            due, (at + (tables[t].polls_every[n] if kind == "poll" else SAVE), kind, t, n)
        )
    return waits


def load():
    heading(
        f"{TABLES} tables of {PHONES} phones for {SECONDS} s, each saving a fact every {SAVE} s"
    )
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        with closing(open_database(server.folder)) as database:
            keys = [
                scorebooks.get_key(scorebooks.create_scorebook(database)) for _ in range(TABLES)
            ]
        tables = [Table(server, key) for key in keys]
        with ThreadPoolExecutor(TABLES) as pool:
            parts = list(
                pool.map(play, [[table] for table in tables], [time.perf_counter() + 1] * TABLES)
            )
        stored = sum(
            server.api("GET", t.url, key=k)[1]["version"] - 1
            for t, k in zip(tables, keys, strict=True)
        )
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    figure("Errors", len(errors), most=0)
    figure("Facts stored", stored, least=TABLES * SECONDS // SAVE)
    for name, waits in (
        ("Poll, with the page if changed", polls),
        ("Save, with the next step", saves),
    ):
        beside = f"median {median(waits) * 1000:.1f} ms, {len(waits):,} of them"
        figure(f"{name}, p95", percentile(waits, 0.95) * 1000, "ms", beside=beside)
