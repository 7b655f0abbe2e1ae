"""Finds the games that came from an earlier version of a file. Typed games have no ids to tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.book.transfer.matching import GameMatch, derive_spare_id
from scorekeeper.book.transfer.past_imports import ImportedFile
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.pinochle.entry.differences import list_figures, measure_likeness
from scorekeeper.pinochle.game import Game

ALIKE = 0.5  # the share of its figures that a mended game keeps
MAX_CANDIDATES = 200


@dataclass
class EarlierGames:
    """The typed games here that a file does not have, by their ids."""

    reread: list[str] = field(default_factory=list)  # from this very file, with other answers
    by_date: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    by_figures: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    # Of files that share a game with this one, on dates for which it has no more games than they.
    displaced: set[str] = field(default_factory=set)
    file_hashes: set[str] = field(default_factory=set)  # of the typed games that it does have
    _loaded: dict[str, StoredGame] = field(default_factory=dict)
    _paired: set[str] = field(default_factory=set)

    def claim_mended(
        self, connection: sa.Connection, book: Scorebook, new: Game
    ) -> StoredGame | None:
        """Return the game that a new one is most likely a correction of, if any."""
        same_figures = self.by_figures.get(_hash_figures(new), ()) if self.by_figures else ()
        ids = [n for n in (*same_figures, *self.by_date.get(new.date, ())) if n not in self._paired]
        ids, ranked = ids[:MAX_CANDIDATES], []
        if missing := [game_id for game_id in ids if game_id not in self._loaded]:
            if len(self._loaded) > 10 * MAX_CANDIDATES:
                self._loaded, missing = {}, ids
            found = queries.load_games_by_id(connection, book, missing)
            self._loaded |= {stored.game.id: stored for stored in found}
        for stored in filter(None, map(self._loaded.get, ids)):
            least = 0 if stored.game.id in self.displaced else ALIKE
            likeness = measure_likeness(stored.game, new)
            if likeness is not None and likeness >= least:
                ranked.append((likeness, -stored.pk, stored))
        if not ranked:
            return None
        best = max(ranked, key=lambda entry: entry[:2])[2]
        self._paired.add(best.game.id)
        return best


def find_earlier_games(
    book: Scorebook,
    file: ImportedFile,
    earlier: Sequence[ImportedFile],
    matches: Iterable[GameMatch],
) -> EarlierGames:
    """Go through a whole file, to find which games of earlier ones it no longer has."""
    matched, new_by_date, found = set[str](), Counter[str](), EarlierGames()
    for match in matches:
        ids = [match.game.id, derive_spare_id(match.game.id)] if match.here else [match.same_as]
        matched.update(ids)
        new_by_date[match.game.date] += match.status is ImportStatus.NEW
    # Another sheet of the same workbook is no version of this one.
    earlier = [other for other in earlier if other.hash != file.hash or other.sheet == file.sheet]
    same_file = _list_games(other for other in earlier if other.hash == file.hash)
    found.reread = [g.game.id for g in queries.iter_games_by_id(book, same_file - matched)]
    if found.reread or not new_by_date.total():
        return found
    overlapping = _list_games(other for other in earlier if not matched.isdisjoint(other.games))
    related = overlapping | _list_games(other for other in earlier if other.name == file.name)
    on_new_dates = queries.list_game_ids(book, {date for date, n in new_by_date.items() if n})
    for stored in queries.iter_games_by_id(
        book, (related | (on_new_dates & _list_games(earlier))) - matched
    ):
        found.by_date[stored.game.date].append(stored.game.id)
        if stored.game.id in related:
            found.by_figures[_hash_figures(stored.game)].append(stored.game.id)
    for date, ids in found.by_date.items():
        lost = overlapping.intersection(ids)
        found.displaced |= lost if new_by_date[date] <= len(lost) else set()
    return found


def _list_games(files: Iterable[ImportedFile]) -> set[str]:
    return {game_id for file in files for game_id in file.games}


def _hash_figures(game: Game) -> int:
    return hash(tuple(list_figures(game)))
