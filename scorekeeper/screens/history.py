"""Past games, as a list to browse and as pages to print."""

from collections.abc import Iterator

from scorekeeper.book.models import Filter, StoredGame
from scorekeeper.book.statistics.standings import Statistics
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.paper import paper
from scorekeeper.screens.results import how_ended
from scorekeeper.screens.scoreboard import scoreboard
from scorekeeper.screens.statistics.people import People
from scorekeeper.screens.statistics.tables import Listing, table
from scorekeeper.screens.words import longest_word, sentences


def printed_history(
    which: Filter, found: Statistics, games: Iterator[StoredGame], people: People, *, sheets: bool
) -> TemplateData:
    players = found.ranked(partners=False)
    return TemplateData(
        which=sentences(
            f"{RULE_SETS[which.rule_set].name} games" if which.rule_set else "All games",
            which.player and f"with {which.player}",
        ),
        since=which.since,
        until=which.until,
        count=found.games,
        standings=table(Listing.PLAYERS, players, people, most=len(players)),
        lines=None if sheets else map(listed_game, games),
        sheets=(paper(stored.game, stored.sheet) for stored in games) if sheets else None,
    )


def listed_game(stored: StoredGame) -> TemplateData:
    game, sheet = stored.game, stored.sheet
    sides = scoreboard(game, sheet).sides
    others = [name for name in game.everyone if name not in sheet.lineup.names]
    return TemplateData(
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


def build_game_in_play(stored: StoredGame) -> TemplateData:
    """Return an unfinished game as the home page offers it."""
    game, board = stored.game, scoreboard(stored.game, stored.sheet)
    letters = longest_word(side.name for side in board.sides)
    return TemplateData(game_id=game.id, scoreboard=board, date=game.date, letters=letters)
