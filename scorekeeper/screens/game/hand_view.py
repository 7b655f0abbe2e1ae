"""One hand of a game, and the links and forms that lead to its facts."""

from dataclasses import dataclass
from functools import cached_property

from ...pinochle.entry import steps
from ...pinochle.entry.facts import Fact, ThrownIn
from ...pinochle.entry.facts.base import Word
from ...pinochle.entry.record import Record
from ...pinochle.entry.taps import at_stake, token
from ...pinochle.game import Game
from ...pinochle.hand import Hand
from ...pinochle.scoring import needs
from ...pinochle.scoring.sheet import Row
from ...pinochle.seating import Lineup, Seat
from ..controls import CalculatorLink, Choice, GameLink, Layout, Mode, TapButton, TapForm, Tone


@dataclass(frozen=True)
class HandView:
    record: Record
    row: Row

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

    def seen(self, fact: Fact) -> str:
        return token(self.game, self.row, fact)

    def is_answered(self, fact: Fact) -> bool:
        """Whether an answer now would replace something."""
        return any(each.answer for each in at_stake(self.game, self.row, fact))

    def form(self, fact: Fact) -> TapForm:
        return TapForm(self.game.id, self.id, str(fact), self.seen(fact), not self.is_current)

    @property
    def facts_link(self) -> GameLink:
        return GameLink(self.game.id, self.id)

    def link(self, fact: Fact, by: Layout | None = None) -> GameLink:
        if self.is_current and not self.is_answered(fact):
            return GameLink(self.game.id, self.id, ask=str(fact), by=by)
        return GameLink(self.game.id, self.id, change=str(fact), by=by)

    def calculator(self, mode: Mode, seat: Seat | None = None) -> CalculatorLink:
        return CalculatorLink(self.game.id, mode, None if self.is_current else self.id, seat)

    def throw_in(self) -> TapButton | None:
        if not (self.is_current and steps.may_throw_in(self.game, self.row)):
            return None
        tone = Tone.WARN if needs.out_of_reach(self.game, self.row) else Tone.MINOR
        return TapButton(self.form(ThrownIn()), Choice(Word.YES, "Throw in", tone))


def in_play(record: Record) -> HandView | None:
    return HandView(record, record.sheet.current) if record.sheet.current else None
