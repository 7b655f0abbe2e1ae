"""Corrections that take several answers. Nothing is stored until the last one is given.

The answers so far travel in the pages' links and forms, so leaving the page abandons them.
"""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from scorekeeper.pinochle import kinds, result, sheet
from scorekeeper.pinochle.entry.answers import apply_answer, is_caller_unknown
from scorekeeper.pinochle.entry.facts import parse_fact
from scorekeeper.pinochle.entry.record import Answer, GameRecord, hash_hand
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.pinochle.hand import Hand

MAX_ANSWERS = 50


@dataclass(frozen=True)
class Draft:
    """A correction in progress, and the hand as it would be so far."""

    stored_hand: Hand
    row: result.Row
    answers: tuple[Answer, ...] = ()

    def add_answer(self, record: GameRecord, given: Answer) -> "Draft":
        hand = apply_answer(record.game, self.row, given.fact, given.answer)
        return Draft(self.stored_hand, replace(self.row, hand=hand), (*self.answers, given))

    def encode(self) -> str:
        """Return it as text for a link or form. One with no answers is empty."""
        pairs = [(str(given.fact), given.answer) for given in self.answers]
        return f"{hash_hand(self.stored_hand)}&{urlencode(pairs)}" if pairs else ""


class IncompleteCorrectionError(Exception):
    """A valid answer that leaves another question to be answered before it is stored."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft


def decode_draft(record: GameRecord, row: result.Row, text: str) -> Draft:
    """Return the draft that `Draft.encode` wrote for this hand."""
    draft = Draft(row.hand, row)
    if not text:
        return draft
    base, _, query = text.partition("&")
    if base != hash_hand(row.hand):
        raise ConflictError("That hand was just changed, so your correction was not saved.")
    pairs = parse_qsl(query, keep_blank_values=True)
    if len(pairs) > MAX_ANSWERS:
        raise ConflictError(f"A correction takes {MAX_ANSWERS} answers at most. Start over.")
    try:
        for name, value in pairs:
            given = Answer(row.index, parse_fact(record.game, name), value)
            draft = _mark_open(draft.add_answer(record, given))
    except InputError as error:
        raise ConflictError(f"Your correction was not saved. {error}") from None
    return draft


def is_draft_saved(record: GameRecord, row: result.Row, text: str) -> bool:
    """Return whether the stored hand already has all of an encoded draft's answers."""
    answers = dict(parse_qsl(text.partition("&")[2], keep_blank_values=True))
    game = record.game
    return all(parse_fact(game, k).get_answer(game, row) == v for k, v in answers.items())


def check_complete(record: GameRecord, stored: result.Row, draft: Draft) -> None:
    """Raise `IncompleteCorrectionError` if storing the draft now would leave a question unasked."""
    if stored.outcome is not result.Outcome.VOID and _needs_answer(record, stored, draft.row.hand):
        raise IncompleteCorrectionError(_mark_open(draft))


def _mark_open(draft: Draft) -> Draft:
    return replace(draft, row=replace(draft.row, outcome=result.Outcome.OPEN, result=None))


def _needs_answer(record: GameRecord, stored: result.Row, hand: Hand) -> bool:
    game, totals = record.game, stored.before.totals
    needs_caller = is_caller_unknown(game, hand, totals)
    if not sheet.score_row(game, stored.index, hand, stored.before).is_open:
        return needs_caller and (stored.is_open or not is_caller_unknown(game, stored.hand, totals))
    if record.is_current(stored):
        return False
    if needs_caller or kinds.get_kind(game).list_trick_answers(hand, totals):
        return True
    # A correction may mean that the last hand's tricks have yet to be played.
    is_last = stored.index == len(record.hand_ids) - 1 and not game.is_cut_short
    ended_early = stored.result is None or stored.result.went_out is not None
    resumes_play = is_last and ended_early and not hand.cards.has_any and not hand.scores.has_any
    return not stored.is_open and not resumes_play
