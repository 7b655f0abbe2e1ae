"""What an import did, or would do, game by game."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorekeeper.pinochle.night.models import Night


class ImportStatus(StrEnum):
    NEW = "new"
    SAME = "already here"
    FURTHER = "has gone further in the file"
    UPDATED = "updated"
    BEHIND = "already here, and has gone further since"
    OVERTAKEN = "changed here during the import, and left as it is"
    CHANGED = "differs from the game here, which is kept"
    UNDONE = "holds something removed or undone here, so the game here is kept"
    UNPLAYED = "not begun, and left out with its round"
    DELETED = "deleted here, and stays so"
    DAMAGED = "damaged here, and left as it is"


_NIGHT_REMARKS = {
    ImportStatus.FURTHER: "has more rounds in the file, which an update takes",
    ImportStatus.UPDATED: "has taken the later rounds in the file",
    ImportStatus.CHANGED: "differs from the one here, which is kept",
    ImportStatus.UNDONE: "has a round in the file that was taken back here, so it is left as it is",
    ImportStatus.DAMAGED: "is damaged here, and is left as it is",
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
    further: int = 0  # and not updated
    updated: int = 0
    new_rules: int = 0
    new_name: str = ""  # for a scorebook that has none
    new_nights: int = 0
    further_nights: int = 0  # with more rounds than here, and not updated
    updated_nights: int = 0
    new_players: dict[str, int] = field(default_factory=dict)  # with their games

    def record_update(self, line: int, *, taken: bool) -> None:
        old = self.lines[line]
        status, here = (ImportStatus.UPDATED, old.here) if taken else (ImportStatus.OVERTAKEN, "")
        self.lines[line] = replace(old, status=status, here=here)
        self.further -= 1
        self.updated += taken

    def record_night(self, night: Night, status: ImportStatus) -> None:
        self.new_nights += status is ImportStatus.NEW
        self.further_nights += status is ImportStatus.FURTHER
        self.updated_nights += status is ImportStatus.UPDATED
        if status in _NIGHT_REMARKS:
            self.remarks.append(f"The night of {night.date} {_NIGHT_REMARKS[status]}.")
