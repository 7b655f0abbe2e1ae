"""The form on which the user says what each column of a spreadsheet is."""

import re
from collections.abc import Mapping
from itertools import chain

from scorekeeper.book.spreadsheet.columns import (
    EXPORTED,
    RULES,
    TEAM_PLAYERS,
    TEAMS,
    format_column_letter,
    format_rules_cells,
    match_heading,
)
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import ColumnMapping, detect_columns
from scorekeeper.pinochle.limits import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rule_choices import RuleChoices

SAMPLES = 4
HEADING_ROWS_OFFERED = 10
MAX_COLUMNS = 100


def build_columns_page(
    grid: Grid, choices: RuleChoices, previous: ColumnMapping | None, heading_row: int | None = None
) -> TemplateData:
    """Return the form for what each column is, filled from `previous` or from the headings."""
    rows = {number: cells for number, cells in grid.top if any(cells)}
    mapping = previous if previous and previous.columns is not None else detect_columns(grid)
    if mapping is None or heading_row not in (None, mapping.heading_row):
        first_wide_row = next((n for n, cells in rows.items() if any(cells[1:])), 0)
        number = first_wide_row if heading_row is None else heading_row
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
        rules=choices.picker.labels,
        picked_rules=_find_picked_rules(choices, mapping),
    )


def _find_picked_rules(choices: RuleChoices, mapping: ColumnMapping) -> str:
    given = {column: mapping.whole_file.get(column, "") for column in RULES}
    same = (key for key, rules in choices.options.items() if format_rules_cells(rules) == given)
    return next(same, DEFAULT_RULES.key)


def parse_columns_form(
    form: Mapping[str, str], choices: RuleChoices, heading_row: int, columns: list[str]
) -> ColumnMapping:
    """Return the mapping that was sent from the form of `build_columns_page`."""
    offered = {column for group in MEANINGS.values() for column in group}
    typed = {column: form.get(column, "").strip() for column in ("date", *TEAMS)}
    if rules := choices.options.get(form.get("rules", "")):
        typed |= format_rules_cells(rules)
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
