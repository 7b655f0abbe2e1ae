"""The meld calculator and bid advice. Picks arrive in a request's body and are never kept."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, render_template, request

from ...book import queries
from ...pinochle import auction, meld
from ...pinochle.advice import Advice, PartnersCall, advise
from ...pinochle.cards import SUITS, Cards, Suit
from ...pinochle.refusal import Refused
from ...pinochle.rules.rules import Rules
from ...pinochle.validation.cards import read_cards
from ..access import book
from ..hand_view import HandView
from ..rule_choices import RuleChoices

routes = Blueprint("calculator", __name__)


@dataclass
class Count:
    picks: Counter[Any]
    melds: dict[str, list[meld.Meld]] = field(default_factory=dict)  # by trump
    impossible: dict[str, str] = field(default_factory=dict)

    @property
    def totals(self) -> dict[str, int]:
        return {suit: meld.points_of(melds) for suit, melds in self.melds.items()}


@dataclass
class Bidding:
    """What advice is given against: the recorded auction for a seat, or what was picked."""

    partner: PartnersCall
    high_bid: int | None
    seat: int | None = None
    turn: int | None = None  # set when it is that seat's turn to speak


@routes.route("/calculator", methods=["GET", "POST"])
def calculator() -> str:
    kept = queries.get(book(), request.args["game"]) if "game" in request.args else None
    choices = None if kept else RuleChoices.of(book())
    view = None
    if kept:
        index = kept.index_of(request.args.get("hand", type=int))
        index = kept.sheet.current if index is None else index
        view = None if index is None else HandView(kept, index)
        rules, most = (
            kept.game.rules,
            kept.game.rules.most_cards(kept.game.rules.seating(len(kept.game.players))),
        )
    elif choices:
        rules = choices.rules(request.args.get("rules"))
        most = rules.most_cards()

    mode = request.form.get("mode") or request.args.get("mode", "")
    mode = mode if mode == "tiles" or (mode == "bid" and rules.one_round) else "cards"
    cards, tiles = _picked_cards(rules, most), _picked_tiles(rules)
    count = _count(rules, tiles if mode == "tiles" else cards, named=mode == "tiles")
    bidding = _bidding(view)
    advice: Advice | None = None
    if mode == "bid" and cards.total() == most:
        advice = advise(rules, cards, bidding.partner, bidding.high_bid)
    known, picked = view and view.row.hand.trump, request.form.get("trump")
    best = advice.trump if advice else max(SUITS, key=lambda suit: count.totals[suit])
    return render_template(
        "calculator/page.html",
        kept=kept,
        view=view,
        choices=choices,
        rules=rules,
        most=most,
        mode=mode,
        cards=cards,
        tiles=tiles,
        tile_limits=meld.tiles(rules),
        meld_names=meld.NAMES,
        count=count,
        trump=known or (picked if picked in SUITS else best),
        trump_known=bool(known),
        advice=advice,
        bidding=bidding,
    )


def _picked_cards(rules: Rules, most: int) -> Cards:
    def read(name: str) -> Cards:
        return read_cards(request.form.get(name, ""), rules, most)

    held = Cards() if "clear" in request.form else read("cards")
    for card in read("card"):  # a tap, where there is no script to count it
        held[card] = held[card] + 1 if held[card] < rules.copies and held.total() < most else 0
    return +held


def _picked_tiles(rules: Rules) -> Counter[meld.Tile]:
    typed = "" if "clear" in request.form else request.form.get("tiles", "")
    named = Counter([*typed.split(), request.form.get("tile", "")])
    return +Counter({key: named[key] % (most + 1) for key, most in meld.tiles(rules).items()})


def _count(rules: Rules, picks: Counter[Any], *, named: bool) -> Count:
    count = Count(picks)
    for suit in Suit:
        try:
            count.melds[suit] = (meld.add_up if named else meld.count_meld)(rules, picks, suit)
        except Refused as refusal:
            count.melds[suit], count.impossible[suit] = [], str(refusal)
    return count


def _bidding(view: HandView | None) -> Bidding:
    seat = request.form.get("seat", request.args.get("seat", type=int), int)
    said = auction.calls(view.game, view.row.hand, view.row.dealer) if view else ()
    if view is None or not (said or seat is not None):
        partner = request.form.get("partner", "")
        bid = int(partner) if partner.isdecimal() and len(partner) < 9 else None
        return Bidding("passed" if partner == "passed" else bid, request.form.get("high", type=int))
    order = [auction.speaker(view.game, view.row.dealer, turn) for turn in view.game.seats]
    turn = order.index(seat) if seat in order else min(len(said), len(order) - 1)
    before, partners_turn = said[:turn], turn - len(view.game.sides)
    partner_said: PartnersCall = (
        (before[partners_turn] or "passed") if 0 <= partners_turn < len(before) else None
    )
    is_next = turn == len(said) and view.row.hand.bidder is None and view.is_current
    return Bidding(
        partner_said, auction.highest(before) or None, order[turn], turn if is_next else None
    )
