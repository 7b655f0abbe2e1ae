"""A game as a well-kept paper sheet."""

from dataclasses import dataclass

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.scoring.sheet import Sheet
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import headline, how_ended, verdict, whose_result, why_ended
from scorekeeper.screens.running_sheet import Term, carried_over, substitutions
from scorekeeper.screens.words import longest_word, sentences, signed


@dataclass(frozen=True)
class Columns:
    contract: list[str]  # between the dealer and trump
    sides: list[str]
    parts: list[str]  # for each side, before its total

    @staticmethod
    def of(rules: Rules, sides: list[str]) -> "Columns":
        parts = [*(["Nine"] if rules.nine else []), "Meld", "Cards", "Score"]
        return Columns(list(get_words(rules).contract_headings), sides, parts)

    @property
    def count(self) -> int:
        return len(self.contract) + len(self.sides) * (len(self.parts) + 1) + 4


def paper(game: Game, sheet: Sheet) -> TemplateData:
    ending = sheet.now.ending
    return TemplateData(
        date=game.date,
        about=f"{listed(game.everyone)}. {rules_line(game.rules)}",
        letters=longest_word(game.everyone),
        columns=Columns.of(game.rules, [_all_who_played(game, side) for side in game.sides]),
        carried_over=carried_over(game),
        rows=[_row(game, row) for row in sheet.rows],
        result=headline(game, sheet, past=True) if ending else how_ended(game, sheet),
        why=sentences(
            why_ended(game, sheet, ending) if ending else None, whose_result(game, sheet)
        ),
        totals=list(zip(sheet.lineup.side_names, map(signed, sheet.now.totals), strict=True)),
        note=game.note,
    )


def _all_who_played(game: Game, side: Side) -> str:
    def in_seat(seat: int) -> str:
        later = [each.player for each in game.substitutes if each.seat == seat]
        return "/".join(dict.fromkeys([game.players[seat], *later]))

    return " & ".join(map(in_seat, game.seating.seats_of(side)))


def _row(game: Game, row: Row) -> TemplateData:
    hand, lineup = row.hand, game.lineup(row.index)
    bidder = "" if hand.bidder is None else lineup.name(hand.bidder)
    contract = ["All pass" if hand.passed else bidder, "Moon" if hand.moon else signed(hand.bid)]
    adjustments = (
        f"{lineup.side_name(side)} adjusted by {signed(points, plus=True)}."
        for side, points in enumerate(hand.adjust)
        if points
    )
    return TemplateData(
        substitutions=substitutions(game, [row.index]),
        outcome=row.outcome,
        number="" if hand.passed else str(row.number),
        dealer=lineup.name(row.dealer),
        contract=contract if game.rules.bidding else [],
        trump=hand.trump,
        sides=[_side(game.rules, row, side) for side in game.sides],
        verdict=verdict(row),
        note=sentences(*adjustments, _bid_given_away(game, row), hand.note),
    )


def _bid_given_away(game: Game, row: Row) -> str:
    given = max(line.from_set for line in row.result.lines) if row.result else 0
    others = "The other side adds" if len(game.sides) == 2 else "Each other side adds"
    return f"{others} the {given} that was bid." if given else ""


def _side(rules: Rules, row: Row, side: Side) -> tuple[list[Term], str]:
    hand, line = row.hand, row.result.lines[side] if row.result else None
    nine = [Term(str(rules.nine) if hand.nine == side else "")] if rules.nine else []
    meld, cards = hand.meld[side], hand.cards[side]
    if line is None:
        return [*nine, *(Term(signed(n)) for n in (meld, cards, hand.scores[side]))], ""
    parts = [
        Term(signed(meld), lost=bool(meld) and (line.meld_lost or line.meld is None)),
        Term(signed(cards), lost=bool(cards) and (line.cards_lost or line.cards is None)),
        Term(signed(line.score)),
    ]
    return [*nine, *parts], signed(row.after.totals[side])
