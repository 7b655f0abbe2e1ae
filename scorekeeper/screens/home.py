"""The front page."""

from dataclasses import dataclass

from ..book import queries, scorebooks
from ..book.database import Scorebook
from ..pinochle.cards import Card, Suit
from ..pinochle.meld import cards_for
from ..pinochle.rules.rules import MeldKind
from .scoreboard import Scoreboard, scoreboard
from .words import longest_word

GAMES_OFFERED = 4


@dataclass(frozen=True)
class Unfinished:
    game_id: str
    scoreboard: Scoreboard
    date: str

    @property
    def letters(self) -> int:
        return longest_word(side.name for side in self.scoreboard.sides)


@dataclass(frozen=True)
class HomePage:
    name: str
    playing: list[Unfinished]
    emblem: tuple[Card, ...] = cards_for(MeldKind.PINOCHLE, Suit.SPADES)


def home_page(book: Scorebook) -> HomePage:
    return HomePage(
        scorebooks.name_of(book),
        [
            Unfinished(each.game.id, scoreboard(each.game, each.sheet), each.game.date)
            for each in queries.in_progress(book, GAMES_OFFERED)
        ],
    )
