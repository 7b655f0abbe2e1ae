"""Labels for what someone did, in a few words to follow "Undo"."""

from typing import assert_never

from scorekeeper.pinochle.entry import facts, record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.seating import Lineup
from scorekeeper.screens.text import format_signed


def describe_action(game: Game, action: record.Action) -> str:
    match action:
        case record.Answer(answer=""):
            return "no note" if action.fact == facts.Note() else "nothing"
        case record.Answer():
            return _describe_answer(game.get_lineup(action.index), action.fact, action.answer)
        case record.HandPut():
            return f"hand {action.number}"
        case record.HandRemoval():
            return f"removing hand {action.number}"
        case record.HandInsertion():
            return f"inserting hand {action.number}"
        case record.Amendment():
            return _describe_amendment(action)
        case record.LabeledAction():
            return action.words
    assert_never(action)


def _describe_amendment(amendment: record.Amendment) -> str:
    match amendment:
        case record.Amendment.DETAILS:
            return "edit"
        case record.Amendment.RULES:
            return "change of rules"
        case record.Amendment.NAMES:
            return "name change"
        case record.Amendment.SUBSTITUTES:
            return "substitute"
        case record.Amendment.CARRIED_OVER:
            return "totals from paper"
        case record.Amendment.STOPPED:
            return "stop"
        case record.Amendment.AWARDED:
            return "forfeit"
        case record.Amendment.TAKEN_UP:
            return "resume"
        case record.Amendment.PUT_ASIDE:
            return "finish later"
        case record.Amendment.UPDATED:
            return "update"
        case record.Amendment.REPLACED:
            return "import"
    assert_never(amendment)


def _describe_answer(lineup: Lineup, fact: facts.Fact, answer: str) -> str:
    def name_player(seat: int) -> str:
        return lineup.get_name(seat) if seat in lineup.seating.seats else "nobody"

    def name_side(value: int | facts.Keyword) -> str:
        named = isinstance(value, int) and value in lineup.seating.sides
        return lineup.format_side_name(int(value)) if named else "nobody"

    match fact:
        case facts.Dealer():
            return f"dealer {name_player(fact.parse(answer))}"
        case facts.Bidder():
            seat = fact.parse(answer)
            return "all pass" if isinstance(seat, facts.Keyword) else f"bidder {name_player(seat)}"
        case facts.Bid() | facts.AuctionCall():
            return "pass" if fact.parse(answer) is facts.Keyword.PASS else f"bid {answer}"
        case facts.Trump():
            return fact.parse(answer).word
        case facts.TrumpNine():
            return f"nine for {name_side(fact.parse(answer))}"
        case facts.SideMeld() | facts.BidderMeld():
            return f"meld {answer}"
        case facts.PlayerMeld():
            return f"{name_player(fact.seat)}’s meld {answer}"
        case facts.AddedMeld():
            return f"meld {format_signed(fact.parse(answer), plus=True)}"
        case facts.ThrownIn():
            return "no throw-in" if fact.parse(answer) is facts.Keyword.NONE else "throw-in"
        case facts.Conceded():
            return "giving up" if fact.parse(answer) is facts.Keyword.YES else "playing on"
        case facts.Renege():
            return f"renege by {name_side(fact.parse(answer))}"
        case facts.Partner():
            return f"partner {name_player(fact.parse(answer))}"
        case facts.MoonResult():
            return f"moon {answer}"
        case facts.CardPoints() | facts.BidderCards():
            return f"cards {answer}"
        case facts.NoTricks():
            return "no trick" if fact.parse(answer) else "trick taken"
        case facts.GameCaller():
            return f"game called by {name_side(fact.parse(answer))}"
        case facts.MidHandCall():
            return "calling game"
        case facts.HandScore():
            if isinstance(score := fact.parse(answer), facts.Keyword):
                return "clearing the scores"
            return f"score {format_signed(score)}"
        case facts.Adjustment():
            return f"adjustment {format_signed(fact.parse(answer))}"
        case facts.Note():
            return "note"
    assert_never(fact)
