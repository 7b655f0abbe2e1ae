"""Finds each of a file's games in the scorebook, and compares the two copies."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import games, journal, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import GameFilter, StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.book.serialization import dump_json
from scorekeeper.book.transfer.people import PlayerMatcher
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.source import ParsedGame
from scorekeeper.pinochle.entry.comparison import is_continuation, restores_undone_change
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.seating import normalize_name, normalize_text


class GameMatch(NamedTuple):
    game: Game  # with an id, and the names that its players have here
    status: ImportStatus
    here: StoredGame | None = None  # unless the two are the same
    same_as: str = ""  # otherwise, the id of the game here


def _normalize_names(game: Game) -> Game:
    return game.rename_players(normalize_name)


def _holds_undone_changes(
    connection: sa.Connection, book: Scorebook, game: Game, here: StoredGame
) -> bool:
    """Return whether a copy that is ahead holds something that was removed or undone here."""
    history = []
    for change in journal.list_changes(connection, here, Roster(connection, book).names):
        pair = change.details
        history.append(
            replace(change, details=pair and (_normalize_names(pair[0]), _normalize_names(pair[1])))
        )
    record = replace(here.record, game=_normalize_names(here.game))
    return restores_undone_change(_normalize_names(game), record, history)


def compare_copies(
    connection: sa.Connection, book: Scorebook, copy: Game, here: StoredGame
) -> ImportStatus:
    """Return how a copy, which has the names that its players have here, compares with a game."""
    theirs, ours = _normalize_names(copy), _normalize_names(here.game)
    if theirs.drop_rules_name().as_json() == ours.drop_rules_name().as_json():
        return ImportStatus.SAME
    if is_continuation(theirs, ours):
        is_undone = _holds_undone_changes(connection, book, copy, here)
        return ImportStatus.UNDONE if is_undone else ImportStatus.NEWER
    if is_continuation(ours, theirs):
        return ImportStatus.BEHIND
    is_same_table = ours.rules.is_given_like(theirs.rules) and ours.players == theirs.players
    return ImportStatus.CHANGED if is_same_table or not here.night else ImportStatus.RESEATED


class GameMatcher:
    """Compares one file's games, in order, with the scorebook's."""

    def __init__(
        self,
        connection: sa.Connection,
        book: Scorebook,
        people: PlayerMatcher,
        typed_hashes: Container[str] = (),
    ) -> None:
        """`typed_hashes` are the `seen_hashes` of an earlier pass through the same file."""
        self._connection, self._book, self._people = connection, book, people
        self._typed_hashes, self.seen_hashes = typed_hashes, set[str]()
        self._dates = set(queries.list_game_dates(book))
        self._seen = Counter[str]()
        self._unclaimed: dict[str, dict[str, list[str]]] = {}  # games' ids, by date and hash

    def match(self, parsed: ParsedGame) -> GameMatch:
        return self._match_by_id(parsed, self._assign_id(parsed))

    def _match_by_id(self, parsed: ParsedGame, game: Game) -> GameMatch:
        try:
            here = queries.find_game(self._connection, self._book, game.id)
        except DamagedRowError:
            return GameMatch(game, ImportStatus.DAMAGED)
        unnamed, game = game, self._people.rename_game(game, here.game if here else None)
        if not parsed.game.id:
            self.seen_hashes.add(own := _hash_loosely(game, parsed))
            stored = _hash_loosely(here.game, parsed) if here else own
            if stored != own and stored in self._typed_hashes:  # it was mended into another row
                return self._match_by_id(parsed, replace(unnamed, id=derive_spare_id(game.id)))
        twin = self._claim_identical_game(parsed, here.game if here else game)
        if here is not None and not (twin and here.deleted):
            return self._compare_with_stored(parsed, game, here)
        return GameMatch(game, ImportStatus.SAME if twin else ImportStatus.NEW, same_as=twin)

    def list_unclaimed(self, date: str) -> list[str]:
        """Return the ids of a date's games that a file of typed games has not matched."""
        return [game_id for ids in self._unclaimed.get(date, {}).values() for game_id in ids]

    def _assign_id(self, parsed: ParsedGame) -> Game:
        """Return the game with an id: its own, or one from its contents and earlier duplicates."""
        key = parsed.game.id or _hash_contents(parsed.game, parsed)
        self._seen[key] += 1
        if not parsed.game.id:
            return replace(parsed.game, id=games.generate_id((key, self._seen[key])))
        if self._seen[key] > 1:
            message = f"The id {key} is used twice. List each game once, with its rows together."
            raise InputError(message, "id").prefix_location(parsed.place)
        return parsed.game

    def _compare_with_stored(self, parsed: ParsedGame, game: Game, here: StoredGame) -> GameMatch:
        if here.night or not parsed.dated:  # a night's date is compared with the night
            game = replace(game, date=here.game.date)
        if parsed.deleted:
            status = ImportStatus.DELETED_IN_BOTH if here.deleted else ImportStatus.DELETED_THERE
            return GameMatch(game, status, same_as=game.id)
        if parsed.game.id:
            status = compare_copies(self._connection, self._book, game, here)
        else:  # a typed game is no copy of a game in play, so it is never an update
            is_same = _hash_loosely(game, parsed) == _hash_loosely(here.game, parsed)
            status = ImportStatus.SAME if is_same else ImportStatus.CHANGED
        if here.deleted:  # restoring it keeps whichever copy has gone further
            keeps_ours = status in (ImportStatus.SAME, ImportStatus.BEHIND, ImportStatus.RESEATED)
            return GameMatch(here.game if keeps_ours else game, ImportStatus.DELETED, here)
        if status is ImportStatus.SAME:
            return GameMatch(game, status, same_as=game.id)
        return GameMatch(game, status, here)

    def _claim_identical_game(self, parsed: ParsedGame, game: Game) -> str:
        """Claim a game with the same contents, as when one was mended, and return its id."""
        if parsed.game.id or not parsed.dated or game.date not in self._dates:
            return ""
        if game.date not in self._unclaimed:
            self._unclaimed[game.date] = defaultdict(list)
            which = GameFilter(since=game.date, until=game.date)
            for other in (stored.game for stored in queries.iter_games(self._book, which)):
                self._unclaimed[game.date][_hash_loosely(other, parsed)].append(other.id)
        ids = self._unclaimed[game.date][_hash_loosely(game, parsed)]
        return ids.pop(ids.index(game.id) if game.id in ids else 0) if ids else ""


def derive_spare_id(game_id: str) -> str:
    """Return the id for a typed game whose own belongs to a version of it that was mended."""
    return games.generate_id(game_id)


def _hash_contents(game: Game, parsed: ParsedGame) -> str:
    """Return a hash of a game's contents. Stored ids are made from it, so it must never change."""
    # A typed game is stopped only because its totals do not end it.
    date, stopped = game.date if parsed.dated else "", game.stopped and bool(parsed.game.id)
    contents = replace(game.rename_players(normalize_text), id="", date=date, stopped=stopped)
    return games.generate_id(dump_json(contents.drop_rules_name().as_json()))


def _hash_loosely(game: Game, parsed: ParsedGame) -> str:
    return _hash_contents(_normalize_names(game), parsed)
