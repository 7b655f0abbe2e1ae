"""One hand of a kept game, as the templates see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from flask import url_for

from ..book.kept import Kept
from ..pinochle import auction, outlook
from ..pinochle.card_points import trick_answers
from ..pinochle.cards import SUITS
from ..pinochle.facts import Fact, value_of
from ..pinochle.game import Game
from ..pinochle.hand import entry
from ..pinochle.reading import listed
from ..pinochle.sheet import Row
from ..pinochle.steps import sides_in_turn
from . import forecast
from .words import signed


class Said(NamedTuple):
    fact: Fact
    title: str
    text: str  # empty while it is not known
    chip: str = ""  # how it reads among the facts so far, if it belongs there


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
        return left.index(min(left)) if min(left) <= self.game.rules.card_points else None

    @property
    def facts(self) -> list[Said]:
        """Every fact that this hand has or could have, in the table's order."""
        game, hand = self.game, self.row.hand
        found = [Said(Fact("dealer"), "Dealer", game.players[self.row.dealer]), *self._bidding()]
        if not hand.passed:
            found += [*self._meld(), *self._cards()]
            for side in game.sides:
                points = signed(entry(hand.adjust, side) or None, plus=True)
                title = f"Adjustment, {game.side_name(side)}"
                found.append(
                    Said(Fact("adjust", side), title, points, points and f"Adjust {points}")
                )
        return [*found, Said(Fact("note"), "Note", hand.note)]

    def _bidding(self) -> list[Said]:
        game, hand, found = self.game, self.row.hand, []
        for turn, bid in enumerate(auction.calls(game, hand, self.row.dealer)):
            name, said = game.players[auction.speaker(game, self.row.dealer, turn)], bid or "pass"
            chip = f"{name} {said}" if hand.auction_so_far else ""
            found.append(Said(Fact("call", turn), f"{name} said", str(said), chip))
        if game.rules.bidding:
            bidder = "" if hand.bidder is None else game.players[hand.bidder]
            found.append(
                Said(Fact("bidder"), "Bidder", "All pass" if hand.passed else bidder, bidder)
            )
        if game.rules.bidding and not hand.passed:
            stake = self.seen(Fact("bid")).capitalize()
            found.append(Said(Fact("bid"), "Bid", stake, stake))
        return found

    def _meld(self) -> list[Said]:
        game, hand = self.game, self.row.hand
        trump = SUITS.get(hand.trump or "", "").capitalize()
        found = [Said(Fact("trump"), "Trump", trump, trump)]
        if game.rules.nine:
            who = "" if hand.nine is None else game.side_name(hand.nine)
            found.append(Said(Fact("nine"), "The nine", who, who and "Nine"))
        lead = "Meld "
        for side in sides_in_turn(game, hand):
            meld = signed(entry(hand.meld, side))
            found.append(
                Said(
                    Fact("meld", side), f"Meld, {game.side_name(side)}", meld, meld and lead + meld
                )
            )
            lead = "" if meld else lead
            for seat in game.seats_of(side) if game.has_partners else ():
                if share := signed(entry(hand.player_meld, seat)):
                    name = game.players[seat]
                    chip = "" if meld else f"{name} {share}"
                    found.append(Said(Fact("share", seat), f"{name}’s share", share, chip))
        return found

    def _cards(self) -> list[Said]:
        game, hand = self.game, self.row.hand
        if hand.moon:
            return [Said(Fact("moon"), "The moon", self.seen(Fact("moon")).capitalize())]
        found = []
        if game.rules.throw_in:
            said = ("Yes", "Thrown in") if hand.thrown_in else ("No", "")
            found.append(Said(Fact("thrown_in"), "Thrown in", *said))
        for side in () if hand.thrown_in else sides_in_turn(game, hand):
            cards, title = signed(entry(hand.cards, side)), f"Cards, {game.side_name(side)}"
            found.append(Said(Fact("cards", side), title, cards, cards and f"Cards {cards}"))
        if trick_answers(game, hand, self.row.before.totals):
            names = listed(map(game.side_name, hand.no_tricks)) if hand.no_tricks else "Nobody"
            found.append(Said(Fact("tricks"), "Took no trick", self.seen(Fact("tricks")) and names))
        if hand.called is not None:
            found.append(Said(Fact("called"), "Called game", game.side_name(hand.called)))
        return found
