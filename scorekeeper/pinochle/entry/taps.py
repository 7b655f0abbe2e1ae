"""Merges one phone's tap into a record that other phones may have changed meanwhile."""

import re
from dataclasses import dataclass, replace
from urllib.parse import quote

from scorekeeper.pinochle import errors, result
from scorekeeper.pinochle.best_meld import estimate_best_meld
from scorekeeper.pinochle.entry import dealers, drafts, facts
from scorekeeper.pinochle.entry.answers import apply_answer, reopen_later_hand
from scorekeeper.pinochle.entry.context import check_context
from scorekeeper.pinochle.entry.corrections import check_can_add_hand, drop_blank_last_hand
from scorekeeper.pinochle.entry.record import Answer, Change, GameRecord, HandId, compute_change
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.seating import Side


@dataclass(frozen=True)
class Tap:
    hand_id: HandId
    fact: str
    value: str
    seen: str  # `encode_seen_answers` for that fact, when the phone showed it
    correcting: bool = False  # made on a hand that was not the one in play
    context: str = ""  # `encode_context`, when the phone showed the question
    draft: str = ""  # the earlier answers of a correction that this one continues
    is_confirmed: bool = False  # the table has said that an unlikely meld is right


class DisagreementError(Exception):
    """A tap that would overwrite another phone's different answer, which it had not seen.

    Or the other phone has added a piece of meld, which the tap may be a second report of.
    """

    def __init__(self, theirs: Answer, mine: Answer) -> None:
        self.theirs, self.mine = theirs, mine


class UnlikelyMeldError(Exception):
    """A tap that gives a side so much meld that it is probably a slip of the finger."""

    def __init__(self, answer: Answer, side: Side, meld: int) -> None:
        self.answer, self.side, self.meld = answer, side, meld


def list_answers_at_stake(game: Game, row: result.Row, fact: facts.Fact) -> list[Answer]:
    """Return what an answer may replace: the fact's own, even if blank, then any others."""
    known = facts.map_facts_by_name(game.seating)
    others = (known[str(other)] for other in fact.list_overwritten(game, row))
    answers = [Answer(row.index, one, one.get_answer(game, row)) for one in (fact, *others)]
    return answers[:1] + [one for one in answers[1:] if one.answer]


def encode_seen_answers(game: Game, row: result.Row, fact: facts.Fact) -> str:
    """Encode the answers at stake, and any meld being added to, for a phone to send back."""
    seen = " ".join(_encode_answer(fact, given) for given in list_answers_at_stake(game, row, fact))
    if isinstance(fact, facts.AddedMeld):
        return f"{seen} onto={row.hand.meld[fact.side] or 0}"
    return seen


def _encode_answer(asked: facts.Fact, given: Answer) -> str:
    return quote(given.answer) if given.fact == asked else f"{given.fact}={quote(given.answer)}"


def merge_tap(record: GameRecord, tap: Tap) -> Change | None:
    """Return the change that a tap makes. Part of one raises `IncompleteCorrectionError`."""
    game, stored = record.game, record.find_row(tap.hand_id)
    if stored is None:
        raise errors.ConflictError("That hand was removed, so your tap was not saved.")
    if game.is_cut_short and not tap.correcting and not record.is_current(stored):
        raise errors.ConflictError("The game was stopped, so your tap was not saved.")
    check_can_add_hand(record, stored)
    draft, fact = drafts.decode_draft(record, stored, tap.draft), facts.parse_fact(game, tap.fact)
    row, mine = draft.row, Answer(stored.index, fact, fact.normalize(tap.value))
    # Giving an answer again changes nothing, except to confirm card points that were only implied.
    repeated = mine.answer == fact.get_answer(game, row) and bool(mine.answer)
    if repeated and not draft.answers and not (isinstance(fact, facts.CardPoints) and row.is_open):
        return None
    check_context(record, row, fact, tap.context)
    if not repeated:
        _check_answers_seen(game, row, mine, tap.seen)
        _check_added_meld_seen(row, mine, tap.seen)
    draft = draft.add_answer(record, mine)
    if not tap.is_confirmed:
        _check_meld_is_likely(game, row.hand, draft.row.hand, mine)
    drafts.check_complete(record, stored, draft)
    hands = {**record.hands, tap.hand_id: draft.row.hand}
    if row.index < len(game.hands) - 1:
        names_dealer = any(isinstance(given.fact, facts.Dealer) for given in draft.answers)
        settle = dealers.move_bids_with_deal if names_dealer else dealers.pin_dealers
        hands = reopen_later_hand(record, game, settle(record, game, hands))
    return compute_change(record, draft.answers[0], game, drop_blank_last_hand(game, hands))


def _check_answers_seen(game: Game, row: result.Row, mine: Answer, seen: str) -> None:
    """Raise if a tap would change an answer that its phone had not seen."""
    tokens, at_stake = seen.split(" "), list_answers_at_stake(game, row, mine.fact)
    unseen = [theirs for theirs in at_stake if _encode_answer(mine.fact, theirs) not in tokens]
    if not unseen:
        return
    try:
        after = replace(row, hand=apply_answer(game, row, mine.fact, mine.answer))
    except errors.InputError:
        raise DisagreementError(unseen[0], mine) from None
    for theirs in unseen:
        if theirs.fact.get_answer(game, after) != theirs.answer:
            raise DisagreementError(theirs, mine)


def _check_meld_is_likely(game: Game, old: Hand, new: Hand, answer: Answer) -> None:
    for side in game.sides:
        before, meld = (_sum_side_meld(game, hand, side) for hand in (old, new))
        is_large = meld > max(before, 2 * game.rules.card_points)  # spares most taps the search
        if is_large and meld > estimate_best_meld(game.rules, game.seating):
            raise UnlikelyMeldError(answer, side, meld)


def _sum_side_meld(game: Game, hand: Hand, side: Side) -> int:
    shares = (hand.player_meld[seat] or 0 for seat in game.seating.list_side_seats(side))
    return get_kind(game).get_side_meld(hand, side) or sum(shares)


def _check_added_meld_seen(row: result.Row, mine: Answer, seen: str) -> None:
    """Raise if meld was added since the phone looked: both players may tap the same meld."""
    onto = re.search(r" onto=([0-9]{1,9})$", seen)
    if not onto or not isinstance(mine.fact, facts.AddedMeld):
        return
    if (added := (row.hand.meld[mine.fact.side] or 0) - int(onto[1])) > 0:
        raise DisagreementError(replace(mine, answer=str(added)), mine)
