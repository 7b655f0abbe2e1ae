"""The front page, and the page that starts a game."""

from dataclasses import dataclass

from ..book import players, queries, scorebooks
from ..book.database import Scorebook
from ..pinochle.cards import Card, Suit
from ..pinochle.meld import cards_for
from ..pinochle.refusal import listed
from ..pinochle.rules.rules import MeldKind, Rules
from .rule_choices import RuleChoices, RulesPicker
from .scoreboard import Scoreboard, scoreboard
from .words import short_date

GAMES_OFFERED = 4


@dataclass(frozen=True)
class Unfinished:
    game_id: str
    scoreboard: Scoreboard
    date: str


@dataclass(frozen=True)
class HomePage:
    name: str
    playing: list[Unfinished]
    emblem: tuple[Card, ...] = cards_for(MeldKind.PINOCHLE, Suit.SPADES)


@dataclass(frozen=True)
class Tables:
    """What the form's script needs to show who plays with whom under one set of rules."""

    sides: dict[int, list[list[int]]]  # for each number of players, the seats on each side
    hint: str


@dataclass(frozen=True)
class NewGamePage:
    picker: RulesPicker
    tables: dict[str, Tables]
    known: list[str]


def home_page(book: Scorebook) -> HomePage:
    return HomePage(
        scorebooks.name_of(book),
        [
            Unfinished(each.game.id, scoreboard(each.game, each.sheet), short_date(each.game.date))
            for each in queries.in_progress(book, GAMES_OFFERED)
        ],
    )


def new_game_page(book: Scorebook, choices: RuleChoices) -> NewGamePage:
    tables = {key: _tables(rules) for key, rules in choices.options.items()}
    return NewGamePage(choices.picker, tables, players.remembered(book))


def _tables(rules: Rules) -> Tables:
    sides = {s.players: [list(s.seats_of(side)) for side in s.sides] for s in rules.seatings}
    partners = " The sides sit alternately." if rules.seatings[-1].has_partners else ""
    return Tables(sides, f"For {listed(rules.player_counts, 'or')} players.{partners}")
