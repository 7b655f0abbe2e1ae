"""One hand of a game, and the links and forms that lead to its facts."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.context import encode_context
from scorekeeper.pinochle.entry.drafts import Draft, decode_draft
from scorekeeper.pinochle.entry.facts import Fact, ThrownIn
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.entry.taps import at_stake, token
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.seating import Lineup, Seat
from scorekeeper.screens.controls import (
    CalculatorLink,
    Choice,
    GameLink,
    Layout,
    Mode,
    TapButton,
    TapForm,
    Tone,
)


@dataclass(frozen=True)
class HandView:
    record: Record
    row: Row
    draft: Draft | None = None  # a correction in progress, whose row this is

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def hand(self) -> Hand:
        return self.row.hand

    @cached_property
    def id(self) -> int:
        return self.record.id_of(self.row)

    @cached_property
    def lineup(self) -> Lineup:
        return self.game.lineup(self.row.index)

    @property
    def is_current(self) -> bool:
        return self.record.is_current(self.row)

    @cached_property
    def context(self) -> str:
        return encode_context(self.record, self.row)

    @cached_property
    def draft_text(self) -> str:
        return self.draft.encode() if self.draft else ""

    def seen(self, fact: Fact) -> str:
        return token(self.game, self.row, fact)

    def is_answered(self, fact: Fact) -> bool:
        """Whether an answer now would replace something."""
        return any(each.answer for each in at_stake(self.game, self.row, fact))

    def form(self, fact: Fact) -> TapForm:
        return TapForm(
            game_id=self.game.id,
            hand=self.id,
            fact=str(fact),
            seen=self.seen(fact),
            correcting=not self.is_current,
            context=self.context,
            draft=self.draft_text,
        )

    @property
    def facts_link(self) -> GameLink:
        return GameLink(self.game.id, self.id)

    def link(self, fact: Fact, by: Layout | None = None) -> GameLink:
        if self.is_current and not self.draft and not self.is_answered(fact):
            return GameLink(self.game.id, self.id, ask=str(fact), by=by)
        return GameLink(self.game.id, self.id, change=str(fact), by=by, draft=self.draft_text)

    def link_to_next_question(self) -> GameLink:
        return self.link(steps.next_fact(self.game, self.row))

    def calculator(self, mode: Mode, seat: Seat | None = None) -> CalculatorLink:
        hand_id = None if self.is_current else self.id
        return CalculatorLink(self.game.id, mode, hand_id, seat, self.draft_text)

    def throw_in(self) -> TapButton | None:
        if not (self.is_current and steps.may_throw_in(self.game, self.row)):
            return None
        tone = Tone.WARN if needs.out_of_reach(self.game, self.row) else Tone.MINOR
        return TapButton(self.form(ThrownIn()), Choice(Word.YES, "Throw in", tone))


def view_hand(record: Record, row: Row, draft_text: str) -> HandView:
    """Return a hand as it is stored, or as a correction in progress has it."""
    draft = decode_draft(record, row, draft_text)
    return HandView(record, draft.row, draft if draft.answers else None)


def in_play(record: Record) -> HandView | None:
    return HandView(record, record.sheet.current) if record.sheet.current else None
