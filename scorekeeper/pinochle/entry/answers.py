"""Answering a hand's facts, and the questions that an answer raises."""

from dataclasses import replace
from typing import Any

from scorekeeper.pinochle import kinds, result, sheet
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.record import GameRecord, Hands
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.validation.hands import parse_hand


def apply_answer(game: Game, row: result.Row, fact: facts.BaseFact[Any], text: str) -> Hand:
    """Return the row's hand with one fact answered, checked as a whole."""
    hand = parse_hand(game, row.index, fact.apply(game, row, fact.parse(text)).as_json())
    is_call = isinstance(fact, facts.MidHandCall | facts.GameCaller)
    may_fall_short = not is_call and row.outcome is not result.Outcome.VOID
    if may_fall_short and kinds.get_kind(game).count_call_shortfall(hand, row.before.totals):
        hand = facts.cancel_game_call(game, hand)
    if not isinstance(fact, facts.NoTricks):
        # New card points leave nothing of what was known about the old ones.
        known = replace(row, hand=game.blank_hand) if isinstance(fact, facts.CardPoints) else row
        hand = _reopen_new_questions(game, known, hand, row.before.totals)
    kinds.get_kind(game).check_in_turn(row, hand)
    return hand


def reopen_later_hand(record: GameRecord, details: Game, hands: Hands) -> Hands:
    """Return the hands, with one reopened or closed if new totals raise or drop its question."""
    game = replace(details, hands=tuple(hands.values()))
    if not game.rules.ends_at_once:  # elsewhere the totals do not change how a hand scores
        return hands
    for hand_id, row in zip(hands, sheet.score_game(game).rows, strict=True):
        old, hand, totals = record.find_row(hand_id), row.hand, row.before.totals
        if old is None or old.hand != hand or old.before.totals == totals:
            continue
        if row.is_open and is_caller_unknown(game, hand, old.before.totals):
            is_dropped = not is_caller_unknown(game, hand, totals)
            hand = replace(hand, cards=fill_card_points(game.rules, hand)) if is_dropped else hand
        elif row.result:
            hand = _reopen_new_questions(game, old, hand, totals)
        if hand != row.hand:
            return {**hands, hand_id: hand}
    return hands


def is_caller_unknown(game: Game, hand: Hand, totals: Totals) -> bool:
    """Return whether several sides reached the target, and the hand does not say who called."""
    callers = kinds.get_kind(game).list_possible_callers(hand, totals)
    return bool(callers) and hand.called not in callers


def _reopen_new_questions(game: Game, old: result.Row, hand: Hand, totals: Totals) -> Hand:
    """Blank one side's card points if the hand now hangs on something that nobody was asked.

    A whole hand is scored with or without the answer, so only a blank can keep it open.
    """
    if not hand.cards.is_complete:
        return hand
    if _has_new_trick_question(game, old, hand, totals):
        pointless = hand.cards.index(0)
        return replace(hand, cards=hand.cards.replace_at(pointless, None), no_tricks=())
    was_unknown = is_caller_unknown(game, old.hand, old.before.totals)
    if hand.called is None and is_caller_unknown(game, hand, totals) and not was_unknown:
        return replace(hand, cards=hand.cards.replace_at(game.sides[-1], None))
    return hand


def _has_new_trick_question(game: Game, old: result.Row, hand: Hand, totals: Totals) -> bool:
    """Return whether answers that the table never had to tell apart now score differently."""
    kind, given = kinds.get_kind(game), hand.no_tricks
    before = kind.score_trick_answers(old.hand, old.before.totals)
    now = kind.score_trick_answers(hand, totals)
    alike = (s for s in now if {*s} >= {*given} and before.get(s) == before.get(given))
    return len({now[sides] for sides in alike}) > 1
