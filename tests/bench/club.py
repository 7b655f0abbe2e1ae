"""The statistics pages of a club with 20,000 games and 300 players."""

import html
import random
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from scorekeeper.book import game_rows, players, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_NAME_LENGTH
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.bench.big_book import download, peak_megabytes
from tests.bench.report import figure, heading
from tests.tools.server import Server
from tests.tools.strategies import random_taps

GAMES, PLAYERS, GAMES_AN_EVENING, AT_ONCE = 20_000, 300, 4, 4
# The most bytes that a name can take on a page: each quotation mark is escaped to five.
NAMES = [f"{n:03}".ljust(MAX_NAME_LENGTH, '"') for n in range(PLAYERS)]


def games(count, names):
    """Finished games of every rule set and seating. The first player is in every other one."""
    chance, played = random.Random(1), []
    for rules in RULE_SETS.values():
        for seats in rules.player_counts * 6:
            *_, (_, record) = random_taps(chance, Game(rules, tuple(names[:seats])), 120)
            played += [record.game] * record.sheet.is_finished
    for n in range(count):
        game = chance.choice(played)
        seated = chance.sample(names[1:], len(game.players))
        if n % 2:
            seated[chance.randrange(len(seated))] = names[0]
        day = date(2026, 1, 1) - timedelta(3 * (n // GAMES_AN_EVENING))
        yield replace(game, id=f"g{n}", players=tuple(seated), date=str(day))


def fill(folder, new):
    with closing(open_database(Path(folder))) as database:
        book = scorebooks.get_first_scorebook(database)
        with book.begin_write() as connection, players.Roster(connection, book) as roster:
            while batch := [
                game_rows.NewGame(*roster.register_players(g))
                for g in islice(new, game_rows.BATCH_SIZE)
            ]:
                game_rows.insert_games(connection, book.id, batch)


def run():
    heading(f"A club: {GAMES:,} games and {PLAYERS} players with the longest names")
    with tempfile.TemporaryDirectory() as folder:
        fill(folder, games(GAMES, NAMES))
        with Server(folder) as server:
            _measure(server)


def _measure(server):
    def page(name, path):
        seconds, body = download(server, path)
        figure(name, len(body) / 1000, "kB", most=100, beside=f"{seconds * 1000:,.0f} ms")
        return path, body.decode()

    def link(text, address):
        return html.unescape(re.search(f'href="([^"]*{address}[^"]*)"', text)[1])

    _, leaders = page("Leaderboard", "/statistics")
    page("Leaderboard for a year", "/statistics?period=2025")
    page("Records", "/statistics/records")
    for of in ("players", "partnerships", "bids"):
        page(f"List of {of}", link(leaders, f"of={of}"))
    busiest, player = page("The busiest player", link(leaders, "who="))
    for of in ("partners", "opponents"):
        page(f"Their {of}", link(player, f"of={of}"))
    page("Their best partnership", link(player, r"who=\d+-"))
    figure("Peak server memory", peak_megabytes(server), "MB", most=150)
    for path in ("/statistics", busiest):
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(download, [server] * AT_ONCE, [path] * AT_ONCE))
    figure(f"The same, after {AT_ONCE} phones at once", peak_megabytes(server), "MB", most=150)
