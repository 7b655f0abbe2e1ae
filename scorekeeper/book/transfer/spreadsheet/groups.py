"""Works out which rows of a spreadsheet belong to one game."""

from collections.abc import Iterable, Iterator

from scorekeeper.book.transfer.spreadsheet.columns import HAND_FACTS, NAMES
from scorekeeper.book.transfer.spreadsheet.dates import without_time
from scorekeeper.book.transfer.spreadsheet.rows import Kind, RowError, TypedRow
from scorekeeper.pinochle.limits import MOST_HANDS
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.seating import name_key

_OF_THE_GAME = ("id", "game", "date", "rules", *NAMES)
# Left blank, each of these groups is taken from the row above.
_CARRIED_DOWN = (["date"], NAMES, ["rules", "house rules"])


def is_hand(row: TypedRow) -> bool:
    if row.kind is not Kind.AS_GIVEN:
        return row.kind is Kind.BY_SCORES
    numbered = "id" in row.cells and "hand" in row.cells
    return numbered or any(map(row.says, HAND_FACTS & row.cells.keys() - {"railroad"}))


def grouped(typed: Iterable[TypedRow]) -> Iterator[list[TypedRow]]:
    """Each game's rows: its hands, perhaps closed by a row of totals, or such a row alone."""
    rows: list[TypedRow] = []
    numbered: set[tuple[str, ...]] = set()
    for row in typed:
        if row.cells.get("id", "").isdecimal() and not row.is_exported:
            row.cells.setdefault("game", row.cells.pop("id"))  # a person's own numbering
        if rows and _starts_a_game(rows, row):
            yield rows
            for group in _CARRIED_DOWN:
                if "id" not in row.cells and not row.cells.keys() & group:
                    row.cells.update({k: rows[0].cells[k] for k in rows[0].cells.keys() & group})
            rows = []
        if not rows and "game" in row.cells and "id" not in row.cells:
            if (which := tuple(_said(row, column) for column in _OF_THE_GAME)) in numbered:
                message = f"Game {shown(row.cells['game'])} came earlier. Keep its rows together."
                raise Refused(message, "game").at(f"Row {row.number}")
            numbered.add(which)
        rows.append(row)
        if len(rows) > MOST_HANDS + 1:
            raise RowError(f"Row {row.number}: a game holds {MOST_HANDS} hands at most.", "hands")
    if rows:
        yield rows


def _said(row: TypedRow, column: str) -> str:
    cell = row.cells.get(column, "")
    return cell if column == "id" else name_key(without_time(row) if column == "date" else cell)


def _starts_a_game(rows: list[TypedRow], row: TypedRow) -> bool:
    first = rows[0]
    if row.kind is Kind.SUM:
        return not is_hand(rows[-1])
    differs = [c for c in _OF_THE_GAME if c in row.cells and _said(row, c) != _said(first, c)]
    # Games may be numbered afresh each evening. Otherwise one number is one game, and this a slip.
    label = "id" if "id" in row.cells else "game" if "date" not in differs else ""
    if differs and label in row.cells and label not in differs:
        said = shown(first.cells.get(differs[0], ""))
        raise row.refusal(differs[0], f"{said}, as in row {first.number} of the same game")
    if differs or not is_hand(rows[-1]):
        return True
    named = first.cells.keys() & {"id", "game"}
    return not named and (row.whole("hand") or MOST_HANDS) <= (rows[-1].whole("hand") or 0)


def in_order(rows: list[TypedRow]) -> list[TypedRow]:
    """By hand number, in case the sheet was sorted. An all-pass may share the next one's number."""
    numbers = [row.whole("hand") for row in rows]
    for n, row in enumerate(rows):
        if numbers[n] is not None and any(row.cells == other.cells for other in rows[:n]):
            raise RowError(
                f"Row {row.number}: hand {numbers[n]} of this game is given twice.", "hand"
            )
    return rows if None in numbers else sorted(rows, key=lambda row: row.whole("hand") or 0)
