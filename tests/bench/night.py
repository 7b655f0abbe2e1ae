"""A club's night: the draw, a full room, and the weight of a player's page."""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.bench.phone import weigh
from tests.bench.report import figure, heading, percentile
from tests.bench.throughput import PHONES, POLL, SAVE, SECONDS, play
from tests.bench.wire import Wire
from tests.tools.night import CLUB, Night
from tests.tools.phone import Phone, launch
from tests.tools.samples import FOUR_HANDS, said
from tests.tools.server import Server
from tests.tools.table import fields

TABLES, ROUNDS = 50, 12
SURNAMES = ("Olsen", "Kowalski", "Brandt", "Nguyen", "Fitzgerald", "Diaz", "Huber", "Amato", "Roy")
PEOPLE = [f"{first} {last}" for last in SURNAMES for first in CLUB][: TABLES * PHONES]


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        organiser = Wire(server.port).join(server.key)
        _draws(server, organiser)
        night = Night(server, players=PEOPLE)
        for number in range(1, 6):
            night.round_on_paper(number)
        players, board = _links(organiser, night)
        _weight(server, players)
        _room(server, night, players, board)


def _draws(server, phone):
    heading(f"Drawing a round and saving its games ({ROUNDS} rounds, the slowest)")
    game = server.api("POST", "/games", said(*FOUR_HANDS[:2], {"bidder": 0}))[1]["url"]
    for name, coming_and_going in (("64 who stay", 0), ("64, with one going and one coming", 1)):
        night, ratios = Night(server, players=PEOPLE[:64]), []
        for number in range(1, ROUNDS + 1):
            first = number * coming_and_going
            night.present(players=PEOPLE[first : first + 64])
            page = median(phone.seconds("GET", game) for _ in range(15))
            form = urlencode({"csrf_token": phone.token, "draw": number}).encode()
            seconds = phone.seconds("POST", night.url, form, 303)
            ratios.append((seconds / page, seconds, page))
            night.round_on_paper(number)
        ratio, seconds, page = max(ratios)
        beside = f"{seconds * 1000:.0f} against {page * 1000:.1f} ms for a game page"
        figure(name, ratio, most=50, beside=beside)


def _links(organiser, night):
    for link in ("players_link", "board_link"):
        form = urlencode({"csrf_token": organiser.token, "link": link, "on": "yes"}).encode()
        organiser.seconds("POST", night.url + "/links", form, 303)
    organiser.seconds("GET", night.url + "/links")
    return re.findall(r'href="http://[^/]+(/(?:night|board)/\w+)"', organiser.body.decode())


def _weight(server, link):
    heading(f"A player’s first visit, among {len(PEOPLE)}")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        phone = Phone(browser, server, join=False)
        phone.goto(link)
        phone.tap(PEOPLE[-1])
        for name, url in (("Their table", link), ("All the standings", link + "/places")):
            fresh = Phone(browser, server, join=False)
            fresh.context.add_cookies(phone.context.cookies())
            weigh(fresh, name, url)


class Watcher:
    """Polls, and fetches its page when that has changed."""

    def __init__(self, wire, url):
        self.wire, self.url, self.seen = wire, url, b""
        wire.more = "X-Swap: 1\r\n"

    def poll(self):
        self.wire.seconds("GET", self.url + "/version")
        if self.wire.body != self.seen:
            self.seen = self.wire.body
            self.wire.seconds("GET", self.url)


class Table:
    """Four phones with the players' link. One keeps score, one follows, two watch their place."""

    polls_every = (POLL, POLL, 3, 3)  # as their pages do

    def __init__(self, server, night, drawn, link, hands_played):
        self.night, self.drawn_players, self.url = night, drawn, f"/games/{drawn['game']}"
        wires = [self._phone(server, link, name) for name in drawn["players"]]
        self.phones = [Watcher(wire, self.url if n < 2 else link) for n, wire in enumerate(wires)]
        night.play(drawn, *FOUR_HANDS[:hands_played])
        self.taps = list(wires[0].taps(FOUR_HANDS))[6 * hands_played :][: SECONDS // SAVE]
        self.expected = FOUR_HANDS[: hands_played + len(self.taps) // 6]

    @staticmethod
    def _phone(server, link, name):
        wire = Wire(server.port)
        wire.send("GET", link + "/who")
        wire.keep_cookie()
        wire.token = fields(wire.body.decode())["csrf_token"]
        wire.send("POST", link + "/who", urlencode({"csrf_token": wire.token, "me": name}).encode())
        wire.keep_cookie()
        return wire

    def poll(self, n):
        self.phones[n].poll()

    def save(self, n):
        self.phones[n].wire.seconds("POST", self.url + "/tap", self.taps.pop(0))


def _room(server, night, players, board):
    heading(f"{TABLES} tables of {PHONES} phones, a board and the organiser, for {SECONDS} s")
    drawn = night.draw(6)
    tables = [Table(server, night, each, players, 1 + n % 3) for n, each in enumerate(drawn)]
    others = [
        Watcher(Wire(server.port), board),
        Watcher(Wire(server.port).join(server.key), night.url),
    ]
    start = time.perf_counter() + 1

    def watch(watcher):
        while time.perf_counter() < start + SECONDS:
            watcher.poll()
            time.sleep(POLL)

    with ThreadPoolExecutor(TABLES + len(others)) as pool:
        watching = pool.map(watch, others)
        parts = list(pool.map(play, [[table] for table in tables], [start] * TABLES))
        list(watching)
    polls, saves, errors = ([wait for part in parts for wait in part[kind]] for kind in parts[0])
    games = [night.game(table.drawn_players) for table in tables]
    wrong = sum(game["hands"] != table.expected for game, table in zip(games, tables, strict=True))
    finished = sum(game["sheet"]["finished"] for game in games)
    figure("Errors", len(errors), most=0)
    beside = f"{len(saves)} taps; {finished} tables finished"
    figure("Tables that lost a tap", wrong, most=0, beside=beside)
    for name, waits in (("Poll, with the page if changed", polls), ("Save", saves)):
        beside = f"median {median(waits) * 1000:.1f} ms, {len(waits):,} of them"
        figure(f"{name}, p95", percentile(waits, 0.95) * 1000, "ms", beside=beside)
