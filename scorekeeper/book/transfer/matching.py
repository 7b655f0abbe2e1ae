"""Whether a game in a file is one that the scorebook has already."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import games, players, queries
from scorekeeper.book.columns import dump
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import Filter, StoredGame
from scorekeeper.book.stored import Damaged
from scorekeeper.book.transfer.report import Status
from scorekeeper.book.transfer.source import Arrival
from scorekeeper.book.transfer.updating import holds_undone, is_ahead
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.seating import name_key, text_key


class Match(NamedTuple):
    game: Game  # with its id; if it has gone further, with the names that it has here
    status: Status
    here: Game | None = None  # where the two differ


class Matcher:
    """Takes one file's games in order."""

    def __init__(self, connection: sa.Connection, book: Scorebook) -> None:
        self._connection, self._book = connection, book
        self._players = {name_key(name) for name in players.remembered(book)}
        self._dates = set(queries.dates(book))
        self._seen = Counter[str]()
        self._unclaimed: dict[str, dict[str, list[str]]] = {}  # ids, by date and contents
        self._dates_added_to = set[str]()
        self.new_players = Counter[str]()  # with their games

    def match(self, arrival: Arrival) -> Match:
        game = self._identified(arrival)
        try:
            here = queries.find(self._connection, self._book, game.id)
        except Damaged:
            return Match(game, Status.DAMAGED)
        twin = self._claim(arrival, here)
        if here is not None:
            return self._compared(arrival, game, here)
        if twin:
            return Match(game, Status.SAME)
        self._dates_added_to.add(game.date)
        self._note_players(game)
        return Match(game, Status.NEW)

    def remarks(self) -> list[str]:
        """After the last game. A game corrected in the file looks new, beside its old self."""
        dates = [d for d in self._dates_added_to if any(self._unclaimed.get(d, {}).values())]
        if not dates:
            return []
        more = f" and {len(dates) - 1} later" if dates[1:] else ""
        return [
            f"For {min(dates)}{more}, the file has a new game and lacks one that is here. If the "
            "new one is a correction, delete the old one from the history."
        ]

    def _identified(self, arrival: Arrival) -> Game:
        """A game with no id gets one from its contents and how many just like it came before."""
        key = arrival.game.id or _contents(arrival.game, arrival)
        self._seen[key] += 1
        if not arrival.game.id:
            return replace(arrival.game, id=games.new_id((key, self._seen[key])))
        if self._seen[key] > 1:
            message = f"The id {key} came earlier. A game is given once, with its rows together."
            raise Refused(message, "id").at(arrival.place)
        return arrival.game

    def _note_players(self, game: Game) -> None:
        self.new_players.update(n for n in game.everyone if name_key(n) not in self._players)

    def _compared(self, arrival: Arrival, game: Game, here: StoredGame) -> Match:
        if here.deleted and not arrival.deleted:
            return Match(game, Status.DELETED)
        named = self._as_named_here(arrival.game, here.game)
        if here.night:  # whose date it has, and which is compared by itself
            named = replace(named, date=here.game.date)
        if _likeness(named, arrival) == _likeness(here.game, arrival):
            return Match(game, Status.SAME)
        if arrival.game.id and not arrival.deleted:  # only an export is a copy of a game in play
            named = named if arrival.dated else replace(named, date=here.game.date)
            if is_ahead(named, here.game):
                if holds_undone(self._connection, self._book, named, here):
                    return Match(game, Status.UNDONE, here.game)
                self._note_players(named)
                return Match(named, Status.FURTHER, here.game)
            if is_ahead(here.game, named):
                return Match(game, Status.BEHIND, here.game)
        return Match(game, Status.CHANGED, here.game)

    def _as_named_here(self, game: Game, here: Game) -> Game:
        """A name that nobody has now has been renamed or merged since."""
        seated = {(each.from_hand, each.seat): each.player for each in here.substitutes}
        now = {
            each.player: seated[each.from_hand, each.seat]
            for each in game.substitutes
            if (each.from_hand, each.seat) in seated
        }
        now.update(zip(game.players, here.players, strict=False))
        return game.with_names(
            lambda name: name if name_key(name) in self._players else now.get(name, name)
        )

    def _claim(self, arrival: Arrival, here: StoredGame | None) -> bool:
        """Finds the same game under another id, as when a name was mended in the file too."""
        date = arrival.game.date
        if arrival.game.id or not arrival.dated or date not in self._dates:
            return False
        if date not in self._unclaimed:
            self._unclaimed[date] = {}
            for each in queries.oldest_first(self._book, Filter(since=date, until=date)):
                likeness = _likeness(each.game, arrival)
                self._unclaimed[date].setdefault(likeness, []).append(each.game.id)
        twins = self._unclaimed[date].get(_likeness(here.game if here else arrival.game, arrival))
        return bool(twins and twins.pop())


def _contents(game: Game, arrival: Arrival) -> str:
    """Stored ids are made from this, so it must never change."""
    said = replace(game.with_names(text_key), id="", date=game.date if arrival.dated else "")
    # A typed game is stopped only because its totals do not end it.
    said = replace(said, stopped=game.stopped and bool(arrival.game.id))
    return games.new_id(dump(said.as_json()))


def _likeness(game: Game, arrival: Arrival) -> str:
    return _contents(game.with_names(name_key), arrival)
