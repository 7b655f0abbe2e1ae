"""A club's night: the draw, a full room, and the weight of a player's page."""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.bench.phone import measure_page_weight
from tests.bench.report import compute_percentile, print_figure, print_heading
from tests.bench.socket_client import SocketClient
from tests.bench.throughput import PHONES, POLL_SECONDS, SAVE_SECONDS, SECONDS, simulate_tables
from tests.tools.client import parse_hidden_fields
from tests.tools.night_client import CLUB, NightClient
from tests.tools.phone import Phone, launch_chromium
from tests.tools.samples import FOUR_HANDS, make_game_json
from tests.tools.server import Server

TABLES, ROUNDS = 50, 12
SURNAMES = ("Olsen", "Kowalski", "Brandt", "Nguyen", "Fitzgerald", "Diaz", "Huber", "Amato", "Roy")
PEOPLE = [f"{first} {last}" for last in SURNAMES for first in CLUB][: TABLES * PHONES]


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        organizer = SocketClient(server.port).join(server.key)
        _measure_draws(server, organizer)
        night = NightClient(server, players=PEOPLE)
        for number in range(1, 6):
            night.enter_round_totals(number)
        players, board = _create_links(organizer, night)
        _measure_page_weight(server, players)
        _measure_full_room(server, night, players, board)


def _measure_draws(server, phone):
    print_heading(f"Drawing a round and saving its games ({ROUNDS} rounds, the slowest)")
    game = server.call_api("POST", "/games", make_game_json(*FOUR_HANDS[:2], {"bidder": 0}))[1][
        "url"
    ]
    for name, coming_and_going in (("64 who stay", 0), ("64, with one going and one coming", 1)):
        night, ratios = NightClient(server, players=PEOPLE[:64]), []
        for number in range(1, ROUNDS + 1):
            first = number * coming_and_going
            night.set_present(players=PEOPLE[first : first + 64])
            page = median(phone.time_request("GET", game) for _ in range(15))
            form = urlencode({"csrf_token": phone.token, "draw": number}).encode()
            seconds = phone.time_request("POST", night.url, form, 303)
            ratios.append((seconds / page, seconds, page))
            night.enter_round_totals(number)
        ratio, seconds, page = max(ratios)
        beside = f"{seconds * 1000:.0f} against {page * 1000:.1f} ms for a game page"
        print_figure(name, ratio, most=50, beside=beside)


def _create_links(organizer, night):
    for link in ("players_link", "board_link"):
        form = urlencode({"csrf_token": organizer.token, "link": link, "on": "yes"}).encode()
        organizer.time_request("POST", night.url + "/links", form, 303)
    organizer.time_request("GET", night.url + "/links")
    return re.findall(r'href="http://[^/]+(/(?:night|board)/\w+)"', organizer.body.decode())


def _measure_page_weight(server, link):
    print_heading(f"A player’s first visit, among {len(PEOPLE)}")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        phone = Phone(browser, server, join=False)
        phone.goto(link)
        phone.tap(PEOPLE[-1])
        for name, url in (("Their table", link), ("All the standings", link + "/places")):
            fresh = Phone(browser, server, join=False)
            fresh.context.add_cookies(phone.context.cookies())
            measure_page_weight(fresh, name, url)


class Poller:
    """Polls, and fetches its page when that has changed."""

    def __init__(self, wire, url):
        self.wire, self.url, self.seen = wire, url, b""
        wire.extra_headers = "X-Swap: 1\r\n"

    def poll(self):
        self.wire.time_request("GET", self.url + "/version")
        if self.wire.body != self.seen:
            self.seen = self.wire.body
            self.wire.time_request("GET", self.url)


class SimulatedNightTable:
    """Four phones with the players' link. One keeps score, one follows, two watch their place."""

    poll_intervals = (POLL_SECONDS, POLL_SECONDS, 3, 3)  # as their pages do

    def __init__(self, server, night, drawn, link, hands_played):
        self.night, self.drawn_entrants, self.url = night, drawn, f"/games/{drawn['game']}"
        wires = [self._join_as_player(server, link, name) for name in drawn["players"]]
        self.phones = [Poller(wire, self.url if n < 2 else link) for n, wire in enumerate(wires)]
        night.play(drawn, *FOUR_HANDS[:hands_played])
        self.taps = list(wires[0].generate_tap_bodies(FOUR_HANDS))[6 * hands_played :][
            : SECONDS // SAVE_SECONDS
        ]
        self.expected = FOUR_HANDS[: hands_played + len(self.taps) // 6]

    @staticmethod
    def _join_as_player(server, link, name):
        wire = SocketClient(server.port)
        wire.send("GET", link + "/who")
        wire.save_cookie()
        wire.token = parse_hidden_fields(wire.body.decode())["csrf_token"]
        wire.send("POST", link + "/who", urlencode({"csrf_token": wire.token, "me": name}).encode())
        wire.save_cookie()
        return wire

    def poll(self, n):
        self.phones[n].poll()

    def save(self, n):
        self.phones[n].wire.time_request("POST", self.url + "/tap", self.taps.pop(0))


def _measure_full_room(server, night, players, board):
    print_heading(f"{TABLES} tables of {PHONES} phones, a board and the organizer, for {SECONDS} s")
    drawn = night.draw(6)
    tables = [
        SimulatedNightTable(server, night, each, players, 1 + n % 3) for n, each in enumerate(drawn)
    ]
    others = [
        Poller(SocketClient(server.port), board),
        Poller(SocketClient(server.port).join(server.key), night.url),
    ]
    start = time.perf_counter() + 1

    def watch(watcher):
        while time.perf_counter() < start + SECONDS:
            watcher.poll()
            time.sleep(POLL_SECONDS)

    with ThreadPoolExecutor(TABLES + len(others)) as pool:
        watching = pool.map(watch, others)
        parts = list(pool.map(simulate_tables, [[table] for table in tables], [start] * TABLES))
        list(watching)
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    games = [night.get_game(table.drawn_entrants) for table in tables]
    wrong = sum(game["hands"] != table.expected for game, table in zip(games, tables, strict=True))
    finished = sum(game["sheet"]["finished"] for game in games)
    print_figure("Errors", len(errors), most=0)
    beside = f"{len(saves)} taps; {finished} tables finished"
    print_figure("Tables that lost a tap", wrong, most=0, beside=beside)
    for name, waits in (("Poll, with the page if changed", polls), ("Save", saves)):
        beside = f"median {median(waits) * 1000:.1f} ms, {len(waits):,} of them"
        print_figure(f"{name}, p95", compute_percentile(waits, 0.95) * 1000, "ms", beside=beside)
