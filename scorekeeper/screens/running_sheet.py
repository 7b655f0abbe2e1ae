"""The sheet as a phone shows it: a row for each hand, with its sums spelled out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Line, Row
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import GameLink, TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import contract, takes_over, verdict, why_lost
from scorekeeper.screens.words import counted, longest_word, signed


@dataclass(frozen=True)
class Term:
    text: str
    lost: bool = False


@dataclass(frozen=True)
class Sum:
    """70 + 150 → −285, or 40 + 100 −20 = 120. Any part may be empty."""

    terms: list[Term]
    forfeit: str = ""
    adjust: str = ""
    equals: str = ""
    why: str = ""
    total: str = ""
    below_zero: bool = False


@dataclass(frozen=True)
class CarriedOver:
    hands: str
    totals: list[str]


@dataclass(frozen=True)
class RunningSheet:
    game_id: str
    heading: str
    sides: list[str]
    letters: int
    rows: list[TemplateData]
    carried_over: CarriedOver | None = None
    substitutions: list[str] = field(default_factory=list)  # made since the last row


def running_sheet(record: Record, first: int = 0) -> RunningSheet:
    """From the hand at index `first`. The hand in play has no row until it is scored."""
    game, sheet = record.game, record.sheet
    rows = sheet.rows[first:]
    if rows and record.is_current(rows[-1]):
        rows = rows[:-1]
    return RunningSheet(
        game_id=game.id,
        heading=get_words(game.rules).hand_heading,
        sides=sheet.lineup.side_names,
        letters=longest_word(game.everyone),
        rows=[_row(record, row) for row in rows],
        carried_over=None if first else carried_over(game),
        substitutions=substitutions(game, range(first + len(rows), 2**31)),
    )


def one_row(record: Record, row: Row) -> RunningSheet:
    game = record.game
    sides = game.lineup(row.index).side_names
    return RunningSheet(
        game.id,
        get_words(game.rules).hand_heading,
        sides,
        longest_word(game.everyone),
        [_row(record, row)],
    )


def carried_over(game: Game) -> CarriedOver | None:
    hands = counted(game.start_hands, "hand") if game.start_hands else ""
    totals = [signed(total) for total in game.opening_totals]
    return CarriedOver(hands, totals) if game.carried_over else None


def substitutions(game: Game, indexes: Sequence[int]) -> list[str]:
    """Those that begin with any of these hands."""
    return [takes_over(game, each) for each in game.substitutes if each.from_hand - 1 in indexes]


def _row(record: Record, row: Row) -> TemplateData:
    game = record.game
    return TemplateData(
        number=row.number,
        link=GameLink(game.id, record.id_of(row)),
        outcome=row.outcome,
        contract=contract(game, row),
        trump=row.hand.trump,
        verdict=verdict(row),
        note=row.hand.note,
        sums=[
            _scored(game.rules, row.result.lines[side], row.after.totals[side])
            if row.result
            else _unscored(row, side)
            for side in game.sides
        ],
        substitutions=substitutions(game, [row.index]),
    )


def _unscored(row: Row, side: Side) -> Sum:
    said = (row.hand.meld[side], row.hand.cards[side], row.hand.scores[side])
    return Sum([Term(signed(n)) for n in said if n is not None] or [Term("–")])


def _scored(rules: Rules, line: Line, total: int) -> Sum:
    parts = (
        (line.nine or None, False),
        (line.meld, line.meld_lost),
        (line.cards, line.cards_lost),
        (line.from_set or None, False),
    )
    terms = [Term(signed(n), lost and n > 0) for n, lost in parts if n is not None]
    before_adjusting = signed(line.score - line.adjust)
    if not terms and not line.is_set:
        terms = [Term(before_adjusting)]
    whys = [why_lost(rules, line.loss)] if line.loss else []
    whys += [f"{line.from_set} from the set"] if line.from_set else []
    is_a_sum = not line.is_set and (len(terms) > 1 or terms[0].lost)
    return Sum(
        terms,
        forfeit=before_adjusting if line.is_set else "",
        adjust=signed(line.adjust or None, plus=True),
        equals=signed(line.score) if is_a_sum or line.adjust else "",
        why="; ".join(whys),
        total=signed(total),
        below_zero=total < 0,
    )
