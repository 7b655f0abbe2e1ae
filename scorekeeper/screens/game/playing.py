"""The minutes between the meld and the count."""

from dataclasses import dataclass

from ...pinochle import meld
from ...pinochle.cards import Suit
from ...pinochle.entry import steps
from ...pinochle.entry.facts import Claim, MoreMeld, Nine
from ...pinochle.seating import Side
from ..controls import Button, Choice, GameLink, Mode, TapButton, TapForm, Tone
from ..running_sheet import RunningSheet, running_sheet
from . import forecast
from .fact_list import Chip, chips
from .hand_view import HandView

ROWS_IN_SIGHT = 6


@dataclass(frozen=True)
class LatestRows:
    """The newest rows stay in sight however long the game."""

    sheet: RunningSheet
    has_earlier: bool
    welcome: str


@dataclass(frozen=True)
class MeldSoFar:
    """With two players, meld is added a piece at a time."""

    name: str
    points: int
    form: TapForm
    pieces: dict[int, list[str]]  # each value, and the melds that are worth it
    more: GameLink
    nine: TapButton | None
    nine_taken: bool


@dataclass(frozen=True)
class Playing:
    key: str
    heading: str
    trump: Suit | None
    forecast: list[str]
    chips: list[Chip]
    rows: LatestRows | None
    melds: list[MeldSoFar]
    throw_in: TapButton | None
    buttons: list[Button]


def latest_rows(view: HandView) -> LatestRows:
    game, first = view.game, max(view.row.index - ROWS_IN_SIGHT, 0)
    welcome = f"{game.rules.title}. Each hand is written here, and a tap on it corrects it."
    is_empty = not view.row.index and not game.carried_over
    return LatestRows(running_sheet(view.record, first), first > 0, welcome if is_empty else "")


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
        forecast=forecast.lines(game, row),
        chips=chips(view),
        rows=None if game.melds_in_play else latest_rows(view),
        melds=[_meld_so_far(view, side) for side in game.sides if game.melds_in_play],
        throw_in=view.throw_in(),
        buttons=buttons,
    )


def _meld_so_far(view: HandView, side: Side) -> MeldSoFar:
    nine = TapButton(view.form(Nine()), Choice(str(side), "Nine", Tone.MINOR))
    return MeldSoFar(
        name=view.lineup.side_name(side),
        points=view.hand.meld[side] or 0,
        form=view.form(MoreMeld(side)),
        pieces=meld.single_values(view.game.rules),
        more=view.link(MoreMeld(side)),
        nine=nine if view.game.rules.nine else None,
        nine_taken=view.hand.nine is not None,
    )
