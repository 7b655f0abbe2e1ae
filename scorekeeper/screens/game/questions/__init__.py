"""Each fact of a hand as a question with its likely answers."""

from typing import assert_never

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.hand import Moon
from scorekeeper.screens.controls import Choice, Layout, Sign, Tone
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.questions import bidding, counting
from scorekeeper.screens.game.questions.question import Question, just_the_scores, sides_as_choices
from scorekeeper.screens.kinds import get_words


def ask(view: HandView, fact: Fact) -> Question:
    rules, lineup, hand = view.game.rules, view.lineup, view.hand
    bidder = "the bidder" if hand.bidder is None else lineup.name(hand.bidder)
    match fact:
        case facts.Dealer():
            return bidding.ask_dealer(view)
        case facts.Bidder():
            return bidding.ask_bidder(view)
        case facts.Bid():
            return bidding.ask_bid(view, fact, bidder)
        case facts.Call():
            return bidding.ask_call(view, fact)
        case facts.Trump():
            return Question(
                get_words(rules).trump_question,
                Layout.SUITS,
                [Choice(suit, suit.word.capitalize()) for suit in Suit],
                detours=just_the_scores(view, fact),
            )
        case facts.Nine():
            return Question(
                "Who scored the nine?",
                Layout.NAMES,
                sides_as_choices(view, view.game.sides),
                f"The trump nine, turned by the dealer or exchanged, scores {rules.nine}.",
                words=[Choice(Word.NONE, "Nobody", Tone.MINOR)],
            )
        case facts.Meld():
            return counting.ask_meld(view, fact)
        case facts.Share():
            return counting.ask_share(view, fact)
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
            return counting.ask_card_points(view, fact)
        case facts.Claim():
            return counting.ask_claim(view, fact)
        case facts.Tricks():
            return counting.ask_tricks(view, fact)
        case facts.Called():
            return counting.ask_called(view)
        case facts.Score():
            return counting.ask_score(view, fact)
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
