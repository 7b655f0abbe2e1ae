"""The front page."""

from dataclasses import dataclass

from scorekeeper.book import queries, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.nights import queries as nights
from scorekeeper.pinochle.cards import Card, Suit
from scorekeeper.pinochle.meld import cards_for
from scorekeeper.pinochle.rules.rules import MeldKind
from scorekeeper.screens.night.heading import Heading, heading
from scorekeeper.screens.scoreboard import Scoreboard, scoreboard
from scorekeeper.screens.words import longest_word

GAMES_OFFERED = 4
NIGHTS_OFFERED = 2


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
    nights: list[Heading]
    emblem: tuple[Card, ...] = cards_for(MeldKind.PINOCHLE, Suit.SPADES)


def home_page(book: Scorebook) -> HomePage:
    """A family that takes turns sees its game as any other; a club sees its night."""
    games, headings = queries.in_progress(book, GAMES_OFFERED), []
    for stored in nights.under_way(book, NIGHTS_OFFERED):
        latest = stored.night.rounds[-1] if stored.night.rounds else None
        if latest and latest.only_game and latest.open_tables(stored.scores):
            with book.reading() as connection:
                games += nights.games_of(connection, book, latest).values()
        else:
            headings.append(heading(stored))
    games.sort(key=lambda each: (each.game.date, each.pk), reverse=True)
    playing = [Unfinished(g.game.id, scoreboard(g.game, g.sheet), g.game.date) for g in games]
    return HomePage(scorebooks.name_of(book), playing, headings)
