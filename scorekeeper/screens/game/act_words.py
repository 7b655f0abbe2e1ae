"""What someone did, in a few words to follow "Undo"."""

from typing import assert_never

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.changes import Act, Amended, Answered, HandPut, HandRemoved, Worded
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.seating import Lineup
from scorekeeper.screens.words import signed


def act_in_words(game: Game, act: Act) -> str:
    match act:
        case Answered(answer=""):
            return "no note" if act.fact == facts.Note() else "nothing"
        case Answered():
            return _answer(game.lineup(act.index), act.fact, act.answer)
        case HandPut():
            return f"hand {act.number}"
        case HandRemoved():
            return f"removing hand {act.number}"
        case Amended():
            return _amendment(act)
        case Worded():
            return act.words
    assert_never(act)


def _amendment(act: Amended) -> str:
    match act:
        case Amended.DETAILS:
            return "the change of details"
        case Amended.NAMES:
            return "the change of name"
        case Amended.SUBSTITUTES:
            return "the change of seat"
        case Amended.CARRIED_OVER:
            return "the totals carried over"
        case Amended.STOPPED:
            return "stopping"
        case Amended.AWARDED:
            return "the award"
        case Amended.TAKEN_UP:
            return "carrying on"
        case Amended.PUT_ASIDE:
            return "putting aside"
        case Amended.UPDATED:
            return "the update"
    assert_never(act)


def _answer(lineup: Lineup, fact: facts.Fact, answer: str) -> str:
    def player(seat: int) -> str:
        return lineup.name(seat) if seat in lineup.seating.seats else "nobody"

    def side(value: int | Word) -> str:
        named = isinstance(value, int) and value in lineup.seating.sides
        return lineup.side_name(int(value)) if named else "nobody"

    match fact:
        case facts.Dealer():
            return f"dealer {player(fact.read(answer))}"
        case facts.Bidder():
            seat = fact.read(answer)
            return "all pass" if isinstance(seat, Word) else f"bidder {player(seat)}"
        case facts.Bid() | facts.Call():
            return "pass" if fact.read(answer) is Word.PASS else f"bid {answer}"
        case facts.Trump():
            return fact.read(answer).word
        case facts.Nine():
            return f"nine for {side(fact.read(answer))}"
        case facts.Meld():
            return f"meld {answer}"
        case facts.Share():
            return f"{player(fact.seat)}’s meld {answer}"
        case facts.MoreMeld():
            return f"meld {signed(fact.read(answer), plus=True)}"
        case facts.ThrownIn():
            return "throwing in" if fact.read(answer) is Word.YES else "playing on"
        case facts.MoonResult():
            return f"moon {answer}"
        case facts.CardPoints():
            return f"cards {answer}"
        case facts.Tricks():
            return "no trick" if fact.read(answer) else "a trick taken"
        case facts.Called():
            return f"game called by {side(fact.read(answer))}"
        case facts.Claim():
            return "calling game"
        case facts.Score():
            score = fact.read(answer)
            return "clearing the scores" if isinstance(score, Word) else f"score {signed(score)}"
        case facts.Adjust():
            return f"adjustment {signed(fact.read(answer))}"
        case facts.Note():
            return "note"
    assert_never(fact)
