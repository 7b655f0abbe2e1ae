"""Who may be holding the cards, and recording their meld."""

from dataclasses import dataclass

from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.facts import MoreMeld, Share
from scorekeeper.pinochle.seating import Seat, Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.hand_view import HandView


@dataclass(frozen=True)
class Player:
    seat: Seat
    side: Side
    name: str


def players(view: HandView) -> list[Player]:
    side_of = view.game.seating.side_of
    return [Player(seat, side_of(seat), name) for seat, name in enumerate(view.lineup.names)]


def add_for(view: HandView, holder: Player | None) -> list[TemplateData]:
    """Partners together. The holder stands out, or else those whose meld is wanted now."""
    likely = [holder.seat] if holder else steps.seats_melding(view.game, view.row)
    by_side = sorted(players(view), key=lambda player: player.side)
    return [_add_for(view, player, player.seat in likely) for player in by_side]


def _add_for(view: HandView, player: Player, likely: bool) -> TemplateData:
    if view.game.melds_in_play:
        return TemplateData(
            player=player, form=view.form(MoreMeld(player.side)), replacing=None, likely=likely
        )
    share = view.hand.player_meld[player.seat]
    replacing = view.hand.meld[player.side] if share is None else share
    return TemplateData(
        player=player, form=view.form(Share(player.seat)), replacing=replacing, likely=likely
    )
