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
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_NAME_LENGTH
from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.bench.big_book import read_peak_megabytes, time_download
from tests.bench.report import print_figure, print_heading
from tests.tools.server import Server
from tests.tools.strategies import play_random_taps

GAMES, PLAYERS, GAMES_PER_EVENING, CONCURRENT_PHONES = 20_000, 300, 4, 4
# The most bytes that a name can take on a page: each quotation mark is escaped to five.
NAMES = [f"{n:03}".ljust(MAX_NAME_LENGTH, '"') for n in range(PLAYERS)]


def generate_club_games(count, names):
    """Yield games of each rule set that has an end, half of them with the first player."""
    chance, played = random.Random(1), []
    for rules in RULE_SETS.values():
        for seats in rules.player_counts * 6:
            *_, (_, record) = play_random_taps(chance, Game(rules, tuple(names[:seats])), 120)
            played += [record.game] * record.sheet.is_finished
    for n in range(count):
        game = chance.choice(played)
        seated = chance.sample(names[1:], len(game.players))
        if n % 2:
            seated[chance.randrange(len(seated))] = names[0]
        day = date(2026, 1, 1) - timedelta(3 * (n // GAMES_PER_EVENING))
        yield replace(game, id=f"g{n}", players=tuple(seated), date=str(day))


def fill_database(folder, new):
    with closing(open_database(Path(folder))) as database:
        book = scorebooks.get_first_scorebook(database)
        with book.begin_write() as connection, players.Roster(connection, book) as roster:
            while batch := [
                game_rows.NewGame(GameRecord.from_game(game), ids)
                for game, ids in map(roster.register_players, islice(new, game_rows.BATCH_SIZE))
            ]:
                game_rows.insert_games(connection, book.id, batch)


def run():
    print_heading(f"A club: {GAMES:,} games and {PLAYERS} players with the longest names")
    with tempfile.TemporaryDirectory() as folder:
        fill_database(folder, generate_club_games(GAMES, NAMES))
        with Server(folder) as server:
            _measure(server)


def _measure(server):
    def measure_page(name, path):
        seconds, body = time_download(server, path)
        print_figure(name, len(body) / 1000, "kB", most=100, beside=f"{seconds * 1000:,.0f} ms")
        return path, body.decode()

    def find_link(text, address):
        return html.unescape(re.search(f'href="([^"]*{address}[^"]*)"', text)[1])

    _, leaders = measure_page("Leaderboard", "/statistics")
    measure_page("Leaderboard for a year", "/statistics?period=2025")
    measure_page("Records", "/statistics/records")
    for of in ("players", "partnerships", "bids"):
        measure_page(f"List of {of}", find_link(leaders, f"of={of}"))
    busiest, player = measure_page("The busiest player", find_link(leaders, "who="))
    for of in ("partners", "opponents"):
        measure_page(f"Their {of}", find_link(player, f"of={of}"))
    measure_page("Their best partnership", find_link(player, r"who=\d+-"))
    print_figure("Peak server memory", read_peak_megabytes(server), "MB", most=150)
    for path in ("/statistics", busiest):
        with ThreadPoolExecutor(CONCURRENT_PHONES) as pool:
            list(pool.map(time_download, [server] * CONCURRENT_PHONES, [path] * CONCURRENT_PHONES))
    print_figure(
        f"The same, after {CONCURRENT_PHONES} phones at once",
        read_peak_megabytes(server),
        "MB",
        most=150,
    )
