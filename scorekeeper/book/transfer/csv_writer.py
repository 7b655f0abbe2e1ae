"""The CSV export: a row for each hand, or one for a game with no hands."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from ...pinochle.cards import SUITS
from ...pinochle.game import Game
from ...pinochle.hand import Numbers
from ...pinochle.scoring.sheet import Row
from .. import queries
from ..database import Scorebook
from ..kept import Kept, dump
from .csv_columns import EXPORTED, escaped

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads Zoë


def write(book: Scorebook) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _lines([EXPORTED])
    for number, kept in enumerate(queries.oldest_first(book, queries.Filter()), 1):
        whole = {"game": number, **_of_game(kept)}
        hands = [
            {"hand": n, **_of_hand(kept.game, row)} for n, row in enumerate(kept.sheet.rows, 1)
        ]
        rows = [{**whole, **hand} for hand in hands or [_each("total", kept.sheet.now.totals)]]
        yield _lines([_cell(row.get(column)) for column in EXPORTED] for row in rows)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return escaped(value) if isinstance(value, str) else value


def _each(name: str, values: Iterable[object]) -> dict[str, Any]:
    return {f"{name} {n}": value for n, value in enumerate(values, 1)}


def _of_game(kept: Kept) -> dict[str, Any]:
    game, now = kept.game, kept.sheet.now
    return {
        "id": game.id,
        "date": game.date,
        "rules": game.rules.key,
        "house rules": dump(game.rules.house) if game.rules.house else "",
        **_each("player", game.players),
        "first dealer": game.players[game.first_dealer],
        **_each("start", game.start),
        "start hands": game.start_hands,
        "game note": game.note,
        "put aside": game.put_aside,
        "winner": None if now.winner is None else game.side_name(now.winner),
        "ended by": now.ended_by,
    }


def _of_hand(game: Game, row: Row) -> dict[str, Any]:
    hand = row.hand

    def calls(said: Numbers) -> str:
        return " ".join(str(bid or "pass") for bid in said)

    return {
        "dealer": game.players[row.dealer],
        "out of turn": hand.dealer is not None,
        "bidder": None if hand.bidder is None else game.players[hand.bidder],
        "bid": hand.bid,
        "trump": SUITS.get(hand.trump or ""),
        **_each("meld", hand.meld),
        **_each("cards", hand.cards),
        **_each("adjust", hand.adjust),
        **_each("player meld", hand.player_meld),
        "passed": hand.passed,
        "thrown in": hand.thrown_in,
        "no tricks": " and ".join(str(side + 1) for side in hand.no_tricks),
        "nine": None if hand.nine is None else hand.nine + 1,
        "called": None if hand.called is None else hand.called + 1,
        "moon": hand.moon,
        "auction": calls(hand.auction),
        "auction so far": calls(hand.auction_so_far),
        "note": hand.note,
        "outcome": row.outcome,
        **_each("score", row.result.scores if row.result else ()),
        **_each("total", row.after.totals),
    }
