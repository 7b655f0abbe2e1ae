"""The hand in progress, as a labelled row under the totals."""

from dataclasses import dataclass

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import GameLink, TemplateData
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.words import signed


@dataclass(frozen=True)
class LiveRow:
    sides: list[list[TemplateData]]
    who: str
    stake: str
    trump: Suit | None
    link: GameLink


def live_row(view: HandView, asked: Fact | None = None) -> LiveRow:
    who, stake = _contract(view)
    sides = [_cells(view, side, asked) for side in view.game.sides]
    return LiveRow(sides, who, stake, view.hand.trump, view.facts_link)


def _contract(view: HandView) -> tuple[str, str]:
    hand = view.hand
    if hand.bidder is not None:
        return view.lineup.name(hand.bidder), "Moon" if hand.moon else signed(hand.bid)
    if high := auction.highest(hand.auction_so_far or ()):
        speakers = auction.speakers(view.game.seating, view.row.dealer)
        return view.lineup.name(speakers[(hand.auction_so_far or ()).index(high)]), str(high)
    return f"Hand {view.row.number}", ""


def _cells(view: HandView, side: Side, asked: Fact | None) -> list[TemplateData]:
    game, hand = view.game, view.hand

    def cell(label: str, text: str, fact: Fact, *, also: bool = False) -> TemplateData:
        is_asked = fact == asked or also
        title = f"Change {label}, {view.lineup.side_name(side)}"
        return TemplateData(
            label=label,
            text=text or ("?" if is_asked else "–"),
            title=title,
            link=view.link(fact),
            being_asked=is_asked,
        )

    if hand.scores.any_in or isinstance(asked, facts.Score):
        return [cell("score", signed(hand.scores[side]), facts.Score(side))]
    shares = [hand.player_meld[seat] for seat in game.seating.seats_of(side)]
    so_far = "".join(f"{share}+" for share in shares if share is not None)
    by_player = isinstance(asked, facts.Share) and game.seating.side_of(asked.seat) == side
    label = "9, meld" if hand.nine == side else "meld"
    meld = cell(label, signed(hand.meld[side]) or so_far, facts.Meld(side), also=by_player)
    if hand.thrown_in:
        return [meld, cell("thrown", "in", facts.ThrownIn())]
    if hand.moon:
        return [meld]
    return [meld, cell("cards", signed(filled(game.rules, hand)[side]), facts.CardPoints(side))]
