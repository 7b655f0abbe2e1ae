"""What an import would do, or has done."""

from dataclasses import dataclass

from ..book.transfer.importing import Line, Report, Status
from .words import counted

LINES_SHOWN = 200


@dataclass(frozen=True)
class ImportPage:
    preview: bool
    games: str
    summary: str  # follows the number of games
    adds_anything: bool
    remarks: list[str]
    lines: list[Line]
    more: int


def import_page(report: Report, *, preview: bool) -> ImportPage:
    rules = f"and {report.new_rules} of your house rules " if report.new_rules else ""
    # Whatever needs a second look comes first, since a long list is cut short.
    lines = sorted(
        report.lines, key=lambda n: n.status in (Status.NEW, Status.SAME) and not n.remark
    )
    return ImportPage(
        preview=preview,
        games=counted(report.new, "game"),
        summary=f"{rules}{'to add' if preview else 'added'}, of {len(lines)} in the file.",
        adds_anything=bool(report.new or report.new_rules),
        remarks=report.remarks,
        lines=lines[:LINES_SHOWN],
        more=len(lines[LINES_SHOWN:]),
    )
