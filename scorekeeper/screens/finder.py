"""Help me find our game: a few questions, then a sample hand to agree with or correct."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.pinochle import finder
from scorekeeper.pinochle.example import build_example_hand
from scorekeeper.pinochle.finder import Deck
from scorekeeper.pinochle.limits import MAX_PLAYERS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.example_hand import build_example_steps
from scorekeeper.screens.house_rules import list_rules_taken
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_wording import WORDINGS, describe_rules


class FinderStep(StrEnum):
    """The questions, the forms that each change a few rules, and the sample hand."""

    PLAYERS = auto()
    DECK = auto()
    GAME = auto()
    RUN = auto()
    PASSING = auto()
    ENDING = auto()
    SAMPLE = auto()
    MELD = auto()
    CARDS = auto()
    MADE = auto()
    SET = auto()
    BID = auto()
    OTHER = auto()


class FormPart(NamedTuple):
    heading: str
    rules: tuple[str, ...] | None  # None is all of them
    complaint: str = ""  # what a table says of the sample hand, which these rules would fix


FORM_PARTS = {
    FinderStep.MELD: FormPart(
        "What is meld worth?", ("meld", "run_extras", "min_meld"), "The meld is different"
    ),
    FinderStep.CARDS: FormPart(
        "How are tricks counted?",
        ("counting", "min_cards", "save_meld", "railroad"),
        "The card points are different",
    ),
    FinderStep.MADE: FormPart(
        "What does making the bid score?",
        ("bidder_scores", "spades_double", "kitty", "units"),
        "Making the bid scores differently",
    ),
    FinderStep.SET: FormPart(
        "What does a set cost?",
        ("set_to_opponents", "throw_in", "throw_in_bonus"),
        "A failed bid scores differently",
    ),
    FinderStep.BID: FormPart(
        "How do you bid?", ("min_bid", "stuck_bid", "bid_steps"), "We bid differently"
    ),
    FinderStep.ENDING: FormPart(
        "What ends the game?", ("hands", "target", "lose_at", "win_by"), "The game ends differently"
    ),
    FinderStep.OTHER: FormPart("All the rules", None, "Something else is different"),
}
_DECKS = {
    Deck.SINGLE: ("One deck, with nines", "48 cards: two of each, nine to ace"),
    Deck.DOUBLE: ("Two decks, no nines", "80 cards: four of each, jack to ace"),
    Deck.DOUBLE_WITH_NINES: ("Two decks, with nines", "96 cards: four of each, nine to ace"),
    Deck.OTHER: ("Something else", "Just add up the scores that we enter"),
}
Query = dict[str, object]  # what a link carries: the step, and the answers so far


class FinderAnswer(NamedTuple):
    label: str
    query: Query
    detail: str = ""


def build_query(step: FinderStep, players: int, rules: Rules) -> Query:
    return {"step": step, "players": players, "rules": rules.key, "house": json.dumps(rules.house)}


def _build_next_query(done: FinderStep, players: int, rules: Rules) -> Query:
    """Return the link to the next question that applies to these rules."""
    if done is FinderStep.GAME and rules.has_meld:
        return build_query(FinderStep.RUN, players, rules)
    may_pass = done is FinderStep.RUN and finder.may_pass_cards(rules, players)
    return build_query(FinderStep.PASSING if may_pass else FinderStep.ENDING, players, rules)


def ask_player_count() -> TemplateData:
    answers = [
        FinderAnswer(f"{count} players", {"step": FinderStep.DECK, "players": count})
        for count in range(2, MAX_PLAYERS + 1)
    ]
    return TemplateData(heading="How many play?", hint="", answers=answers)


def ask_deck(players: int) -> TemplateData:
    answers = []
    for deck, (label, detail) in _DECKS.items():
        only, *others = finder.list_candidates(players, deck)
        query: Query = {"step": FinderStep.GAME, "players": players, "deck": deck}
        query = query if others else _build_next_query(FinderStep.GAME, players, only)
        answers.append(FinderAnswer(label, query, detail))
    return TemplateData(
        heading="Which cards do you use?", hint="Look at whether there are nines.", answers=answers
    )


def ask_game(players: int, deck: Deck) -> TemplateData:
    answers = [
        FinderAnswer(
            get_words(rules).characterize_game(rules.get_seating(players)),
            _build_next_query(FinderStep.GAME, players, rules),
            get_words(rules).describe_game(),
        )
        for rules in finder.list_candidates(players, deck)
    ]
    hint = "Pick the closest. You can change any number later."
    return TemplateData(heading="Which sounds like your table?", hint=hint, answers=answers)


def ask_run_value(players: int, rules: Rules) -> TemplateData:
    answers = [
        FinderAnswer(
            str(run), _build_next_query(FinderStep.RUN, players, finder.set_run_value(rules, run))
        )
        for run in finder.list_run_values(rules)
    ]
    hint = (
        "That is ace, ten, king, queen and jack of trump. If it is none of these, pick the nearest."
    )
    return TemplateData(heading="What is a run worth?", hint=hint, answers=answers)


def ask_cards_passed(players: int, rules: Rules) -> TemplateData:
    answers = []
    for count, words in WORDINGS["pass_cards"].answers.items():
        passing = parse_rules(rules.key, {**rules.house, "pass_cards": count}) if count else rules
        query = _build_next_query(FinderStep.PASSING, players, passing)
        answers.append(FinderAnswer(f"Yes, {words}" if count else "No", query))
    hint = "That is between the bidder and partner, before the meld."
    return TemplateData(heading="Do you pass cards?", hint=hint, answers=answers)


def build_sample_page(players: int, rules: Rules, taken: list[str]) -> TemplateData:
    """Return the sample hand. `taken` are the names of saved rules, which a new name must avoid."""
    example = build_example_hand(rules, rules.get_seating(players)) if rules.has_meld else None
    names = ("Our game", *(f"Our game {n}" for n in range(2, len(taken) + 2)))
    return TemplateData(
        about=describe_rules(rules),
        example=example and build_example_steps(example),
        trump_heading=get_words(rules).trump_heading,
        suggested_name=next(name for name in names if name not in taken),
        complaints=[
            FinderAnswer(part.complaint, build_query(step, players, rules))
            for step, part in FORM_PARTS.items()
            if part.rules is None or list_rules_taken(rules, part.rules)
        ],
    )
