"""What an import did, or would do, game by game."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.pinochle.validation.values import JsonObject


class ImportStatus(StrEnum):
    """How a file's game or night compares with the one here, or what was then done with it."""

    NEW = "new"
    SAME = "already here"
    NEWER = "has newer hands or details"
    BEHIND = "already here, and the copy here has more"
    CHANGED = "not copied, because the copy here is different"
    UNDONE = "not copied, because it has something that was removed or undone here"
    MENDED = "not copied, because it looks like a correction of a game here"
    REREAD = "not copied, because this file was imported before with other answers"
    DELETED = "not copied, because it was deleted here"
    DELETED_THERE = "deleted in the file, but kept here"
    DELETED_IN_BOTH = "already under Deleted games"
    WITH_NIGHT = "copied only with its game night’s round"
    RESEATED = "not copied, because its game night has other seats or rules here"
    DAMAGED = "not copied, because the copy here is damaged"
    UPDATED = "updated"
    REPLACED = "replaced"
    RESTORED = "restored"
    KEPT = "the copy here was kept"
    SET_ASIDE = "the file’s copy went to Deleted games"
    OVERTAKEN = "not copied, because it was changed here during the import"

    @property
    def may_be_another_game(self) -> bool:
        return self in (ImportStatus.MENDED, ImportStatus.REREAD)

    @property
    def is_conflict(self) -> bool:
        return self in (ImportStatus.CHANGED, ImportStatus.UNDONE) or self.may_be_another_game

    @property
    def is_optional(self) -> bool:
        """Return whether the file's copy is taken only if the user asks for that very one."""
        return self in (ImportStatus.BEHIND, ImportStatus.DELETED)


@dataclass(slots=True)
class ReportLine:
    date: str
    score: str  # of a night: its name
    result: str  # of a night: how many rounds it has
    status: ImportStatus
    remark: str = ""
    here: str = ""  # the score and result here, where the two differ
    difference: str = ""  # the first between them
    key: str = ""  # under which the user can choose a copy
    copies: tuple[JsonObject, JsonObject] | None = None  # here and in the file

    @property
    def labels(self) -> tuple[str, str]:
        """Return the labels for `here` and for the file's score."""
        was_taken = self.status in (ImportStatus.UPDATED, ImportStatus.REPLACED)
        was_taken = was_taken or self.status is ImportStatus.RESTORED
        return ("Was", "Now") if was_taken else ("Here", "In the file")

    def __str__(self) -> str:
        return self.describe(self.status)

    def describe(self, status: str) -> str:
        here = self.here and f"{self.labels[0]}: {self.here}."
        start = f"{self.date}  {self.score}  {self.result}  ({status})"
        return " ".join(filter(None, [start, here, self.difference, self.remark]))


@dataclass
class ImportReport:
    lines: list[ReportLine] = field(default_factory=list)
    night_lines: list[ReportLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    new_rules: int = 0
    new_name: str = ""  # for a scorebook that has none
    new_players: dict[str, int] = field(default_factory=dict)  # with their games
    earlier_games: int = 0  # that the same file gave before, and does not give now
    earlier_scores: list[str] = field(default_factory=list)  # of the first few of those
    earlier_key: str = ""  # under which the user can choose what becomes of those
    removed: int = 0  # of those
    import_id: str = ""  # once it is done, if it changed anything
    # These stay whole when a long report's lines are cut.
    counts: Counter[ImportStatus] = field(default_factory=Counter)
    night_counts: Counter[ImportStatus] = field(default_factory=Counter)
    conflict_keys: list[str] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.counts.total()

    @property
    def new(self) -> int:
        return self.counts[ImportStatus.NEW]

    def count_lines(self) -> None:
        self.counts = Counter(line.status for line in self.lines)
        self.night_counts = Counter(line.status for line in self.night_lines)
        conflicts = (line for line in (*self.lines, *self.night_lines) if line.status.is_conflict)
        self.conflict_keys = [line.key for line in conflicts if line.key]


class PastImport(NamedTuple):
    id: str
    date: str
    file_name: str
    added: int  # games
    changed: int
    set_aside: int
    nights: int


class UndoReport(NamedTuple):
    """What undoing an import would do, or did."""

    past: PastImport
    removed: int  # games
    restored: int
    nights: int
    rules: int
    edited: list[str]  # a line for each game or night that is left as it is
