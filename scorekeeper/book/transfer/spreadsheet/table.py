"""Which row of a grid holds the headings, and what each column means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, zip_longest

from scorekeeper.book.transfer.spreadsheet.columns import FIRST_NAMES, column_for, letter, unescaped
from scorekeeper.book.transfer.spreadsheet.grid import Grid, Record
from scorekeeper.book.transfer.spreadsheet.rows import TypedRow, as_number
from scorekeeper.pinochle.refusal import Refused, shown
from scorekeeper.pinochle.rules.rule_sets import MAX_SIDES

DITTOS = ("〃", '"', "''", "”", "„", "ditto", "same")
NOT_RECOGNISED = (
    "No row of headings was recognised. The file needs “date”, “player 1” and “player 2”, as in "
    "the template, or you can say what each column is on the Export and import page."
)


class NoHeadingsError(Refused):
    """A spreadsheet has no row that can be taken for its headings."""


@dataclass(frozen=True)
class Meanings:
    """What a file's owner says of it, or what is made out from its headings."""

    sheet: str = ""
    heading_row: int = 0  # 0: there is none
    columns: list[str] | None = None  # an empty one is not read; None: go by the headings
    whole_file: dict[str, str] = field(default_factory=dict)  # for cells that its first row lacks
    day_first: bool | None = None  # of dates such as 3/4/87; None: go by the file's other dates


AS_FOUND = Meanings()


def made_out(grid: Grid) -> Meanings | None:
    """By the first row that has headings for players, or else has their names as headings."""
    filled = [record for record in grid.top if any(record[1])]
    for number, cells in filled:
        columns = [column_for(cell) or "" for cell in cells]
        if set(columns) & FIRST_NAMES and len(set(columns) - {""}) > 1:
            return Meanings(grid.sheet, number, columns)
    for headings, (_, below) in pairwise(filled):
        if meanings := _by_names(headings, below):
            return replace(meanings, sheet=grid.sheet)
    return None


def _by_names(headings: Record, below: list[str]) -> Meanings | None:
    number, cells = headings
    columns, teams = [column_for(cell) or "" for cell in cells], dict[str, str]()
    for n, (heading, cell) in enumerate(zip(cells, below, strict=False)):
        is_a_name = heading and not columns[n] and as_number(heading) is None
        if is_a_name and as_number(cell) is not None:
            teams[f"team {len(teams) + 1}"] = heading
            columns[n] = f"score {len(teams)}"
    return (
        Meanings("", number, columns, teams)
        if "date" in columns and 1 < len(teams) <= MAX_SIDES
        else None
    )


class Table:
    def __init__(self, grid: Grid, said: Meanings) -> None:
        meanings = made_out(grid) if said.columns is None else said
        if meanings is None:
            list(islice(grid.records(), len(grid.top) + 1))  # a broken row is the better reason
            raise NoHeadingsError(NOT_RECOGNISED, "file")
        self._grid, self._meanings, self.columns = grid, meanings, meanings.columns or []
        self._headings = dict(grid.top).get(meanings.heading_row, [])
        self._unread: dict[int, int] = {}  # columns with something in them, and its first row
        self._first_ditto = 0
        for column in filter(None, self.columns):
            if self.columns.count(column) > 1:
                place = f"Row {meanings.heading_row}" if meanings.heading_row else "The file"
                raise Refused(f"Two columns are both “{column}”.", column).at(place)

    def rows(self) -> Iterator[TypedRow]:
        first, above = self._meanings.whole_file, dict[str, str]()
        for number, cells in islice(self._grid.records(), self._meanings.heading_row, None):
            if any(cells[len(self.columns) :]):
                message = f"Row {number} has more cells than there are headings."
                quotes = f"Text with “{self._grid.delimiter}” in it needs quotes."
                raise Refused(message if self._grid.sheet else f"{message} {quotes}", "file")
            if cells == self._headings:
                continue
            named = {}
            for n, (column, cell) in enumerate(zip(self.columns, cells, strict=False)):
                if cell and column:
                    named[column] = unescaped(cell)
                elif cell:
                    self._unread.setdefault(n, number)
            if named:
                above = first | self._without_dittos(TypedRow(number, named), above)
                yield TypedRow(number, dict(above))
                first = {}

    def _without_dittos(self, row: TypedRow, above: dict[str, str]) -> dict[str, str]:
        cells = dict(row.cells)
        for column, cell in () if row.is_exported else row.cells.items():
            if cell.lower() in DITTOS and "note" not in column:
                if column not in above:
                    raise row.refusal(column, "given in the row above, for this to repeat it")
                cells[column], self._first_ditto = above[column], self._first_ditto or row.number
        return cells

    def remarks(self) -> Iterator[str]:
        """Complete once the rows have been read through."""
        grid, meanings = self._grid, self._meanings
        for other in (name for name in grid.sheets if name != grid.sheet):
            yield f"The sheet {shown(other)} is not read, only {shown(grid.sheet)}."
        if self._first_ditto:
            yield f"Row {self._first_ditto}, and any like it: a ditto repeats the cell above."
        if re.search("player 2,[^p]*(score|total|final) 1.*player 3", ",".join(self.columns)):
            yield "Players 1 and 3 are read as partners. If 1 and 2 are, say what each column is."
        for number, cells in grid.top[: max(meanings.heading_row - 1, 0)]:
            if any(cells):
                yield f"Row {number}, above the headings, is not read."
        for n, (column, heading) in enumerate(zip_longest(self.columns, self._headings)):
            if heading and not column:
                yield f"The column {shown(heading)} is not read."
            elif n in self._unread:
                yield f"Column {letter(n)} is not read, though row {self._unread[n]} has a value."
            elif heading and heading in meanings.whole_file.values():
                yield f"The column {shown(heading)} is read as that side’s scores."
