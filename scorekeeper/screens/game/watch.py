"""The watch-only scoreboard."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.book.models import StoredGame, Summarised
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.evening import wins_at_the_table
from scorekeeper.screens.game import forecast
from scorekeeper.screens.results import contract, headline, verdict, why_ended
from scorekeeper.screens.scoreboard import scoreboard
from scorekeeper.screens.words import longest_word


@dataclass(frozen=True)
class News:
    headline: str
    detail: str
    trump: Suit | None = None
    lead_in: str = ""


def watch_page(stored: StoredGame, evening: Iterable[Summarised] | None) -> TemplateData:
    """Return the scoreboard. A link to one game has no `evening`, and shows nothing of others."""
    return TemplateData(
        version=version_watched(stored.record, follows=evening is not None),
        scoreboard=scoreboard(stored.game, stored.sheet),
        letters=longest_word(stored.game.everyone),
        news=_news(stored.record),
        wins_tonight=wins_at_the_table(stored, evening or ()),
    )


def version_watched(record: Record, *, follows: bool) -> str:
    """A link that follows must also tell one game from the next, at the same version."""
    return f"{zlib.crc32(record.game.id.encode()) if follows else ''}{record.version}"


def _news(record: Record) -> News | None:
    game, sheet, row = record.game, record.sheet, record.sheet.current
    if sheet.now.ending:
        return News(headline(game, sheet), why_ended(game, sheet, sheet.now.ending))
    if row and (row.hand.bidder is not None or row.hand.trump):
        line = forecast.to_make(game, row) or "".join(forecast.beside_the_need(game, row)[:1])
        return News(contract(game, row), line, row.hand.trump)
    if row and row.index:
        last = sheet.rows[row.index - 1]
        return News(contract(game, last), verdict(last), last.hand.trump, lead_in="Last hand:")
    return None
