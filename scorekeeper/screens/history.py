"""Past games, as a list to browse and as pages to print."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.book import queries, statistics
from scorekeeper.book.database import Scorebook
from scorekeeper.book.queries import Cursor, Filter
from scorekeeper.book.stored import StoredGame
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.scoring.sheet import EndedBy
from scorekeeper.screens.paper import Paper, paper
from scorekeeper.screens.results import how_ended
from scorekeeper.screens.scoreboard import SideTotal, scoreboard
from scorekeeper.screens.statistics.people import People
from scorekeeper.screens.statistics.tables import Listing, Table, table
from scorekeeper.screens.words import sentences

PAGE = 20


@dataclass(frozen=True)
class Listed:
    game_id: str
    date: str
    evening: str  # later than its date, if it was played on another evening
    sides: list[SideTotal]
    winner: str
    how_ended: str
    railroad: bool
    rules: str
    note: str
    under_way: bool


@dataclass(frozen=True)
class HistoryPage:
    games: list[Listed]
    older: Cursor | None = None


@dataclass(frozen=True)
class PrintedHistory:
    """The games are read as they are printed, since a whole book may not fit in memory."""

    which: str
    since: str
    until: str
    count: int
    standings: Table
    lines: Iterator[Listed] | None
    sheets: Iterator[Paper] | None


def history_page(book: Scorebook, which: Filter, after: Cursor | None = None) -> HistoryPage:
    games, older = queries.page(book, which, PAGE, after)
    return HistoryPage([listed_game(stored) for stored in games], older)


def printed_history(book: Scorebook, which: Filter, *, sheets: bool) -> PrintedHistory:
    found = statistics.gather(book, which, partners=False)
    players, games = found.ranked(partners=False), queries.oldest_first(book, which)
    return PrintedHistory(
        which=sentences(
            f"{RULE_SETS[which.rule_set].name} games" if which.rule_set else "All games",
            which.player and f"with {which.player}",
        ),
        since=which.since,
        until=which.until,
        count=found.games,
        standings=table(Listing.PLAYERS, players, People(book), most=len(players)),
        lines=None if sheets else map(listed_game, games),
        sheets=(paper(stored.game, stored.sheet) for stored in games) if sheets else None,
    )


def listed_game(stored: StoredGame) -> Listed:
    game, sheet = stored.game, stored.sheet
    sides = scoreboard(game, sheet).sides
    others = [name for name in game.everyone if name not in sheet.lineup.names]
    return Listed(
        game_id=game.id,
        date=game.date,
        evening=stored.evening,
        sides=sides,
        winner=next((side.name for side in sides if side.won), "–"),
        how_ended=how_ended(game, sheet),
        railroad=sheet.now.ending is not None and sheet.now.ending.by is EndedBy.RAILROAD,
        rules=game.rules.title,
        note=sentences(f"Also at the table: {', '.join(others)}." if others else None, game.note),
        under_way=not sheet.finished and not game.put_aside,
    )
