"""The minutes between the meld and the count."""

from dataclasses import dataclass

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.facts import Claim, MoreMeld, Nine
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import (
    Button,
    Choice,
    Mode,
    TapButton,
    TemplateData,
    Tone,
)
from scorekeeper.screens.game import forecast
from scorekeeper.screens.game.forecast import Need
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.live_row import LiveRow, live_row


@dataclass(frozen=True)
class Playing:
    key: str
    heading: str
    trump: Suit | None
    forecast: list[str]
    need: Need | None
    live: LiveRow
    melds: list[TemplateData]
    throw_in: TapButton | None
    buttons: list[Button]


def playing(view: HandView) -> Playing:
    game, row, hand = view.game, view.row, view.hand
    trump = hand.trump.word if hand.trump else ""
    if hand.bidder is None:
        heading = f"{trump.capitalize()} are trump"
    else:
        heading = f"{view.lineup.name(hand.bidder)} bid {hand.bid} in {trump}"
    buttons = [Button("Calculator", view.calculator(Mode.CARDS))] if game.melds_in_play else []
    if (caller := steps.likeliest_caller(game, row)) is not None:
        buttons.append(Button("Call game", view.link(Claim(caller)), Tone.WARN))
    buttons.append(Button("Count the cards", view.link(steps.next_fact(game, row)), Tone.STRONG))
    return Playing(
        key=f"{view.id} playing",
        heading=heading,
        trump=hand.trump,
        need=forecast.need(game, row),
        forecast=forecast.beside_the_need(game, row),
        live=live_row(view),
        melds=[_meld_so_far(view, side) for side in game.sides if game.melds_in_play],
        throw_in=view.throw_in(),
        buttons=buttons,
    )


def _meld_so_far(view: HandView, side: Side) -> TemplateData:
    nine = TapButton(view.form(Nine()), Choice(str(side), "Nine", Tone.MINOR))
    return TemplateData(
        name=view.lineup.side_name(side),
        points=view.hand.meld[side] or 0,
        form=view.form(MoreMeld(side)),
        pieces=meld.single_values(view.game.rules),
        more=view.link(MoreMeld(side)),
        nine=nine if view.game.rules.nine else None,
        nine_taken=view.hand.nine is not None,
    )
