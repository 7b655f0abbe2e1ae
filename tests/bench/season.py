"""A season's page, for 5 nights and for 50."""

import random
import statistics
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from scorekeeper.book import nights, rounds, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.pinochle.validation.nights import parse_night
from tests.bench.big_book import time_download
from tests.bench.report import print_figure, print_heading
from tests.tools.night_client import CLUB
from tests.tools.server import Server

NIGHTS, FEW_NIGHTS, PLAYERS, ROUNDS, REPEATS = 50, 5, 60, 6, 15
NAMES = [f"{CLUB[n % len(CLUB)]} Vandenberg {n}" for n in range(PLAYERS)]
DATES = [str(date(2025, 1, 3) + timedelta(weeks=week)) for week in range(NIGHTS)]


def play_season(folder):
    chance = random.Random(1)
    with closing(open_database(Path(folder))) as database:
        book = scorebooks.get_first_scorebook(database)
        for day in DATES:
            new = parse_night({"players": NAMES, "name": "Friday club", "movement": "ladder"}, day)
            night_id = nights.create_night(book, new)[0].night.id
            for number in range(1, ROUNDS + 1):
                rounds.draw_round(book, night_id, number)
                for table in range(1, PLAYERS // 4 + 1):
                    totals = [chance.randrange(-300, 1200, 5) for _ in range(2)]
                    rounds.enter_totals(book, night_id, (number, table), totals, {})


def run():
    print_heading(f"A season: {PLAYERS} players, and {ROUNDS} rounds a night")
    paths = {FEW_NIGHTS: f"/season?to={DATES[FEW_NIGHTS - 1]}", NIGHTS: "/season"}
    with tempfile.TemporaryDirectory() as folder:
        play_season(folder)
        with Server(folder) as server:
            # Each is timed in a run of its own, so the short season has the most help from caches.
            few, many = (
                statistics.median(time_download(server, path)[0] for _ in range(REPEATS))
                for path in paths.values()
            )
            size = len(time_download(server, paths[NIGHTS])[1])
    beside = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
    print_figure(f"{NIGHTS} nights against {FEW_NIGHTS}", many / few, "×", most=12, beside=beside)
    print_figure("Its page, uncompressed", size / 1000, "kB", most=100)
