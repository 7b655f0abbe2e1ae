"""Changes the rules of a game that has begun, and fits its hands to them."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.pinochle.entry import seats
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord, compute_change
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import BySide
from scorekeeper.pinochle.sheet import score_row
from scorekeeper.pinochle.validation.hands import parse_hand
from scorekeeper.pinochle.validation.players import check_player_count


class Remedy(Enum):
    """What becomes of a hand that the new rules cannot simply score again."""

    KEEP_SCORES = auto()
    REMOVE = auto()  # it has no scores to keep
    ASSUME_TRICK = auto()  # a side had no card points, and only now does a trick matter


class Misfit(NamedTuple):
    row: Row  # under the old rules
    remedy: Remedy
    reason: str = ""


class RulesChange(NamedTuple):
    change: Change | None
    misfits: list[Misfit]


def explain_mismatch(record: GameRecord, rules: Rules) -> str | None:
    """Return why this game's sheet cannot take other rules, or None if it can."""
    game, old = record.game, record.game.rules
    table = (game.seating.players, game.seating.side_count)
    if not any((one.players, one.side_count) == table for one in rules.seatings):
        return f"This sheet has {len(game.sides)} columns, and those rules need another number."
    is_scored = (record.sheet.has_scored_hand or game.start) and old.has_meld and rules.has_meld
    if is_scored and old.is_in_chips != rules.is_in_chips:
        return "Chips and points cannot be added together on one sheet."
    if is_scored and old.scale != rules.scale:
        return "Full and short scoring cannot be added together on one sheet."
    return None


def change_rules(record: GameRecord, rules: Rules) -> RulesChange:
    """Return the change to these rules, and the hands that do not fit them."""
    old, hands, misfits = record.game, record.hands, list[Misfit]()
    check_player_count(rules, len(old.players))
    if reason := explain_mismatch(record, rules):
        raise InputError(f"{reason} Start a new game to play that way.", "rules")
    if replace(rules, house=old.rules.house, raised_from=old.rules.raised_from) == old.rules:
        return RulesChange(None, [])
    game = replace(old, rules=rules)
    for row in reversed(record.sheet.rows):  # so that removing one renumbers none still to come
        if misfit := _find_misfit(old, game, row):
            misfits.insert(0, misfit)
            if misfit.remedy is Remedy.KEEP_SCORES:
                hands[record.get_hand_id(row)] = _reduce_to_scores(old, row)
            elif misfit.remedy is Remedy.REMOVE:
                del hands[record.get_hand_id(row)]
                game = replace(game, substitutes=seats.renumber_substitutes(game, row.index + 1))
    return RulesChange(compute_change(record, Amendment.RULES, game, hands), misfits)


def _find_misfit(old: Game, new: Game, row: Row) -> Misfit | None:
    hand, totals = row.hand, row.before.totals
    was_scored = score_row(old, row.index, hand, row.before).result is not None
    try:
        parse_hand(new, row.index, hand.as_json())
    except InputError as error:
        return Misfit(row, Remedy.KEEP_SCORES if was_scored else Remedy.REMOVE, str(error))
    if was_scored and get_kind(new).score_hand(hand, totals) is None:
        return Misfit(row, Remedy.KEEP_SCORES, "These rules need more than was entered for it.")
    was_asked, is_asked = (get_kind(game).list_trick_answers(hand, totals) for game in (old, new))
    return Misfit(row, Remedy.ASSUME_TRICK) if was_scored and is_asked and not was_asked else None


def _reduce_to_scores(game: Game, row: Row) -> Hand:
    hand, result = row.hand, score_row(game, row.index, row.hand, row.before).result
    assert result, "Only a hand that was scored keeps its scores."
    kept = {name: getattr(hand, name) for name in ("dealer", "bidder", "bid", "trump", "note")}
    adjust = [line.adjust for line in result.lines]
    return replace(
        game.blank_hand,
        scores=BySide(line.score - line.adjust for line in result.lines),
        adjust=BySide(adjust) if any(adjust) else game.blank_hand.adjust,
        **kept,
    )
