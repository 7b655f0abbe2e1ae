"""What queries take and return: plain values, which the screens can use with no database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorekeeper.pinochle.entry.locks import OrganizerLock
from scorekeeper.pinochle.entry.record import Action, GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import Night, TableScores
from scorekeeper.pinochle.night.season import Season, SeasonNight, SeasonStanding
from scorekeeper.pinochle.night.standings import NightStanding, compute_standings
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.pinochle.summary import GameSummary

SQLITE_SIGNATURE = b"SQLite format 3\0"  # how a database file begins
Cursor = tuple[str, int]  # a place in the list of games: date, then row
PlayerIds = Mapping[str, int]  # of players, by name


class GameEvening(NamedTuple):
    """The evening that a game counts in."""

    date: str | None  # None is the game's own date
    is_fixed: bool  # it has been finished or dated, so entering a hand again is a correction


@dataclass(frozen=True)
class StoredGame:
    record: GameRecord
    pk: int
    player_ids: PlayerIds
    played: GameEvening
    lock: OrganizerLock
    deleted: bool
    rematch: str | None  # the id of the game that followed
    rematch_of: str | None
    watch: str | None  # the token in its watch link
    evening_watch: str | None  # the token in a watch link that moves on to its rematch
    night: str | None  # the id of the night at which it is a table

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def sheet(self) -> Sheet:
        return self.record.sheet

    @property
    def evening(self) -> str:
        return self.played.date or self.game.date

    @property
    def has_score(self) -> bool:
        return self.sheet.has_scored_hand or self.game.carried_over

    @property
    def has_nothing_to_keep(self) -> bool:
        """Return whether stopping would record only an empty tie. A night needs even that."""
        played = [hand for hand in self.game.hands if not hand.passed]
        return not (self.has_score or len(played) > 1 or self.sheet.is_finished or self.night)

    @property
    def is_fresh_rematch(self) -> bool:
        """Return whether nothing was entered in this rematch. `queries` has the same in SQL."""
        return self.rematch_of is not None and not self.game.hands and self.record.undo is None


@dataclass(frozen=True)
class StoredNight:
    night: Night
    scores: TableScores
    pk: int
    version: int
    player_ids: PlayerIds
    players_link: str | None  # the tokens in its links
    board_link: str | None
    is_date_fixed: bool  # until it is, the first score moves the night to the evening of play
    undone_rounds: tuple[str, ...]  # the first game's id of each draw that was taken back
    edits: tuple[str, ...]  # an id for each change of its details, to tell which copy is newer
    has_ended: bool  # for its players, whose link then changes nothing

    @cached_property
    def standings(self) -> list[NightStanding]:
        return compute_standings(self.night, self.scores)


class SeasonResults(NamedTuple):
    season: Season
    nights: list[SeasonNight]  # those with a result, oldest first
    standings: list[SeasonStanding]
    problems: list[str]  # a sentence for each night that is left out as damaged


class SummarizedGame(NamedTuple):
    id: str
    date: str
    evening: str
    rules: Rules
    summary: GameSummary


class Identity(NamedTuple):
    """What a player is known by in files."""

    name: str
    ids: Sequence[str] = ()
    former_names: Sequence[str] = ()

    @property
    def name_keys(self) -> set[str]:
        return {normalize_name(name) for name in (self.name, *self.former_names)}

    def as_json(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if value}


class JournalEntry(NamedTuple):
    """A change that Undo or Redo can reach."""

    version: int
    act: Action


class UndoRedo(NamedTuple):
    undo: JournalEntry | None = None
    redo: JournalEntry | None = None


class LastPlayedRules(NamedTuple):
    rules: Rules
    players: int
    saved_as: str | None  # their name, even if the values saved under it have changed since


@dataclass(frozen=True, kw_only=True)
class GameFilter:
    player: str = ""
    since: str = ""
    until: str = ""
    evening: str = ""  # unlike a date, it has the games that were last played then
    rule_set: str = ""
    deleted: bool = False
