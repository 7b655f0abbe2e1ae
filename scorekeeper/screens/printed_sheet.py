"""A game laid out as a paper score sheet."""

from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Side
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens import results
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.running_sheet import SumTerm, build_carried_over_row
from scorekeeper.screens.text import (
    FEW_SIDES,
    format_signed,
    join_sentences,
    measure_longest_word,
    name_side_kind,
)

MAX_NOTE_LINES = 10


def build_sheet_columns(rules: Rules, sides: list[str]) -> TemplateData:
    """Return a sheet's headings. With no `parts`, a side's score and total share a column."""
    words = get_words(rules)
    parts = [*(["Nine"] if rules.nine else []), "Meld", "Cards", "Score"]  # before a side's total
    parts = parts if _has_meld_columns(rules, len(sides)) else []
    contract = [*words.contract_headings, *(["Trump"] if rules.has_meld else [])]
    count = len(contract) + len(sides) * (len(parts) + 1) + 3
    return TemplateData(contract=contract, sides=sides, parts=parts, count=count)


def _has_meld_columns(rules: Rules, sides: int) -> bool:
    return get_words(rules).has_meld_columns and sides <= FEW_SIDES


def build_printed_sheet(game: Game, sheet: Sheet) -> TemplateData:
    unit = get_words(game.rules).describe_totals(sheet.now.totals)
    if ending := sheet.now.ending:
        result = results.format_winner(game, sheet, past=True)
        settlement = get_words(game.rules).list_settlement(
            sheet.lineup.side_names, sheet.now.totals
        )
        why = join_sentences(results.explain_ending(game, sheet, ending), *settlement)
    else:
        result, why = results.describe_ending(game, sheet), f"{unit}." if unit else ""
    sides = [_format_side_players(game, side) for side in game.sides]
    totals = map(format_signed, sheet.now.totals)
    return TemplateData(
        date=game.date,
        about=f"{join_words(game.all_players)}. {describe_rules(game.rules)}",
        letters=measure_longest_word(game.all_players),
        columns=build_sheet_columns(game.rules, sides),
        carried_over=build_carried_over_row(game),
        rows=[_build_row(game, row) for row in sheet.rows],
        result=result,
        why=join_sentences(why, results.explain_seat_credit(game, sheet)),
        totals=list(zip(sheet.lineup.side_names, totals, strict=True)),
        note=_fit_note(game.note),
    )


def _fit_note(note: str) -> str:
    """Join the lines of a tall note, since a row taller than a page prints after a blank one."""
    return " ".join(note.split()) if note.count("\n") >= MAX_NOTE_LINES else note


def _format_side_players(game: Game, side: Side) -> str:
    def format_seat(seat: int) -> str:
        later = [substitute.player for substitute in game.substitutes if substitute.seat == seat]
        return "/".join(dict.fromkeys([game.players[seat], *later]))

    return " & ".join(map(format_seat, game.seating.list_side_seats(side)))


def _build_row(game: Game, row: Row) -> TemplateData:
    hand, lineup = row.hand, game.get_lineup(row.index)
    bidder = "" if hand.bidder is None else lineup.get_name(hand.bidder)
    bid = "Moon" if hand.moon else format_signed(hand.bid)
    adjustments = (
        f"{lineup.format_side_name(side)} adjusted by {format_signed(points, plus=True)}."
        for side, points in enumerate(hand.adjust)
        if points
    )
    bonus = max(line.bonus for line in row.result.lines) if row.result else 0
    is_detailed = _has_meld_columns(game.rules, len(game.sides))
    build_cells = _build_side_cells if is_detailed else _build_score_cell
    return TemplateData(
        substitutions=results.describe_substitutions(game, [row.index]),
        outcome=row.outcome,
        number="" if hand.passed else str(row.number),
        dealer=lineup.get_name(row.dealer),
        contract=["All pass" if hand.passed else bidder, bid] if game.rules.has_bidding else [],
        trump=hand.trump,
        sides=[build_cells(game.rules, row, side) for side in game.sides],
        verdict=results.describe_hand_result(game, row),
        note=join_sentences(
            *([] if is_detailed else get_words(game.rules).list_printed_facts(lineup, hand)),
            *adjustments,
            _describe_forfeited_bid(game, row),
            f"The score includes a bonus of {bonus}." if bonus else None,
            _fit_note(hand.note),
        ),
    )


def _build_score_cell(rules: Rules, row: Row, side: Side) -> tuple[list[SumTerm], str]:
    score = row.result.scores[side] if row.result else row.hand.scores[side]
    total = format_signed(row.after.totals[side]) if row.result else ""
    return [SumTerm(format_signed(score, plus=bool(score)))], total


def _describe_forfeited_bid(game: Game, row: Row) -> str:
    given = max(line.from_set for line in row.result.lines) if row.result else 0
    others = f"{'The' if len(game.sides) == 2 else 'Each'} other {name_side_kind(game.seating)}"
    return f"{others} gets the {given} that was bid." if given else ""


def _build_side_cells(rules: Rules, row: Row, side: Side) -> tuple[list[SumTerm], str]:
    hand, line = row.hand, row.result.lines[side] if row.result else None
    nine = [SumTerm(str(rules.nine) if hand.nine == side else "")] if rules.nine else []
    meld, cards = hand.meld[side], hand.cards[side]
    if line is None:
        return [*nine, *(SumTerm(format_signed(n)) for n in (meld, cards, hand.scores[side]))], ""
    parts = [
        SumTerm(format_signed(meld), lost=bool(meld) and (line.meld_lost or line.meld is None)),
        SumTerm(format_signed(cards), lost=bool(cards) and (line.cards_lost or line.cards is None)),
        SumTerm(format_signed(line.score)),
    ]
    return [*nine, *parts], format_signed(row.after.totals[side])
