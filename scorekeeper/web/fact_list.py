"""A hand's facts in words: as chips while it is played, and as a list to correct."""

from collections.abc import Iterator
from typing import NamedTuple

from ..pinochle import auction
from ..pinochle.card_points import filled, trick_answers
from ..pinochle.cards import SUITS
from ..pinochle.entry.facts import Fact, value_of
from ..pinochle.game import Game
from ..pinochle.hand import Hand, Numbers, entry
from ..pinochle.refusal import listed
from ..pinochle.scoring.sheet import Row
from .words import signed


class Said(NamedTuple):
    fact: Fact
    title: str
    text: str  # empty while it is not known
    chip: str = ""  # how it reads among the facts so far, if it belongs there


def facts_of(game: Game, row: Row) -> list[Said]:
    """Every fact that this hand has or could have, the likeliest corrections first."""
    hand, found = row.hand, []
    if game.rules.bidding:
        bidder = "" if hand.bidder is None else game.players[hand.bidder]
        found.append(Said(Fact("bidder"), "Bidder", "All pass" if hand.passed else bidder, bidder))
    if not hand.passed:
        found += [*_before_play(game, row), *_after_play(game, row), *_adjustments(game, hand)]
    found.append(Said(Fact("note"), "Note", hand.note))
    found.append(Said(Fact("dealer"), "Dealer", game.players[row.dealer]))
    for turn, bid in enumerate(auction.calls(game, hand, row.dealer)):
        name, said = game.players[auction.speaker(game, row.dealer, turn)], bid or "pass"
        chip = f"{name} {said}" if hand.auction_so_far else ""
        found.append(Said(Fact("call", turn), f"{name} said", str(said), chip))
    return found


def _by_side(game: Game, name: str, numbers: Numbers) -> Iterator[Said]:
    """In the order of the sheet's columns, with a dash holding the place of a side not yet in."""
    for side in game.sides:
        text, title = signed(entry(numbers, side)), name.capitalize()
        chip = f"{title if side == 0 else ''} {text or '–'}".strip() if numbers else ""
        yield Said(Fact(name, side), f"{title}, {game.side_name(side)}", text, chip)


def _before_play(game: Game, row: Row) -> Iterator[Said]:
    hand = row.hand
    if game.rules.bidding:
        stake = value_of(game, row, Fact("bid")).capitalize()
        yield Said(Fact("bid"), "Bid", stake, stake)
    trump = SUITS.get(hand.trump or "", "").capitalize()
    yield Said(Fact("trump"), "Trump", trump, trump)
    if game.rules.nine:
        who = "" if hand.nine is None else game.side_name(hand.nine)
        yield Said(Fact("nine"), "The nine", who, who and "Nine")
    yield from _by_side(game, "meld", hand.meld)
    for seat, share in enumerate(hand.player_meld if game.has_partners else ()):
        if share is not None:
            name, is_open = game.players[seat], entry(hand.meld, game.side_of(seat)) is None
            yield Said(
                Fact("share", seat), f"{name}’s share", str(share), f"{name} {share}" * is_open
            )


def _after_play(game: Game, row: Row) -> Iterator[Said]:
    hand = row.hand
    if hand.moon:
        yield Said(Fact("moon"), "The moon", value_of(game, row, Fact("moon")).capitalize())
        return
    if not hand.thrown_in:
        yield from _by_side(game, "cards", filled(game.rules, hand))
    if game.rules.throw_in:
        said = ("Yes", "Thrown in") if hand.thrown_in else ("No", "")
        yield Said(Fact("thrown_in"), "Thrown in", *said)
    if trick_answers(game, hand, row.before.totals):
        names = listed(map(game.side_name, hand.no_tricks)) if hand.no_tricks else "Nobody"
        yield Said(Fact("tricks"), "Took no trick", value_of(game, row, Fact("tricks")) and names)
    if hand.called is not None:
        yield Said(Fact("called"), "Called game", game.side_name(hand.called))


def _adjustments(game: Game, hand: Hand) -> Iterator[Said]:
    for side in game.sides:
        points = signed(entry(hand.adjust, side) or None, plus=True)
        title = f"Adjustment, {game.side_name(side)}"
        yield Said(Fact("adjust", side), title, points, points and f"Adjust {points}")
