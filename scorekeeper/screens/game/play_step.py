"""The step shown while the tricks are played, between the meld and the count."""

from dataclasses import dataclass

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.facts import AddedMeld, Conceded, Keyword, MidHandCall, TrumpNine
from scorekeeper.pinochle.needs import count_points_to_target
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import ButtonStyle, Choice, LinkButton, TapButton, TemplateData
from scorekeeper.screens.game.current_hand import build_current_hand_row
from scorekeeper.screens.game.forecast import PointsNeeded, build_points_needed, list_forecast_lines
from scorekeeper.screens.game.hand_view import HandView


@dataclass(frozen=True)
class PlayStep:
    key: str
    heading: str
    trump: Suit | None
    forecast: list[str]
    need: PointsNeeded | None
    current_hand: TemplateData | None
    melds: list[TemplateData]
    give_ups: list[TapButton]
    buttons: list[LinkButton]


def build_play_step(view: HandView) -> PlayStep:
    game, row, hand = view.game, view.row, view.hand
    trump = hand.trump.word if hand.trump else ""
    if hand.bidder is None:
        heading = f"{trump.capitalize()} are trump"
    else:
        heading = f"{view.lineup.get_name(hand.bidder)} bid {hand.bid} in {trump}"
    buttons = [view.build_calculator_button(advice=False)] if game.melds_in_play else []
    if (caller := steps.find_likeliest_caller(game, row)) is not None:
        label = "Call game" if count_points_to_target(game, row, caller) else "Go out on meld"
        buttons.append(LinkButton(label, view.build_link(MidHandCall(caller)), ButtonStyle.WARN))
    give_ups = view.build_throw_in_buttons()
    if steps.may_concede(game, row):
        concede = Choice(Keyword.YES, "Others give up", ButtonStyle.MINOR)
        give_ups.append(TapButton(view.build_form(Conceded()), concede))
    count = LinkButton("Count the cards", view.build_next_question_link(), ButtonStyle.STRONG)
    return PlayStep(
        key=f"{view.id} playing",
        heading=heading,
        trump=hand.trump,
        need=build_points_needed(game, row),
        forecast=list_forecast_lines(game, row),
        current_hand=build_current_hand_row(view),
        melds=[_build_meld_buttons(view, side) for side in game.sides if game.melds_in_play],
        give_ups=give_ups,
        buttons=[*buttons, count],
    )


def _build_meld_buttons(view: HandView, side: Side) -> TemplateData:
    nine = TapButton(view.build_form(TrumpNine()), Choice(str(side), "Nine", ButtonStyle.MINOR))
    return TemplateData(
        name=view.lineup.format_side_name(side),
        points=view.hand.meld[side] or 0,
        form=view.build_form(AddedMeld(side)),
        pieces=meld.group_melds_by_value(view.game.rules),
        more=view.build_link(AddedMeld(side)),
        nine=nine if view.game.rules.nine else None,
        nine_taken=view.hand.nine is not None,
    )
