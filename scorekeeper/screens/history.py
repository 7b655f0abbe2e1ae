"""Past games: as a list to browse, as pages to print, and an evening at a time."""

from collections.abc import Iterable, Iterator

from scorekeeper.book.models import GameFilter, StoredGame, SummarizedGame
from scorekeeper.book.statistics import Statistics, compute_records, compute_statistics
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.screens import statistics
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.printed_sheet import build_printed_sheet
from scorekeeper.screens.results import describe_ending
from scorekeeper.screens.scoreboard import build_scoreboard
from scorekeeper.screens.statistics import PlayerIdLookup, Ranking, RankingKind
from scorekeeper.screens.text import join_sentences, measure_longest_word, pluralize

MAX_LINES = 8  # of games, and of players: a big game night is too long for a text message


def build_printed_history(
    which: GameFilter,
    found: Statistics,
    games: Iterator[StoredGame],
    people: PlayerIdLookup,
    *,
    sheets: bool,
) -> TemplateData:
    players = found.list_ranked(partners=False)
    rule_set = RULE_SETS[which.rule_set].name if which.rule_set else "All"
    printed = (build_printed_sheet(stored.game, stored.sheet) for stored in games)
    return TemplateData(
        selection=join_sentences(f"{rule_set} games", which.player and f"with {which.player}"),
        since=which.since,
        until=which.until,
        count=found.games,
        standings=statistics.build_table(RankingKind.PLAYERS, players, people, len(players)),
        lines=None if sheets else map(build_game_list_item, games),
        sheets=printed if sheets else None,
    )


def build_game_list_item(stored: StoredGame) -> TemplateData:
    game, sheet = stored.game, stored.sheet
    sides = build_scoreboard(game, sheet, sheet.lineup).sides
    others = [name for name in game.all_players if name not in sheet.lineup.names]
    also_played = f"Also played: {', '.join(others)}." if others else None
    return TemplateData(
        game_id=game.id,
        date=game.date,
        evening=stored.evening,
        sides=sides,
        winner=next((side.name for side in sides if side.won), "–"),
        how_ended=describe_ending(game, sheet),
        railroad=sheet.now.ending is not None and sheet.now.ending.by is EndedBy.RAILROAD,
        rules=game.rules.title,
        note=join_sentences(also_played, game.note),
        in_progress=not sheet.is_finished and not game.put_aside,
    )


def build_game_in_play(stored: StoredGame) -> TemplateData:
    """Return an unfinished game as the home page offers it."""
    game, board = stored.game, build_scoreboard(stored.game, stored.sheet)
    letters = measure_longest_word(side.name for side in board.sides)
    return TemplateData(game_id=game.id, scoreboard=board, date=game.date, letters=letters)


def build_evening_page(
    name: str,
    date: str,
    games: list[StoredGame],
    summaries: list[SummarizedGame],
    people: PlayerIdLookup,
) -> TemplateData:
    found = compute_statistics(summaries, partners=False)
    players = found.list_ranked(partners=False)
    unfinished = found.games - found.finished
    rest = f", and {unfinished} not finished" if unfinished else ""
    wins = ", ".join(f"{name} {tally.wins}" for (name,), tally in players[:MAX_LINES])
    if len(players) > MAX_LINES:
        wins += f", and {pluralize(len(players) - MAX_LINES, 'more player')}"
    more = len(games) - MAX_LINES
    return TemplateData(
        name=name,
        date=date,
        headline=_format_evening_headline(players),
        count=pluralize(found.finished, "game") + rest,
        standings=statistics.build_table(RankingKind.PLAYERS, players, people, len(players)),
        games=list(map(build_game_list_item, games)),
        records=statistics.format_records(compute_records(summaries)),
        message=[
            *map(_format_result_line, games[:MAX_LINES]),
            *([f"And {pluralize(more, 'more game')}."] if more > 0 else []),
            *([f"Games won: {wins}."] if found.finished > 1 else []),
        ],
    )


def count_evening_wins(
    stored: StoredGame, evening: Iterable[SummarizedGame]
) -> list[tuple[str, int]]:
    """Return the wins of this game's players on its evening, once some game is over."""
    found = compute_statistics(evening, partners=False)
    ranking = found.list_ranked(partners=False) if found.finished else []
    return [(name, tally.wins) for (name,), tally in ranking if name in stored.game.all_players]


def _format_evening_headline(players: Ranking) -> str:
    top_wins = max((tally.wins for _, tally in players), default=0)
    leaders = [name for (name,), tally in players if tally.wins == top_wins]
    if not top_wins:
        return "No winner yet"
    if len(leaders) == len(players):
        return "All tied up"
    return f"{join_words(leaders)} won the most games"


def _format_result_line(stored: StoredGame) -> str:
    game = build_game_list_item(stored)
    first, *others = sides = sorted(game.sides, key=lambda side: not side.won)
    if not first.won:
        return f"{game.how_ended}: {', '.join(f'{side.name} {side.total}' for side in sides)}."
    beaten = join_words(side.name for side in others)
    totals = join_words(side.total for side in others)
    how = f" ({game.how_ended.lower()})" if stored.game.is_cut_short or game.railroad else ""
    return f"{first.name} beat {beaten}, {first.total} to {totals}{how}."
