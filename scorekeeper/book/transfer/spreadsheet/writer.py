"""The CSV export: a row for each hand, or one for a game with no hands."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import assert_never

from scorekeeper.book import queries
from scorekeeper.book.columns import dump
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import Filter
from scorekeeper.book.stored import Damaged
from scorekeeper.book.transfer.spreadsheet.columns import EXPORTED, escaped
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Calls, HandKey
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring.sheet import Sheet
from scorekeeper.pinochle.seating import Lineup, Side

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads Zoë
Cells = dict[str, object]


def write(book: Scorebook, damaged: list[Damaged] | None = None) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_lines([EXPORTED])
    for number, stored in enumerate(queries.oldest_first(book, Filter(), damaged), 1):
        game, sheet = stored.game, stored.sheet
        whole = {"game": number, **_of_game(game, sheet)}
        hands = [_of_hand(game.lineup(row.index), row) for row in sheet.rows]
        rows = [{**whole, **hand} for hand in hands or [_each("total", sheet.now.totals)]]
        yield csv_lines([_cell(row.get(column)) for column in EXPORTED] for row in rows)


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return escaped(value) if isinstance(value, str) else value


def _each(name: str, values: Iterable[object]) -> Cells:
    return {f"{name} {n}": value for n, value in enumerate(values, 1)}


def _numbered(side: Side | None) -> int | None:
    return None if side is None else side + 1


def _of_game(game: Game, sheet: Sheet) -> Cells:
    now = sheet.now
    return {
        "id": game.id,
        "date": game.date,
        "rules": game.rules.key,
        "house rules": dump(game.rules.house) if game.rules.house else "",
        "raised to": game.rules.goal if game.rules.raised_from else None,
        **_each("player", game.players),
        "substitutes": dump(game.as_json()["substitutes"]) if game.substitutes else "",
        "first dealer": game.players[game.first_dealer],
        **_each("start", game.start or ()),
        "start hands": game.start_hands,
        "stopped": game.stopped,
        "awarded": _numbered(game.awarded),
        "game note": game.note,
        "put aside": game.put_aside,
        "winner": None if now.winner is None else sheet.lineup.side_name(now.winner),
        "ended by": now.ending and now.ending.by,
    }


def _of_hand(lineup: Lineup, row: Row) -> Cells:
    cells = {
        "hand": row.index + 1,
        "dealer": lineup.name(row.dealer),
        "outcome": row.outcome,
        **_each("score", row.result.scores if row.result else ()),
        **_each("total", row.after.totals),
    }
    for key in row.hand.as_json():
        cells.update(_of_key(lineup, row, HandKey(key)))
    return cells


def _of_key(lineup: Lineup, row: Row, key: HandKey) -> Cells:
    """The cells for a key that the hand has."""
    hand, column = row.hand, key.replace("_", " ")
    match key:
        case HandKey.DEALER:
            return {"out of turn": True}
        case HandKey.BIDDER:
            return {column: lineup.name(hand.bidder or 0)}
        case HandKey.TRUMP:
            return {column: hand.trump and hand.trump.word}
        case HandKey.MELD | HandKey.CARDS | HandKey.ADJUST | HandKey.PLAYER_MELD:
            return _each(column, getattr(hand, key))
        case HandKey.SCORES:  # as for any hand, the score shown takes in the adjustment
            pairs = zip(hand.scores, hand.adjust, strict=True)
            scores = (None if n is None else n + (adjust or 0) for n, adjust in pairs)
            return {"scores only": True, **_each("score", scores)}
        case HandKey.NO_TRICKS:
            return {column: " and ".join(str(_numbered(side)) for side in hand.no_tricks)}
        case HandKey.NINE | HandKey.CALLED:
            return {column: _numbered(getattr(hand, key))}
        case HandKey.AUCTION | HandKey.AUCTION_SO_FAR:
            calls: Calls = getattr(hand, key)
            return {column: " ".join(str(bid or "pass") for bid in calls)}
        case HandKey.BID | HandKey.MOON | HandKey.NOTE:
            return {column: getattr(hand, key)}
        case HandKey.PASSED | HandKey.STUCK | HandKey.THROWN_IN | HandKey.NO_NINE:
            return {column: True}
    assert_never(key)
