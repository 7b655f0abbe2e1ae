"""Works out which rows of a spreadsheet belong to one game."""

from collections.abc import Iterable, Iterator

from scorekeeper.book.spreadsheet.columns import HAND_FACTS, NAMES
from scorekeeper.book.spreadsheet.dates import get_date_text
from scorekeeper.book.spreadsheet.rows import InputRow, RowError, RowKind
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.limits import MAX_HANDS
from scorekeeper.pinochle.seating import normalize_name

_OF_THE_GAME = ("id", "game", "date", "rules", *NAMES)
# Left blank, each of these groups is taken from the row above.
_CARRIED_DOWN = (["date"], NAMES, ["rules", "house rules"])


def is_hand_row(row: InputRow) -> bool:
    if row.kind is not RowKind.AS_GIVEN:
        return row.kind is RowKind.BY_SCORES
    numbered = "id" in row.cells and "hand" in row.cells
    return numbered or any(map(row.has_value, HAND_FACTS & row.cells.keys() - {"railroad"}))


def group_rows_by_game(typed: Iterable[InputRow]) -> Iterator[list[InputRow]]:
    """Each game's rows: its hands, perhaps closed by a row of totals, or such a row alone."""
    rows: list[InputRow] = []
    numbered: set[tuple[str, ...]] = set()
    for row in typed:
        if row.cells.get("id", "").isdecimal() and not row.is_exported:
            row.cells.setdefault("game", row.cells.pop("id"))  # a person's own numbering
        if rows and _starts_new_game(rows, row):
            yield rows
            for group in _CARRIED_DOWN:
                if "id" not in row.cells and not row.cells.keys() & group:
                    row.cells.update({k: rows[0].cells[k] for k in rows[0].cells.keys() & group})
            rows = []
        if not rows and "game" in row.cells and "id" not in row.cells:
            if (
                which := tuple(_normalize_cell(row, column) for column in _OF_THE_GAME)
            ) in numbered:
                message = f"Game {quote(row.cells['game'])} came earlier. Keep its rows together."
                raise InputError(message, "game").prefix_location(f"Row {row.number}")
            numbered.add(which)
        rows.append(row)
        if len(rows) > MAX_HANDS + 1:
            raise RowError(f"Row {row.number}: a game holds {MAX_HANDS} hands at most.", "hands")
    if rows:
        yield rows


def _normalize_cell(row: InputRow, column: str) -> str:
    cell = row.cells.get(column, "")
    return (
        cell if column == "id" else normalize_name(get_date_text(row) if column == "date" else cell)
    )


def _starts_new_game(rows: list[InputRow], row: InputRow) -> bool:
    first = rows[0]
    if row.kind is RowKind.SUM:
        return not is_hand_row(rows[-1])
    differs = [
        c
        for c in _OF_THE_GAME
        if c in row.cells and _normalize_cell(row, c) != _normalize_cell(first, c)
    ]
    # Games may be numbered afresh each evening. Otherwise one number is one game, and this a slip.
    label = "id" if "id" in row.cells else "game" if "date" not in differs else ""
    if differs and label in row.cells and label not in differs:
        said = quote(first.cells.get(differs[0], ""))
        raise row.make_cell_error(differs[0], f"{said}, as in row {first.number} of the same game")
    if differs or not is_hand_row(rows[-1]):
        return True
    named = first.cells.keys() & {"id", "game"}
    return not named and (row.parse_number("hand") or MAX_HANDS) <= (
        rows[-1].parse_number("hand") or 0
    )


def sort_by_hand_number(rows: list[InputRow]) -> list[InputRow]:
    """By hand number, in case the sheet was sorted. An all-pass may share the next one's number."""
    numbers = [row.parse_number("hand") for row in rows]
    for n, row in enumerate(rows):
        if numbers[n] is not None and any(row.cells == other.cells for other in rows[:n]):
            raise RowError(
                f"Row {row.number}: hand {numbers[n]} of this game is given twice.", "hand"
            )
    return rows if None in numbers else sorted(rows, key=lambda row: row.parse_number("hand") or 0)
