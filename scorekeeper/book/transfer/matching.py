"""Matches a file's games with the scorebook's, and updates those that are newer in the file."""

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
from scorekeeper.pinochle.entry.record import compute_update
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.seating import normalize_name, normalize_text
from scorekeeper.pinochle.validation.players import check_lineups


def _normalize(game: Game) -> Game:
    return game.rename_players(normalize_name)


def _is_safe_update(new: Game, old: Game) -> bool:
    try:
        check_lineups(new)  # a substitute there may be one of the players, by their name here
    except InputError:
        return False
    return is_continuation(_normalize(new), _normalize(old))


def _holds_undone_changes(
    connection: sa.Connection, book: Scorebook, game: Game, here: StoredGame
) -> bool:
    """Return whether a copy that is ahead holds something that was removed or undone here."""
    history = []
    for change in journal.list_changes(connection, here, Roster(connection, book).names):
        pair = change.details
        history.append(replace(change, details=pair and (_normalize(pair[0]), _normalize(pair[1]))))
    record = replace(here.record, game=_normalize(here.game))
    return restores_undone_change(_normalize(game), record, history)


def update_game(
    connection: sa.Connection, book: Scorebook, game: Game, played_on: str | None
) -> bool:
    """Update a game under the write lock. Return False if that would now lose something."""
    here = queries.find_game(connection, book, game.id)
    if here is None or here.deleted or not _is_safe_update(game, here.game):
        return False
    if _holds_undone_changes(connection, book, game, here):
        return False
    change = compute_update(here.record, game)
    edit.apply_change(connection, book, here, change, live=False, played_on=played_on)
    return True


class GameMatch(NamedTuple):
    game: Game  # with its id; if it is newer, with the names that it has here
    status: ImportStatus
    here: Game | None = None  # where the two differ


class GameMatcher:
    """Compares one file's games, in order, with the scorebook's."""

    def __init__(self, connection: sa.Connection, book: Scorebook) -> None:
        self._connection, self._book = connection, book
        self._players = {normalize_name(name) for name in list_player_names(book)}
        self._dates = set(queries.list_game_dates(book))
        self._seen = Counter[str]()
        self._unclaimed: dict[str, Counter[str]] = {}  # stored games, by date and hash
        self._dates_added_to = set[str]()

    def match(self, parsed: ParsedGame) -> GameMatch:
        game = self._assign_id(parsed)
        try:
            here = queries.find_game(self._connection, self._book, game.id)
        except DamagedRowError:
            return GameMatch(game, ImportStatus.DAMAGED)
        has_duplicate = self._claim_identical_game(parsed, here)
        if here is not None:
            return self._compare_with_stored(parsed, game, here)
        if has_duplicate:
            return GameMatch(game, ImportStatus.SAME)
        self._dates_added_to.add(game.date)
        return GameMatch(game, ImportStatus.NEW)

    def list_new_players(self, game: Game) -> list[str]:
        return [name for name in game.all_players if normalize_name(name) not in self._players]

    def list_remarks(self) -> list[str]:
        """Return a warning, after the last game, if a new one may be an old one corrected."""
        dates = [d for d in self._dates_added_to if any(self._unclaimed.get(d, Counter()).values())]
        if not dates:
            return []
        more = f" and {len(dates) - 1} later" if dates[1:] else ""
        remark = f"For {min(dates)}{more}, the file has a new game and is missing one from here."
        return [f"{remark} If the new one is a correction, delete the old one from the history."]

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
        if here.deleted and not parsed.deleted:
            return GameMatch(game, ImportStatus.DELETED)
        named = self._apply_local_names(parsed.game, here.game)
        if here.night:  # whose date it has, and which is compared by itself
            named = replace(named, date=here.game.date)
        if _hash_loosely(named, parsed) == _hash_loosely(here.game, parsed):
            return GameMatch(game, ImportStatus.SAME)
        if parsed.game.id and not parsed.deleted:  # only an export is a copy of a game in play
            named = named if parsed.dated else replace(named, date=here.game.date)
            if _is_safe_update(named, here.game):
                if _holds_undone_changes(self._connection, self._book, named, here):
                    return GameMatch(game, ImportStatus.UNDONE, here.game)
                return GameMatch(named, ImportStatus.NEWER, here.game)
            if _is_safe_update(here.game, named):
                return GameMatch(game, ImportStatus.BEHIND, here.game)
        return GameMatch(game, ImportStatus.CHANGED, here.game)

    def _apply_local_names(self, game: Game, here: Game) -> Game:
        """Return the game with each unknown name replaced, as one renamed or merged since."""
        seated = {(sub.from_hand, sub.seat): sub.player for sub in here.substitutes}
        places = [(sub.player, (sub.from_hand, sub.seat)) for sub in game.substitutes]
        renamed = {player: seated[place] for player, place in places if place in seated}
        renamed.update(zip(game.players, here.players, strict=False))
        return game.rename_players(
            lambda name: name if normalize_name(name) in self._players else renamed.get(name, name)
        )

    def _claim_identical_game(self, parsed: ParsedGame, here: StoredGame | None) -> bool:
        """Claim the same game under another id, if any, as when a name was fixed in the file."""
        date = parsed.game.date
        if parsed.game.id or not parsed.dated or date not in self._dates:
            return False
        if date not in self._unclaimed:
            stored = queries.iter_games(self._book, GameFilter(since=date, until=date))
            self._unclaimed[date] = Counter(_hash_loosely(other.game, parsed) for other in stored)
        digest = _hash_loosely(here.game if here else parsed.game, parsed)
        is_unclaimed = self._unclaimed[date][digest] > 0
        self._unclaimed[date][digest] -= is_unclaimed
        return is_unclaimed


def _hash_contents(game: Game, parsed: ParsedGame) -> str:
    """Return a hash of a game's contents. Stored ids are made from it, so it must never change."""
    # A typed game is stopped only because its totals do not end it.
    date, stopped = game.date if parsed.dated else "", game.stopped and bool(parsed.game.id)
    contents = replace(game.rename_players(normalize_text), id="", date=date, stopped=stopped)
    return games.generate_id(dump_json(contents.drop_rules_name().as_json()))


def _hash_loosely(game: Game, parsed: ParsedGame) -> str:
    return _hash_contents(_normalize(game), parsed)
