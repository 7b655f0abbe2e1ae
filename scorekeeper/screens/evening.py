"""An evening's games on one page, and in a few lines to send."""

from collections.abc import Iterable

from scorekeeper.book.models import StoredGame, Summarised
from scorekeeper.book.statistics.records import records
from scorekeeper.book.statistics.standings import gather
from scorekeeper.pinochle.refusal import listed
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.history import listed_game
from scorekeeper.screens.statistics.people import People
from scorekeeper.screens.statistics.records import records_of
from scorekeeper.screens.statistics.tables import Listing, Ranking, table
from scorekeeper.screens.words import counted, longest_word

MOST_LINES = 8  # of games in the message, and of players: a club's night is no text message


def evening_page(
    name: str, date: str, games: list[StoredGame], summaries: list[Summarised], people: People
) -> TemplateData:
    found = gather(summaries, partners=False)
    players = found.ranked(partners=False)
    unfinished = found.games - found.finished
    rest = f", and {unfinished} not finished" if unfinished else ""
    wins = ", ".join(f"{name} {own.wins}" for (name,), own in players[:MOST_LINES])
    more = len(games) - MOST_LINES
    return TemplateData(
        name=name,
        date=date,
        headline=_headline(players),
        letters=longest_word(name for (name,), _ in players),
        count=counted(found.finished, "game") + rest,
        standings=table(Listing.PLAYERS, players, people, most=len(players)),
        games=[listed_game(each) for each in games],
        feats=records_of(records(summaries)),
        message=[
            *map(_in_a_line, games[:MOST_LINES]),
            *([f"And {counted(more, 'more game')}."] if more > 0 else []),
            *([f"Games won: {wins}."] if found.finished > 1 else []),
        ],
    )


def wins_at_the_table(stored: StoredGame, evening: Iterable[Summarised]) -> list[tuple[str, int]]:
    """What this game's players have won on its evening. Empty until some game is over."""
    found = gather(evening, partners=False)
    wins = [(name, own.wins) for (name,), own in found.ranked(partners=False)]
    return [each for each in wins if found.finished and each[0] in stored.game.everyone]


def _headline(players: Ranking) -> str:
    most = max((own.wins for _, own in players), default=0)
    leaders = [name for (name,), own in players if own.wins == most]
    if not most:
        return "No winner yet"
    return "Honours even" if len(leaders) == len(players) else f"{listed(leaders)} won the most"


def _in_a_line(stored: StoredGame) -> str:
    game = listed_game(stored)
    first, *others = sides = sorted(game.sides, key=lambda side: not side.won)
    if not first.won:
        return f"{game.how_ended}: {', '.join(f'{side.name} {side.total}' for side in sides)}."
    beaten, totals = listed(side.name for side in others), listed(side.total for side in others)
    how = f" ({game.how_ended.lower()})" if stored.game.cut_short or game.railroad else ""
    return f"{first.name} beat {beaten}, {first.total} to {totals}{how}."
