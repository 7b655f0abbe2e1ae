"""How the last hand came out, shown until the next is begun."""

from dataclasses import dataclass, field

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.scoring.sheet import Sheet
from scorekeeper.screens.controls import GameLink
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.results import contract, headline, verdict
from scorekeeper.screens.running_sheet import substitutions
from scorekeeper.screens.words import sentences, signed


@dataclass(frozen=True)
class Moment:
    headline: str
    detail: str
    substitutions: list[str]
    outcome: Outcome | None = None
    trump: Suit | None = None
    sum: str = ""
    scores: list[str] = field(default_factory=list)
    link: GameLink | None = None  # to correct it


def moment_before(record: Record, row: Row) -> Moment:
    game, changes = record.game, substitutions(record.game, [row.index])
    if not row.index:
        return Moment(
            "Carried over" if game.carried_over else "Cut and deal", rules_line(game.rules), changes
        )
    last = record.sheet.rows[row.index - 1]
    scores = last.result.scores if last.result else ()
    return Moment(
        headline=verdict(last) or f"Hand {last.number}",
        detail=_contract(game, last),
        substitutions=changes,
        outcome=last.outcome,
        trump=last.hand.trump,
        sum=_bidders_sum(game, last),
        scores=[signed(score, plus=score > 0) for score in scores],
        link=GameLink(game.id, record.id_of(last)),
    )


def _contract(game: Game, row: Row) -> str:
    hand = row.hand
    if hand.bidder is not None and hand.bid:
        return f"{game.lineup(row.index).name(hand.bidder)} bid {hand.bid}"
    return "Trump was" if hand.trump and hand.bidder is None else contract(game, row)


def _bidders_sum(game: Game, row: Row) -> str:
    team = get_kind(game).find_bidding_team(row.hand)
    if team is None or row.hand.cards[side := team.sides[0]] is None:
        return ""
    return f"and had {row.hand.meld[side]} + {row.hand.cards[side]}"


def spoken(game: Game, sheet: Sheet) -> str:
    """The score after the last hand, for a phone that has been asked to say it aloud."""
    last = next((row for row in reversed(sheet.rows) if row.result), None)
    totals = zip(sheet.lineup.side_names, sheet.now.totals, strict=True)
    said = sentences(
        f"{verdict(last)}." if last and verdict(last) else None,
        *(f"{name}: {'minus ' if total < 0 else ''}{abs(total)}." for name, total in totals),
        f"{headline(game, sheet)}." if sheet.finished else None,
    )
    return said.replace(" & ", " and ").replace(" ·", ".") if last else ""
