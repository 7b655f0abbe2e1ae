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
from scorekeeper.pinochle.rule_sets import MAX_PLAYERS, MAX_SIDES, RULE_SETS
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import pluralize

SAMPLES = 4
PLAYERS_NAMED = 20
HEADING_ROWS_OFFERED = 10
MAX_COLUMNS = 100
_MARKED = (ImportStatus.FURTHER, ImportStatus.UPDATED, ImportStatus.CHANGED, ImportStatus.UNDONE)
_MARKS = {status: status.value for status in _MARKED}


def build_import_page(report: ImportReport, *, preview: bool) -> TemplateData:
    its_nights = f"and {pluralize(report.new_nights, 'night')} " if report.new_nights else ""
    rules = f"and {report.new_rules} of your house rules " if report.new_rules else ""
    also = its_nights + rules
    add = f"Add {pluralize(report.new, 'game')}" if report.new else "Add the house rules"
    add = f"Add {pluralize(report.new_nights, 'night')}" if its_nights and not report.new else add
    add = add if report.new or also else "Take the scorebook’s name" if report.new_name else ""
    add = add if preview else ""
    further = pluralize(report.further, "game")
    further = further if report.further else pluralize(report.further_nights, "night")
    update = f"Update {further}" if preview and (report.further or report.further_nights) else ""
    if add and update:
        add, update = f"{add} without updating", f"{add} and update {report.further or further}"
    games, done = report.new, f"{also}{'to add' if preview else 'added'}"
    if not (games or also) and ((update and report.further) or report.updated):
        games, done = report.further or report.updated, "to update" if preview else "updated"
    return TemplateData(
        preview=preview,
        games=pluralize(games, "game"),
        summary=f"{done}, of {report.games} in the file.",
        further=_describe_updates(report, preview=preview),
        add=add,
        update=update,
        remarks=report.remarks,
        new_players=_describe_new_players(report),
        lines=report.lines,
        marks={ImportStatus.NEW: "new" if preview else "added", **_MARKS},
        more=report.games - len(report.lines),
    )


def _describe_updates(report: ImportReport, *, preview: bool) -> str:
    if report.updated:
        updated = f"{pluralize(report.updated, 'game')} updated. "
        also = updated if report.new or report.new_rules else ""
        return f"{also}Undo, in the game, takes an update back."
    if not report.further:
        return ""
    games = f"{pluralize(report.further, 'game')} {'has' if report.further == 1 else 'have'}"
    then = "Updating keeps everything entered here." if preview else "To update, import it again."
    return f"{games} gone further in the file. {then}"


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
        widest = max(rows, key=lambda number: sum(map(bool, rows[number])), default=0)
        number = widest if heading_row is None else heading_row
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
        sheets=grid.sheets if grid.sheets[1:] else [],
        sheet=grid.sheet,
        heading_rows={0: "None", **{n: f"Row {n}: {', '.join(rows[n])[:40]}" for n in offered}},
        heading_row=mapping.heading_row,
        columns=columns,
        meanings=MEANINGS,
        whole_file=mapping.whole_file,
        day_first=mapping.day_first,
        rule_sets={key: rules.name for key, rules in RULE_SETS.items()},
    )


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
    return {f"{name} {side}": f"Side {side}: {words}" for side in range(1, MAX_SIDES + 1)}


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
        **{name: re.sub(r"team (\d)", r"Side \1:", name) for name in chain(*TEAM_PLAYERS)},
        **{f"player {seat}": f"Player in seat {seat}" for seat in range(1, MAX_PLAYERS + 1)},
    },
    "A row for each game": _label_side_columns("final", "final total"),
    "A row for each hand": {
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
MEANINGS = {**_USUAL, "Others": {c: c.capitalize() for c in EXPORTED if c not in _OFFERED}}
