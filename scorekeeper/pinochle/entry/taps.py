"""Merges one phone's tap into a record that other phones may have changed meanwhile."""

import re
from dataclasses import dataclass, replace
from urllib.parse import quote

from scorekeeper.pinochle.entry.answers import answer, reopen_later_hand
from scorekeeper.pinochle.entry.changes import Answered, Change, change_to
from scorekeeper.pinochle.entry.context import check_context
from scorekeeper.pinochle.entry.corrections import check_can_add, without_blank_last
from scorekeeper.pinochle.entry.dealing import following_the_deal, keeping_dealers
from scorekeeper.pinochle.entry.drafts import check_complete, decode_draft
from scorekeeper.pinochle.entry.facts import (
    CardPoints,
    Dealer,
    Fact,
    MoreMeld,
    all_facts,
    read_fact,
)
from scorekeeper.pinochle.entry.record import HandId, Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Conflict, Refused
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


class Disagreement(Exception):
    """Another phone has answered the same fact differently, or one that the tap would wipe out.

    Or it has added a piece of meld, which the tap may be a second report of.
    """

    def __init__(self, theirs: Answered, mine: Answered) -> None:
        self.theirs, self.mine = theirs, mine


def at_stake(game: Game, row: Row, fact: Fact) -> list[Answered]:
    """What an answer may replace: the fact's own answer, even if blank, then any others."""
    known = all_facts(game.seating)
    others = (known[str(other)] for other in fact.overwrites(game, row))
    answers = [Answered(row.index, each, each.answer_so_far(game, row)) for each in (fact, *others)]
    return answers[:1] + [each for each in answers[1:] if each.answer]


def token(game: Game, row: Row, fact: Fact) -> str:
    """What is at stake, for a phone to send back, and the meld that a piece would add to."""
    shown = " ".join(_piece(fact, each) for each in at_stake(game, row, fact))
    return f"{shown} onto={row.hand.meld[fact.side] or 0}" if isinstance(fact, MoreMeld) else shown


def _piece(asked: Fact, said: Answered) -> str:
    return quote(said.answer) if said.fact == asked else f"{said.fact}={quote(said.answer)}"


def merge(record: Record, tap: Tap) -> Change | None:
    """Return the change that a tap makes. Part of one raises `IncompleteCorrectionError`."""
    game, stored = record.game, record.row_of(tap.hand_id)
    if stored is None:
        raise Conflict("That hand has been removed, so the tap was not recorded.")
    if game.cut_short and not tap.correcting and not record.is_current(stored):
        raise Conflict("The game has been stopped, so the tap was not recorded.")
    check_can_add(record, stored)
    draft, fact = decode_draft(record, stored, tap.draft), read_fact(game, tap.fact)
    row, mine = draft.row, Answered(stored.index, fact, fact.spelled(tap.value))
    # Giving an answer again changes nothing, except to confirm card points that were only implied.
    repeated = mine.answer == fact.answer_so_far(game, row) and bool(mine.answer)
    if repeated and not draft.answers and not (isinstance(fact, CardPoints) and row.is_open):
        return None
    check_context(record, row, fact, tap.context)
    if not repeated:
        _check_seen(game, row, mine, tap.seen)
        _check_pieces_seen(row, mine, tap.seen)
    draft = draft.add_answer(record, mine)
    check_complete(record, stored, draft)
    hands = {**record.hands, tap.hand_id: draft.row.hand}
    if row.index < len(game.hands) - 1:
        names_dealer = any(isinstance(each.fact, Dealer) for each in draft.answers)
        settle = following_the_deal if names_dealer else keeping_dealers
        hands = reopen_later_hand(record, game, settle(record, game, hands))
    return change_to(record, draft.answers[0], game, without_blank_last(game, hands))


def _check_seen(game: Game, row: Row, mine: Answered, seen: str) -> None:
    """A tap may change only what its phone had seen."""
    shown = seen.split(" ")
    unseen = [e for e in at_stake(game, row, mine.fact) if _piece(mine.fact, e) not in shown]
    if not unseen:
        return
    try:
        after = replace(row, hand=answer(game, row, mine.fact, mine.answer))
    except Refused:
        raise Disagreement(unseen[0], mine) from None
    for theirs in unseen:
        if theirs.fact.answer_so_far(game, after) != theirs.answer:
            raise Disagreement(theirs, mine)


def _check_pieces_seen(row: Row, mine: Answered, seen: str) -> None:
    """Both players may tap the one meld that was laid down, and it must not count twice unasked."""
    onto = re.search(r" onto=([0-9]{1,9})$", seen)
    if onto and isinstance(mine.fact, MoreMeld):
        added = (row.hand.meld[mine.fact.side] or 0) - int(onto[1])
        if added > 0:
            raise Disagreement(replace(mine, answer=str(added)), mine)
