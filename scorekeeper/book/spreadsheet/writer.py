"""CSV exports: a row for each hand, or one for a game with no hands, and standings."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import assert_never

from scorekeeper.book import identities, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import GameFilter, SeasonResults, StoredNight
from scorekeeper.book.serialization import dump_json
from scorekeeper.book.spreadsheet.columns import EXPORTED, format_rules_cells
from scorekeeper.book.spreadsheet.rows import escape_formula
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import VALUE_TYPES, Calls, HandKey, ValueType
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Lineup, Side
from scorekeeper.pinochle.sheet import Sheet

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads Zoë
STANDINGS_COLUMNS = ("points", "wins", "played", "byes")
SEASON_COLUMNS = ("rank", "player", "nights", "points", "wins", "rounds", "average")
Cells = dict[str, object]


def write_csv(book: Scorebook, damaged: list[DamagedRowError] | None = None) -> Iterator[str]:
    yield BYTE_ORDER_MARK + format_csv_rows([EXPORTED])
    unwritten = {person.name: person for person in identities.load_identities(book)}
    for number, stored in enumerate(queries.iter_games(book, GameFilter(), damaged), 1):
        game, sheet = stored.game, stored.sheet
        shared = {"game": number, **_build_game_cells(game, sheet)}
        hands = [_build_hand_cells(game.get_lineup(row.index), row) for row in sheet.rows]
        rows = [
            shared | hand for hand in hands or [_spread_over_columns("total", sheet.now.totals)]
        ]
        people = [unwritten.pop(name).as_json() for name in game.all_players if name in unwritten]
        rows[0]["player ids"] = dump_json(people) if people else ""
        yield format_csv_rows(map(_format_cell, map(row.get, EXPORTED)) for row in rows)


def format_csv_rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _format_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return escape_formula(value) if isinstance(value, str) else value


def _spread_over_columns(name: str, values: Iterable[object]) -> Cells:
    return {f"{name} {n}": value for n, value in enumerate(values, 1)}


def _format_side_number(side: Side | None) -> int | None:
    return None if side is None else side + 1


def _build_game_cells(game: Game, sheet: Sheet) -> Cells:
    now = sheet.now
    return {
        "id": game.id,
        "date": game.date,
        **format_rules_cells(game.rules),
        "raised to": game.rules.goal if game.rules.raised_from else None,
        **_spread_over_columns("player", game.players),
        "substitutes": dump_json(game.as_json()["substitutes"]) if game.substitutes else "",
        "first dealer": game.players[game.first_dealer],
        **_spread_over_columns("start", game.start or ()),
        "start hands": game.start_hands,
        "stopped": game.stopped,
        "awarded": _format_side_number(game.awarded),
        "game note": game.note,
        "put aside": game.put_aside,
        "winner": None if now.winner is None else sheet.lineup.format_side_name(now.winner),
        "ended by": now.ending and now.ending.by,
    }


def _build_hand_cells(lineup: Lineup, row: Row) -> Cells:
    cells = {
        "hand": row.index + 1,
        "dealer": lineup.get_name(row.dealer),
        "outcome": row.outcome,
        **_spread_over_columns("score", row.result.scores if row.result else ()),
        **_spread_over_columns("total", row.after.totals),
    }
    for key in row.hand.as_json():
        cells.update(_build_key_cells(lineup, row, HandKey(key)))
    return cells


def _build_key_cells(lineup: Lineup, row: Row, key: HandKey) -> Cells:
    """Return the cells for a key that the hand has."""
    hand, column = row.hand, key.replace("_", " ")
    match key:
        case HandKey.DEALER:
            return {"out of turn": True}
        case HandKey.BIDDER:
            return {column: lineup.get_name(hand.bidder or 0)}
        case HandKey.TRUMP:
            return {column: hand.trump and hand.trump.word}
        case HandKey.MELD | HandKey.CARDS | HandKey.ADJUST | HandKey.PLAYER_MELD:
            return _spread_over_columns(column, getattr(hand, key))
        case HandKey.SCORES:  # as for any hand, the score shown takes in the adjustment
            pairs = zip(hand.scores, hand.adjust, strict=True)
            scores = (None if n is None else n + (adjust or 0) for n, adjust in pairs)
            return {"scores only": True, **_spread_over_columns("score", scores)}
        case HandKey.NO_TRICKS:
            return {column: " and ".join(str(_format_side_number(side)) for side in hand.no_tricks)}
        case HandKey.AUCTION | HandKey.AUCTION_SO_FAR:
            calls: Calls = getattr(hand, key)
            return {column: " ".join(str(bid or "pass") for bid in calls)}
        case HandKey.MOON | HandKey.NOTE | HandKey.PASSED:
            return {column: getattr(hand, key)}
    return {column: _format_typed_value(lineup, VALUE_TYPES[key], getattr(hand, key))}


def _format_typed_value(lineup: Lineup, value_type: ValueType, value: int) -> object:
    match value_type:
        case ValueType.SEAT:
            return lineup.get_name(value)
        case ValueType.SIDE:
            return _format_side_number(value)
        case ValueType.POINTS | ValueType.FLAG:
            return value
    assert_never(value_type)


def format_standings_csv(stored: StoredNight) -> str:
    names = ("player 1", "player 2") if stored.night.has_fixed_pairs else ("player",)
    rows: list[Iterable[object]] = [("rank", *names, *STANDINGS_COLUMNS)]
    for row in stored.standings:
        rows.append(
            (
                row.rank,
                *map(escape_formula, row.entrant),
                *map(row.as_json().get, STANDINGS_COLUMNS),
            )
        )
    return BYTE_ORDER_MARK + format_csv_rows(rows)


def format_season_csv(results: SeasonResults) -> str:
    rows = (map(_format_cell, map(row.as_json().get, SEASON_COLUMNS)) for row in results.standings)
    return BYTE_ORDER_MARK + format_csv_rows([SEASON_COLUMNS, *rows])
