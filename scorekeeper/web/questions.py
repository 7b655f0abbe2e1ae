"""Each fact of a hand as a question with its likely answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..pinochle import auction
from ..pinochle.card_points import filled, trick_answers
from ..pinochle.cards import SUITS
from ..pinochle.entry.facts import Fact, tricks_value, value_of
from ..pinochle.entry.steps import likely_values
from ..pinochle.game import Game
from ..pinochle.hand import all_in, entry
from ..pinochle.refusal import listed
from ..pinochle.scoring import needs as outlook
from ..pinochle.scoring.score import rivals_for_game
from ..pinochle.scoring.sheet import Row
from . import forecast
from .words import verb


class Choice(NamedTuple):
    value: str
    label: str
    tone: str = ""  # a class in the style sheet


@dataclass
class Question:
    heading: str
    layout: str  # numbers, names, suits, keypad or note
    choices: list[Choice] = field(default_factory=list)
    hint: str = ""
    words: list[Choice] = field(default_factory=list)  # answers that are not in the grid
    switch: tuple[str, Fact] | None = None  # the same question about someone else
    detours: list[tuple[str, Fact, str]] = field(default_factory=list)  # label, fact, how to enter


def ask(game: Game, row: Row, fact: Fact) -> Question:
    return _ASKERS[fact.name](game, row, fact)


def _numbers(
    game: Game, row: Row, fact: Fact, tone: Callable[[int], str] = lambda _: ""
) -> list[Choice]:
    return [Choice(str(n), str(n), tone(n)) for n in likely_values(game, row, fact)]


def _players(game: Game) -> list[Choice]:
    return [Choice(str(seat), name) for seat, name in enumerate(game.players)]


def _sides(game: Game, sides: Iterable[int]) -> list[Choice]:
    return [Choice(str(side), game.side_name(side)) for side in sides]


def _bidder_name(game: Game, row: Row) -> str:
    return "the bidder" if row.hand.bidder is None else game.players[row.hand.bidder]


def _bids(game: Game, row: Row, fact: Fact) -> list[Choice]:
    def tone(bid: int) -> str:
        return "" if auction.meld_shown(game.rules, bid) is None else "quiet"

    return _numbers(game, row, fact, tone)


def _switch(game: Game, row: Row, fact: Fact) -> tuple[str, Fact] | None:
    """The next side that has yet to answer, or simply the next when all have."""
    others = [Fact(fact.name, (fact.at + n) % len(game.sides)) for n in game.sides[1:]]
    return "Switch side", next(
        (f for f in others if not value_of(game, row, f).isdecimal()), others[0]
    )


def _bidder(game: Game, row: Row, fact: Fact) -> Question:
    stuck = game.rules.stuck_bid
    nobody = f"All pass: dealer has {stuck}" if stuck else "All pass"
    detours = (
        [("Each bid…", Fact("call"), ""), ("Advice", fact, "bid")] if game.rules.one_round else []
    )
    words = [Choice("pass", nobody)]
    return Question("Who won the bid?", "names", _players(game), words=words, detours=detours)


def _bid(game: Game, row: Row, fact: Fact) -> Question:
    return Question(
        f"What did {_bidder_name(game, row)} bid?",
        "numbers",
        _bids(game, row, fact),
        words=[Choice("moon", "Shoot the moon")] if game.rules.moon else [],
        detours=[("Another bid…", fact, "keypad")],
    )


def _call(game: Game, row: Row, fact: Fact) -> Question:
    said = auction.calls(game, row.hand, row.dealer)[: fact.at]
    shown = []
    for turn, bid in enumerate(said):
        name = game.players[auction.speaker(game, row.dealer, turn)]
        if bid and auction.means_three_aces(game.rules, bid):
            shown.append(f"{name} shows three aces.")
        elif bid:
            meld = auction.meld_shown(game.rules, bid)
            shown.append(f"{name} wants trump." if meld is None else f"{name} shows {meld} meld.")
    return Question(
        f"{game.players[auction.speaker(game, row.dealer, fact.at)]} bids…",
        "numbers",
        _bids(game, row, fact),
        " ".join(shown) or "Ending in 5 asks for trump; in 0 shows meld.",
        words=[Choice("pass", "Pass", "strong")],
        detours=[("Another…", fact, "keypad"), ("Advice", fact, "bid")],
    )


def _trump(game: Game, row: Row, fact: Fact) -> Question:
    suits = [Choice(suit, name.capitalize()) for suit, name in SUITS.items()]
    heading = "What is trump?" if game.rules.bidding else "Which suit was turned for trump?"
    return Question(heading, "suits", suits)


def _nine(game: Game, row: Row, fact: Fact) -> Question:
    hint = f"The trump nine, turned by the dealer or exchanged, scores {game.rules.nine}."
    question = Question("Who scored the nine?", "names", _sides(game, game.sides), hint)
    if row.hand.nine is None and row.outcome == "open":
        question.detours = [("Nobody", Fact("meld"), "")]
    else:
        question.words = [Choice("none", "Nobody")]
    return question


def _meld(game: Game, row: Row, fact: Fact) -> Question:
    by_player = [("By player…", Fact("share", fact.at), "")] if game.has_partners else []
    return Question(
        f"{game.side_name(fact.at)} melded…",
        "numbers",
        _numbers(game, row, fact),
        forecast.to_make(game, row) or ("Both partners together." if by_player else ""),
        switch=_switch(game, row, fact),
        detours=[("Another…", fact, "keypad"), *by_player, ("Calculator", fact, "cards")],
    )


def _share(game: Game, row: Row, fact: Fact) -> Question:
    partner = game.left_of(fact.at, len(game.sides))
    theirs = entry(row.hand.player_meld, partner) if game.has_partners else None
    return Question(
        f"{game.players[fact.at]} melded…",
        "numbers",
        _numbers(game, row, fact),
        "This player only." if theirs is None else f"To add to {game.players[partner]}’s {theirs}.",
        switch=("Switch partner", Fact("share", partner)) if game.has_partners else None,
        detours=[
            ("Another…", fact, "keypad"),
            ("One total…", Fact("meld", game.side_of(fact.at)), ""),
            ("Calculator", fact, "cards"),
        ],
    )


def _more(game: Game, row: Row, fact: Fact) -> Question:
    so_far = entry(row.hand.meld, fact.at) or 0
    return Question(f"Add meld for {game.side_name(fact.at)}", "keypad", hint=f"{so_far} so far.")


def _cards(game: Game, row: Row, fact: Fact) -> Question:
    hand, needed = row.hand, outlook.needed_to_make(game, row)
    bidders = hand.bidder is not None and game.side_of(hand.bidder) == fact.at

    def tone(points: int) -> str:
        return "" if needed is None or not bidders else "enough" if points >= needed else "short"

    whose = "They need" if game.has_partners else "Needs"
    hint = forecast.to_make(game, row) or "Card points."
    if hand.cards and not all_in(filled(game.rules, hand)):
        hint = f"{likely_values(game, row, fact)[-1]} are left."
    elif bidders and needed and not outlook.out_of_reach(game, row):
        hint = f"{whose} {needed} to make it."
    return Question(
        f"{game.side_name(fact.at)} took…",
        "numbers",
        _numbers(game, row, fact, tone),
        hint,
        switch=_switch(game, row, fact),
        detours=[("Count the pile…", fact, "pile")],
    )


def _claim(game: Game, row: Row, fact: Fact) -> Question:
    needed = outlook.to_go(game, row, fact.at)
    return Question(
        f"{game.side_name(fact.at)} {verb(game, 'call')} game",
        "numbers",
        _numbers(game, row, fact, lambda points: "enough" if points >= needed else "short"),
        f"Card points so far? It takes {needed}.",
        switch=_switch(game, row, fact),
    )


def _tricks(game: Game, row: Row, fact: Fact) -> Question:
    answers = [sides for sides in trick_answers(game, row.hand, row.before.totals) if sides]
    doubtful = sorted({side for sides in answers for side in sides})
    names = listed(map(game.side_name, doubtful)) if doubtful else "every side"
    if len(answers) == 1:
        railroad = game.rules.railroad and len(answers[0]) == len(game.sides) - 1
        noes = ["No trick: a railroad" if railroad else "No trick"]
    else:
        noes = [f"No trick for {listed(map(game.side_name, sides))}" for sides in answers]
    choices = [Choice(tricks_value(sides), no) for sides, no in zip(answers, noes, strict=True)]
    yes = Choice("none", "Yes, a trick" if len(answers) == 1 else "Yes, each took one")
    hint = "A trick can be worth no points, and still count."
    return Question(f"Did {names} take a trick?", "names", [yes, *choices], hint)


def _called(game: Game, row: Row, fact: Fact) -> Question:
    rivals = rivals_for_game(game, row.hand, row.before.totals)
    hint = f"More than one side reached {game.rules.target}." if rivals else ""
    words = [] if rivals else [Choice("none", "Nobody")]
    return Question(
        "Who called game first?", "names", _sides(game, rivals or game.sides), hint, words
    )


def _moon(game: Game, row: Row, fact: Fact) -> Question:
    choices = [Choice("made", "Yes, every trick"), Choice("failed", "No")]
    hint = f"{game.rules.moon} to win or lose."
    return Question(f"Did {_bidder_name(game, row)} make the moon?", "names", choices, hint)


def _thrown_in(game: Game, row: Row, fact: Fact) -> Question:
    choices = [Choice("yes", "Yes, thrown in"), Choice("none", "No, played out")]
    return Question(f"Did {_bidder_name(game, row)} throw the hand in?", "names", choices)


def _dealer(game: Game, row: Row, fact: Fact) -> Question:
    hint = "The deal goes on round from there."
    return Question("Who dealt this hand?", "names", _players(game), hint)


def _adjust(game: Game, row: Row, fact: Fact) -> Question:
    hint = "For a renege or a misdeal. Start with − to take points away; 0 for none."
    return Question(f"Adjust the score of {game.side_name(fact.at)}", "keypad", hint=hint)


def _note(game: Game, row: Row, fact: Fact) -> Question:
    return Question("A note on this hand", "note")


_ASKERS: dict[str, Callable[[Game, Row, Fact], Question]] = {
    "bidder": _bidder,
    "bid": _bid,
    "call": _call,
    "trump": _trump,
    "nine": _nine,
    "meld": _meld,
    "share": _share,
    "more": _more,
    "cards": _cards,
    "claim": _claim,
    "tricks": _tricks,
    "called": _called,
    "moon": _moon,
    "thrown_in": _thrown_in,
    "dealer": _dealer,
    "adjust": _adjust,
    "note": _note,
}
