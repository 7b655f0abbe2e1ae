"""An import's preview, with the choices that it offers, and its result."""

from collections.abc import Mapping

from scorekeeper.book.transfer.choices import ImportChoices, Resolution
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.nights import parse_night
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.importing import side_by_side
from scorekeeper.screens.importing.counts import CONFLICTS, format_counts, list_counts
from scorekeeper.screens.text import join_sentences, pluralize

PLAYERS_NAMED = 20
_DONE = {
    ImportStatus.UPDATED: "updated",
    ImportStatus.REPLACED: "replaced",
    ImportStatus.RESTORED: "restored",
}
_BEFORE_CHOOSING = {
    ImportStatus.NEW: "new",
    ImportStatus.CHANGED: "the copies differ",
    ImportStatus.UNDONE: "the file has something that was removed or undone here",
    ImportStatus.MENDED: "looks like a correction of a game here",
    ImportStatus.REREAD: "not in the earlier import",
    ImportStatus.DELETED: "deleted here",
}
_UNMARKED = (ImportStatus.SAME, ImportStatus.BEHIND, ImportStatus.DELETED_IN_BOTH)


def build_import_page(report: ImportReport, *, preview: bool) -> TemplateData:
    cards = [_build_card(line, is_night=True, preview=preview) for line in report.night_lines]
    cards += [_build_card(line, is_night=False, preview=preview) for line in report.lines]
    conflicts = [card for card in cards if card.options]
    must_choose = preview and bool(conflicts or report.earlier_key)
    add_label, update_label = _label_buttons(report, must_choose) if preview else ("", "")
    has_others = report.games > report.new
    return TemplateData(
        preview=preview,
        headline=_format_headline(report, preview=preview),
        file_total=f"The file has {pluralize(report.games, 'game')} in all." if has_others else "",
        explanation=_explain_preview(report) if preview else _explain_result(report),
        add_label=add_label,
        update_label=update_label,
        remarks=report.remarks,
        new_players=_describe_new_players(report),
        earlier=_build_earlier_choice(report) if preview and report.earlier_key else None,
        conflicts=conflicts,
        must_choose=must_choose,
        conflict_count=len(report.conflict_keys) if preview else 0,
        optional=[card for card in cards if card.offer],
        cards=[card for card in cards if not (card.options or card.offer)],
        more=report.games - len(report.lines),
        import_id=report.import_id,
    )


def parse_choices(form: Mapping[str, str], report: ImportReport) -> ImportChoices:
    """Return what was chosen on the preview of this report."""
    keys = {line.key for line in (*report.lines, *report.night_lines)} | {report.earlier_key}
    given = {key: form[key] for key in keys if key and key in form}
    given |= dict.fromkeys(report.conflict_keys, form["all"]) if "all" in form else {}
    resolutions = {key: Resolution(value) for key, value in given.items() if value in {*Resolution}}
    return ImportChoices(update="update" in form or "all" in form, resolutions=resolutions)


def _build_card(line: ReportLine, *, is_night: bool, preview: bool) -> TemplateData:
    status, is_open = line.status, preview and bool(line.key)
    words = _BEFORE_CHOOSING.get(status, status.value) if preview else status.value
    if is_night and status is ImportStatus.NEWER:
        words = "has newer rounds or details"
    remark = line.remark if preview or not is_night else ""
    is_unexplained = status not in _DONE and not (preview and line.copies)
    return TemplateData(
        line=line,
        title=line.score if is_night else "",
        remark=join_sentences(remark, line.difference if is_unexplained else ""),
        status="added" if status is ImportStatus.NEW and not preview else words,
        is_marked=status not in _UNMARKED,
        options=_list_options(status) if is_open and status.is_conflict else {},
        offer=_word_offer(line) if is_open and status.is_optional else "",
        comparison=_compare_copies(line, is_night=is_night) if preview else None,
    )


def _list_options(status: ImportStatus) -> dict[Resolution, str]:
    options = {
        Resolution.KEEP_OURS: "Keep the copy here",
        Resolution.TAKE_THEIRS: "Use the file’s copy",
    }
    both = {Resolution.KEEP_BOTH: "Keep both: they are two games"}
    return options | both if status.may_be_another_game else options


def _word_offer(line: ReportLine) -> str:
    if line.status is ImportStatus.BEHIND:
        return "Go back to the file’s copy"
    return "Restore it, as it is in the file" if line.here else "Restore this game"


def _compare_copies(line: ReportLine, *, is_night: bool) -> side_by_side.Comparison | None:
    if line.copies is None:
        return None
    if is_night:
        return side_by_side.compare_nights(
            *(parse_night(n, "", restoring=True) for n in line.copies)
        )
    return side_by_side.compare_games(*(parse_game(n, "", restoring=True) for n in line.copies))


def _build_earlier_choice(report: ImportReport) -> TemplateData:
    old = pluralize(report.earlier_games, "game")
    options = {Resolution.KEEP_BOTH: f"Keep the earlier {old} too"}
    options[Resolution.TAKE_THEIRS] = f"Replace: move the earlier {old} to Deleted games"
    new = report.counts[ImportStatus.REREAD]
    now = f"Now it gives {pluralize(new, 'game')} instead" if new else "Now it does not"
    text = f"Last time, this file gave {old} that you still have. {now}. The earlier ones are:"
    more = report.earlier_games - len(report.earlier_scores)
    scores = [*report.earlier_scores, *([f"And {more} more"] if more else [])]
    return TemplateData(key=report.earlier_key, text=text, scores=scores, options=options)


def _list_new(report: ImportReport) -> list[str]:
    return list_counts(report.new, report.night_counts[ImportStatus.NEW], report.new_rules)


def _list_outcomes(report: ImportReport) -> list[str]:
    counts = {verb: format_counts(report, [status]) for status, verb in _DONE.items()}
    counts["moved to Deleted games"] = pluralize(report.removed, "game") if report.removed else ""
    added = [f"{join_words(new)} added."] if (new := _list_new(report)) else []
    return [*added, *(f"{count} {verb}." for verb, count in counts.items() if count)]


def _format_headline(report: ImportReport, *, preview: bool) -> str:
    if not report.games and not _list_new(report) and not report.night_lines:
        return "No games were found in this file."
    if not preview:
        return " ".join(_list_outcomes(report)) or "No games were added."
    if report.earlier_key:
        return "This file was imported before."
    parts = {
        "to add": join_words(new) if (new := _list_new(report)) else "",
        "to update": format_counts(report, [ImportStatus.NEWER]),
        "to decide about": format_counts(report, CONFLICTS),
    }
    todo = [f"{count} {verb}." for verb, count in parts.items() if count]
    return " ".join(todo) or "No new games to add."


def _label_buttons(report: ImportReport, must_choose: bool) -> tuple[str, str]:
    """Return the labels for adding only, and for updating too. One that is not offered is blank."""
    if must_choose:
        return "", "Import as chosen"
    new, newer = _list_new(report), format_counts(report, [ImportStatus.NEWER])
    add = f"Add {new[0]}" if new else "Use the backup’s name" if report.new_name else ""
    if add and newer:
        return f"{add} without updating", f"{add} and update {newer}"
    return add, f"Update {newer}" if newer else ""


def _explain_preview(report: ImportReport) -> str:
    has_newer = format_counts(report, [ImportStatus.NEWER])
    return (
        "Updating adds what is newer in the file, and keeps every score here." if has_newer else ""
    )


def _explain_result(report: ImportReport) -> str:
    newer = format_counts(report, [ImportStatus.NEWER])
    has_losers = report.removed or format_counts(
        report, [ImportStatus.REPLACED, ImportStatus.SET_ASIDE]
    )
    return join_sentences(
        "The games that were not kept are under History, Deleted games." if has_losers else "",
        f"The file is newer for {newer}. To update, import it again." if newer else "",
    )


def _describe_new_players(report: ImportReport) -> str:
    """List the new players, rarest first, since a misspelled name is a player of one game."""
    rarest = sorted(report.new_players.items(), key=lambda item: item[1])
    named = [f"{name} ({games})" for name, games in rarest[:PLAYERS_NAMED]]
    more = f", and {len(rarest) - len(named)} more" if len(rarest) > len(named) else ""
    return ", ".join(named) + more
