"""What the user has decided about the games and nights that are both here and in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from scorekeeper.book.transfer.report import ImportStatus


class Resolution(StrEnum):
    KEEP_OURS = "here"
    TAKE_THEIRS = "file"
    KEEP_BOTH = "both"  # for typed games that only look like those here


@dataclass(frozen=True)
class ImportChoices:
    update: bool = False
    replace: bool = False  # take the file's copy in every conflict
    # By a key that holds the version which the preview showed, so none applies to a later one.
    resolutions: Mapping[str, Resolution] = field(default_factory=dict)

    def resolve(self, status: ImportStatus, key: str) -> Resolution | None:
        """Return what is to be done about a game or night, or None to leave it as it is."""
        if status is ImportStatus.NEWER:
            return Resolution.TAKE_THEIRS if self.update or self.replace else None
        if status.is_conflict and self.replace:
            return Resolution.TAKE_THEIRS
        chosen = self.resolutions.get(key)
        if status.is_optional:
            return chosen if chosen is Resolution.TAKE_THEIRS else None
        is_offered = chosen is not Resolution.KEEP_BOTH or status.may_be_another_game
        return chosen if status.is_conflict and is_offered else None


ADD_ONLY = ImportChoices()
