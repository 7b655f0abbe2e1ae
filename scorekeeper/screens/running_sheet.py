"""The sheet as a phone shows it: a row for each hand, with its sums spelled out."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Lineup, Side
from scorekeeper.screens import results
from scorekeeper.screens.controls import GameLink, TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.text import (
    FEW_SIDES,
    count_columns,
    format_signed,
    measure_longest_word,
    pluralize,
)


@dataclass(frozen=True)
class SumTerm:
    text: str
    lost: bool = False


@dataclass(frozen=True)
class ScoreSum:
    """A side's score as a sum: 70 + 150 → −285, or 40 + 100 −20 = 120. Any part may be empty."""

    terms: list[SumTerm]
    instead: str = ""
    adjust: str = ""
    equals: str = ""
    why: str = ""
    total: str = ""
    below_zero: bool = False


def build_running_sheet(record: GameRecord, first: int = 0) -> TemplateData:
    """Return the sheet from the hand at index `first`. The hand in play has no row yet."""
    game, rows = record.game, record.sheet.rows[first:]
    if rows and record.is_current(rows[-1]):
        rows = rows[:-1]
    sheet = build_sheet_of_rows(record, rows, results.get_table_lineup(game, record.sheet))
    sheet.carried_over = None if first else build_carried_over_row(game)
    sheet.substitutions = results.describe_substitutions(game, range(first + len(rows), 2**31))
    return sheet


def build_sheet_of_rows(record: GameRecord, rows: Sequence[Row], lineup: Lineup) -> TemplateData:
    letters = measure_longest_word(record.game.all_players)
    return TemplateData(
        game_id=record.game.id,
        heading=get_words(record.game.rules).hand_heading,
        sides=lineup.side_names,
        letters=letters,
        columns=count_columns(len(record.game.sides), letters),
        rows=[_build_hand_row(record, row) for row in rows],
        carried_over=None,
        substitutions=[],  # made since the last row
    )


def build_carried_over_row(game: Game) -> TemplateData | None:
    hands = pluralize(game.start_hands, "hand") if game.start_hands else ""
    totals = [format_signed(total) for total in game.opening_totals]
    return TemplateData(hands=hands, totals=totals) if game.carried_over else None


def _build_hand_row(record: GameRecord, row: Row) -> TemplateData:
    game = record.game
    return TemplateData(
        number=row.number,
        label="" if row.hand.bidder is None else f"Hand {row.number}",  # else `contract` says it
        link=GameLink(game.id, record.get_hand_id(row)),
        outcome=row.outcome,
        contract=results.format_bidder_and_bid(game, row),
        trump=row.hand.trump,
        team=results.describe_team(game, row),
        verdict=results.describe_hand_result(game, row),
        note=row.hand.note,
        sums=[_build_score_sum(game, row, side) for side in game.sides],
        substitutions=results.describe_substitutions(game, [row.index]),
    )


def _build_score_sum(game: Game, row: Row, side: Side) -> ScoreSum:
    if not row.result:
        entered = (row.hand.meld[side], row.hand.cards[side], row.hand.scores[side])
        terms = [SumTerm(format_signed(n)) for n in entered if n is not None]
        return ScoreSum(terms or [SumTerm("–")])
    line, total = row.result.lines[side], row.after.totals[side]
    if len(game.sides) > FEW_SIDES:
        score = SumTerm(format_signed(line.score, plus=line.score > 0))
        return ScoreSum([score], total=format_signed(total), below_zero=total < 0)
    parts = (
        (line.nine or None, False),
        (line.meld, line.meld_lost),
        (line.cards, line.cards_lost),
        (line.from_set or None, False),
        (line.bonus or None, False),
    )
    terms = [SumTerm(format_signed(n), lost and n > 0) for n, lost in parts if n is not None]
    before_adjusting = format_signed(line.score - line.adjust)
    if not terms and not line.is_set:
        terms = [SumTerm(before_adjusting)]
    reasons = [results.explain_lost_points(game.rules, line.loss)] if line.loss else []
    reasons += [f"{line.from_set} from the set"] if line.from_set else []
    reasons += [f"{line.bonus} bonus"] if line.bonus else []
    # A set, a score of exactly the bid, or chips take the place of the sum.
    counted = [n for n, lost in parts if n is not None and not lost]
    is_replaced = line.is_set or (bool(counted) and sum(counted) != line.score - line.adjust)
    is_a_sum = not is_replaced and (len(terms) > 1 or terms[0].lost)
    return ScoreSum(
        terms,
        instead=before_adjusting if is_replaced else "",
        adjust=format_signed(line.adjust or None, plus=True),
        equals=format_signed(line.score) if is_a_sum or line.adjust else "",
        why="; ".join(reasons),
        total=format_signed(total),
        below_zero=total < 0,
    )
