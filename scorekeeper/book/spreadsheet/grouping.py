"""Works out whether each row is a hand, a game's totals or a sum, and which game it belongs to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from scorekeeper.book.spreadsheet.columns import (
    ALL_PASS,
    CARRIED_DOWN,
    CONTRACT,
    FIGURES,
    HAND_FACTS,
    NAMES,
    READ_AS,
)
from scorekeeper.book.spreadsheet.dates import get_date_text
from scorekeeper.book.spreadsheet.headings import MappedSheet
from scorekeeper.book.spreadsheet.rows import InputRow, OptionalNumbers, RowError, RowKind
from scorekeeper.book.spreadsheet.sums import mark_if_labeled_total
from scorekeeper.pinochle.errors import quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_HANDS, MAX_SIDES
from scorekeeper.pinochle.seating import normalize_name

_GAME_COLUMNS = ("id", "game", "date", "rules", *NAMES)
_NO_ROW = InputRow(0, {})
_FIGURE = re.compile(f"({'|'.join(FIGURES)}) [1-{MAX_SIDES}]")
_NOT_PLAY = re.compile("railroad|out of turn|adjust")
_PLAY = {name for name in HAND_FACTS - CONTRACT if not _NOT_PLAY.match(name)}
_MELD = {column for column in _PLAY if "meld" in column}


def is_hand_row(row: InputRow) -> bool:
    if row.kind is not RowKind.AS_GIVEN:
        return row.kind is RowKind.BY_SCORES
    numbered = "id" in row.cells and "hand" in row.cells
    return numbered or any(map(row.has_value, HAND_FACTS & row.cells.keys() - {"railroad"}))


def group_rows_by_game(table: MappedSheet) -> Iterator[list[InputRow]]:
    """Yield each game's rows: its hands, perhaps closed by a row of totals, or that row alone."""
    rows: list[InputRow] = []
    numbered: set[tuple[str, ...]] = set()
    for row in _mark_summaries(_classify_rows(table.iter_rows(), table.columns)):
        if row.cells.get("id", "").isdecimal() and not row.is_exported:
            row.cells.setdefault("game", row.cells.pop("id"))  # a person's own numbering
        try:
            is_new_game = bool(rows) and _starts_new_game(rows, row)
        except RowError as error:
            table.mistakes.add(error)
            is_new_game = False
        if is_new_game:
            yield rows
            for group in CARRIED_DOWN:
                if "id" not in row.cells and not row.cells.keys() & group:
                    row.cells.update({k: rows[0].cells[k] for k in rows[0].cells.keys() & group})
            rows = []
        if not rows and "game" in row.cells and "id" not in row.cells:
            identity = tuple(_normalize_cell(row, column) for column in _GAME_COLUMNS)
            if identity in numbered:
                problem = f"Game {quote(row.cells['game'])} is also higher up."
                table.mistakes.add(row.make_error(f"{problem} Keep its rows together.", "game"))
            numbered.add(identity)
        rows.append(row)
        if len(rows) > MAX_HANDS + 1:
            raise row.make_error(f"a game holds {MAX_HANDS} hands at most.", "hands")
    if rows:
        yield rows


def _normalize_cell(row: InputRow, column: str) -> str:
    cell = get_date_text(row) if column == "date" else row.cells.get(column, "")
    return cell if column == "id" else normalize_name(cell)


def _starts_new_game(rows: list[InputRow], row: InputRow) -> bool:
    first = rows[0]
    if row.kind is RowKind.SUM:
        return not is_hand_row(rows[-1])
    given = (column for column in _GAME_COLUMNS if column in row.cells)
    differs = [name for name in given if _normalize_cell(row, name) != _normalize_cell(first, name)]
    # Games may be numbered from 1 each evening. Otherwise a repeated number is a mistake.
    label = "id" if "id" in row.cells else "game" if "date" not in differs else ""
    if differs and label in row.cells and label not in differs:
        cell = quote(first.cells.get(differs[0], ""))
        raise row.make_cell_error(differs[0], f"{cell}, as in row {first.number} of the same game")
    if differs or not is_hand_row(rows[-1]):
        return True
    if first.cells.keys() & {"id", "game"}:
        return False
    return (row.parse_number("hand") or MAX_HANDS) <= (rows[-1].parse_number("hand") or 0)


def sort_by_hand_number(rows: list[InputRow]) -> list[InputRow]:
    """Return the rows in order, as the sheet may be sorted. An all-pass may share a number."""
    numbers = [row.parse_number("hand") for row in rows]
    for n, row in enumerate(rows):
        if numbers[n] is not None and any(row.cells == other.cells for other in rows[:n]):
            raise row.make_error(f"hand {numbers[n]} of this game is given twice.", "hand")
    return rows if None in numbers else sorted(rows, key=lambda row: row.parse_number("hand") or 0)


def _classify_rows(rows: Iterable[InputRow], columns: list[str]) -> Iterator[InputRow]:
    """Yield the rows, each with its kind, and with every figure named `score` or `total`."""
    # Meld alone cannot score a hand, so a file with no card points goes by its scores.
    play = _PLAY if any("cards" in column for column in columns) else _PLAY - _MELD
    if not any(map(_FIGURE.fullmatch, columns)):
        yield from rows
        return
    above = _NO_ROW
    for row, below in pairwise(chain(rows, [_NO_ROW])):
        if row.is_exported:  # an export says what it means
            yield row
            continue
        row = mark_if_labeled_total(row)
        kind = row.kind
        if kind is not RowKind.SUM and _has_only_scores(row, play):
            kind = RowKind.BY_SCORES if _is_hand(row, (above, below), play) else RowKind.TOTALS
        yield replace(row, cells=_rename_score_columns(row), kind=kind)
        above = row


def _mark_summaries(rows: Iterable[InputRow]) -> Iterator[InputRow]:
    """Mark the rows with only figures and a note, under games that each gave a date and players."""
    named_games, all_are_named = 0, True
    for row in rows:
        is_bare = row.kind is RowKind.TOTALS and not row.cells.keys() & _GAME_COLUMNS
        if is_bare and "note" in row.cells and all_are_named and named_games > 1:
            yield replace(row, kind=RowKind.SUMMARY)
            continue
        if row.kind is not RowKind.SUM and all_are_named:
            is_named = "date" in row.cells and not row.cells.keys().isdisjoint(NAMES)
            named_games, all_are_named = named_games + 1, is_named and row.kind is RowKind.TOTALS
        yield row


def _has_only_scores(row: InputRow, play: set[str]) -> bool:
    all_pass = row.cells.get("bidder", "").lower() in ALL_PASS
    facts = all_pass or any(map(row.has_value, play & row.cells.keys()))
    return not facts and row.has_any_side(*FIGURES)


def _is_hand(row: InputRow, neighbors: Iterable[InputRow], play: set[str]) -> bool:
    if row.has_any_side("hand score", "running total"):
        return True
    if row.has_any_side("final"):
        return row.has_any_side("score", "total")
    game, date = row.cells.get("game"), row.cells.get("date")
    numbered_alike = game and any(
        _has_only_scores(other, play) and date in (None, other.cells.get("date", date))
        for other in neighbors
        if other.cells.get("game") == game
    )
    has_both = row.has_any_side("score") and row.has_any_side("total")
    return bool(numbered_alike or has_both or any(map(row.get_text, ("hand", *CONTRACT))))


def _rename_score_columns(row: InputRow) -> dict[str, str]:
    """Return the cells renamed. Final totals beside a hand keep their name, to be compared."""
    names = {name: plain for name, plain in READ_AS.items() if name != "final"}
    if not row.has_any_side("score", "total", "cards", *names):
        names = READ_AS
    cells = {}
    for column, cell in row.cells.items():
        name, _, side = column.rpartition(" ")
        if name in names and f"{names[name]} {side}" in row.cells:
            raise row.make_cell_error(column, f"empty, as “{names[name]} {side}” is given")
        cells[f"{names[name]} {side}" if name in names else column] = cell
    return cells


def convert_running_totals(game: Game, rows: list[InputRow]) -> Iterator[InputRow]:
    """Yield one game's hands, with running totals turned into each hand's scores."""
    before: OptionalNumbers = list(game.opening_totals)
    for row in rows:
        totals = row.parse_numbers("total", len(game.sides))
        if row.kind is RowKind.BY_SCORES:
            cells = {column: cell for column, cell in row.cells.items() if column not in _MELD}
            if not row.has_any_side("score"):
                for side, (old, new) in enumerate(zip(before, totals, strict=True), 1):
                    if old is None or new is None:
                        wanted = "a running total, as must the one above it"
                        raise row.make_cell_error(f"total {side}", wanted)
                    cells[f"score {side}"] = str(new - old)
            yield replace(row, cells={**cells, "scores only": "yes"})
        else:
            yield row
        if row.has_any_side("score", "total", "cards", "meld"):
            before = totals
