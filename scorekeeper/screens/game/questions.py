"""Each fact of a hand as a question with its likely answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from scorekeeper.pinochle import auction, needs
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import facts, steps, suggestions
from scorekeeper.pinochle.entry.dealers import preview_dealer_change
from scorekeeper.pinochle.entry.facts import Fact, Keyword
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.hand import Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import (
    AnswerLayout,
    ButtonStyle,
    CalculatorTab,
    Choice,
    LinkButton,
    SignKey,
)
from scorekeeper.screens.game.forecast import describe_bid_outlook
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.text import conjugate, join_sentences


@dataclass(frozen=True)
class Question:
    heading: str
    layout: AnswerLayout
    choices: list[Choice] = field(default_factory=list)
    hint: str = ""
    words: list[Choice] = field(default_factory=list)  # answers that are not in the grid
    switch: LinkButton | None = None  # the same question about someone else
    detours: list[LinkButton] = field(default_factory=list)
    sign: SignKey | None = None
    way_back: Choice | None = None  # on the keypad, in place of Cancel


def _build_player_choices(view: HandView) -> list[Choice]:
    seating, dealer = view.game.seating, view.row.dealer
    captions = (
        {seating.get_seat_to_left(dealer): "bids first"} if view.game.rules.has_bidding else {}
    )
    captions[dealer] = "deals"
    return [
        Choice(str(seat), name, side=seating.get_side(seat), caption=captions.get(seat, ""))
        for seat, name in enumerate(view.lineup.names)
    ]


def _build_side_choices(view: HandView, sides: Iterable[Side]) -> list[Choice]:
    return [Choice(str(side), view.lineup.format_side_name(side), side=side) for side in sides]


def _build_number_choice(value: int, tone: ButtonStyle = ButtonStyle.PLAIN) -> Choice:
    return Choice(str(value), str(value), tone)


def _offer_scores_only(view: HandView, asked: Fact) -> list[LinkButton]:
    opening = steps.is_first_question(view.game, view.row, asked) and not view.hand.auction_so_far
    return [LinkButton("Just the scores…", view.build_link(facts.HandScore(0)))] if opening else []


def build_question(view: HandView, fact: Fact) -> Question:
    rules, lineup, hand = view.game.rules, view.lineup, view.hand
    bidder = "the bidder" if hand.bidder is None else lineup.get_name(hand.bidder)
    match fact:
        case facts.Dealer():
            return _ask_dealer(view)
        case facts.Bidder():
            return _ask_bidder(view)
        case facts.Bid():
            return _ask_bid(view, fact, bidder)
        case facts.AuctionCall():
            return _ask_auction_call(view, fact)
        case facts.Trump():
            return Question(
                get_words(rules).trump_question,
                AnswerLayout.SUITS,
                [Choice(suit, suit.word.capitalize()) for suit in Suit],
                detours=_offer_scores_only(view, fact),
            )
        case facts.TrumpNine():
            return Question(
                "Who scored the nine?",
                AnswerLayout.NAMES,
                _build_side_choices(view, view.game.sides),
                f"The trump nine, turned by the dealer or exchanged, scores {rules.nine}.",
                words=[Choice(Keyword.NONE, "Nobody", ButtonStyle.MINOR)],
            )
        case facts.SideMeld():
            return _ask_side_meld(view, fact)
        case facts.PlayerMeld():
            return _ask_player_meld(view, fact)
        case facts.AddedMeld():
            heading = f"Add meld for {lineup.format_side_name(fact.side)}"
            hint = f"{hand.meld[fact.side] or 0} so far."
            return Question(heading, AnswerLayout.KEYPAD, hint=hint, sign=SignKey.PLUS)
        case facts.ThrownIn():
            choices = [
                Choice(Keyword.YES, "Yes, thrown in"),
                Choice(Keyword.NONE, "No, played out"),
            ]
            return Question(f"Did {bidder} throw the hand in?", AnswerLayout.NAMES, choices)
        case facts.MoonResult():
            choices = [Choice(Moon.MADE, "Yes, every trick"), Choice(Moon.FAILED, "No")]
            hint = f"{rules.moon} to win or lose."
            return Question(f"Did {bidder} make the moon?", AnswerLayout.NAMES, choices, hint)
        case facts.CardPoints():
            return _ask_card_points(view, fact)
        case facts.MidHandCall():
            return _ask_mid_hand_call(view, fact)
        case facts.NoTricks():
            return _ask_who_took_tricks(view, fact)
        case facts.GameCaller():
            return _ask_who_called_game(view)
        case facts.HandScore():
            return _ask_hand_score(view, fact)
        case facts.Adjustment():
            return Question(
                f"Adjust the score of {lineup.format_side_name(fact.side)}",
                AnswerLayout.KEYPAD,
                hint="For a renege or a misdeal. Start with − to take points away; 0 for none.",
                sign=SignKey.MINUS,
            )
        case facts.Note():
            return Question("A note on this hand", AnswerLayout.NOTE)
    assert_never(fact)


def _build_bid_choices(view: HandView, bids: list[int]) -> list[Choice]:
    shown = (auction.decode_meld_bid(view.game.rules, bid) for bid in bids)
    pairs = zip(bids, shown, strict=True)
    return [
        _build_number_choice(bid, ButtonStyle.PLAIN if meld is None else ButtonStyle.QUIET)
        for bid, meld in pairs
    ]


def warn_of_dealer_change(record: GameRecord, row: Row) -> str:
    moved = preview_dealer_change(record, row)
    return join_sentences(
        f"The stuck bid of {moved.stuck_bid} moves to the dealer." if moved.stuck_bid else None,
        "Another dealer starts the auction again." if moved.auction else None,
    )


def _ask_dealer(view: HandView) -> Question:
    listed_bids = auction.find_highest_bid(view.hand.auction or ())
    hint = join_sentences(
        "The deal goes on round from there.",
        warn_of_dealer_change(view.record, view.row),
        "The winning bid stays, but not the list of each player’s bid." if listed_bids else None,
    )
    return Question("Who dealt this hand?", AnswerLayout.SEATS, _build_player_choices(view), hint)


def _warn_of_erased_facts(view: HandView, *, all_pass: bool) -> str:
    """What another answer would erase, said before it does."""
    hand = view.hand
    wiped = all_pass and not view.game.rules.stuck_bid and (hand.bid or hand.scores.has_any)
    return join_sentences(
        "A change erases the list of each player’s bid."
        if hand.auction or hand.auction_so_far
        else None,
        "All pass erases the rest of this hand." if wiped else None,
    )


def _ask_bidder(view: HandView) -> Question:
    rules, first = (
        view.game.rules,
        auction.list_bidding_order(view.game.seating, view.row.dealer)[0],
    )
    nobody = f"All pass: dealer has {rules.stuck_bid}" if rules.stuck_bid else "All pass"
    recording = [
        LinkButton("Each bid…", view.build_link(facts.AuctionCall(first))),
        LinkButton("Advice", view.build_calculator_link(CalculatorTab.BID)),
    ]
    return Question(
        "Who won the bid?",
        AnswerLayout.SEATS,
        _build_player_choices(view),
        _warn_of_erased_facts(view, all_pass=True),
        words=[Choice(Keyword.PASS, nobody, ButtonStyle.MINOR)],
        detours=(recording if rules.has_one_bid_each else [])
        + _offer_scores_only(view, facts.Bidder()),
    )


def _ask_bid(view: HandView, fact: facts.Bid, bidder: str) -> Question:
    return Question(
        f"What did {bidder} bid?",
        AnswerLayout.NUMBERS,
        _build_bid_choices(view, suggestions.suggest_bids(view.game, view.row)),
        _warn_of_erased_facts(view, all_pass=False),
        words=[Choice(Keyword.MOON, "Shoot the moon", ButtonStyle.MINOR)]
        if view.game.rules.moon
        else [],
        detours=[
            LinkButton(
                "Another bid…", view.build_link(fact, AnswerLayout.KEYPAD), ButtonStyle.ANOTHER
            )
        ],
    )


def _ask_auction_call(view: HandView, fact: facts.AuctionCall) -> Question:
    game, row = view.game, view.row
    said = auction.list_calls(game.seating, view.hand, row.dealer)[: fact.get_turn(game, row)]
    meanings = []
    for seat, bid in zip(auction.list_bidding_order(game.seating, row.dealer), said, strict=False):
        name = view.lineup.get_name(seat)
        if bid and auction.means_three_aces(game.rules, bid):
            meanings.append(f"{name} shows three aces.")
        elif bid:
            meld = auction.decode_meld_bid(game.rules, bid)
            meanings.append(
                f"{name} wants trump." if meld is None else f"{name} shows {meld} meld."
            )
    return Question(
        f"{view.lineup.get_name(fact.seat)} bids…",
        AnswerLayout.NUMBERS,
        _build_bid_choices(view, suggestions.suggest_auction_calls(game, row, fact)),
        " ".join(meanings) or "Ending in 5 asks for trump; in 0 shows meld.",
        words=[Choice(Keyword.PASS, "Pass", ButtonStyle.STRONG)],
        detours=[
            LinkButton("Another…", view.build_link(fact, AnswerLayout.KEYPAD), ButtonStyle.ANOTHER),
            LinkButton("Advice", view.build_calculator_link(CalculatorTab.BID, fact.seat)),
        ],
    )


OfEachSide = facts.SideMeld | facts.CardPoints | facts.MidHandCall


def _build_point_choices(needed: int | None, points: list[int]) -> list[Choice]:
    if needed is None:
        return [_build_number_choice(n) for n in points]
    least = min((n for n in points if n >= needed), default=None)
    tones = (
        ButtonStyle.MAKES if n == least else ButtonStyle.ENOUGH if n > needed else ButtonStyle.SHORT
        for n in points
    )
    return list(map(_build_number_choice, points, tones))


def _build_switch_side_button(view: HandView, fact: OfEachSide) -> LinkButton:
    """To the next side that has yet to answer, or simply the next when all have."""
    others = [type(fact)(side) for side in view.game.seating.list_sides_from(fact.side)[1:]]
    waiting = [other for other in others if other.get_value(view.game, view.row) is None]
    return LinkButton("Switch side", view.build_link((waiting or others)[0]))


def _ask_side_meld(view: HandView, fact: facts.SideMeld) -> Question:
    seating = view.game.seating
    seats = sorted(
        seating.list_seats(fact.side), key=lambda s: view.hand.player_meld[s] is not None
    )
    first_share = facts.PlayerMeld(seats[0])
    by_player = (
        [LinkButton("By player…", view.build_link(first_share))] if seating.has_partners else []
    )
    together = "Both partners" if len(seats) == 2 else "All the partners"
    return Question(
        f"{view.lineup.format_side_name(fact.side)} melded…",
        AnswerLayout.NUMBERS,
        _build_point_choices(None, suggestions.suggest_melds(view.game.rules)),
        describe_bid_outlook(view.game, view.row) or (f"{together} together." if by_player else ""),
        sign=SignKey.PLUS,
        switch=_build_switch_side_button(view, fact),
        detours=[
            LinkButton("Another…", view.build_link(fact, AnswerLayout.KEYPAD), ButtonStyle.ANOTHER),
            *by_player,
            LinkButton("Calculator", view.build_calculator_link(CalculatorTab.CARDS)),
        ],
    )


def _ask_player_meld(view: HandView, fact: facts.PlayerMeld) -> Question:
    seating, shares = view.game.seating, view.hand.player_meld
    side, partner = seating.get_side(fact.seat), facts.PlayerMeld(seating.get_partner(fact.seat))
    known = [
        f"{view.lineup.get_name(seat)}’s {shares[seat]}"
        for seat in seating.list_seats(side)
        if seat != fact.seat and shares[seat] is not None
    ]
    return Question(
        f"{view.lineup.get_name(fact.seat)} melded…",
        AnswerLayout.NUMBERS,
        _build_point_choices(None, suggestions.suggest_melds(view.game.rules)),
        f"To add to {join_words(known)}." if known else "This player only.",
        sign=SignKey.PLUS,
        switch=LinkButton("Switch partner", view.build_link(partner))
        if seating.has_partners
        else None,
        detours=[
            LinkButton("Another…", view.build_link(fact, AnswerLayout.KEYPAD), ButtonStyle.ANOTHER),
            LinkButton("One total…", view.build_link(facts.SideMeld(side))),
            LinkButton("Calculator", view.build_calculator_link(CalculatorTab.CARDS)),
        ],
    )


def _ask_card_points(view: HandView, fact: facts.CardPoints) -> Question:
    game, row = view.game, view.row
    needed = (
        get_kind(game).count_points_to_make(row.hand)
        if needs.is_bidding_side(game, row, fact.side)
        else None
    )
    points = suggestions.suggest_card_points(game, row, fact)
    if view.hand.cards.has_any and not fill_card_points(game.rules, view.hand).is_complete:
        hint = f"{points[-1]} are left."
    elif needed and not needs.is_bid_out_of_reach(game, row):
        hint = f"{'They need' if game.seating.has_partners else 'Needs'} {needed} to make it."
    else:
        hint = describe_bid_outlook(game, row) or "Card points."
    return Question(
        f"{view.lineup.format_side_name(fact.side)} took…",
        AnswerLayout.NUMBERS,
        _build_point_choices(needed, points),
        hint,
        sign=SignKey.PLUS,
        switch=_build_switch_side_button(view, fact),
        detours=[LinkButton("Count the pile…", view.build_link(fact, AnswerLayout.PILE))],
    )


def _ask_mid_hand_call(view: HandView, fact: facts.MidHandCall) -> Question:
    needed = needs.count_points_to_target(view.game, view.row, fact.side)
    return Question(
        f"{view.lineup.format_side_name(fact.side)} {conjugate(view.game.seating, 'call')} game",
        AnswerLayout.NUMBERS,
        _build_point_choices(needed, suggestions.list_card_points(view.game.rules)),
        f"Card points so far? It takes {needed}.",
        sign=SignKey.PLUS,
        switch=_build_switch_side_button(view, fact),
    )


def _ask_who_took_tricks(view: HandView, fact: facts.NoTricks) -> Question:
    game, side_name = view.game, view.lineup.format_side_name
    answers = [
        sides
        for sides in get_kind(game).list_trick_answers(view.hand, view.row.before.totals)
        if sides
    ]
    doubtful = sorted({side for sides in answers for side in sides})
    if len(answers) == 1:
        railroad = game.rules.railroad and len(answers[0]) == len(game.sides) - 1
        yes, noes = "Yes, a trick", ["No trick: a railroad" if railroad else "No trick"]
    else:
        yes = "Yes, each took one"
        noes = [f"No trick for {join_words(map(side_name, sides))}" for sides in answers]
    labels = zip([(), *answers], [yes, *noes], strict=True)
    return Question(
        f"Did {join_words(map(side_name, doubtful)) if doubtful else 'every side'} take a trick?",
        AnswerLayout.NAMES,
        [Choice(fact.format_value(sides), label) for sides, label in labels],
        "A trick can be worth no points, and still count.",
    )


def _ask_who_called_game(view: HandView) -> Question:
    rivals = get_kind(view.game).list_possible_callers(view.hand, view.row.before.totals)
    return Question(
        "Who called game first?",
        AnswerLayout.NAMES,
        _build_side_choices(view, rivals or view.game.sides),
        f"More than one side reached {view.game.rules.target}." if rivals else "",
        words=[] if rivals else [Choice(Keyword.NONE, "Nobody", ButtonStyle.MINOR)],
    )


def _ask_hand_score(view: HandView, fact: facts.HandScore) -> Question:
    begun = view.hand.scores.has_any
    wipes = not begun and view.encode_seen(fact)
    return Question(
        f"{view.lineup.format_side_name(fact.side)} scored…",
        AnswerLayout.KEYPAD,
        hint=join_sentences(
            "For this hand alone. Start with − for a set.",
            "It replaces the hand’s meld and cards." if wipes else None,
        ),
        way_back=Choice(Keyword.NONE, "Clear the scores", ButtonStyle.MINOR) if begun else None,
        sign=SignKey.MINUS,
    )
