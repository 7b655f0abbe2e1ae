"""The watch-only scoreboard."""

from dataclasses import dataclass

from ...pinochle.cards import Suit
from ...pinochle.entry.record import Record
from ..results import contract, headline, verdict, why_ended
from ..scoreboard import Scoreboard, scoreboard
from . import forecast


@dataclass(frozen=True)
class News:
    headline: str
    detail: str
    trump: Suit | None = None
    lead_in: str = ""


@dataclass(frozen=True)
class WatchPage:
    version: int
    scoreboard: Scoreboard
    news: News | None


def watch_page(record: Record) -> WatchPage:
    return WatchPage(record.version, scoreboard(record.game, record.sheet), _news(record))


def _news(record: Record) -> News | None:
    game, sheet, row = record.game, record.sheet, record.sheet.current
    if sheet.now.ending:
        return News(headline(game, sheet), why_ended(game, sheet, sheet.now.ending))
    if row and (row.hand.bidder is not None or row.hand.trump):
        return News(contract(game, row), "".join(forecast.lines(game, row)[:1]), row.hand.trump)
    if row and row.index:
        last = sheet.rows[row.index - 1]
        return News(contract(game, last), verdict(last), last.hand.trump, lead_in="Last hand:")
    return None
