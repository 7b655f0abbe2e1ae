"""The watch-only scoreboard."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.book.models import StoredGame, SummarizedGame
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.screens import results
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.forecast import describe_bid_outlook, list_forecast_lines
from scorekeeper.screens.history import count_evening_wins
from scorekeeper.screens.scoreboard import build_scoreboard


@dataclass(frozen=True)
class StatusLine:
    headline: str
    detail: str
    trump: Suit | None = None
    lead_in: str = ""


def build_watch_page(stored: StoredGame, evening: Iterable[SummarizedGame] | None) -> TemplateData:
    """Return the scoreboard. A link to one game has no `evening`, and shows nothing of others."""
    return TemplateData(
        version=format_watch_version(stored.record, follows=evening is not None),
        scoreboard=build_scoreboard(stored.game, stored.sheet),
        status=_build_status_line(stored.record),
        wins_tonight=count_evening_wins(stored, evening or ()),
    )


def format_watch_version(record: GameRecord, *, follows: bool) -> str:
    """Return the version to poll for. A link that follows must also tell one game from the next."""
    return f"{zlib.crc32(record.game.id.encode()) if follows else ''}{record.version}"


def _build_status_line(record: GameRecord) -> StatusLine | None:
    game, sheet, row = record.game, record.sheet, record.sheet.current
    if sheet.now.ending:
        why = results.explain_ending(game, sheet, sheet.now.ending)
        return StatusLine(results.format_winner(game, sheet), why)
    if row and (row.hand.bidder is not None or row.hand.trump):
        line = describe_bid_outlook(game, row) or "".join(list_forecast_lines(game, row)[:1])
        team = results.describe_team(game, row)
        line = line or (f"Playing {team}." if team else "")
        return StatusLine(results.format_bidder_and_bid(game, row), line, row.hand.trump)
    if row and row.index and game.rules.has_meld:
        last = sheet.rows[row.index - 1]
        bid, result = (
            results.format_bidder_and_bid(game, last),
            results.describe_hand_result(game, last),
        )
        return StatusLine(bid, result, last.hand.trump, lead_in="Last hand:")
    return None
