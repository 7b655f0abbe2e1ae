"""The players whose cards the calculator may hold, and the buttons that save their meld."""

from dataclasses import dataclass

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.entry import facts, steps
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.seating import Seat, Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.hand_view import HandView


@dataclass(frozen=True)
class SeatedPlayer:
    seat: Seat
    side: Side
    name: str
    caption: str  # why this player is likely to have the phone


def list_players_likeliest_first(view: HandView, asked: Fact | None) -> list[SeatedPlayer]:
    """Return those whom the game is waiting for, and then the rest clockwise."""
    seating = view.game.seating
    fact = asked or steps.find_next_fact(view.game, view.row)
    order = auction.list_bidding_order(seating, view.row.dealer)
    if isinstance(fact, facts.AuctionCall):
        likely, caption = [fact.seat], "bids next"
    elif isinstance(fact, facts.Bidder):
        likely, caption = order[:1], "bids first"
    elif likely := _list_seats_melding(view, fact):
        caption = "turn to meld"
    elif view.hand.bidder is not None:
        likely, caption = [view.hand.bidder], "won the bid"
    else:
        caption = ""
    playing = get_kind(view.game).list_playing_seats(view.row.dealer)
    clockwise = [seating.get_seat_to_left((likely or order)[0], n) for n in seating.seats]
    return [
        SeatedPlayer(
            seat, seating.get_side(seat), view.lineup.get_name(seat), caption * (seat in likely)
        )
        for seat in dict.fromkeys([*likely, *clockwise])
        if seat in (*playing, view.hand.bidder)
    ]


def _list_seats_melding(view: HandView, fact: Fact | None) -> list[Seat]:
    """Return the seats whose meld a question asks for."""
    if isinstance(fact, facts.SideMeld):
        return list(view.game.seating.list_side_seats(fact.side))
    if isinstance(fact, facts.BidderMeld) and view.hand.bidder is not None:
        return [view.hand.bidder]
    return [fact.seat] if isinstance(fact, facts.PlayerMeld) else []


def _choose_main_seats(view: HandView, asked: Fact | None, holder: Seat | None) -> list[Seat]:
    """Return the seats whose buttons stand out. They never go outside the question asked."""
    seats = _list_seats_melding(view, asked)
    if holder is not None and (holder in seats or not seats):
        return [holder]
    seats = seats or _list_seats_melding(view, steps.find_next_fact(view.game, view.row))
    return [seat for seat in seats if view.hand.player_meld[seat] is None] or seats


def build_save_buttons(
    view: HandView, players: list[SeatedPlayer], asked: Fact | None, holder: SeatedPlayer | None
) -> list[TemplateData]:
    """Return a button for each player, in the order of the sheet's columns."""
    main_seats = _choose_main_seats(view, asked, holder.seat if holder else None)
    buttons = []
    for player in sorted(players, key=lambda player: (player.side, player.seat)):
        if get_kind(view.game).has_key(HandKey.BIDDER_MELD):
            if player.seat != view.hand.bidder:
                continue
            form, replacing = view.build_form(facts.BidderMeld()), view.hand.bidder_meld
        elif view.game.melds_in_play:
            form, replacing = view.build_form(facts.AddedMeld(player.side)), None
        else:
            share = view.hand.player_meld[player.seat]
            replacing = view.hand.meld[player.side] if share is None else share
            form = view.build_form(facts.PlayerMeld(player.seat))
        is_main = player.seat in main_seats
        buttons.append(TemplateData(player=player, form=form, replacing=replacing, is_main=is_main))
    return buttons


def warn_of_other_holder(view: HandView, asked: Fact | None, holder: SeatedPlayer) -> str:
    """Return a warning if the game asked for somebody else's meld."""
    seats = _list_seats_melding(view, asked)
    if not seats or holder.seat in seats:
        return ""
    names = join_words(map(view.lineup.get_name, seats))
    return f"These are {holder.name}’s cards, but the game asked for meld from {names}."
