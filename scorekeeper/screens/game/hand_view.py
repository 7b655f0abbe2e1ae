"""One hand of a game, and the links and forms that lead to its facts."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.context import encode_context
from scorekeeper.pinochle.entry.drafts import Draft, decode_draft
from scorekeeper.pinochle.entry.facts import Fact, Keyword, ThrownIn
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.entry.taps import encode_seen_answers, list_answers_at_stake
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.needs import is_bid_out_of_reach
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Lineup
from scorekeeper.screens import controls
from scorekeeper.screens.controls import AnswerLayout, ButtonStyle, GameLink, LinkButton


@dataclass(frozen=True)
class HandView:
    record: GameRecord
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
        return self.record.get_hand_id(self.row)

    @cached_property
    def lineup(self) -> Lineup:
        return self.game.get_lineup(self.row.index)

    @property
    def is_current(self) -> bool:
        return self.record.is_current(self.row)

    @cached_property
    def context(self) -> str:
        return encode_context(self.record, self.row)

    @cached_property
    def draft_text(self) -> str:
        return self.draft.encode() if self.draft else ""

    def encode_seen(self, fact: Fact) -> str:
        return encode_seen_answers(self.game, self.row, fact)

    def is_answered(self, fact: Fact) -> bool:
        """Return whether an answer now would replace something."""
        return any(old.answer for old in list_answers_at_stake(self.game, self.row, fact))

    def build_form(self, fact: Fact) -> controls.TapForm:
        return controls.TapForm(
            game_id=self.game.id,
            hand=self.id,
            fact=str(fact),
            seen=self.encode_seen(fact),
            correcting=not self.is_current,
            context=self.context,
            draft=self.draft_text,
        )

    @property
    def facts_link(self) -> GameLink:
        return GameLink(self.game.id, self.id)

    def build_link(self, fact: Fact, by: AnswerLayout | None = None) -> GameLink:
        if self.is_current and not self.draft and not self.is_answered(fact):
            return GameLink(self.game.id, self.id, ask=str(fact), by=by)
        return GameLink(self.game.id, self.id, change=str(fact), by=by, draft=self.draft_text)

    def build_next_question_link(self) -> GameLink:
        return self.build_link(steps.find_next_fact(self.game, self.row))

    def build_button(self, label: str, fact: Fact, by: AnswerLayout | None = None) -> LinkButton:
        tone = ButtonStyle.OPENS_KEYS if by is AnswerLayout.KEYPAD else ButtonStyle.MINOR
        return LinkButton(label, self.build_link(fact, by), tone)

    def build_calculator_button(self, *, advice: bool, asked: Fact | None = None) -> LinkButton:
        tab = controls.CalculatorTab.BID if advice else controls.CalculatorTab.CARDS
        hand_id = None if self.is_current else self.id
        ask = str(asked) if asked else None
        link = controls.CalculatorLink(self.game.id, tab, hand_id, ask, self.draft_text)
        return LinkButton("Bid advice" if advice else "Calculator", link)

    def build_throw_in_buttons(self, *, before_widow: bool = False) -> list[controls.TapButton]:
        if not (self.is_current and steps.may_throw_in(self.game, self.row)):
            return []
        tone = ButtonStyle.WARN if is_bid_out_of_reach(self.game, self.row) else ButtonStyle.MINOR
        choices = [controls.Choice(Keyword.YES, "Throw in", tone)]
        if before_widow and steps.may_leave_widow_unseen(self.game, self.row):
            choices.append(controls.Choice(Keyword.UNSEEN, "Throw in, widow unseen", tone))
        return [controls.TapButton(self.build_form(ThrownIn()), choice) for choice in choices]


def view_hand(record: GameRecord, row: Row, draft_text: str) -> HandView:
    """Return a hand as it is stored, or as a correction in progress has it."""
    draft = decode_draft(record, row, draft_text)
    return HandView(record, draft.row, draft if draft.answers else None)


def view_current_hand(record: GameRecord) -> HandView | None:
    return HandView(record, record.sheet.current) if record.sheet.current else None
