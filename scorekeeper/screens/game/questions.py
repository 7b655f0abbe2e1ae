"""Each fact of a hand as a question with its likely answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from ...pinochle import auction
from ...pinochle.card_points import filled
from ...pinochle.cards import Suit
from ...pinochle.entry import facts, likely, steps
from ...pinochle.entry.dealing import moved_by_another_dealer
from ...pinochle.entry.facts import Fact
from ...pinochle.entry.facts.base import Word
from ...pinochle.entry.record import Record
from ...pinochle.hand import Moon
from ...pinochle.refusal import listed
from ...pinochle.scoring import needs
from ...pinochle.scoring.score import possible_callers, trick_answers
from ...pinochle.scoring.sheet import Row
from ...pinochle.seating import Side
from ..controls import Button, Choice, Layout, Mode, Sign, Tone
from ..words import sentences, verb
from . import forecast
from .hand_view import HandView

OfEachSide = facts.Meld | facts.CardPoints | facts.Claim


@dataclass(frozen=True)
class Question:
    heading: str
    layout: Layout
    choices: list[Choice] = field(default_factory=list)
    hint: str = ""
    words: list[Choice] = field(default_factory=list)  # answers that are not in the grid
    switch: Button | None = None  # the same question about someone else
    detours: list[Button] = field(default_factory=list)
    sign: Sign | None = None
    way_back: Choice | None = None  # on the keypad, in place of Cancel


def ask(view: HandView, fact: Fact) -> Question:
    rules, lineup, hand = view.game.rules, view.lineup, view.hand
    bidder = "the bidder" if hand.bidder is None else lineup.name(hand.bidder)
    match fact:
        case facts.Dealer():
            return Question("Who dealt this hand?", Layout.SEATS, _players(view), _redeal(view))
        case facts.Bidder():
            return _bidder(view)
        case facts.Bid():
            return Question(
                f"What did {bidder} bid?",
                Layout.NUMBERS,
                _bids(view, likely.bids(view.game, view.row)),
                _if_rebid(view, all_pass=False),
                words=[Choice(Word.MOON, "Shoot the moon", Tone.MINOR)] if rules.moon else [],
                detours=[Button("Another bid…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER)],
            )
        case facts.Call():
            return _call(view, fact)
        case facts.Trump():
            return Question(
                "What is trump?" if rules.bidding else "Which suit was turned for trump?",
                Layout.SUITS,
                [Choice(suit, suit.word.capitalize()) for suit in Suit],
                detours=_just_the_scores(view, fact),
            )
        case facts.Nine():
            return Question(
                "Who scored the nine?",
                Layout.NAMES,
                _sides(view, view.game.sides),
                f"The trump nine, turned by the dealer or exchanged, scores {rules.nine}.",
                words=[Choice(Word.NONE, "Nobody", Tone.MINOR)],
            )
        case facts.Meld():
            return _meld(view, fact)
        case facts.Share():
            return _share(view, fact)
        case facts.MoreMeld():
            heading = f"Add meld for {lineup.side_name(fact.side)}"
            hint = f"{hand.meld[fact.side] or 0} so far."
            return Question(heading, Layout.KEYPAD, hint=hint, sign=Sign.PLUS)
        case facts.ThrownIn():
            choices = [Choice(Word.YES, "Yes, thrown in"), Choice(Word.NONE, "No, played out")]
            return Question(f"Did {bidder} throw the hand in?", Layout.NAMES, choices)
        case facts.MoonResult():
            choices = [Choice(Moon.MADE, "Yes, every trick"), Choice(Moon.FAILED, "No")]
            hint = f"{rules.moon} to win or lose."
            return Question(f"Did {bidder} make the moon?", Layout.NAMES, choices, hint)
        case facts.CardPoints():
            return _card_points(view, fact)
        case facts.Claim():
            return _claim(view, fact)
        case facts.Tricks():
            return _tricks(view, fact)
        case facts.Called():
            return _called(view)
        case facts.Score():
            return _score(view, fact)
        case facts.Adjust():
            return Question(
                f"Adjust the score of {lineup.side_name(fact.side)}",
                Layout.KEYPAD,
                hint="For a renege or a misdeal. Start with − to take points away; 0 for none.",
                sign=Sign.MINUS,
            )
        case facts.Note():
            return Question("A note on this hand", Layout.NOTE)
    assert_never(fact)


def _players(view: HandView) -> list[Choice]:
    seating, dealer = view.game.seating, view.row.dealer
    captions = {seating.left_of(dealer): "bids first"} if view.game.rules.bidding else {}
    captions[dealer] = "deals"
    return [
        Choice(str(seat), name, side=seating.side_of(seat), caption=captions.get(seat, ""))
        for seat, name in enumerate(view.lineup.names)
    ]


def _sides(view: HandView, sides: Iterable[Side]) -> list[Choice]:
    return [Choice(str(side), view.lineup.side_name(side), side=side) for side in sides]


def _number(number: int, tone: Tone = Tone.PLAIN) -> Choice:
    return Choice(str(number), str(number), tone)


def _bids(view: HandView, bids: list[int]) -> list[Choice]:
    shown = (auction.meld_shown(view.game.rules, bid) for bid in bids)
    pairs = zip(bids, shown, strict=True)
    return [_number(bid, Tone.PLAIN if meld is None else Tone.QUIET) for bid, meld in pairs]


def _against(needed: int | None, points: list[int]) -> list[Choice]:
    if needed is None:
        return [_number(n) for n in points]
    least = min((n for n in points if n >= needed), default=None)
    tones = (
        Tone.MAKES if n == least else Tone.ENOUGH if n > needed else Tone.SHORT for n in points
    )
    return list(map(_number, points, tones))


def _switch_side(view: HandView, fact: OfEachSide) -> Button:
    """To the next side that has yet to answer, or simply the next when all have."""
    others = [type(fact)(side) for side in view.game.seating.sides_from(fact.side)[1:]]
    waiting = [other for other in others if other.said(view.game, view.row) is None]
    return Button("Switch side", view.link((waiting or others)[0]))


def _just_the_scores(view: HandView, asked: Fact) -> list[Button]:
    opening = steps.opens_the_hand(view.game, view.row, asked) and not view.hand.auction_so_far
    return [Button("Just the scores…", view.link(facts.Score(0)))] if opening else []


def new_dealer_warning(record: Record, row: Row) -> str:
    moved = moved_by_another_dealer(record, row)
    return sentences(
        f"The stuck bid of {moved.stuck_bid} moves to the dealer." if moved.stuck_bid else None,
        "Another dealer starts the auction again." if moved.auction else None,
    )


def _redeal(view: HandView) -> str:
    listed_bids = auction.highest(view.hand.auction or ())
    return sentences(
        "The deal goes on round from there.",
        new_dealer_warning(view.record, view.row),
        "The winning bid stays, but not the list of each player’s bid." if listed_bids else None,
    )


def _if_rebid(view: HandView, *, all_pass: bool) -> str:
    """What another answer would erase, said before it does."""
    hand = view.hand
    wiped = all_pass and not view.game.rules.stuck_bid and (hand.bid or hand.scores.any_in)
    return sentences(
        "A change erases the list of each player’s bid."
        if hand.auction or hand.auction_so_far
        else None,
        "All pass erases the rest of this hand." if wiped else None,
    )


def _bidder(view: HandView) -> Question:
    rules, first = view.game.rules, auction.speakers(view.game.seating, view.row.dealer)[0]
    nobody = f"All pass: dealer has {rules.stuck_bid}" if rules.stuck_bid else "All pass"
    recording = [
        Button("Each bid…", view.link(facts.Call(first))),
        Button("Advice", view.calculator(Mode.BID)),
    ]
    return Question(
        "Who won the bid?",
        Layout.SEATS,
        _players(view),
        _if_rebid(view, all_pass=True),
        words=[Choice(Word.PASS, nobody, Tone.MINOR)],
        detours=(recording if rules.one_round else []) + _just_the_scores(view, facts.Bidder()),
    )


def _call(view: HandView, fact: facts.Call) -> Question:
    game, row = view.game, view.row
    said = auction.calls(game.seating, view.hand, row.dealer)[: fact.turn(game, row)]
    meanings = []
    for seat, bid in zip(auction.speakers(game.seating, row.dealer), said, strict=False):
        name = view.lineup.name(seat)
        if bid and auction.means_three_aces(game.rules, bid):
            meanings.append(f"{name} shows three aces.")
        elif bid:
            meld = auction.meld_shown(game.rules, bid)
            meanings.append(
                f"{name} wants trump." if meld is None else f"{name} shows {meld} meld."
            )
    return Question(
        f"{view.lineup.name(fact.seat)} bids…",
        Layout.NUMBERS,
        _bids(view, likely.calls(game, row, fact)),
        " ".join(meanings) or "Ending in 5 asks for trump; in 0 shows meld.",
        words=[Choice(Word.PASS, "Pass", Tone.STRONG)],
        detours=[
            Button("Another…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER),
            Button("Advice", view.calculator(Mode.BID, fact.seat)),
        ],
    )


def _meld(view: HandView, fact: facts.Meld) -> Question:
    seating = view.game.seating
    seats = sorted(seating.seats_of(fact.side), key=lambda s: view.hand.player_meld[s] is not None)
    first_share = facts.Share(seats[0])
    by_player = [Button("By player…", view.link(first_share))] if seating.has_partners else []
    together = "Both partners" if len(seats) == 2 else "All the partners"
    return Question(
        f"{view.lineup.side_name(fact.side)} melded…",
        Layout.NUMBERS,
        _against(None, likely.melds(view.game.rules)),
        forecast.to_make(view.game, view.row) or (f"{together} together." if by_player else ""),
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
        detours=[
            Button("Another…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER),
            *by_player,
            Button("Calculator", view.calculator(Mode.CARDS)),
        ],
    )


def _share(view: HandView, fact: facts.Share) -> Question:
    seating, shares = view.game.seating, view.hand.player_meld
    side, partner = seating.side_of(fact.seat), facts.Share(seating.partner_of(fact.seat))
    known = [
        f"{view.lineup.name(seat)}’s {shares[seat]}"
        for seat in seating.seats_of(side)
        if seat != fact.seat and shares[seat] is not None
    ]
    return Question(
        f"{view.lineup.name(fact.seat)} melded…",
        Layout.NUMBERS,
        _against(None, likely.melds(view.game.rules)),
        f"To add to {listed(known)}." if known else "This player only.",
        sign=Sign.PLUS,
        switch=Button("Switch partner", view.link(partner)) if seating.has_partners else None,
        detours=[
            Button("Another…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER),
            Button("One total…", view.link(facts.Meld(side))),
            Button("Calculator", view.calculator(Mode.CARDS)),
        ],
    )


def _card_points(view: HandView, fact: facts.CardPoints) -> Question:
    game, row = view.game, view.row
    needed = needs.to_make(game, row) if needs.bidding_side(game, row) == fact.side else None
    points = likely.card_points(game, row, fact)
    if view.hand.cards.any_in and not filled(game.rules, view.hand).all_in:
        hint = f"{points[-1]} are left."
    elif needed and not needs.out_of_reach(game, row):
        hint = f"{'They need' if game.seating.has_partners else 'Needs'} {needed} to make it."
    else:
        hint = forecast.to_make(game, row) or "Card points."
    return Question(
        f"{view.lineup.side_name(fact.side)} took…",
        Layout.NUMBERS,
        _against(needed, points),
        hint,
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
        detours=[Button("Count the pile…", view.link(fact, Layout.PILE))],
    )


def _claim(view: HandView, fact: facts.Claim) -> Question:
    needed = needs.to_go(view.game, view.row, fact.side)
    return Question(
        f"{view.lineup.side_name(fact.side)} {verb(view.game.seating, 'call')} game",
        Layout.NUMBERS,
        _against(needed, likely.any_card_points(view.game.rules)),
        f"Card points so far? It takes {needed}.",
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
    )


def _tricks(view: HandView, fact: facts.Tricks) -> Question:
    game, side_name = view.game, view.lineup.side_name
    answers = [sides for sides in trick_answers(game, view.hand, view.row.before.totals) if sides]
    doubtful = sorted({side for sides in answers for side in sides})
    if len(answers) == 1:
        railroad = game.rules.railroad and len(answers[0]) == len(game.sides) - 1
        yes, noes = "Yes, a trick", ["No trick: a railroad" if railroad else "No trick"]
    else:
        yes = "Yes, each took one"
        noes = [f"No trick for {listed(map(side_name, sides))}" for sides in answers]
    labels = zip([(), *answers], [yes, *noes], strict=True)
    return Question(
        f"Did {listed(map(side_name, doubtful)) if doubtful else 'every side'} take a trick?",
        Layout.NAMES,
        [Choice(fact.spell(sides), label) for sides, label in labels],
        "A trick can be worth no points, and still count.",
    )


def _called(view: HandView) -> Question:
    rivals = possible_callers(view.game, view.hand, view.row.before.totals)
    return Question(
        "Who called game first?",
        Layout.NAMES,
        _sides(view, rivals or view.game.sides),
        f"More than one side reached {view.game.rules.target}." if rivals else "",
        words=[] if rivals else [Choice(Word.NONE, "Nobody", Tone.MINOR)],
    )


def _score(view: HandView, fact: facts.Score) -> Question:
    begun = view.hand.scores.any_in
    wipes = not begun and view.seen(fact)
    return Question(
        f"{view.lineup.side_name(fact.side)} scored…",
        Layout.KEYPAD,
        hint=sentences(
            "For this hand alone. Start with − for a set.",
            "It replaces the hand’s meld and cards." if wipes else None,
        ),
        way_back=Choice(Word.NONE, "Clear the scores", Tone.MINOR) if begun else None,
        sign=Sign.MINUS,
    )
