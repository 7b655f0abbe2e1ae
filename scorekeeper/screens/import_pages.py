"""The pages of an import: its preview or result, and what each column is."""

import re
from collections.abc import Mapping
from itertools import chain

from scorekeeper.book.spreadsheet.columns import (
    EXPORTED,
    TEAM_PLAYERS,
    TEAMS,
    format_column_letter,
    match_heading,
)
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import ColumnMapping, detect_columns
from scorekeeper.book.transfer.report import ImportReport, ImportStatus
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.limits import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import join_sentences, pluralize

SAMPLES = 4
PLAYERS_NAMED = 20
HEADING_ROWS_OFFERED = 10
MAX_COLUMNS = 100
_MARKED = (ImportStatus.NEWER, ImportStatus.UPDATED, ImportStatus.CHANGED, ImportStatus.UNDONE)
_MARKS = {status: status.value for status in _MARKED}


def build_import_page(report: ImportReport, *, preview: bool) -> TemplateData:
    add_label, update_label = _label_buttons(report) if preview else ("", "")
    has_others = report.games > report.new
    return TemplateData(
        preview=preview,
        headline=_format_headline(report, preview=preview),
        file_total=f"The file has {pluralize(report.games, 'game')} in all." if has_others else "",
        updates=_describe_updates(report, preview=preview),
        add_label=add_label,
        update_label=update_label,
        remarks=report.remarks,
        new_players=_describe_new_players(report),
        lines=report.lines,
        marks={ImportStatus.NEW: "new" if preview else "added", **_MARKS},
        more=report.games - len(report.lines),
    )


def _list_counts(games: int, nights: int, rules: int = 0) -> list[str]:
    """Return each count that is not zero, with its noun."""
    counts = [
        games and pluralize(games, "game"),
        nights and pluralize(nights, "game night"),
        rules and f"{pluralize(rules, 'set')} of house rules",
    ]
    return [count for count in counts if count]


def _format_headline(report: ImportReport, *, preview: bool) -> str:
    if new := _list_counts(report.new, report.new_nights, report.new_rules):
        return f"{join_words(new)} {'to add' if preview else 'added'}."
    if preview and (newer := _list_counts(report.newer, report.newer_nights)):
        return f"{join_words(newer)} to update."
    if updated := _list_counts(report.updated, report.updated_nights):
        return f"{join_words(updated)} updated."
    if not report.games:
        return "No games were found in this file."
    return "No new games to add." if preview else "No games were added."


def _label_buttons(report: ImportReport) -> tuple[str, str]:
    """Return the labels for adding only, and for updating too. One that is not offered is blank."""
    new = _list_counts(report.new, report.new_nights, report.new_rules)
    newer = _list_counts(report.newer, report.newer_nights)
    add = f"Add {new[0]}" if new else "Use the backup’s name" if report.new_name else ""
    if add and newer:
        return f"{add} without updating", f"{add} and update {newer[0]}"
    return add, f"Update {newer[0]}" if newer else ""


def _describe_updates(report: ImportReport, *, preview: bool) -> str:
    if report.updated:
        is_in_headline = not (report.new or report.new_nights or report.new_rules)
        updated = "" if is_in_headline else f"{pluralize(report.updated, 'game')} updated."
        return join_sentences(updated, "To undo an update, open the game and tap Undo.")
    if not report.newer:
        return ""
    then = "Updating keeps everything entered here." if preview else "To update, import it again."
    return f"The file has newer hands or details for {pluralize(report.newer, 'game')}. {then}"


def _describe_new_players(report: ImportReport) -> str:
    """List the new players, rarest first, since a misspelled name is a player of one game."""
    rarest = sorted(report.new_players.items(), key=lambda item: item[1])
    named = [f"{name} ({games})" for name, games in rarest[:PLAYERS_NAMED]]
    more = f", and {len(rarest) - len(named)} more" if len(rarest) > len(named) else ""
    return ", ".join(named) + more


def build_columns_page(
    grid: Grid, previous: ColumnMapping | None, heading_row: int | None = None
) -> TemplateData:
    """Return the form for what each column is, filled from `previous` or from the headings."""
    rows = {number: cells for number, cells in grid.top if any(cells)}
    mapping = previous if previous and previous.columns is not None else detect_columns(grid)
    if mapping is None or heading_row not in (None, mapping.heading_row):
        number = _guess_heading_row(rows) if heading_row is None else heading_row
        known = [match_heading(cell) or "" for cell in rows.get(number, [])]
        mapping = ColumnMapping(grid.sheet, number, known)
    headings, chosen = rows.get(mapping.heading_row, []), mapping.columns or []
    body = [cells for number, cells in rows.items() if number > mapping.heading_row]
    columns = []
    for n in range(min(max(map(len, [headings, *body])), MAX_COLUMNS)):
        title = _get_cell(headings, n) or f"Column {format_column_letter(n)}"
        samples = [cell[:30] for cells in body if (cell := _get_cell(cells, n))][:SAMPLES]
        columns.append(TemplateData(title=title, samples=samples, meaning=_get_cell(chosen, n)))
    offered = sorted({*list(rows)[:HEADING_ROWS_OFFERED], mapping.heading_row} & rows.keys())
    return TemplateData(
        sheets={name: name for name in grid.sheets} if grid.sheets[1:] else {},
        sheet=grid.sheet,
        heading_rows={0: "No row", **{n: f"Row {n}: {', '.join(rows[n])[:40]}" for n in offered}},
        heading_row=mapping.heading_row,
        columns=columns,
        meanings=MEANINGS,
        whole_file=mapping.whole_file,
        day_first=mapping.day_first,
        rule_sets={key: rules.name for key, rules in RULE_SETS.items()},
    )


def _guess_heading_row(rows: Mapping[int, list[str]]) -> int:
    """Return the first of the widest rows. A blank first cell counts, as a corner is often left."""
    widths = {number: 1 + sum(map(bool, cells[1:])) for number, cells in rows.items()}
    return max(widths, key=widths.__getitem__, default=0)


def parse_columns_form(
    form: Mapping[str, str], heading_row: int, columns: list[str]
) -> ColumnMapping:
    """Return the mapping that was sent from the form of `build_columns_page`."""
    offered = {column for group in MEANINGS.values() for column in group}
    typed = {column: form.get(column, "").strip() for column in ("date", "rules", *TEAMS)}
    return ColumnMapping(
        sheet=form.get("sheet", ""),
        heading_row=min(max(heading_row, 0), 1000),
        columns=[column if column in offered else "" for column in columns],
        whole_file={column: cell for column, cell in typed.items() if cell},
        day_first={"yes": True, "no": False}.get(form.get("day_first", "")),
    )


def _get_cell(cells: list[str], n: int) -> str:
    return cells[n] if n < len(cells) else ""


def _label_side_columns(name: str, words: str) -> dict[str, str]:
    return {f"{name} {side}": f"Team {side}: {words}" for side in range(1, MAX_SIDES + 1)}


_USUAL = {
    "The game": {
        "date": "Date",
        "game": "Game number",
        "rules": "Rules",
        "winner": "Winner",
        "game note": "Note on the game",
    },
    "Who played": {
        **_label_side_columns("team", "its players"),
        **{name: re.sub(r"team (\d)", r"Team \1:", name) for name in chain(*TEAM_PLAYERS)},
        **{f"player {seat}": f"Player in seat {seat}" for seat in range(1, MAX_PLAYERS + 1)},
    },
    "One row per game": _label_side_columns("final", "final total"),
    "One row per hand": {
        "hand": "Hand number",
        **_label_side_columns("hand score", "score for the hand"),
        **_label_side_columns("running total", "running total"),
        **{name: name.capitalize() for name in ("dealer", "bidder", "bid", "trump")},
        **_label_side_columns("meld", "meld"),
        **_label_side_columns("cards", "card points"),
        "railroad": "Railroad",
        "note": "Note on the hand",
    },
}
_OFFERED = {column for group in _USUAL.values() for column in group}
_PLAINER = {"put aside": "Saved for later", "awarded": "Winner by forfeit", "id": "Game ID"}
_OTHERS = {c: _PLAINER.get(c, c.capitalize()) for c in EXPORTED if c not in _OFFERED}
MEANINGS = {**_USUAL, "Others": _OTHERS}
