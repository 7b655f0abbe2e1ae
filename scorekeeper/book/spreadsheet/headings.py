"""Which row of a grid holds the headings, and what each column means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest

from scorekeeper.book.spreadsheet.columns import (
    CARRIED_DOWN,
    DATE,
    FIGURES,
    FIRST_NAMES,
    NAMES,
    READ_AS,
    RULES,
    format_column_letter,
    match_heading,
)
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.rows import (
    OWN_COLUMNS,
    TWO_TOTALS,
    InputRow,
    Mistakes,
    RowError,
    parse_number_cell,
    unescape_formula,
)
from scorekeeper.pinochle.errors import InputError, join_words, quote

ROWS_NAMED = 20
DITTOS = ("〃", '"', "''", "”", "„", "ditto", "same")
NOT_RECOGNIZED = (
    "No row of headings was recognized. The file needs “date”, “player 1” and “player 2”, as in "
    "the template. Or import it under “Send or get games”, where you can label its columns."
)
ONE_COLUMN = (
    "The file has only one column. Separate its columns with commas, semicolons or tabs: "
    "spaces will not do, because names have them too."
)


class NoHeadingsError(InputError):
    """A spreadsheet has no row that can be taken for its headings."""


@dataclass(frozen=True)
class ColumnMapping:
    """What a file's columns mean, as its owner says or as detected from its headings."""

    sheet: str = ""
    heading_row: int = 0  # 0: there is none
    columns: list[str] | None = None  # an empty one is not read; None: go by the headings
    whole_file: dict[str, str] = field(default_factory=dict)  # for cells that its first row lacks
    skipped_rows: list[int] = field(default_factory=list)
    is_remembered: bool = False  # from an earlier file with the same headings
    day_first: bool | None = None  # of dates such as 3/4/87; None: go by the file's other dates


AUTO_MAPPING = ColumnMapping()


def detect_columns(grid: Grid) -> ColumnMapping | None:
    """Return a mapping from the first row with headings for players, or else with their names."""
    filled = [record for record in grid.top if any(record[1])]
    for number, cells in filled:
        columns = [match_heading(cell) or "" for cell in cells]
        if set(columns) & FIRST_NAMES and len(set(columns) - {""}) > 1:
            return ColumnMapping(grid.sheet, number, columns)
    for (number, cells), (_, below) in pairwise(filled):
        # An unknown heading above a number is taken for a team's name.
        columns, teams = [match_heading(cell) or "" for cell in cells], dict[str, str]()
        for n, (heading, cell) in enumerate(zip(cells, below, strict=False)):
            is_name = heading and not columns[n] and parse_number_cell(heading) is None
            if is_name and parse_number_cell(cell) is not None:
                teams[f"team {len(teams) + 1}"] = heading
                columns[n] = f"score {len(teams)}"
        if "date" in columns and len(teams) in (2, 3):
            return ColumnMapping(grid.sheet, number, columns, teams)
    return None


def _map_own_headings(columns: list[str], headings: list[str]) -> dict[str, str]:
    """Return the file's heading for each column that it calls something else, for messages."""
    own = {}
    for column, heading in zip(columns, headings, strict=False):
        if heading and match_heading(heading) != column:
            name, _, side = column.rpartition(" ")
            own[column] = own[f"{READ_AS.get(name, name)} {side}"] = heading[:40]
    return own


def _fill_blanks(cells: dict[str, str], defaults: dict[str, str]) -> dict[str, str]:
    """Return the cells with the default date, players and rules, each only if it has none."""
    blank = (column for group in CARRIED_DOWN if cells.keys().isdisjoint(group) for column in group)
    return cells | {column: defaults[column] for column in blank if column in defaults}


class MappedSheet:
    def __init__(self, grid: Grid, given: ColumnMapping) -> None:
        mapping = detect_columns(grid) if given.columns is None else given
        if mapping is None:
            list(islice(grid.iter_rows(), len(grid.top) + 1))  # a broken row is the better reason
            if not grid.sheet and all(len(cells) < 2 for _, cells in grid.top):
                raise InputError(ONE_COLUMN, "file")
            raise NoHeadingsError(NOT_RECOGNIZED, "file")
        self._grid, self._mapping, self.columns = grid, mapping, mapping.columns or []
        self._headings = dict(grid.top).get(mapping.heading_row, [])
        self._own_headings = _map_own_headings(self.columns, self._headings)
        self._unread: dict[int, int] = {}  # columns with something in them, and its first row
        self._first_ditto, self.mistakes = 0, Mistakes()
        self._has_figures = any(c.startswith((*FIGURES, "cards", "bid")) for c in self.columns)
        for column in filter(None, self.columns):
            if self.columns.count(column) > 1:
                place = f"Row {mapping.heading_row}" if mapping.heading_row else "The file"
                raise InputError(f"Two columns are both “{column}”.", column).prefix_location(place)

    def iter_rows(self) -> Iterator[InputRow]:
        carried, above = self._mapping.whole_file, dict[str, str]()
        skipped = set(self._mapping.skipped_rows)
        for number, cells in islice(self._grid.iter_rows(), self._mapping.heading_row, None):
            if number in skipped:
                carried = _fill_blanks(self._read_setup(cells), carried)
                continue
            try:
                if cells == self._headings or not (named := self._name_cells(number, cells)):
                    continue
                above = self._resolve_dittos(InputRow(number, named), above | carried)
            except RowError as error:
                self.mistakes.add(error)
                carried = _fill_blanks(self._read_setup(cells), carried)
                continue
            above, carried = _fill_blanks(above, carried) if carried else above, {}
            yield InputRow(number, dict(above), headings=self._own_headings)

    def _name_cells(self, number: int, cells: list[str]) -> dict[str, str]:
        if any(cells[len(self.columns) :]):
            message = f"Row {number} has more cells than there are headings."
            quotes = f"Text with “{self._grid.delimiter}” in it needs quotes."
            raise RowError(number, message if self._grid.sheet else f"{message} {quotes}", "file")
        named = {}
        for n, (column, cell) in enumerate(zip(self.columns, cells, strict=False)):
            if cell and column:
                named[column] = unescape_formula(cell)
            elif cell:
                self._unread.setdefault(n, number)
                if not self._has_figures and TWO_TOTALS.fullmatch(cell):
                    problem = f"Row {number}: {quote(cell)} has two totals in one cell."
                    raise RowError(number, f"{problem} {OWN_COLUMNS}", "file")
        return named

    def _read_setup(self, cells: list[str]) -> dict[str, str]:
        """Return the date, players and rules of a row that is left out, for the rows below it."""
        pairs = zip(self.columns, cells, strict=False)
        named = {column: cell for column, cell in pairs if cell and cell.lower() not in DITTOS}
        # A label such as “Average” may stand in either place.
        has_date = any(map(str.isdigit, named.get("date", "")))
        has_players = len(named.keys() & NAMES) > 1
        wanted = [*DATE * has_date, *NAMES * has_players, *RULES]
        return {column: unescape_formula(named[column]) for column in named.keys() & wanted}

    def _resolve_dittos(self, row: InputRow, above: dict[str, str]) -> dict[str, str]:
        cells = dict(row.cells)
        for column, cell in () if row.is_exported else row.cells.items():
            if cell.lower() in DITTOS and "note" not in column:
                if column not in above:
                    wanted = "given in the row above, for this to repeat it"
                    raise row.make_cell_error(column, wanted)
                cells[column], self._first_ditto = above[column], self._first_ditto or row.number
        return cells

    def list_remarks(self) -> Iterator[str]:
        """Yield remarks on the sheet, which are complete once its rows have been read."""
        grid, mapping = self._grid, self._mapping
        for other in (name for name in grid.sheets if name != grid.sheet):
            yield f"The sheet {quote(other)} is not read, only {quote(grid.sheet)}."
        if mapping.is_remembered:
            yield "The answers from the last file with these headings are used again."
        if skipped := sorted(mapping.skipped_rows):
            more = [f"{len(skipped) - ROWS_NAMED} more"] if skipped[ROWS_NAMED:] else []
            rows = join_words([*skipped[:ROWS_NAMED], *more])
            yield f"Rows {rows} are unchecked." if skipped[1:] else f"Row {rows} is unchecked."
        if self._first_ditto:
            yield f"Row {self._first_ditto}, and any like it: a ditto repeats the cell above."
        if re.search("player 2,[^p]*(score|total|final) 1.*player 3", ",".join(self.columns)):
            yield "Players 1 and 3 are read as partners. If 1 and 2 are, label the columns."
        for number, cells in grid.top[: max(mapping.heading_row - 1, 0)]:
            if any(cells):
                yield f"Row {number}, above the headings, is not read."
        for n, (column, heading) in enumerate(zip_longest(self.columns, self._headings)):
            if heading and not column:
                yield f"The column {quote(heading)} is not read."
            elif n in self._unread:
                letter = format_column_letter(n)
                yield f"Column {letter} is not read, though row {self._unread[n]} has a value."
            elif heading and heading in mapping.whole_file.values():
                yield f"The column {quote(heading)} is read as that team’s scores."
