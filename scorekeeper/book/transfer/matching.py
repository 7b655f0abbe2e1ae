"""Matches a file's games with the scorebook's, and updates those that have gone further."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import edit, games, journal, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import GameFilter, StoredGame
from scorekeeper.book.players import Roster, list_player_names
from scorekeeper.book.serialization import dump_json
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.source import ParsedGame
from scorekeeper.pinochle.entry.comparison import is_continuation, restores_undone_change
from scorekeeper.pinochle.entry.record import Change, compute_update
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.seating import normalize_name, normalize_text
from scorekeeper.pinochle.validation.players import check_lineups


def is_safe_update(game: Game, of: Game) -> bool:
    try:
        check_lineups(game)  # a substitute there may be one of the players, by their name here
    except InputError:
        return False
    return is_continuation(game.rename_players(normalize_name), of.rename_players(normalize_name))


def holds_undone_changes(
    connection: sa.Connection, book: Scorebook, game: Game, here: StoredGame
) -> bool:
    """Return whether a copy that is ahead holds something that was removed or undone here."""

    def respell(change: Change) -> Change:
        both = change.details
        return replace(change, details=both and (spell(both[0]), spell(both[1])))

    def spell(each: Game) -> Game:
        return each.rename_players(normalize_name)

    history = journal.list_changes(connection, here, Roster(connection, book).names)
    record = replace(here.record, game=spell(here.game))
    return restores_undone_change(spell(game), record, list(map(respell, history)))


def update_game(
    connection: sa.Connection, book: Scorebook, game: Game, played_on: str | None
) -> bool:
    """Under the write lock. False if the game here has changed so that something would be lost."""
    here = queries.find_game(connection, book, game.id)
    if here is None or here.deleted or not is_safe_update(game, here.game):
        return False
    if holds_undone_changes(connection, book, game, here):
        return False
    change = compute_update(here.record, game)
    edit.apply_change(connection, book, here, change, live=False, played_on=played_on)
    return True


class GameMatch(NamedTuple):
    game: Game  # with its id; if it has gone further, with the names that it has here
    status: ImportStatus
    here: Game | None = None  # where the two differ


class GameMatcher:
    """Takes one file's games in order."""

    def __init__(self, connection: sa.Connection, book: Scorebook) -> None:
        self._connection, self._book = connection, book
        self._players = {normalize_name(name) for name in list_player_names(book)}
        self._dates = set(queries.list_game_dates(book))
        self._seen = Counter[str]()
        self._unclaimed: dict[str, dict[str, list[str]]] = {}  # ids, by date and contents
        self._dates_added_to = set[str]()
        self.new_players = Counter[str]()  # with their games

    def match(self, arrival: ParsedGame) -> GameMatch:
        game = self._assign_id(arrival)
        try:
            here = queries.find_game(self._connection, self._book, game.id)
        except DamagedRowError:
            return GameMatch(game, ImportStatus.DAMAGED)
        twin = self._claim_identical_game(arrival, here)
        if here is not None:
            return self._compare_with_stored(arrival, game, here)
        if twin:
            return GameMatch(game, ImportStatus.SAME)
        self._dates_added_to.add(game.date)
        self._count_new_players(game)
        return GameMatch(game, ImportStatus.NEW)

    def list_remarks(self) -> list[str]:
        """After the last game. A game corrected in the file looks new, beside its old self."""
        dates = [d for d in self._dates_added_to if any(self._unclaimed.get(d, {}).values())]
        if not dates:
            return []
        more = f" and {len(dates) - 1} later" if dates[1:] else ""
        return [
            f"For {min(dates)}{more}, the file has a new game and lacks one that is here. If the "
            "new one is a correction, delete the old one from the history."
        ]

    def _assign_id(self, arrival: ParsedGame) -> Game:
        """A game with no id gets one from its contents and how many just like it came before."""
        key = arrival.game.id or _hash_contents(arrival.game, arrival)
        self._seen[key] += 1
        if not arrival.game.id:
            return replace(arrival.game, id=games.generate_id((key, self._seen[key])))
        if self._seen[key] > 1:
            message = f"The id {key} came earlier. A game is given once, with its rows together."
            raise InputError(message, "id").prefix_location(arrival.place)
        return arrival.game

    def _count_new_players(self, game: Game) -> None:
        self.new_players.update(
            n for n in game.all_players if normalize_name(n) not in self._players
        )

    def _compare_with_stored(self, arrival: ParsedGame, game: Game, here: StoredGame) -> GameMatch:
        if here.deleted and not arrival.deleted:
            return GameMatch(game, ImportStatus.DELETED)
        named = self._apply_local_names(arrival.game, here.game)
        if here.night:  # whose date it has, and which is compared by itself
            named = replace(named, date=here.game.date)
        if _hash_contents_loosely(named, arrival) == _hash_contents_loosely(here.game, arrival):
            return GameMatch(game, ImportStatus.SAME)
        if arrival.game.id and not arrival.deleted:  # only an export is a copy of a game in play
            named = named if arrival.dated else replace(named, date=here.game.date)
            if is_safe_update(named, here.game):
                if holds_undone_changes(self._connection, self._book, named, here):
                    return GameMatch(game, ImportStatus.UNDONE, here.game)
                self._count_new_players(named)
                return GameMatch(named, ImportStatus.FURTHER, here.game)
            if is_safe_update(here.game, named):
                return GameMatch(game, ImportStatus.BEHIND, here.game)
        return GameMatch(game, ImportStatus.CHANGED, here.game)

    def _apply_local_names(self, game: Game, here: Game) -> Game:
        """A name that nobody has now has been renamed or merged since."""
        seated = {(each.from_hand, each.seat): each.player for each in here.substitutes}
        now = {
            each.player: seated[each.from_hand, each.seat]
            for each in game.substitutes
            if (each.from_hand, each.seat) in seated
        }
        now.update(zip(game.players, here.players, strict=False))
        return game.rename_players(
            lambda name: name if normalize_name(name) in self._players else now.get(name, name)
        )

    def _claim_identical_game(self, arrival: ParsedGame, here: StoredGame | None) -> bool:
        """Finds the same game under another id, as when a name was mended in the file too."""
        date = arrival.game.date
        if arrival.game.id or not arrival.dated or date not in self._dates:
            return False
        if date not in self._unclaimed:
            self._unclaimed[date] = {}
            for each in queries.iter_games(self._book, GameFilter(since=date, until=date)):
                likeness = _hash_contents_loosely(each.game, arrival)
                self._unclaimed[date].setdefault(likeness, []).append(each.game.id)
        twins = self._unclaimed[date].get(
            _hash_contents_loosely(here.game if here else arrival.game, arrival)
        )
        return bool(twins and twins.pop())


def _hash_contents(game: Game, arrival: ParsedGame) -> str:
    """Stored ids are made from this, so it must never change."""
    said = replace(
        game.rename_players(normalize_text), id="", date=game.date if arrival.dated else ""
    )
    # A typed game is stopped only because its totals do not end it.
    said = replace(said, stopped=game.stopped and bool(arrival.game.id))
    return games.generate_id(dump_json(said.as_json()))


def _hash_contents_loosely(game: Game, arrival: ParsedGame) -> str:
    return _hash_contents(game.rename_players(normalize_name), arrival)
