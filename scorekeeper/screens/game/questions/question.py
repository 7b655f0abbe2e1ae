"""A question, and the answers that several questions share."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.pinochle.entry import facts, steps
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import Button, Choice, Layout, Sign, Tone
from scorekeeper.screens.game.hand_view import HandView


@dataclass(frozen=True)
class Question:
    heading: str
    layout: Layout
    choices: list[Choice] = field(default_factory=list)
    hint: str = ""
    words: list[Choice] = field(default_factory=list)  # answers that are not in the grid
    switch: Button | None = None  # the same question about someone else
    detours: list[Button] = field(default_factory=list)
    sign: Sign | None = None
    way_back: Choice | None = None  # on the keypad, in place of Cancel


def players(view: HandView) -> list[Choice]:
    seating, dealer = view.game.seating, view.row.dealer
    captions = {seating.left_of(dealer): "bids first"} if view.game.rules.bidding else {}
    captions[dealer] = "deals"
    return [
        Choice(str(seat), name, side=seating.side_of(seat), caption=captions.get(seat, ""))
        for seat, name in enumerate(view.lineup.names)
    ]


def sides_as_choices(view: HandView, sides: Iterable[Side]) -> list[Choice]:
    return [Choice(str(side), view.lineup.side_name(side), side=side) for side in sides]


def number(value: int, tone: Tone = Tone.PLAIN) -> Choice:
    return Choice(str(value), str(value), tone)


def just_the_scores(view: HandView, asked: Fact) -> list[Button]:
    opening = steps.opens_the_hand(view.game, view.row, asked) and not view.hand.auction_so_far
    return [Button("Just the scores…", view.link(facts.Score(0)))] if opening else []
