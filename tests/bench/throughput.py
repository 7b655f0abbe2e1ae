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
from tests.bench.report import compute_percentile, print_figure, print_heading
from tests.bench.socket_client import SocketClient
from tests.tools.samples import FOUR_HANDS, make_game_json
from tests.tools.server import Server

ROUNDS = 15
TABLES, PHONES, SECONDS, POLL_SECONDS, SAVE_SECONDS = 100, 4, 60, 1, 5


@contextmanager
def start_baseline(folder, kind):
    command = [sys.executable, "-m", "tests.bench.baseline", folder, kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield SocketClient(int(process.stdout.readline()))
        finally:
            process.kill()


def run():
    print_heading(
        f"Against bare Flask ({ROUNDS} alternating rounds, one kept-alive connection, medians)"
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        start_baseline(folder, "bare") as bare,
        start_baseline(folder, "commit") as commit,
    ):
        phone, rounds = SocketClient(server.port).join(server.key), []
        for _ in range(ROUNDS):
            url = server.call_api("POST", "/games", make_game_json())[1]["url"]
            taps = list(phone.generate_tap_bodies(FOUR_HANDS))
            rounds.append(
                [
                    sum(bare.time_request("GET", "/bare") for _ in range(400)) / 400,
                    sum(phone.time_request("GET", url + "/version") for _ in range(400)) / 400,
                    median(commit.time_request("POST", "/commit") for _ in taps),
                    median(phone.time_request("POST", url + "/tap", tap, 303) for tap in taps),
                ]
            )
            assert server.call_api("GET", url)[1]["hands"] == FOUR_HANDS
        url = server.call_api("POST", "/games", make_game_json(*FOUR_HANDS[:2], {"bidder": 0}))[1][
            "url"
        ]
        page = median(phone.time_request("GET", url) for _ in range(100))
    bare, poll, commit, save = map(median, zip(*rounds, strict=True))
    beside = f"{1 / poll:,.0f} against {1 / bare:,.0f} a second"
    print_figure("Unchanged poll, share of bare throughput", bare / poll, least=0.4, beside=beside)
    beside = f"{save * 1000:.2f} against {commit * 1000:.2f} ms"
    print_figure("Saving a fact, times one committed row", save / commit, beside=beside)
    print_figure("Drawing up the next step", page * 1000, "ms")


class SimulatedTable:
    """Four phones that poll, and fetch the page when the game has changed. One also taps."""

    poll_intervals = (POLL_SECONDS,) * PHONES

    def __init__(self, server, key):
        self.url = server.call_api("POST", "/games", make_game_json(), key)[1]["url"]
        self.phones = [SocketClient(server.port).join(key) for _ in range(PHONES)]
        for phone in self.phones:
            phone.extra_headers = "X-Swap: 1\r\n"  # as the page's script sends
        self.seen, self.taps = [b"1"] * PHONES, self.phones[0].generate_tap_bodies(FOUR_HANDS)

    def poll(self, n):
        phone = self.phones[n]
        phone.time_request("GET", self.url + "/version")
        if phone.body != self.seen[n]:
            self.seen[n] = phone.body
            phone.time_request("GET", self.url)

    def save(self, n):
        self.phones[n].time_request("POST", self.url + "/tap", next(self.taps))
        self.seen[n] = str(int(self.seen[n]) + 1).encode()


def simulate_tables(tables, start, stop=bool):
    """Poll and save on schedule, and return the waits.

    A wait is counted from when its request was due, so that it includes any queue.
    """
    moments, due, waits = random.Random(tables[0].url), [], {"poll": [], "save": [], "error": []}
    for t in range(len(tables)):
        every = enumerate(tables[t].poll_intervals)
        due += [(moments.uniform(0, seconds), "poll", t, n) for n, seconds in every]
        due.append((moments.uniform(0, SAVE_SECONDS), "save", t, 0))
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
            due,
            (at + (tables[t].poll_intervals[n] if kind == "poll" else SAVE_SECONDS), kind, t, n),
        )
    return waits


def run_load_test():
    print_heading(
        f"{TABLES} tables of {PHONES} phones for {SECONDS} s, "
        f"each saving a fact every {SAVE_SECONDS} s"
    )
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        with closing(open_database(server.folder)) as database:
            keys = [
                scorebooks.get_key(scorebooks.create_scorebook(database)) for _ in range(TABLES)
            ]
        tables = [SimulatedTable(server, key) for key in keys]
        with ThreadPoolExecutor(TABLES) as pool:
            parts = list(
                pool.map(
                    simulate_tables,
                    [[table] for table in tables],
                    [time.perf_counter() + 1] * TABLES,
                )
            )
        stored = sum(
            server.call_api("GET", t.url, key=k)[1]["version"] - 1
            for t, k in zip(tables, keys, strict=True)
        )
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    print_figure("Errors", len(errors), most=0)
    print_figure("Facts stored", stored, least=TABLES * SECONDS // SAVE_SECONDS)
    for name, waits in (
        ("Poll, with the page if changed", polls),
        ("Save, with the next step", saves),
    ):
        beside = f"median {median(waits) * 1000:.1f} ms, {len(waits):,} of them"
        print_figure(f"{name}, p95", compute_percentile(waits, 0.95) * 1000, "ms", beside=beside)
