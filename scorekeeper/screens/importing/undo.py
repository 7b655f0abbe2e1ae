"""The list of past imports, and the question before one is undone."""

from scorekeeper.book.transfer.report import PastImport, UndoReport
from scorekeeper.pinochle.errors import join_words
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.importing.counts import list_counts
from scorekeeper.screens.text import pluralize

EDITED_SHOWN = 20


def describe_past_import(past: PastImport) -> TemplateData:
    counts = [
        past.added and f"{pluralize(past.added, 'game')} added",
        past.changed and f"{pluralize(past.changed, 'game')} changed",
        past.set_aside and f"{pluralize(past.set_aside, 'game')} put under Deleted games",
        past.nights and pluralize(past.nights, "game night"),
    ]
    summary = ", ".join(count for count in counts if count) or "No games"
    return TemplateData(
        id=past.id, date=past.date, name=past.file_name or "A file", summary=summary
    )


def build_undo_page(report: UndoReport) -> TemplateData:
    effects = []
    if removed := list_counts(report.removed, 0, report.rules):
        effects.append(
            f"Removes {join_words(removed)} that it added. Only the file can bring that back."
        )
    if report.restored:
        effects.append(f"Restores {pluralize(report.restored, 'game')} that it changed.")
    if report.nights:
        effects.append(f"Takes back what it brought for {pluralize(report.nights, 'game night')}.")
    return TemplateData(
        past=describe_past_import(report.past),
        effects=effects,
        edited=report.edited[:EDITED_SHOWN],
        more=len(report.edited[EDITED_SHOWN:]),
    )
