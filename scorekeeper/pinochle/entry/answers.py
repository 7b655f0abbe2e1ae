"""The hand once one of its facts is answered."""

import re
from dataclasses import replace

from .. import auction
from ..card_points import called_part_way, filled, trick_answers
from ..game import Game
from ..hand import Hand, all_in, entry, with_entry
from ..refusal import Refused, shown
from ..scoring.score import call_short_by
from ..scoring.sheet import Row
from ..validation.hands import check_in_turn, read_hand
from ..validation.values import added_up
from .facts import Fact


def answer(game: Game, row: Row, fact: Fact, value: str) -> Hand:
    """The row's hand with one fact answered, checked as a whole."""
    hand = read_hand(game, _changed(game, row, fact, value).as_json())
    totals = row.before.totals
    calling = fact.name in ("claim", "called")
    if not calling and row.outcome != "void" and call_short_by(game, hand, totals):
        hand = _uncalled(game, hand)
    # A side's points stay blank until it is known whether it took a trick, if that now matters.
    if fact.name != "tricks" and all_in(hand.cards) and not hand.no_tricks:
        answers = trick_answers(game, hand, totals)
        if answers and (fact.name == "cards" or not trick_answers(game, row.hand, totals)):
            blank = with_entry(hand.cards, len(game.sides), answers[-1][0], None)
            hand = replace(hand, cards=blank)
    check_in_turn(game, row, hand)
    return hand


def _uncalled(game: Game, hand: Hand) -> Hand:
    return replace(hand, called=None, cards=() if called_part_way(game.rules, hand) else hand.cards)


def _changed(game: Game, row: Row, fact: Fact, value: str) -> Hand:
    hand, at, sides = row.hand, fact.at, len(game.sides)
    rebid = replace(hand, passed=False, auction=(), auction_so_far=())
    match fact.name, value:
        case "bidder", "pass":
            return auction.all_pass(game, rebid, row.dealer)
        case "bid", "moon":
            return replace(
                rebid, bid=None, moon="announced", thrown_in=False, cards=(), no_tricks=()
            )
        case "moon", _:
            return replace(hand, moon=value)
        case "trump", _:
            return replace(hand, trump=value)
        case "note", _:
            return replace(hand, note=value)
        case "thrown_in", "yes":
            return replace(hand, thrown_in=True, cards=(), no_tricks=())
        case "thrown_in", "none":
            return replace(hand, thrown_in=False)
        case "tricks", _ if re.fullmatch(r"none|[0-2](,[0-2])?", value):
            no_tricks = tuple(map(int, re.findall(r"\d", value)))
            return replace(hand, cards=filled(game.rules, hand), no_tricks=no_tricks)
        case "nine", "none":
            return replace(hand, nine=None)
        case "called", "none":
            return _uncalled(game, hand)
        case "call", _:
            said = auction.calls(game, hand, row.dealer)
            if at > len(said):
                raise Refused("It is not that player’s turn to bid yet.", "auction")
            bid = None if value == "pass" else added_up(value, "bid")
            return auction.with_calls(game, hand, row.dealer, (*said[:at], bid, *said[at + 1 :]))

    number = added_up(value, fact.name)
    match fact.name:
        case "dealer":
            dealer = None if number == row.before.dealer else number
            return replace(hand, dealer=dealer, auction=(), auction_so_far=())
        case "bidder":
            stuck = hand.bid is not None and hand.bid < game.rules.min_bid
            return replace(rebid, bidder=number, bid=None if stuck else hand.bid)
        case "bid":
            return replace(rebid, bid=number, moon=None)
        case "nine":
            return replace(hand, nine=number)
        case "called":
            return replace(hand, called=number)
        case "meld" | "more":
            number += (entry(hand.meld, at) or 0) if fact.name == "more" else 0
            shares = tuple(
                None if game.side_of(s) == at else n for s, n in enumerate(hand.player_meld)
            )
            return replace(hand, meld=with_entry(hand.meld, sides, at, number), player_meld=shares)
        case "share":
            shares = with_entry(hand.player_meld, len(game.seats), at, number)
            meld = with_entry(hand.meld, sides, game.side_of(at), None)
            return replace(hand, meld=meld, player_meld=shares)
        case "cards":
            return _with_cards(game, row, at, number)
        case "claim":
            cards = with_entry((), sides, at, number or None)
            return replace(hand, called=at, cards=cards, no_tricks=())
        case "adjust":
            adjust = with_entry(hand.adjust, sides, at, number)
            return replace(hand, adjust=tuple(n or 0 for n in adjust))
    raise Refused(f"{shown(value)} does not answer that question.", fact.name)


def _with_cards(game: Game, row: Row, side: int, points: int) -> Hand:
    rules, hand = game.rules, row.hand
    if row.outcome == "open" and called_part_way(rules, hand):
        hand = _uncalled(game, hand)  # a correction left the call short: play on
    recount = all_in(filled(rules, hand)) and not called_part_way(rules, hand)
    hand = replace(hand, no_tricks=(), called=None if recount else hand.called)
    hand = replace(
        hand, cards=with_entry(() if recount else hand.cards, len(game.sides), side, points)
    )
    if game.melds_in_play:
        hand = replace(hand, meld=tuple(entry(hand.meld, s) or 0 for s in game.sides))
    return replace(hand, cards=filled(rules, hand))
