"""What an import did, or would do, game by game."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.pinochle.night.models import Night


class ImportStatus(StrEnum):
    NEW = "new"
    SAME = "already here"
    NEWER = "has newer hands or details"
    UPDATED = "updated"
    BEHIND = "already here, and the game here is newer"
    OVERTAKEN = "not updated, because it was changed here during the import"
    CHANGED = "not copied, because the game here is different"
    UNDONE = "not copied, because it has something that was removed or undone here"
    UNPLAYED = "not copied, because it was not started and its round was not copied"
    DELETED = "not copied, because it was deleted here"
    DAMAGED = "not copied, because the game here is damaged"


_NIGHT_REMARKS = {
    ImportStatus.NEWER: "has newer rounds in the file. Updating adds them",
    ImportStatus.UPDATED: "was updated with the file’s newer rounds",
    ImportStatus.CHANGED: "is not copied, because the one here is different",
    ImportStatus.UNDONE: "is not copied, because it has a round that was undone here",
    ImportStatus.DAMAGED: "is not copied, because the one here is damaged",
}


@dataclass(frozen=True, slots=True)
class ReportLine:
    date: str
    score: str
    result: str
    status: ImportStatus
    remark: str
    here: str = ""  # the score and result here, where the two differ

    @property
    def labels(self) -> tuple[str, str]:
        """Return the labels for `here` and for the file's score."""
        return ("Was", "Now") if self.status is ImportStatus.UPDATED else ("Here", "In the file")

    def __str__(self) -> str:
        here = self.here and f"{self.labels[0]}: {self.here}."
        words = (f"{self.date}  {self.score}  {self.result}  ({self.status})", here, self.remark)
        return " ".join(filter(None, words))


@dataclass
class ImportReport:
    lines: list[ReportLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    games: int = 0
    new: int = 0
    newer: int = 0  # and not updated
    updated: int = 0
    new_rules: int = 0
    new_name: str = ""  # for a scorebook that has none
    new_nights: int = 0
    newer_nights: int = 0  # with more rounds than here, and not updated
    updated_nights: int = 0
    new_players: dict[str, int] = field(default_factory=dict)  # with their games

    def record_update(self, line: int, *, taken: bool) -> None:
        old = self.lines[line]
        status, here = (ImportStatus.UPDATED, old.here) if taken else (ImportStatus.OVERTAKEN, "")
        self.lines[line] = replace(old, status=status, here=here)
        self.newer -= 1
        self.updated += taken

    def record_night(self, night: Night, status: ImportStatus) -> None:
        self.new_nights += status is ImportStatus.NEW
        self.newer_nights += status is ImportStatus.NEWER
        self.updated_nights += status is ImportStatus.UPDATED
        if status in _NIGHT_REMARKS:
            self.remarks.append(f"The game night on {night.date} {_NIGHT_REMARKS[status]}.")
