"""One hand of a kept game, as the templates see it."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from flask import url_for

from ..book.kept import Kept
from ..pinochle import auction
from ..pinochle.entry.facts import Fact, value_of
from ..pinochle.entry.steps import next_fact
from ..pinochle.game import Game
from ..pinochle.scoring import needs as outlook
from ..pinochle.scoring.sheet import Row
from . import forecast
from .fact_list import Said, facts_of


@dataclass
class HandView:
    kept: Kept
    index: int

    @cached_property
    def game(self) -> Game:
        return self.kept.game

    @cached_property
    def row(self) -> Row:
        return self.kept.sheet.row(self.index)

    @property
    def id(self) -> int:
        return self.kept.hand_id(self.index)

    @property
    def is_current(self) -> bool:
        return self.index == self.kept.sheet.current

    @property
    def is_last(self) -> bool:
        return self.index >= len(self.game.hands) - 1

    @cached_property
    def game_url(self) -> str:
        return url_for("play.game", game_id=self.game.id)

    def seen(self, fact: Fact) -> str:
        return value_of(self.game, self.row, fact)

    def url(self, fact: Fact | None = None, by: str = "") -> str:
        """A question asked afresh gives way once another phone answers it; a change does not."""
        if by in ("cards", "bid"):
            return self._calculator_url(fact, by)
        query: dict[str, object] = {"hand": self.id}
        if fact:
            query["ask" if self.is_current and not self.seen(fact) else "change"] = fact
        return f"{self.game_url}?{urlencode(query | ({'by': by} if by else {}))}"

    def _calculator_url(self, fact: Fact | None, mode: str) -> str:
        """Unless it is for a correction, the calculator follows whichever hand is in play."""
        in_auction = fact is not None and fact.name == "call"
        seat = auction.speaker(self.game, self.row.dealer, fact.at) if fact and in_auction else None
        hand = None if self.is_current else self.id
        return url_for("calculator.calculator", game=self.game.id, mode=mode, hand=hand, seat=seat)

    @property
    def may_throw_in(self) -> bool:
        hand = self.row.hand
        bid = hand.bid is not None and not hand.thrown_in and not hand.cards
        return self.game.rules.throw_in and self.is_current and bid

    @property
    def out_of_reach(self) -> bool:
        return outlook.out_of_reach(self.game, self.row)

    @property
    def forecast(self) -> list[str]:
        lines = [forecast.to_make(self.game, self.row), *forecast.to_win(self.game, self.row)]
        return list(filter(None, lines))

    @property
    def nearest_game(self) -> int | None:
        """The side most likely to call game, if any could in this hand."""
        if not self.game.rules.ends_at_once:
            return None
        left = [outlook.to_go(self.game, self.row, side) for side in self.game.sides]
        # With two it is always offered, or its arrival would shift the meld buttons in mid-hand.
        in_reach = self.game.melds_in_play or min(left) <= self.game.rules.card_points
        return left.index(min(left)) if in_reach else None

    @property
    def facts(self) -> list[Said]:
        return facts_of(self.game, self.row)

    @property
    def seats_to_count(self) -> list[int]:
        """The players whose meld is being asked for."""
        fact = next_fact(self.game, self.row)
        if self.game.melds_in_play or fact.name not in ("meld", "share"):
            return list(self.game.seats) * self.game.melds_in_play
        return [fact.at] if fact.name == "share" else list(self.game.seats_of(fact.at))
