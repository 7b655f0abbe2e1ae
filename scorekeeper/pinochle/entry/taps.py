"""Merges one phone's tap into a record that other phones may have changed meanwhile."""

import re
from dataclasses import dataclass, replace
from urllib.parse import quote

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.answers import apply_answer, reopen_later_hand
from scorekeeper.pinochle.entry.context import check_context
from scorekeeper.pinochle.entry.corrections import check_can_add_hand, drop_blank_last_hand
from scorekeeper.pinochle.entry.dealers import move_bids_with_deal, pin_dealers
from scorekeeper.pinochle.entry.drafts import check_complete, decode_draft
from scorekeeper.pinochle.entry.record import Answer, Change, GameRecord, HandId, compute_change
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row


@dataclass(frozen=True)
class Tap:
    hand_id: HandId
    fact: str
    value: str
    seen: str  # `token` for that fact, when the phone showed it
    correcting: bool = False  # made on a hand that was not the one in play
    context: str = ""  # `encode_context`, when the phone showed the question
    draft: str = ""  # the earlier answers of a correction that this one continues


class DisagreementError(Exception):
    """Another phone has answered the same fact differently, or one that the tap would wipe out.

    Or it has added a piece of meld, which the tap may be a second report of.
    """

    def __init__(self, theirs: Answer, mine: Answer) -> None:
        self.theirs, self.mine = theirs, mine


def list_answers_at_stake(game: Game, row: Row, fact: facts.Fact) -> list[Answer]:
    """What an answer may replace: the fact's own answer, even if blank, then any others."""
    known = facts.map_facts_by_name(game.seating)
    others = (known[str(other)] for other in fact.list_overwritten(game, row))
    answers = [Answer(row.index, each, each.get_answer(game, row)) for each in (fact, *others)]
    return answers[:1] + [each for each in answers[1:] if each.answer]


def encode_seen_answers(game: Game, row: Row, fact: facts.Fact) -> str:
    """What is at stake, for a phone to send back, and the meld that a piece would add to."""
    shown = " ".join(_encode_answer(fact, each) for each in list_answers_at_stake(game, row, fact))
    return (
        f"{shown} onto={row.hand.meld[fact.side] or 0}"
        if isinstance(fact, facts.AddedMeld)
        else shown
    )


def _encode_answer(asked: facts.Fact, said: Answer) -> str:
    return quote(said.answer) if said.fact == asked else f"{said.fact}={quote(said.answer)}"


def merge_tap(record: GameRecord, tap: Tap) -> Change | None:
    """Return the change that a tap makes. Part of one raises `IncompleteCorrectionError`."""
    game, stored = record.game, record.find_row(tap.hand_id)
    if stored is None:
        raise ConflictError("That hand has been removed, so the tap was not recorded.")
    if game.is_cut_short and not tap.correcting and not record.is_current(stored):
        raise ConflictError("The game has been stopped, so the tap was not recorded.")
    check_can_add_hand(record, stored)
    draft, fact = decode_draft(record, stored, tap.draft), facts.parse_fact(game, tap.fact)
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
    check_complete(record, stored, draft)
    hands = {**record.hands, tap.hand_id: draft.row.hand}
    if row.index < len(game.hands) - 1:
        names_dealer = any(isinstance(each.fact, facts.Dealer) for each in draft.answers)
        settle = move_bids_with_deal if names_dealer else pin_dealers
        hands = reopen_later_hand(record, game, settle(record, game, hands))
    return compute_change(record, draft.answers[0], game, drop_blank_last_hand(game, hands))


def _check_answers_seen(game: Game, row: Row, mine: Answer, seen: str) -> None:
    """A tap may change only what its phone had seen."""
    shown = seen.split(" ")
    unseen = [
        e
        for e in list_answers_at_stake(game, row, mine.fact)
        if _encode_answer(mine.fact, e) not in shown
    ]
    if not unseen:
        return
    try:
        after = replace(row, hand=apply_answer(game, row, mine.fact, mine.answer))
    except InputError:
        raise DisagreementError(unseen[0], mine) from None
    for theirs in unseen:
        if theirs.fact.get_answer(game, after) != theirs.answer:
            raise DisagreementError(theirs, mine)


def _check_added_meld_seen(row: Row, mine: Answer, seen: str) -> None:
    """Both players may tap the one meld that was laid down, and it must not count twice unasked."""
    onto = re.search(r" onto=([0-9]{1,9})$", seen)
    if onto and isinstance(mine.fact, facts.AddedMeld):
        added = (row.hand.meld[mine.fact.side] or 0) - int(onto[1])
        if added > 0:
            raise DisagreementError(replace(mine, answer=str(added)), mine)
