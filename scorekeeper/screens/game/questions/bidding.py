"""The questions before trump: who dealt, and who bid what."""

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.entry import facts, likely
from scorekeeper.pinochle.entry.dealing import moved_by_another_dealer
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.result import Row
from scorekeeper.screens.controls import Button, Choice, Layout, Mode, Tone
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.questions.question import Question, just_the_scores, number, players
from scorekeeper.screens.words import sentences


def _bids(view: HandView, bids: list[int]) -> list[Choice]:
    shown = (auction.meld_shown(view.game.rules, bid) for bid in bids)
    pairs = zip(bids, shown, strict=True)
    return [number(bid, Tone.PLAIN if meld is None else Tone.QUIET) for bid, meld in pairs]


def new_dealer_warning(record: Record, row: Row) -> str:
    moved = moved_by_another_dealer(record, row)
    return sentences(
        f"The stuck bid of {moved.stuck_bid} moves to the dealer." if moved.stuck_bid else None,
        "Another dealer starts the auction again." if moved.auction else None,
    )


def ask_dealer(view: HandView) -> Question:
    listed_bids = auction.highest(view.hand.auction or ())
    hint = sentences(
        "The deal goes on round from there.",
        new_dealer_warning(view.record, view.row),
        "The winning bid stays, but not the list of each player’s bid." if listed_bids else None,
    )
    return Question("Who dealt this hand?", Layout.SEATS, players(view), hint)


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


def ask_bidder(view: HandView) -> Question:
    rules, first = view.game.rules, auction.speakers(view.game.seating, view.row.dealer)[0]
    nobody = f"All pass: dealer has {rules.stuck_bid}" if rules.stuck_bid else "All pass"
    recording = [
        Button("Each bid…", view.link(facts.Call(first))),
        Button("Advice", view.calculator(Mode.BID)),
    ]
    return Question(
        "Who won the bid?",
        Layout.SEATS,
        players(view),
        _if_rebid(view, all_pass=True),
        words=[Choice(Word.PASS, nobody, Tone.MINOR)],
        detours=(recording if rules.one_round else []) + just_the_scores(view, facts.Bidder()),
    )


def ask_bid(view: HandView, fact: facts.Bid, bidder: str) -> Question:
    return Question(
        f"What did {bidder} bid?",
        Layout.NUMBERS,
        _bids(view, likely.bids(view.game, view.row)),
        _if_rebid(view, all_pass=False),
        words=[Choice(Word.MOON, "Shoot the moon", Tone.MINOR)] if view.game.rules.moon else [],
        detours=[Button("Another bid…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER)],
    )


def ask_call(view: HandView, fact: facts.Call) -> Question:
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
